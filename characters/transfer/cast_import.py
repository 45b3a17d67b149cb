"""The cast, read from CSV."""

import re
from collections import Counter
from dataclasses import dataclass, field

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from campaigns.access import Seat
from campaigns.perform import perform
from characters.transfer.cells import plain, read_cell, rearmed
from characters.transfer.columns import KIND, NAME, PLAYER, column_for
from rules.campaign import Member
from rules.common.enrolling import Newcomer, admit, enrol, on_line
from rules.common.tables.files import LARGEST_FILE, Cells, decode, split
from rules.errors import Invalid, Problem, TooLarge
from rules.fields import Json
from rules.log import EXISTS
from rules.paths import overlap, put
from rules.sheets import Sheet
from rules.text import listed
from rules.validation import check_storable

MOST_ROWS = 200
MOST_COLUMNS = 1000
LONGEST_PREAMBLE = 20  # rows above the headings
TOTALS = ("total", "totals", "sum", "grandtotal")
ALIASES = {"character": NAME, "charactername": NAME, "owner": PLAYER, "playername": PLAYER}


@dataclass
class Reading:
    cast: list[Newcomer] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def require_importer(seat: Seat) -> None:
    seat.play.require_gm(_("Only the GM can import a cast."))


def read_cast(seat: Seat, upload: "UploadedFile[bytes] | None", kind: str = "") -> Reading:
    """Reads every row, and tries it on a copy of the campaign. `kind` is for rows with none."""
    require_importer(seat)
    headings, rows = _table(_text(upload))
    reader, trial, faults = _Reader(seat, headings, kind), seat.play.fork(), []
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
    return reader.finish()


def import_cast(seat: Seat, reading: Reading, *, key: str = "") -> list[str]:
    """Returns the new characters' ids."""
    entry = perform(seat, enrol, {"cast": [each.model_dump() for each in reading.cast]}, key=key)
    assert entry is not None
    return [c.id for c in entry.changes if c.kind == Sheet.stored_as and c.path == [EXISTS]]


def _text(upload: "UploadedFile[bytes] | None") -> str:
    if upload is None:
        raise Invalid(_("Choose a CSV file first."), field="file")
    if (upload.size or 0) > LARGEST_FILE:
        message = _("A cast's file can be %(limit)d kB at most.") % {"limit": LARGEST_FILE // 1000}
        raise TooLarge(message, field="file")
    content = upload.read()
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Invalid(_("This is a workbook. Save its sheet as CSV first."), field="file")
    return decode(content)


def _role(heading: str) -> str:
    return ALIASES.get(plain(heading), plain(heading))


def _table(text: str) -> tuple[list[str], list[Cells]]:
    """The headings are the first row with a Name, split in whichever way finds the most."""
    found = []
    for separator in ",;\t|":
        rows = [row for row in split(text, separator) if "".join(row.cells).strip()]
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
    if not rows:
        raise Invalid(_("There is nobody under the headings."), field="file")
    if len(rows) > MOST_ROWS or len(headings) > MOST_COLUMNS:
        message = _("One file can hold %(rows)d characters and %(columns)d columns at most.")
        raise TooLarge(message % {"rows": MOST_ROWS, "columns": MOST_COLUMNS}, field="file")
    return [rearmed(heading).strip() for heading in headings], rows


class _Reader:
    def __init__(self, seat: Seat, headings: list[str], kind: str) -> None:
        self.seat, self.headings, self.reading = seat, headings, Reading()
        self.roles = [_role(heading) for heading in headings]
        self.usual_kind = self._model(kind) if kind else seat.game.sheets[0]
        self.members = {m.username.casefold(): m.id for m in seat.play.all(Member)}
        self.columns = {
            model: [column_for(model, NAME if r == NAME else h) for h, r in self._pairs(headings)]
            for model in seat.game.sheets
        }
        self.unread: dict[str, None] = {}
        self.strangers: dict[str, None] = {}

    def _pairs(self, cells: list[str]) -> list[tuple[str, str]]:
        return list(zip(cells, self.roles, strict=False))

    def is_total(self, row: Cells) -> bool:
        """A label such as "Total", and then only numbers."""
        label, *sums = (cell for cell in row.cells if cell.strip())
        return plain(label) in TOTALS and bool(sums) and not any(map(str.isalpha, "".join(sums)))

    def read(self, row: Cells) -> Newcomer:
        if "".join(row.cells[len(self.headings) :]).strip():
            raise Invalid(_("There are more cells than headings. Is a quotation mark missing?"))
        cells = [rearmed(cell) for cell in row.cells]
        by_role = {role: cell.strip() for cell, role in self._pairs(cells)}
        model = self._model(by_role[KIND]) if by_role.get(KIND) else self.usual_kind
        values = self._values(model, cells)
        check_storable(values)
        player = self.members.get(by_role.get(PLAYER, "").casefold())
        if by_role.get(PLAYER) and player is None:
            self.strangers[by_role[PLAYER]] = None
        self.reading.cast.append(Newcomer(line=row.line, values=values, player=player))
        return self.reading.cast[-1]

    def _values(self, model: type[Sheet], cells: list[str]) -> Json:
        values: Json = {KIND: model.kind_key()}
        filled: list[tuple[str, ...]] = []
        for index, (cell, role) in enumerate(self._pairs(cells)):
            if not cell.strip() or role in (KIND, PLAYER):
                continue
            heading = self.headings[index] or _("column %(number)d") % {"number": index + 1}
            column = self.columns[model][index]
            if column is None:
                self.unread[heading] = None
                continue
            try:
                if any(overlap(column.path, other) for other in filled):
                    raise Invalid(_("An earlier column holds the same field."))
                put(values, column.path, read_cell(column.shape, cell))
            except Invalid as fault:
                raise Invalid(f"{heading}: {fault.detail}") from None
            filled.append(column.path)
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
