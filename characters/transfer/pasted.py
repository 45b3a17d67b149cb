"""One character, from a sheet that is pasted as it stands on a forum."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import Field, StringConstraints

from campaigns.forms.shapes import Shape
from campaigns.play.access import Seat
from campaigns.play.perform import perform
from characters.transfer.cells import read_cell
from characters.transfer.columns import NAME, Column, column_for, columns_in, nouns_of
from characters.transfer.labels import NUMBER, Piece, pieces_of
from rules import engine
from rules.common import editing
from rules.errors import Forbidden, Invalid, Problem
from rules.fields import Json, Line, Model
from rules.paths import Path, put
from rules.sheets import Sheet

MOST_PIECES = 1000
NO_NAME = re.compile(
    r"(?i)\W*|https?://\S+|\W*(\w+ )?(sheet|profile)\W*"
)  # a portrait, or a heading
NOTES, PRIVATE_NOTES, GM_NOTES = ("notes",), ("private_notes",), ("gm_notes",)


class PastedSheet(Model):
    text: Annotated[str, StringConstraints(min_length=1, max_length=20_000)] = Field(
        description="In BBCode or plain text."
    )
    kind: Line = Field("", description="By default, the game's first.")
    hidden: bool = Field(False, description="Players know nothing of the character.")


@dataclass
class Placed:
    """Some of the sheet, and the field that it goes to."""

    pieces: list[Piece]
    column: Column
    value: Any = None

    @property
    def source(self) -> str:
        return "\n".join(each.source for each in self.pieces).strip()

    @property
    def title(self) -> str:
        return _(self.column.shape.title)


@dataclass
class SheetReading:
    fixed: Json
    placed: list[Placed] = field(default_factory=list)
    rest: list[Piece] = field(default_factory=list)  # for the notes

    def left_over(self, *, secret: bool) -> str:
        pieces = sorted(self.rest, key=lambda each: each.line)
        text = "\n".join(each.source for each in pieces if each.is_secret == secret)
        return re.sub(r"\n{3,}", "\n\n", text).strip()

    @property
    def values(self) -> Json:
        values = dict(self.fixed)
        for each in self.placed:
            put(values, each.column.path, each.value)
        for (name,), is_secret in ((NOTES, False), (PRIVATE_NOTES, True)):
            if rest := self.left_over(secret=is_secret):
                values[name] = "\n\n".join(filter(None, [values.get(name), rest]))
        return values


def require_player(seat: Seat) -> Seat:
    if not seat.actor.plays:
        raise Forbidden(_("Spectators can only watch."))
    return seat


def read_sheet(seat: Seat, pasted: PastedSheet) -> SheetReading:
    """Tried on a copy of the campaign. Words that their field refuses go to the notes."""
    model = seat.game.model(
        Sheet.stored_as, {"kind": pasted.kind or seat.game.sheets[0].kind_key()}
    )
    assert issubclass(model, Sheet)
    pieces = pieces_of(pasted.text)
    if len(pieces) > MOST_PIECES:
        message = _("A sheet can have %(limit)d lines at most.") % {"limit": MOST_PIECES}
        raise Invalid(message, field="text")
    reading = SheetReading({"kind": model.kind_key()} | ({"hidden": True} if pasted.hidden else {}))
    _Matcher(seat, model, reading).match(pieces)
    while True:
        try:
            engine.run(seat.play.fork(), editing.create, _params(reading))
        except Problem as fault:
            _set_aside(reading, fault)
        else:
            return reading


def import_pasted(seat: Seat, reading: SheetReading, *, key: str = "") -> str:
    entry = perform(seat, editing.create, _params(reading), key=key)
    assert entry is not None
    return editing.Written.of(entry).id


def _params(reading: SheetReading) -> Json:
    return {"kind": Sheet.stored_as, "values": reading.values}


def _set_aside(reading: SheetReading, fault: Problem) -> None:
    for place, causes in fault.fields.items():
        for each in reading.placed:
            path = ".".join(each.column.path)
            if not (f"{place}.".startswith(f"{path}.") or path.startswith(f"{place}.")):
                continue
            # A number out of range is a slip to mend, and nobody can do without a name.
            if isinstance(fault, Invalid) and (each.column.shape.numeric or path == NAME):
                cause = f"{each.title}: {causes[0]}" if place == path else causes[0]
                said = _("Line %(line)d: %(cause)s") % {"line": each.pieces[0].line, "cause": cause}
                raise Invalid(said, field="text")
            reading.placed.remove(each)
            is_secret = each.column.path in (GM_NOTES, PRIVATE_NOTES)
            reading.rest += [p._replace(is_secret=p.is_secret or is_secret) for p in each.pieces]
            return
    raise fault


class _Matcher:
    def __init__(self, seat: Seat, model: type[Sheet], reading: SheetReading) -> None:
        self.model, self.reading = model, reading
        self.columns = columns_in(seat.play, model)
        self.taken: set[Path] = set()

    def column(self, label: str) -> Column | None:
        return column_for(self.columns, label, nouns_of(self.model)) if label else None

    def match(self, pieces: list[Piece]) -> None:
        pieces = [self._as_heading(each) for each in pieces]
        named = [c for each in pieces if not each.is_secret and (c := self.column(each.label))]
        if all(column.path != (NAME,) for column in named):
            self._take_name(pieces)
        while pieces:
            first = pieces.pop(0)
            column = None if first.is_secret else self.column(first.label)
            if column is None or column.path in self.taken:
                self.reading.rest.append(first)
            elif column.shape.widget == "map":
                self._take_keys(column, first, pieces)
            else:
                self._take(column, [first, *self._under(column, first, pieces)])

    def _as_heading(self, piece: Piece) -> Piece:
        """A line that is nothing but a field's name."""
        is_heading = not piece.label and len(piece.value) <= 40 and self.column(piece.value)
        return piece._replace(label=piece.value, value="") if is_heading else piece

    def _take_name(self, pieces: list[Piece]) -> None:
        first = next((p for p in pieces if not (p.is_secret or NO_NAME.fullmatch(p.source))), None)
        if first is None or self.column(first.label) or (first.label and not first.value):
            raise Invalid(
                _("Begin with the name, or add a line such as “Name: Wren”."), field="text"
            )
        name = re.sub(rf"(?i) \({re.escape(_(self.model.noun))}\)$", "", first.source)
        pieces[pieces.index(first)] = first._replace(label=NAME, value=name)

    def _under(self, column: Column, first: Piece, pieces: list[Piece]) -> list[Piece]:
        """The lines below a label that belong to it."""
        is_prose, taken = column.shape.widget == "prose", list[Piece]()
        while pieces and not pieces[0].is_secret and (is_prose or not first.value):
            following = pieces[0]
            is_heading = following.label and not following.value
            has_enough = taken and not (is_prose or (column.shape.item and following.source))
            if is_heading or has_enough or self.column(following.label):
                break
            if following.label and not (is_prose or column.shape.item):
                break
            if pieces.pop(0).source or taken:
                taken.append(following)
        return taken

    def _take_keys(self, column: Column, first: Piece, pieces: list[Piece]) -> None:
        """Such as skills, each with its number, after their heading."""
        assert column.shape.item is not None
        keys = [each._replace(line=first.line) for each in pieces_of(first.value) if each.source]
        while pieces and re.fullmatch(NUMBER, pieces[0].value) and not pieces[0].is_secret:
            own = self.column(pieces[0].label)
            if own and own.path[0] != column.path[0]:
                break
            keys.append(pieces.pop(0))
        for each in keys:
            own = self.column(each.label)
            if not each.label:
                self.reading.rest.append(each._replace(source=f"{first.label}: {each.source}"))
            elif own and own.path[0] == column.path[0] and own.path[1:]:
                self._take(own, [each])
            else:
                path = (*column.path, each.label)
                self._take(Column(path, column.shape.at([each.label])), [each])

    def _take(self, column: Column, pieces: list[Piece]) -> None:
        text = "\n".join([pieces[0].value, *(each.source for each in pieces[1:])]).strip()
        number = re.match(r"([-+−]?\d+)(?: ?/ ?(\d+))?(?![\d.,]\d)\s*(.*)", text, re.DOTALL)
        more = ""
        if column.shape.numeric and number:
            text, limit, more = number.groups()
            beside = self.column(self.model.out_of.get(column.path[0], ""))
            if limit and beside:
                self._take(beside, [pieces[0]._replace(value=limit)])
            more = more or ("" if beside else limit)
        try:
            value = read_cell(column.shape, _as_a_cell(column.shape, text)) if text else None
        except Invalid:
            value = None
        if value is None or more or column.path in self.taken:
            self.reading.rest += pieces
        if value is not None and column.path not in self.taken:
            self.taken.add(column.path)
            self.reading.placed.append(Placed(pieces, column, value))


def _as_a_cell(shape: Shape, text: str) -> str:
    """A cell puts semicolons between a list's items, where people put commas."""
    if shape.item is None or re.search("[;\n]", text):
        return text
    return re.sub(r" ?(?:,|\s/)\s*(?![^()]*\))", ";", text)
