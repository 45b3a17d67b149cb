from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext

from rules.text import translate_with


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # The games load first, so that their labels stay in English until they are shown.
        import rules.games  # noqa: F401
        from campaigns.live.signals import wake
        from campaigns.models.word_index import keep_on_sqlite
        from campaigns.old_threads.undoing import follow_undo
        from campaigns.play.perform import entry_saved

        translate_with(gettext)
        entry_saved.connect(follow_undo)
        entry_saved.connect(wake)
        post_migrate.connect(keep_on_sqlite, sender=self)
