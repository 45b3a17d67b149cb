from django.urls import path

from bellpull.api import views
from bellpull.archive import api as archive
from bellpull.notices.api import Notices
from campaigns.actions import api as actions
from campaigns.builder import api as builder
from campaigns.dashboard import prep
from campaigns.house_rules import api as house_rules
from campaigns.library import api as library
from campaigns.live import api as live
from campaigns.log import api as log
from campaigns.members import api as members
from campaigns.notebook import api as notebook
from campaigns.old_threads import api as threads
from campaigns.packs import api as packs
from campaigns.pictures import api as pictures
from campaigns.records import api as records
from campaigns.scenes import api as scenes
from campaigns.search import api as search
from campaigns.sessions import api as sessions
from campaigns.setup import api as setup
from campaigns.sharing import api as sharing
from campaigns.tables import api as tables
from campaigns.trash import api as trash
from campaigns.vault import api as vault
from campaigns.webhooks import api as webhooks
from characters import api as characters
from characters.transfer import api as transfer

CAMPAIGN = "campaigns/<slug:campaign_id>/"
PAGE = CAMPAIGN + "notebook/<slug:page_id>/"

app_name = "api"
urlpatterns = [
    path("schema/", views.Schema.as_view(), name="schema"),
    path("docs/", views.docs, name="docs"),
    path("me/", views.Me.as_view()),
    path("me/notices/", Notices.as_view()),
    path("odds/", actions.ExpressionOdds.as_view()),
    path("invites/<slug:code>/accept/", members.AcceptInvite.as_view()),
    path("characters/<slug:character_id>/", characters.CharacterDetail.as_view()),
    path(
        "characters/<slug:character_id>/portrait/",
        characters.CharacterPortrait.as_view(),
        name="portrait",
    ),
    path("characters/<slug:character_id>/portrait/crop/", characters.PortraitCrop.as_view()),
    path("characters/<slug:character_id>/export/", transfer.ExportCharacter.as_view()),
    path("characters/<slug:character_id>/restore/", characters.RestoreCharacter.as_view()),
    path("campaigns/import/", archive.ImportCampaign.as_view()),
    path("campaigns/import/progress/", archive.ImportProgress.as_view()),
    path("campaigns/deleted/", trash.DeletedCampaigns.as_view()),
    path("campaigns/", setup.CampaignList.as_view()),
    path(CAMPAIGN, setup.CampaignDetail.as_view()),
    path(CAMPAIGN + "actions/dismiss-prompt/", scenes.Dismiss.as_view()),
    path(CAMPAIGN + "actions/<path:name>/", actions.PerformAction.as_view()),
    path(CAMPAIGN + "odds/<path:name>/", actions.ActionOdds.as_view()),
    path(CAMPAIGN + "pending/", actions.Pending.as_view()),
    path(CAMPAIGN + "log/", log.Log.as_view()),
    path(CAMPAIGN + "log/<int:seq>/", log.LogEntryDetail.as_view()),
    path(CAMPAIGN + "stream/", live.Stream.as_view()),
    path(CAMPAIGN + "invites/", members.InviteList.as_view()),
    path(CAMPAIGN + "invites/<slug:invite_id>/", members.InviteDetail.as_view()),
    path(CAMPAIGN + "characters/", characters.CharacterList.as_view()),
    path(CAMPAIGN + "tables/preview/", tables.PreviewTable.as_view()),
    path(CAMPAIGN + "tables/import/", tables.ImportTable.as_view()),
    path(CAMPAIGN + "tables/<slug:table_id>/export/", tables.ExportTable.as_view()),
    path(CAMPAIGN + "pictures/", pictures.PictureList.as_view()),
    path(
        CAMPAIGN + "pictures/<slug:picture_id>/", pictures.PictureDetail.as_view(), name="picture"
    ),
    path(CAMPAIGN + "notebook/", notebook.PageList.as_view()),
    path(CAMPAIGN + "notebook/deleted/", notebook.DeletedPages.as_view()),
    path(CAMPAIGN + "notebook/import/", vault.ImportVault.as_view()),
    path(CAMPAIGN + "notebook/preview/", vault.PreviewVault.as_view()),
    path(CAMPAIGN + "notebook/export/", vault.ExportVault.as_view()),
    path(PAGE, notebook.PageDetail.as_view()),
    path(PAGE + "restore/", notebook.RestorePage.as_view()),
    path(PAGE + "versions/", notebook.VersionList.as_view()),
    path(PAGE + "versions/<int:version>/", notebook.VersionDetail.as_view()),
    path(PAGE + "versions/<int:version>/restore/", notebook.RestoreVersion.as_view()),
    path(CAMPAIGN + "search/", search.SearchResults.as_view()),
    path(CAMPAIGN + "read/", log.ReadMark.as_view()),
    path(CAMPAIGN + "copy/", sharing.Copy.as_view()),
    path(CAMPAIGN + "public-links/", sharing.PublicLinks.as_view()),
    path(CAMPAIGN + "webhooks/", webhooks.WebhookList.as_view()),
    path(CAMPAIGN + "webhooks/<slug:webhook_id>/", webhooks.WebhookDetail.as_view()),
    path(CAMPAIGN + "webhooks/<slug:webhook_id>/test/", webhooks.WebhookTest.as_view()),
    path(CAMPAIGN + "export/", archive.ExportCampaign.as_view()),
    path(CAMPAIGN + "story/", archive.Story.as_view()),
    path(CAMPAIGN + "restore/", trash.RestoreCampaign.as_view()),
    path(CAMPAIGN + "characters/deleted/", trash.DeletedCharacters.as_view()),
    path(CAMPAIGN + "characters/export/", transfer.ExportCast.as_view()),
    path(CAMPAIGN + "characters/preview/", transfer.PreviewCast.as_view()),
    path(CAMPAIGN + "characters/import/", transfer.ImportCast.as_view()),
    path(CAMPAIGN + "characters/paste/", transfer.ImportPastedSheet.as_view()),
    path(CAMPAIGN + "characters/paste/preview/", transfer.PreviewPastedSheet.as_view()),
    path(CAMPAIGN + "threads/preview/", threads.PreviewThread.as_view()),
    path(CAMPAIGN + "threads/import/", threads.ImportThread.as_view()),
    path(CAMPAIGN + "sessions/<slug:session_id>/recap/", sessions.SessionRecap.as_view()),
    path(CAMPAIGN + "next-session/calendar/", sessions.NextSessionCalendar.as_view()),
    path(CAMPAIGN + "prep/", prep.Prep.as_view()),
    path(CAMPAIGN + "library/", library.LibraryList.as_view()),
    path(CAMPAIGN + "library/preview/", library.PreviewEntry.as_view()),
    path(CAMPAIGN + "library/<slug:entry_id>/", library.LibraryDetail.as_view()),
    path(CAMPAIGN + "house-rules/", house_rules.HouseRules.as_view()),
    path(CAMPAIGN + "house-rules/changes/", house_rules.HouseRuleChanges.as_view()),
    path(CAMPAIGN + "packs/export/", packs.ExportPack.as_view()),
    path(CAMPAIGN + "packs/preview/", packs.PreviewPack.as_view()),
    path(CAMPAIGN + "packs/import/", packs.ImportPack.as_view()),
    path(CAMPAIGN + "ruleset/", builder.RulesetDetail.as_view()),
    path(CAMPAIGN + "ruleset/preview/", builder.PreviewRuleset.as_view()),
    path(CAMPAIGN + "ruleset/starters/", builder.Starters.as_view()),
    # Late: members/, scenes/, and whatever the campaign's game keeps.
    path(CAMPAIGN + "<slug:route>/", records.RoutedList.as_view()),
    path(CAMPAIGN + "<slug:route>/<slug:record_id>/", records.RoutedDetail.as_view()),
    path(CAMPAIGN + "<slug:route>/<slug:record_id>/<slug:report>/", records.RoutedReport.as_view()),
    path("<path:rest>", views.astray, name="astray"),
]
