"""Random tables: the list, and each table."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.play.access import Seat, seat_at
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.tables.editor import missing_tables
from campaigns.tables.exporting import TableFormat, export_table
from campaigns.views.pages import page, seated
from rules.alphabet import alphabetical
from rules.common import editing
from rules.errors import Unknown
from rules.tables import Table
from rules.validation import parse
from rules.visibility import Seen


@require_GET
@seated
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    tables = seat.play.visible(Table)
    inside: dict[str, list[Seen]] = {name: [] for name in ("", *(t.folder for t in tables))}
    for table in sorted(tables, key=lambda table: alphabetical(table.name)):
        inside[table.folder].append(seat.play.show(table))
    folders = [(folder, shown) for folder, shown in inside.items() if shown]
    return page(request, seat, "tables/index.html", folders=folders)


@require_GET
@seated
def detail(request: HttpRequest, seat: Seat, table_id: str) -> HttpResponse:
    try:
        table = seat.play.get(Table, table_id)
    except Unknown:
        if "part" in request.GET:  # It went while the page was open.
            return HttpResponseClientRedirect(reverse("tables", args=[seat.campaign.id]))
        raise
    missing = missing_tables(seat, table.rows) if seat.actor.is_gm else []
    return page(request, seat, "tables/detail.html", table=seat.play.show(table), missing=missing)


@require_GET
def export(request: HttpRequest, campaign_id: str, table_id: str) -> HttpResponseBase:
    seat = seat_at(request, campaign_id)
    wanted = parse(TableFormat, {"format": request.GET.get("format", "csv")})
    return export_table(seat, table_id, wanted)


@require_POST
@seated
def delete(request: HttpRequest, seat: Seat, table_id: str) -> HttpResponse:
    params = {"kind": Table.stored_as, "id": table_id}
    perform(seat, editing.delete, params, key=idempotency_key(request))
    return HttpResponseClientRedirect(reverse("tables", args=[seat.campaign.id]))
