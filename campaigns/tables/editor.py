"""The editor of a table, with its preview. A new one may turn out to be several."""

from contextlib import suppress
from zlib import crc32

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from campaigns.forms.dialog import UNPROCESSABLE
from campaigns.play.access import Seat
from campaigns.play.idempotency import idempotency_key
from campaigns.play.perform import perform
from campaigns.tables.importing import TableSource, as_values, read_upload, save_new
from campaigns.views.pages import page, seated
from rules.common import editing
from rules.errors import Invalid, Problem, Stale
from rules.fields import Json
from rules.imports.text_files import ENCODINGS
from rules.tables import Table, table_named
from rules.tables.headings import Holds
from rules.tables.markup.plain import AS_THE_EDITOR_WRITES
from rules.tables.reading import Offered, write_rows
from rules.tables.rows import TableRow, one_die
from rules.tables.table import with_chances
from rules.validation import parse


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
    preview = _preview(seat, form, table)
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
    sent = request.POST
    form: Json = {
        name: sent.get(name, "") for name in ("name", "expression", "text", "was", "encoding")
    }
    form |= {flag: flag in sent for flag in ("as_list", "hidden")}
    if sent.getlist("columns") != sent.getlist("guessed"):
        form["columns"] = sent.getlist("columns")
    # Ticks go by place, so they last only while the text is the one that they were made for.
    if sent.get("previewed") == _fingerprint(form):
        form["left_out"] = set(sent.getlist("offered")) - set(sent.getlist("tables"))
    return form


def _fingerprint(form: Json) -> str:
    return str(crc32(f"{form.get('as_list')} {form['text']}".encode(errors="replace")))


def _offers(form: Json) -> tuple[TableSource, list[Offered]]:
    source = parse(TableSource, {k: v for k, v in form.items() if k in TableSource.model_fields})
    try:
        found = source.offers()
    except Invalid as fault:
        if "columns" not in fault.fields:
            raise
        source.columns = []  # The text has changed its shape since they were chosen.
        found = source.offers()
    if found[1:]:
        left_out = form.get("left_out", ())
        source.tables = [
            n for n, each in enumerate(found) if each.reading and str(n) not in left_out
        ]
    return source, found


def _load(request: HttpRequest, form: Json) -> None:
    upload = read_upload(request.FILES.getlist("file")[0], form["encoding"])
    form |= {"text": upload.for_the_editor(), "read_as": upload.encoding}
    form |= {"expression": "", "columns": [], "left_out": ()}
    with suppress(Problem):  # The preview says what is wrong with it.
        first, *more = _offers(form)[1]
        if more:
            return  # Each has a name of its own.
        form["name"] = first.name
    form["name"] = form["name"] or upload.name


def _save(request: HttpRequest, seat: Seat, table: Table | None, form: Json) -> HttpResponse:
    source, found = _offers(form)
    readings = source.chosen(found)
    if not readings[0].name:
        raise Invalid(_("Give the table a name."))
    if table and readings[1:]:
        raise Invalid(_("This is several tables. Tick one, or bring them in as a new table."))
    if table:
        values = as_values(readings[0], hidden=form["hidden"])
        params = {"kind": Table.stored_as, "id": table.id, "version": form["was"] or None}
        perform(seat, editing.edit, params | {"values": values})
        saved = [table.id]
    else:
        saved = save_new(seat, readings, hidden=form["hidden"], key=idempotency_key(request))
    if saved[1:]:
        messages.success(request, _("%(count)d tables are imported.") % {"count": len(saved)})
        return HttpResponseClientRedirect(reverse("tables", args=[seat.campaign.id]))
    return HttpResponseClientRedirect(reverse("random-table", args=[seat.campaign.id, *saved]))


def _preview(seat: Seat, form: Json, table: Table | None) -> Json:
    try:
        source, found = _offers(form)
    except Problem as problem:
        return {"fault": problem.detail} if form["text"].strip() else {}
    names = {each.name for each in found}
    rows = [row for each in found if each.reading for row in each.reading.rows]
    shown = [
        {
            "offered": each,
            "chances": each.reading and with_chances(each.reading.rows, each.reading.expression),
            "ticked": place in (source.tables or ()),
        }
        for place, each in enumerate(found)
    ]
    shapes = {len(each.columns) for each in found}
    has_choice = (
        len(shapes) == 1
        and shapes != {1}
        and not AS_THE_EDITOR_WRITES.fullmatch(form["text"].replace("\r", ""))
    )
    return {
        "found": shown,
        "fault": None if found[1:] else found[0].fault,
        "previewed": _fingerprint(form),
        "columns": found[0].columns if has_choice else [],
        "is_told": bool(source.columns),
        "holdings": list(Holds),
        "taken": [n for n in sorted(names) if table_named(seat.play, n) not in (None, table)],
        "missing": [name for name in missing_tables(seat, rows) if name not in names],
    }


def missing_tables(seat: Seat, rows: list[TableRow]) -> list[str]:
    """The tables that these rows roll on, and that the campaign lacks."""
    names = dict.fromkeys(name for row in rows for name in row.other_tables)
    return [name for name in names if table_named(seat.play, name) is None]
