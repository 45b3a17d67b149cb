from io import BytesIO
from typing import IO, Any

from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.play.access import seat_at, seat_with_character
from campaigns.play.idempotency import idempotency_key
from campaigns.trash.restoring import restore_character
from campaigns.views.api import ApiView, takes_query
from campaigns.views.api_requests import CappedJSONParser, body, query
from campaigns.views.openapi import IF_MATCH, KEY, UPLOAD, list_of, ref, takes
from campaigns.views.paging import Paging
from campaigns.views.records import came_from_a_read
from characters import portraits
from characters.api_view import CHARACTER, CharacterView
from characters.transfer.portable import LARGEST_EXPORT
from characters.transfer.sheets import FORMAT, import_sheet, read_export
from rules.campaign import Member
from rules.errors import Unknown
from rules.fields import Id, Line, Model
from rules.validation import parse
from rules.writing.syntax import folded


class ExportParser(CappedJSONParser):
    """A sheet is filled in over many requests, so its export can be larger than any of them."""

    def parse(self, stream: IO[bytes], media_type: Any = None, parser_context: Any = None) -> Any:
        content = stream.read(LARGEST_EXPORT + 1)
        if len(content) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and FORMAT.encode() in content:
            return read_export(content)
        return super().parse(BytesIO(content))


class CastQuery(Paging):
    owner: Id | None = Field(None, description="Only this account's characters.")
    name: Line = Field("", description="Only those of this name, in any case.")


class CharacterList(CharacterView):
    parser_classes = [ExportParser]

    @takes_query(CastQuery)
    @extend_schema(operation_id="list_characters", responses={200: list_of("Character")})
    def get(self, request: Request, campaign_id: str) -> Response:
        """The cast, less whatever you may not see."""
        seat, wanted = seat_at(request, campaign_id), query(request, CastQuery)
        if wanted.owner:
            seat.play.get(Member, wanted.owner)
        cast = seat.visible(seat.campaign.characters.existing())
        sheets = (each.sheet for each in cast if wanted.owner in (None, each.owner_id))
        return self.index(seat, (s for s in sheets if folded(wanted.name) in ("", folded(s.name))))

    @extend_schema(
        operation_id="create_character",
        parameters=[KEY],
        request=takes("CharacterNew"),
        responses={201: ref("Character")},
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """Make a character. You own it, unless you are the GM and give an `owner`.

        It also takes a character as it was read or exported, from any campaign of the same game.
        """
        seat, values = seat_at(request, campaign_id), body(request)
        if not ("format" in values or came_from_a_read(values)):
            return self.create(seat, CHARACTER, values)
        made = import_sheet(seat, values, key=idempotency_key(request))
        return self.read(seat, CHARACTER, made, 201)


class CharacterDetail(CharacterView):
    @extend_schema(operation_id="get_character", responses={200: ref("Character")})
    def get(self, request: Request, character_id: str) -> Response:
        """A sheet as it stands now."""
        return self.read(seat_with_character(request, character_id), CHARACTER, character_id)

    @extend_schema(
        operation_id="update_character",
        parameters=[IF_MATCH, KEY],
        request=takes("CharacterPatch"),
        responses={200: ref("Character")},
    )
    def patch(self, request: Request, character_id: str) -> Response:
        """Change some fields. Nested objects merge."""
        return self.update(seat_with_character(request, character_id), CHARACTER, character_id)

    @extend_schema(operation_id="delete_character", parameters=[IF_MATCH], responses={204: None})
    def delete(self, request: Request, character_id: str) -> Response:
        """Delete it. It can be restored for 30 days."""
        return self.destroy(seat_with_character(request, character_id), CHARACTER, character_id)


class RestoreCharacter(CharacterView):
    @extend_schema(
        operation_id="restore_character", request=None, responses={200: ref("Character")}
    )
    def post(self, request: Request, character_id: str) -> Response:
        """Bring back a character that was deleted in the last 30 days."""
        seat = seat_with_character(request, character_id)
        restore_character(seat, character_id)
        return self.read(seat, CHARACTER, character_id)


class PortraitQuery(Model):
    whole: bool = Field(False, description="The picture that the square was cropped from.")


class CharacterPortrait(CharacterView):
    parser_classes = [MultiPartParser]

    @takes_query(PortraitQuery)
    @extend_schema(operation_id="get_portrait", responses={(200, "image/webp"): bytes})
    def get(self, request: Request, character_id: str) -> HttpResponse:
        """The portrait, as a square of up to 512 pixels, or the whole of its picture."""
        seat, whole = (
            seat_with_character(request, character_id),
            query(request, PortraitQuery).whole,
        )
        respond = portraits.whole_response if whole else portraits.portrait_response
        return respond(seat, character_id)

    @extend_schema(operation_id="set_portrait", request=UPLOAD, responses={200: ref("Character")})
    def post(self, request: Request, character_id: str) -> Response:
        """Upload a JPEG, PNG, WebP, GIF, AVIF or HEIC of up to 20 MB."""
        seat = seat_with_character(request, character_id)
        portraits.change_portrait(seat, character_id, request.FILES.get("file"))
        return self.read(seat, CHARACTER, character_id)

    @extend_schema(operation_id="delete_portrait", responses={204: None})
    def delete(self, request: Request, character_id: str) -> Response:
        """Go back to the drawn one."""
        portraits.remove_portrait(seat_with_character(request, character_id), character_id)
        return Response(status=204)


@extend_schema(tags=["characters"])
class PortraitCrop(ApiView):
    CROP = portraits.Crop.model_json_schema()

    @extend_schema(operation_id="get_portrait_crop", responses={200: CROP})
    def get(self, request: Request, character_id: str) -> Response:
        """Which square of the whole picture the round portrait shows."""
        found = portraits.current_portrait(seat_with_character(request, character_id), character_id)
        if found is None or found.picture_id is None:
            raise Unknown(_("This character has no whole picture."))
        return Response(found.crop)

    @extend_schema(
        operation_id="set_portrait_crop", request={"application/json": CROP}, responses={200: CROP}
    )
    def post(self, request: Request, character_id: str) -> Response:
        """Choose that square. The character's `portrait` gets a new id."""
        seat, crop = (
            seat_with_character(request, character_id),
            parse(portraits.Crop, body(request)),
        )
        portraits.crop_portrait(seat, character_id, crop)
        return Response(crop.model_dump())
