from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext

from rules.text import translate_with


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # The games load first, so that their labels stay in English until they are shown.
        import rules.games  # noqa: F401
        from campaigns.log.search import keep_index

        translate_with(gettext)
        post_migrate.connect(keep_index, sender=self)
