from django.http import FileResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from bellpull.archive.exporting import export_campaign
from bellpull.archive.importing import import_campaign, progress_of
from campaigns.book.saving import EPUB, Edition, saved_story
from campaigns.play.access import account_of, seat_at, token_campaign
from campaigns.setup.api import CAMPAIGN, CampaignView
from campaigns.views.api import ApiView, takes_query
from campaigns.views.api_requests import query
from campaigns.views.openapi import UPLOAD, WHOLE, ref
from rules.errors import Forbidden


@extend_schema(tags=["data"])
class ExportCampaign(ApiView):
    @extend_schema(operation_id="export_campaign", responses={(200, "application/zip"): bytes})
    def get(self, request: Request, campaign_id: str) -> FileResponse:
        """The whole campaign, secrets included, as a zip. The GM's."""
        return export_campaign(seat_at(request, campaign_id))


@extend_schema(tags=["data"])
class Story(ApiView):
    @takes_query(Edition)
    @extend_schema(
        operation_id="export_story", responses={(200, "text/html"): str, (200, EPUB): bytes}
    )
    def get(self, request: Request, campaign_id: str) -> FileResponse:
        """All of the log that you may read, as one HTML file. With a `format`, it is a book."""
        return saved_story(seat_at(request, campaign_id), query(request, Edition))


class ImportCampaign(CampaignView):
    parser_classes = [MultiPartParser]
    takes_imports = True

    @extend_schema(
        operation_id="import_campaign",
        tags=["data"],
        request=UPLOAD,
        responses={201: ref("Campaign")},
    )
    def post(self, request: Request) -> Response:
        """Make a new campaign from an export, as its GM. A long log can take minutes."""
        if token_campaign(request):
            raise Forbidden(_("This token is held to one campaign, so it can't start another."))
        seat = import_campaign(account_of(request), request.FILES.get("file")).seat
        return self.read(seat, CAMPAIGN, seat.campaign.id, 201)


@extend_schema(tags=["data"])
class ImportProgress(ApiView):
    @extend_schema(
        operation_id="get_import_progress",
        responses={200: {"type": "object", "properties": {"done": WHOLE, "total": WHOLE}}},
    )
    def get(self, request: Request) -> Response:
        """How many log entries your running import has saved. Empty unless one is at its log."""
        return Response({} if token_campaign(request) else progress_of(account_of(request)))
