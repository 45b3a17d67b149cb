"""Random tables: the list, each table, and the editor with its preview."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.forms.dialog import UNPROCESSABLE
from campaigns.play.access import Seat
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.tables.importing import TableSource, as_values, name_of, read_upload
from campaigns.views.pages import page, seated
from rules.common import editing
from rules.common.text_files import ENCODINGS
from rules.errors import Invalid, Problem, Stale, Unknown
from rules.fields import Json
from rules.tables import Table, table_named
from rules.tables.reading import write_rows
from rules.tables.rows import TableRow, one_die
from rules.tables.table import with_chances
from rules.validation import parse
from rules.visibility import Seen


@require_GET
@seated
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    tables = seat.play.visible(Table)
    inside: dict[str, list[Seen]] = {name: [] for name in ("", *(t.folder for t in tables))}
    for table in sorted(tables, key=lambda table: table.name.casefold()):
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
    missing = _missing(seat, table.rows) if seat.actor.is_gm else []
    return page(request, seat, "tables/detail.html", table=seat.play.show(table), missing=missing)


@require_http_methods(["GET", "POST"])
@seated
def editor(request: HttpRequest, seat: Seat, table_id: str = "") -> HttpResponse:
    """One address draws the editor, previews it, loads a file into it, and saves it."""
    seat.play.require_gm(_("Only the GM can edit tables."))
    table = seat.play.get(Table, table_id) if table_id else None
    form = _opened(seat, table) if request.method == "GET" else _posted(request)
    problem = None
    try:
        if "file" in request.FILES and request.GET.get("do") == "load":
            _load(request, form)
        elif request.method == "POST" and "do" not in request.GET:
            return _save(request, seat, table, form)
    except Stale:
        problem = _("Someone else has changed this table. Save again to replace it with yours.")
        form["was"] = _opened(seat, seat.play.get(Table, table_id))["was"]
    except Problem as refused:
        problem = refused.detail
    preview = _preview(seat, form)
    return page(
        request,
        seat,
        "tables/editor.html",
        status=UNPROCESSABLE if problem else 200,
        table=table and seat.play.show(table),
        form=form,
        encodings=ENCODINGS,
        problem=problem if problem != preview.get("fault") else "",
        **preview,
    )


@require_POST
@seated
def delete(request: HttpRequest, seat: Seat, table_id: str) -> HttpResponse:
    params = {"kind": Table.stored_as, "id": table_id}
    perform(seat, editing.delete, params, key=idempotency_key(request))
    return HttpResponseClientRedirect(reverse("tables", args=[seat.campaign.id]))


def _opened(seat: Seat, table: Table | None) -> Json:
    if table is None:
        return {"name": "", "expression": "", "text": ""}
    return {
        "name": table.name,
        # A plain die is left to be worked out, so that it grows and shrinks with the rows.
        "expression": "" if table.expression == one_die(table.rows[-1].high) else table.expression,
        "text": write_rows(table.rows),
        "was": seat.version(seat.play.show(table)),
    }


def _posted(request: HttpRequest) -> Json:
    names = ("name", "expression", "text", "was", "encoding")
    typed = {name: request.POST.get(name, "") for name in names}
    return typed | {flag: flag in request.POST for flag in ("as_list", "hidden")}


def _source(form: Json) -> TableSource:
    return parse(TableSource, {k: v for k, v in form.items() if k in TableSource.model_fields})


def _load(request: HttpRequest, form: Json) -> None:
    upload = request.FILES.getlist("file")[0]
    text, read_as = read_upload(upload, form["encoding"])
    form |= {"text": text, "expression": "", "read_as": read_as}
    with suppress(Problem):  # The preview says what is wrong with it.
        form["name"] = _source(form).read().name
    form["name"] = form["name"] or name_of(upload)


def _save(request: HttpRequest, seat: Seat, table: Table | None, form: Json) -> HttpResponse:
    values = as_values(_source(form).read(), hidden=form["hidden"])
    if not values["name"]:
        raise Invalid(_("Give the table a name."))
    params: Json = {"kind": Table.stored_as, "values": values}
    if table:
        perform(seat, editing.edit, params | {"id": table.id, "version": form["was"] or None})
        saved = table.id
    else:
        entry = perform(seat, editing.create, params, key=idempotency_key(request))
        assert entry is not None
        saved = editing.Written.of(entry).id
    return HttpResponseClientRedirect(reverse("random-table", args=[seat.campaign.id, saved]))


def _preview(seat: Seat, form: Json) -> Json:
    try:
        reading = _source(form).read()
    except Problem as problem:
        return {"fault": problem.detail} if form["text"].strip() else {}
    return {
        "reading": reading,
        "chances": with_chances(reading.rows, reading.expression),
        "missing": [name for name in _missing(seat, reading.rows) if name != reading.name],
    }


def _missing(seat: Seat, rows: list[TableRow]) -> list[str]:
    """The tables that these rows roll on, and that the campaign lacks."""
    names = dict.fromkeys(name for row in rows for name in row.other_tables)
    return [name for name in names if table_named(seat.play, name) is None]
