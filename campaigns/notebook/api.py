from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.notebook import reading, trash, writing
from campaigns.play.access import Seat, seat_at
from campaigns.play.idempotency import idempotency_key
from campaigns.trash.api import DELETED, listed
from campaigns.views.api import ApiView, Versioned, takes_query
from campaigns.views.api_requests import body, expected_version
from campaigns.views.openapi import (
    IF_MATCH,
    KEY,
    TEXT,
    WHOLE,
    holding,
    list_of,
    page_of,
    ref,
    takes,
)
from campaigns.views.paging import Paging, paged
from campaigns.views.records import came_from_a_read
from rules.errors import Invalid
from rules.fields import Json
from rules.notebook import history
from rules.notebook.page import Page
from rules.notebook.seen_page import see_page

READ_ONLY = ("id", "author", "campaign", "links", "backlinks")
VERSION = {"version": WHOLE, "entry": WHOLE, "at": TEXT | {"format": "date-time"}, "by_name": TEXT}
ONE = {200: ref("NotebookPage")}


def _represented(seat: Seat, ids: list[str]) -> list[Json]:
    pages, versions = reading.read_pages(seat, ids), reading.version_numbers(seat, ids)
    return [
        page.model_dump(mode="json")
        | {
            "campaign": seat.campaign.id,
            "version": versions[page.id],
            "links": [each.id for each in reading.links(seat, page.id)],
            "backlinks": [each.id for each in reading.backlinks(seat, page.id)],
        }
        for page in pages
    ]


def _one(seat: Seat, page_id: str, status: int = 200) -> Response:
    return Versioned(_represented(seat, [seat.play.get(Page, page_id).id])[0], status)


def _writable(values: Json) -> Json:
    """A page that is sent as it was read leaves its read-only fields behind."""
    for field in () if came_from_a_read(values) else values.keys() & READ_ONLY:
        raise Invalid(_("“%(field)s” can't be set by hand.") % {"field": field}, field=field)
    return {name: value for name, value in values.items() if name not in (*READ_ONLY, "version")}


@extend_schema(tags=["notebook"])
class PageList(ApiView):
    @takes_query(Paging)
    @extend_schema(operation_id="list_pages", responses={200: list_of("NotebookPage")})
    def get(self, request: Request, campaign_id: str) -> Response:
        """The pages that you may see, by title."""
        seat = seat_at(request, campaign_id)
        response = paged(request, reading.listings(seat), lambda each: {"id": each.id})
        ids = [each["id"] for each in response.data["results"]]
        return Response(response.data | {"results": _represented(seat, ids)})

    @extend_schema(
        operation_id="create_page",
        request=takes("NotebookPageNew"),
        parameters=[KEY],
        responses={201: ref("NotebookPage")},
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        """Write a page. Any player may."""
        seat = seat_at(request, campaign_id)
        made = writing.add_page(seat, _writable(body(request)), key=idempotency_key(request))
        return _one(seat, made, 201)


@extend_schema(tags=["notebook"])
class PageDetail(ApiView):
    @extend_schema(operation_id="get_page", responses=ONE)
    def get(self, request: Request, campaign_id: str, page_id: str) -> Response:
        """One page, less the secret blocks and the pins that you may not see."""
        return _one(seat_at(request, campaign_id), page_id)

    @extend_schema(
        operation_id="update_page",
        request=takes("NotebookPagePatch"),
        parameters=[IF_MATCH, KEY],
        responses=ONE,
    )
    def patch(self, request: Request, campaign_id: str, page_id: str) -> Response:
        """Change some of its fields. What you can't see of it stays as it is."""
        seat, sent = seat_at(request, campaign_id), body(request)
        version, values = expected_version(request) or sent.get("version"), _writable(sent)
        how = {name: values.pop(name) for name in ("base_version", "append") if name in values}
        key = idempotency_key(request)
        writing.edit_page(seat, page_id, key=key, values=values, version=version, **how)
        return _one(seat, page_id)

    @extend_schema(operation_id="delete_page", parameters=[IF_MATCH], responses={204: None})
    def delete(self, request: Request, campaign_id: str, page_id: str) -> Response:
        """Its author or the GM can, and can bring it back for 30 days."""
        seat, key = seat_at(request, campaign_id), idempotency_key(request)
        writing.delete_page(seat, page_id, expected_version(request), key=key)
        return Response(status=204)


@extend_schema(tags=["notebook"])
class VersionList(ApiView):
    @takes_query(Paging)
    @extend_schema(operation_id="list_page_versions", responses={200: page_of(holding(VERSION))})
    def get(self, request: Request, campaign_id: str, page_id: str) -> Response:
        """Those that you could see, oldest first. Each reader has their own numbers."""
        play = seat_at(request, campaign_id).play
        return paged(request, history.versions(play, play.get(Page, page_id)), _version)


def _version(version: history.Version) -> Json:
    entry = version.entry
    return {"version": version.number, "entry": entry.seq, "at": entry.at, "by_name": entry.by_name}


@extend_schema(tags=["notebook"])
class VersionDetail(ApiView):
    @extend_schema(operation_id="get_page_version", responses={200: ref("SeenPage")})
    def get(self, request: Request, campaign_id: str, page_id: str, version: int) -> Response:
        """The page as it stood then."""
        play = seat_at(request, campaign_id).play
        then = history.page_at(play, play.get(Page, page_id), version)
        return Response(see_page(play, then).model_dump(mode="json"))


@extend_schema(tags=["notebook"])
class RestoreVersion(ApiView):
    @extend_schema(operation_id="restore_page_version", request=None, responses=ONE)
    def post(self, request: Request, campaign_id: str, page_id: str, version: int) -> Response:
        """Bring back its title, aliases, text, picture and pins, as a new version."""
        seat = seat_at(request, campaign_id)
        writing.edit_page(seat, page_id, back_to=version)
        return _one(seat, page_id)


@extend_schema(tags=["notebook"])
class DeletedPages(ApiView):
    @takes_query(Paging)
    @extend_schema(operation_id="list_deleted_pages", responses={200: DELETED})
    def get(self, request: Request, campaign_id: str) -> Response:
        """Pages deleted in the last 30 days: all for the GM, or those that you deleted."""
        return listed(request, trash.deleted_pages(seat_at(request, campaign_id)))


@extend_schema(tags=["notebook"])
class RestorePage(ApiView):
    @extend_schema(operation_id="restore_page", request=None, responses=ONE)
    def post(self, request: Request, campaign_id: str, page_id: str) -> Response:
        """Bring back a deleted page."""
        seat = seat_at(request, campaign_id)
        trash.restore_page(seat, page_id)
        return _one(seat, page_id)
