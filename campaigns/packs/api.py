"""Saving a pack, and loading one after a preview."""

from django.http import HttpResponseBase, QueryDict
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.log.reading import as_seen
from campaigns.packs.sources import from_campaign, from_upload, pack_file
from campaigns.play.access import Seat, seat_at
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.views.api import ApiView
from campaigns.views.api_requests import CappedJSONParser, body
from campaigns.views.openapi import FILE, KEY, TEXT, array, holding, ref, takes
from rules.errors import Invalid
from rules.fields import Id, Json, Model
from rules.packs.loading import LoadPack, contents_of, load_pack
from rules.packs.pack import Selection, read_pack
from rules.validation import parse

REQUEST = takes("PackSource") | {
    "multipart/form-data": holding({"file": FILE, "leave_out": array(TEXT)}, "file")
}


class PackSource(Model):
    pack: Json | None = Field(None, description="As `packs/export/` gave it.")
    campaign: Id | None = Field(None, description="Or the id of another campaign that you run.")
    leave_out: list[str] = Field([], description="Keys of parts, from the preview.")


def _read(request: Request, seat: Seat) -> LoadPack:
    seat.play.require_gm(_("Only the GM can load a pack."))
    if isinstance(request.data, QueryDict):
        if "file" not in request.FILES:
            raise Invalid(_("Choose a pack's file first."), field="file")
        pack = from_upload(request.FILES.getlist("file")[0])
        return LoadPack(pack=pack, leave_out=request.data.getlist("leave_out"))
    source = parse(PackSource, body(request))
    if (source.pack is None) == (source.campaign is None):
        raise Invalid(_("Give a pack or a campaign, and not both."), field="pack")
    pack = (
        from_campaign(request, source.campaign, seat) if source.campaign else read_pack(source.pack)
    )
    return LoadPack(pack=pack, leave_out=source.leave_out)


@extend_schema(tags=["packs"])
class ExportPack(ApiView):
    only_reads = True

    @extend_schema(
        operation_id="export_pack", request=takes("Selection"), responses={200: ref("Pack")}
    )
    def post(self, request: Request, campaign_id: str) -> HttpResponseBase:
        """Some or all of the library, the tables and the house rules, as one file."""
        return pack_file(seat_at(request, campaign_id), parse(Selection, body(request)))


@extend_schema(tags=["packs"])
class PreviewPack(ApiView):
    parser_classes = [CappedJSONParser, MultiPartParser]
    only_reads = True

    @extend_schema(
        operation_id="preview_pack", request=REQUEST, responses={200: ref("PackContents")}
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """What a pack would add, and what it would replace. Nothing is saved."""
        seat = seat_at(request, campaign_id)
        return Response(contents_of(seat.play, _read(request, seat).pack).model_dump(mode="json"))


@extend_schema(tags=["packs"])
class ImportPack(ApiView):
    parser_classes = [CappedJSONParser, MultiPartParser]

    @extend_schema(
        operation_id="import_pack", parameters=[KEY], request=REQUEST, responses={201: ref("Entry")}
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """Load a pack, as one entry that one undo takes back."""
        seat = seat_at(request, campaign_id)
        params = _read(request, seat).model_dump(mode="json")
        entry = perform(seat, load_pack, params, key=idempotency_key(request))
        assert entry is not None
        return Response(as_seen(seat, entry).model_dump(mode="json"), status=201)
