from django.urls import URLPattern, URLResolver, include, path

from campaigns.actions import pages as actions
from campaigns.actions import prompts, request_roll
from campaigns.dashboard import pages as dashboard
from campaigns.game_pages import pages as game_pages
from campaigns.home import pages as home
from campaigns.house_rules import pages as house_rules
from campaigns.library import editor as library_editor
from campaigns.library import pages as library
from campaigns.live import pages as live
from campaigns.log import composer, post_history
from campaigns.log import pages as log
from campaigns.members import pages as members
from campaigns.notices.looking import looking
from campaigns.old_threads import pages as old_threads
from campaigns.packs import pages as packs
from campaigns.records import pages as records
from campaigns.reference import pages as reference
from campaigns.search import pages as search
from campaigns.sessions import pages as sessions
from campaigns.setup import pages as setup
from campaigns.sharing import pages as sharing
from campaigns.sharing.overlays import overlay
from campaigns.tables import pages as tables
from campaigns.tables.editor import editor as table_editor
from campaigns.trash import pages as trash
from campaigns.vault import pages as vault
from campaigns.webhooks import pages as webhooks
from campaigns.webhooks.discord.faces import face

RECORD = "records/<slug:stored_as>/<slug:record_id>/"

in_a_campaign: list[URLPattern | URLResolver] = [
    path("", log.table, name="table"),
    path("say/", composer.say, name="say"),
    path("say/bbcode/", composer.from_bbcode, name="from-bbcode"),
    path("read/", log.read, name="read"),
    path("restore/", trash.restore, name="restore-campaign"),
    path("waiting/", prompts.index, name="prompts"),
    path("log/<int:seq>/options/", composer.options, name="entry-options"),
    path("log/<int:seq>/history/", post_history.earlier_texts, name="entry-history"),
    path("log/<int:seq>/prompts/", actions.open_prompts, name="entry-prompts"),
    path("scenes/", include("campaigns.scenes.urls")),
    path("import-thread/", old_threads.import_thread, name="import-thread"),
    path("notebook/import/", vault.import_vault, name="import-vault"),
    path("notebook/export/", vault.export_vault, name="export-vault"),
    path("notebook/", include("campaigns.notebook.urls")),
    path("pictures/", include("campaigns.pictures.urls")),
    path("search/", search.search, name="search"),
    path("copy/", sharing.copy, name="copy"),
    path("looking/", looking, name="looking"),
    path("public-links/", sharing.switch_public_links, name="public-links"),
    path("webhooks/", webhooks.index, name="webhooks"),
    path("webhooks/<slug:webhook_id>/", webhooks.change, name="webhook"),
    path("log/<int:seq>/", log.entry, name="entry"),
    path("stream/", live.events, name="stream"),
    path("dashboard/", dashboard.dashboard, name="dashboard"),
    path("dashboard/last/", dashboard.last_deed, name="last-deed"),
    path("settings/", setup.settings, name="settings"),
    path("pages/<slug:slug>/", game_pages.game_page, name="game-page"),
    path("members/", members.members, name="members"),
    path("invites/<slug:invite_id>/revoke/", members.revoke_invite, name="revoke-invite"),
    path("tables/", tables.index, name="tables"),
    path("tables/new/", table_editor, name="new-table"),
    path("tables/<slug:table_id>/", tables.detail, name="random-table"),
    path("tables/<slug:table_id>/edit/", table_editor, name="edit-table"),
    path("tables/<slug:table_id>/delete/", tables.delete, name="delete-table"),
    path("tables/<slug:table_id>/export/", tables.export, name="export-table"),
    path("sessions/", sessions.index, name="sessions"),
    path("next-session/calendar/", sessions.calendar, name="next-session-calendar"),
    path("sessions/<slug:session_id>/", sessions.recap, name="session"),
    path("rules/", reference.rules, name="rules"),
    path("odds/", reference.odds, name="odds"),
    path("builder/", include("campaigns.builder.urls")),
    path("library/", library.index, name="library"),
    path("library/<slug:kind>/", library.index, name="library-kind"),
    path("library/<slug:kind>/new/", library_editor.editor, name="new-library-entry"),
    path("library/<slug:kind>/<slug:entry_id>/", library_editor.editor, name="edit-library-entry"),
    path("packs/", packs.index, name="packs"),
    path("packs/save/", packs.save, name="save-pack"),
    path("packs/load/", packs.load, name="load-pack"),
    path("act/change-house-rules/", house_rules.editor, name="house-rules"),
    path("act/<path:name>/", actions.act, name="act"),
    path("act-at-once/<path:name>/", actions.act_at_once, name="act-at-once"),
    path("ask/<path:name>/", request_roll.ask, name="ask"),
    path("records/<slug:stored_as>/", records.create, name="create"),
    path(RECORD + "field/", records.edit_in_place, name="edit-in-place"),
    path(RECORD + "edit/", records.edit_in_dialog, name="edit-in-dialog"),
    path(RECORD + "delete/", records.delete, name="delete"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("waiting/", home.waiting_count, name="waiting"),
    path(
        "public/<slug:campaign_id>/<slug:stored_as>/<slug:record_id>/<slug:code>/",
        sharing.public,
        name="public",
    ),
    path("overlay/<slug:campaign_id>/<slug:who>/<slug:code>/", overlay, name="overlay"),
    path("faces/<slug:webhook_id>/<slug:picture_id>/<slug:code>/", face, name="discord-face"),
    path("games.css", reference.game_styles, name="game-styles"),
    path("campaigns/new/", setup.new_campaign, name="new-campaign"),
    path("campaigns/<slug:campaign_id>/", include(in_a_campaign)),
]
