"""The library's routes. An entry's fields depend on its kind."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.library.shelves import shelf_of
from campaigns.log.reading import as_seen
from campaigns.play.access import Seat, seat_at
from campaigns.views.api import ApiView, takes_query
from campaigns.views.api_requests import body, query
from campaigns.views.openapi import IF_MATCH, KEY, list_of, ref, takes
from campaigns.views.paging import Paging
from campaigns.views.records import RecordView, to_copy
from rules.errors import Unknown
from rules.fields import Json
from rules.game import LIBRARY
from rules.library.entries import LibraryEntry
from rules.library.trying import try_entry
from rules.library.vocabulary import vocabulary_of
from rules.log import LogEntry
from rules.visibility import Seen

ENTRY = ref("LibraryEntry")


class LibraryQuery(Paging):
    kind: str | None = Field(None, description="To list only one kind.")


def _seat(request: Request, campaign_id: str) -> Seat:
    seat = seat_at(request, campaign_id)
    if not seat.game.library:
        raise Unknown(_("This campaign's game has nothing at that address."))
    return seat


def _new_entry(request: Request, seat: Seat) -> Json:
    values = body(request)
    model = seat.game.model(LIBRARY, values)
    return to_copy(model, values, "campaign", "sentences") | {"kind": values["kind"]}


class _LibraryView(RecordView):
    moving_fields = ("sentences",)

    def added_fields(self, seat: Seat, seen: Seen) -> Json:
        sentences = seat.play.get(LibraryEntry, seen.id).sentences(vocabulary_of(seat.play))
        return super().added_fields(seat, seen) | {"sentences": sentences}

    def made(self, seat: Seat, stored_as: str, entry: LogEntry) -> Response:
        if entry.carried_out:
            return super().made(seat, stored_as, entry)
        return Response(as_seen(seat, entry).model_dump(mode="json"), status=202)


@extend_schema(tags=["library"])
class LibraryList(_LibraryView):
    @takes_query(LibraryQuery)
    @extend_schema(operation_id="list_library", responses={200: list_of("LibraryEntry")})
    def get(self, request: Request, campaign_id: str) -> Response:
        """By kind, and then by name."""
        seat = _seat(request, campaign_id)
        return self.index(seat, shelf_of(seat, query(request, LibraryQuery).kind))

    @extend_schema(
        operation_id="create_library_entry",
        parameters=[KEY],
        request=takes("LibraryEntryNew"),
        responses={201: ENTRY, 202: ref("Entry")},
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """A player's waits for the GM's yes: the answer is 202, with the log's entry."""
        seat = _seat(request, campaign_id)
        return self.create(seat, LIBRARY, _new_entry(request, seat))


@extend_schema(tags=["library"])
class LibraryDetail(_LibraryView):
    @extend_schema(operation_id="get_library_entry", responses={200: ENTRY})
    def get(self, request: Request, campaign_id: str, entry_id: str) -> Response:
        return self.read(_seat(request, campaign_id), LIBRARY, entry_id)

    @extend_schema(
        operation_id="update_library_entry",
        parameters=[IF_MATCH, KEY],
        request=takes("LibraryEntryPatch"),
        responses={200: ENTRY},
    )
    def patch(self, request: Request, campaign_id: str, entry_id: str) -> Response:
        """If sheets hold copies of it, the GM gets a prompt that offers to update them."""
        return self.update(_seat(request, campaign_id), LIBRARY, entry_id)

    @extend_schema(
        operation_id="delete_library_entry", parameters=[IF_MATCH], responses={204: None}
    )
    def delete(self, request: Request, campaign_id: str, entry_id: str) -> Response:
        return self.destroy(_seat(request, campaign_id), LIBRARY, entry_id)


@extend_schema(tags=["library"])
class PreviewEntry(ApiView):
    only_reads = True

    @extend_schema(
        operation_id="preview_library_entry",
        request=takes("LibraryEntryNew"),
        responses={200: ref("Trial")},
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """Read an entry back as sentences, and try it on a sample character. Nothing is saved."""
        seat = _seat(request, campaign_id)
        return Response(try_entry(seat.play, _new_entry(request, seat)).model_dump(mode="json"))
