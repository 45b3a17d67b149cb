"""The cast, read from CSV or a workbook."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from hashlib import sha256
from io import StringIO

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from campaigns.limits import MOST_RECORDS, check_room
from campaigns.play.access import Seat
from campaigns.play.perform import perform
from campaigns.workbooks.reading import is_workbook, worksheets
from characters.transfer.cells import plain, read_cell, rearmed
from characters.transfer.columns import (
    KIND,
    MOST_COLUMNS,
    NAME,
    PLAYER,
    column_for,
    columns_in,
    nouns_of,
)
from characters.transfer.portable import LARGEST_EXPORT, with_legible_names
from rules.campaign import Member
from rules.errors import Invalid, Problem, TooLarge
from rules.fields import Json
from rules.imports.cast import Newcomer, admit, enrol, on_line
from rules.imports.text_files import LARGEST_FILE, Cells, split, text_and_encoding
from rules.paths import Path, put
from rules.sheets import Sheet
from rules.text import listed
from rules.validation import check_storable

MOST_ROWS = 200
LONGEST_PREAMBLE = 20  # rows above the headings
TOTALS = ("total", "totals", "sum", "grandtotal")
ALIASES = {"character": NAME, "charactername": NAME, "owner": PLAYER, "playername": PLAYER}
EXPORT_BEGINS = codecs.BOM_UTF8 + f'"{NAME}","{KIND}","{PLAYER}"'.encode()

csv.field_size_limit(LARGEST_EXPORT)


@dataclass
class Reading:
    cast: list[Newcomer] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    encoding: str = "utf-8"


def require_importer(seat: Seat) -> None:
    seat.play.require_gm(_("Only the GM can import a cast."))


def read_cast(
    seat: Seat, upload: "UploadedFile[bytes] | None", kind: str = "", encoding: str = ""
) -> Reading:
    """Reads every row, and tries it on a copy of the campaign. `kind` is for rows with none."""
    require_importer(seat)
    if upload is None:
        raise Invalid(_("Choose a spreadsheet first."), field="file")
    content = upload.read(LARGEST_EXPORT + 1)
    exact, sheets = content.startswith(EXPORT_BEGINS), []
    if exact:
        (headings, rows), encoding = _exported_table(content), "utf-8"
    elif is_workbook(content):
        sheets, encoding = worksheets(content, LARGEST_FILE), ""
        headings, rows = _table(each.rows for each in sheets)
    else:
        text, encoding = _text(content, encoding)
        headings, rows = _table(split(text, separator) for separator in ",;\t|")
    _check_size(headings, rows, MOST_RECORDS if exact else MOST_ROWS)
    reader, trial, faults = _Reader(seat, headings, kind, exact=exact), seat.play.fork(), []
    if sheets[1:]:
        read = next(each.name for each in sheets if any(row is rows[0] for row in each.rows))
        reader.reading.notes.append(_("Only the sheet “%(name)s” is read.") % {"name": read})
    if len(rows) > 1 and reader.is_total(rows[-1]):
        note = _("Line %(line)d is left out, as a row of totals.") % {"line": rows.pop().line}
        reader.reading.notes.append(note)
    for row in rows:
        try:
            admit(trial, reader.read(row))
        except Problem as fault:
            faults.append(on_line(row.line, fault))
    if faults:
        raise Invalid(" ".join(faults[:5]), fields={"file": faults})
    return replace(reader.finish(), encoding=encoding)


def import_cast(seat: Seat, reading: Reading, *, key: str = "") -> list[str]:
    """Returns the new characters' ids. A long cast goes in parts, to hold no table up."""
    parts = [reading.cast[at : at + MOST_ROWS] for at in range(0, len(reading.cast), MOST_ROWS)]
    if len(parts) > 1:
        standing = seat.campaign.characters.filter(deleted_at=None)
        check_room(standing, MOST_RECORDS, _("character"), len(reading.cast))
    made = []
    for number, part in enumerate(parts):
        own_key = sha256(f"{number} {key}".encode()).hexdigest() if key and number else key
        entry = perform(seat, enrol, {"cast": [each.model_dump() for each in part]}, key=own_key)
        assert entry is not None
        made += entry.made(Sheet.stored_as)
    return made


def _exported_table(content: bytes) -> tuple[list[str], list[Cells]]:
    """Read to the letter. What would be tidied out of a pasted file was typed into these sheets."""
    if len(content) > LARGEST_EXPORT:
        message = _("A cast's export can be %(limit)d MB at most. Export the campaign instead.")
        raise TooLarge(message % {"limit": LARGEST_EXPORT >> 20}, field="file")
    rows, line = [], 1
    try:
        reader = csv.reader(
            StringIO(content.decode("utf-8-sig"), newline=""), skipinitialspace=True
        )
        for cells in reader:
            rows.append(Cells(line, cells))
            line = reader.line_num + 1
    except (UnicodeDecodeError, csv.Error):
        raise Invalid(_("This file is not CSV in UTF-8. Export it again."), field="file") from None
    headings = rows[0].cells
    # Joined files repeat their headings.
    return headings, [r for r in rows if any(r.cells) and r.cells[1:3] != [KIND, PLAYER]]


def _text(content: bytes, encoding: str) -> tuple[str, str]:
    if len(content) > LARGEST_FILE:
        message = _("A cast's file can be %(limit)d kB at most.") % {"limit": LARGEST_FILE // 1000}
        raise TooLarge(message, field="file")
    return text_and_encoding(content, encoding)


def _role(heading: str) -> str:
    return ALIASES.get(plain(heading), plain(heading))


def _table(readings: Iterable[list[Cells]]) -> tuple[list[str], list[Cells]]:
    """The headings are the first row with a Name, in whichever reading has the most."""
    found = []
    for reading in readings:
        rows = [row for row in reading if "".join(row.cells).strip()]
        for index, row in enumerate(rows[:LONGEST_PREAMBLE]):
            if NAME in map(_role, row.cells[:MOST_COLUMNS]):
                found.append((row.cells, rows[index + 1 :]))
                break
    if not found:
        raise Invalid(_("The first row must hold headings, and one must be Name."), field="file")
    headings, rows = max(found, key=lambda each: len(each[0]))
    # Joined files repeat their headings, and a Markdown table has a rule under them.
    rows = [
        r for r in rows if r.cells != headings and not re.fullmatch("[-: ]{3,}", "".join(r.cells))
    ]
    return [rearmed(heading).strip() for heading in headings], rows


def _check_size(headings: list[str], rows: list[Cells], most_rows: int) -> None:
    if not rows:
        raise Invalid(_("There is nobody under the headings."), field="file")
    if len(rows) > most_rows or len(headings) > MOST_COLUMNS:
        message = _("One file can hold %(rows)d characters and %(columns)d columns at most.")
        raise TooLarge(message % {"rows": most_rows, "columns": MOST_COLUMNS}, field="file")


def _steps_to(path: Path) -> list[Path]:
    return [path[: depth + 1] for depth in range(len(path))]


class _Reader:
    def __init__(self, seat: Seat, headings: list[str], kind: str, *, exact: bool) -> None:
        self.seat, self.headings, self.reading = seat, headings, Reading()
        self.exact = exact
        self.roles = [_role(heading) for heading in headings]
        self.usual_kind = self._model(kind) if kind else seat.game.sheets[0]
        self.members = {m.username.casefold(): m.id for m in seat.play.all(Member)}
        known = {model: columns_in(seat.play, model) for model in seat.game.sheets}
        self.columns = {
            model: [
                column_for(own, NAME if r == NAME else h, nouns_of(model))
                for h, r in self._pairs(headings)
            ]
            for model, own in known.items()
        }
        self.unread: dict[str, None] = {}
        self.strangers: dict[str, None] = {}

    def _pairs(self, cells: list[str]) -> list[tuple[str, str]]:
        return list(zip(cells, self.roles, strict=False))

    def is_total(self, row: Cells) -> bool:
        """A label such as "Total", and then only numbers."""
        label, *sums = [cell for cell in row.cells if cell.strip()] or [""]
        return plain(label) in TOTALS and bool(sums) and not any(map(str.isalpha, "".join(sums)))

    def read(self, row: Cells) -> Newcomer:
        if "".join(row.cells[len(self.headings) :]).strip():
            raise Invalid(_("There are more cells than headings. Is a quotation mark missing?"))
        cells = [rearmed(cell) for cell in row.cells]
        by_role = {role: cell.strip() for cell, role in self._pairs(cells)}
        model = self._model(by_role[KIND]) if by_role.get(KIND) else self.usual_kind
        values = self._values(model, cells)
        check_storable(values)
        if self.exact:
            values = with_legible_names(model, values)
        player = self.members.get(by_role.get(PLAYER, "").casefold())
        if by_role.get(PLAYER) and player is None:
            self.strangers[by_role[PLAYER]] = None
        newcomer = Newcomer(line=row.line, values=values, player=player, exported=self.exact)
        self.reading.cast.append(newcomer)
        return newcomer

    def _values(self, model: type[Sheet], cells: list[str]) -> Json:
        values: Json = {KIND: model.kind_key()}
        filled: set[Path] = set()
        begun: set[Path] = set()  # those, and the fields that they are inside
        for index, (cell, role) in enumerate(self._pairs(cells)):
            if not (cell if self.exact else cell.strip()) or role in (KIND, PLAYER):
                continue
            heading = self.headings[index] or _("column %(number)d") % {"number": index + 1}
            column = self.columns[model][index]
            if column is None:
                self.unread[heading] = None
                continue
            try:
                if column.path in begun or not filled.isdisjoint(_steps_to(column.path)):
                    raise Invalid(_("An earlier column holds the same field."))
                put(values, column.path, read_cell(column.shape, cell, exact=self.exact))
            except Invalid as fault:
                raise Invalid(f"{heading}: {fault.detail}") from None
            filled.add(column.path)
            begun.update(_steps_to(column.path))
        return values

    def _model(self, kind: str) -> type[Sheet]:
        for key, model in self.seat.game.kinds.items():
            if plain(kind) in (plain(key), plain(_(model.noun))):
                return model
        message = _("“%(kind)s” is no kind of character here. The kinds are: %(kinds)s.")
        names = {"kind": kind[:40], "kinds": ", ".join(self.seat.game.kinds)}
        raise Invalid(message % names, field=KIND)

    def finish(self) -> Reading:
        names = Counter(sheet.name for sheet in self.seat.play.all(Sheet))
        new = [each.values[NAME] for each in self.reading.cast]
        names.update(new)
        for said, which in (
            (_("Not read, since the sheet has no such field: %(names)s."), self.unread),
            (_("Not members, so their characters stay with you: %(names)s."), self.strangers),
            (_("More than one will be named %(names)s."), {n: None for n in new if names[n] > 1}),
        ):
            if which:
                self.reading.notes.append(said % {"names": listed(which)})
        return self.reading
