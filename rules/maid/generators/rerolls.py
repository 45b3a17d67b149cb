"""Rerolling one part of a sheet, or swapping it for something chosen."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Params, Result, action
from rules.errors import Forbidden, Invalid, Refusal
from rules.fields import Line, Option, Options, OwnCharacterId
from rules.maid.generators.characters import warn_of_no_spirit
from rules.maid.generators.rolled_attributes import Origin, attribute_dice, stored_origin
from rules.maid.generators.row_text import clipped, parts_of
from rules.maid.generators.sheet_parts import (
    LEVELS,
    PARTS,
    Drawn,
    Level,
    Part,
    Source,
    Type,
    has_part,
    text_at,
)
from rules.maid.generators.starter_tables import find_table, needed_table
from rules.maid.sheets.kinds import Inhabitant
from rules.play import Play
from rules.tables import Table
from rules.text import _

SHORT = 40


def _parts(sheet: Inhabitant) -> dict[str, Part]:
    return {part.key: part for part in PARTS[sheet.kind] if has_part(sheet, part)}


def _own_sheet(play: Play, values: Mapping[str, Any]) -> Inhabitant | None:
    sheet = play.find(Inhabitant, str(values.get("character")))
    return sheet if sheet and sheet.may_edit(play.actor) else None


def _part_options(play: Play, values: Mapping[str, Any]) -> Iterator[Option]:
    if sheet := _own_sheet(play, values):
        for key, part in _parts(sheet).items():
            yield Option(key, part.label, clipped(part.value(sheet), SHORT) or "—")


def _swap_options(play: Play, values: Mapping[str, Any]) -> Iterator[Option]:
    sheet = _own_sheet(play, values)
    part = _parts(sheet).get(str(values.get("part"))) if sheet else None
    if sheet and isinstance(part, Level):
        for other in LEVELS:
            if other != part and _rolled_alike(sheet, part, other):
                yield Option(other.key, f"{other.label} {other.value(sheet)}")
    elif sheet and isinstance(part, Drawn):
        for table in filter(None, (find_table(play, name) for name in part.table_names(sheet))):
            if table.sight(play.actor):
                yield from (Option(clipped(row.text), clipped(row.text, 90)) for row in table.rows)


class Reroll(Params):
    character: OwnCharacterId = Field(title=_("Who"))
    part: Annotated[Line, Options(_part_options)] = Field(
        title=_("Which part"),
        examples=sorted({part.key for parts in PARTS.values() for part in parts}),
    )


class Swap(Reroll):
    to: Annotated[Line, Options(_swap_options)] = Field(
        title=_("Swap it for"),
        description=_("Two attributes trade their rolls. Any other part takes a row of its table."),
    )


class Remade(Result):
    character: str
    name: str
    part: str
    label: str
    was: str
    value: str
    chosen: bool
    numbers: bool = Field(description="Whether this part bears on the attributes.")

    def sentence(self) -> str:
        said = (
            _("{name} swaps {label}: {was} → {value}")
            if self.chosen
            else _("{name} rerolls {label}: {was} → {value}")
        )
        return said.format(name=self.name, label=self.label, was=self.was or "—", value=self.value)


@action("maid/reroll", _("Reroll a part"), rolls=True)
def reroll(play: Play, params: Reroll) -> Remade:
    """Roll one part of a sheet again. A new type's shifts replace those of the old one."""
    sheet, part = _open(play, params)
    name, was = sheet.name, part.value(sheet)
    with _remaking(play, sheet) as origin:
        part.roll(play, sheet, origin)
    return _remade(sheet, part, name, was, chosen=False)


@action("maid/swap", _("Swap a part"), button=_("Swap"))
def swap(play: Play, params: Swap) -> Remade:
    """Trade the rolls of two attributes, or pick a row in place of one that was rolled."""
    sheet, part = _open(play, params)
    name, was = sheet.name, part.value(sheet)
    with _remaking(play, sheet) as origin:
        if isinstance(part, Level):
            _trade(sheet, origin, part, params.to)
        else:
            table, place = _chosen_row(play, sheet, part, params.to)
            part.set(sheet, origin, place, text_at(play, table, place))
    return _remade(sheet, part, name, was, chosen=True)


reroll.builds_a_sheet = swap.builds_a_sheet = True


def _open(play: Play, params: Reroll) -> tuple[Inhabitant, Part]:
    sheet = play.own(Inhabitant, params.character)
    parts = _parts(sheet)
    if params.part not in parts:
        message = _("{name}'s parts are: {parts}.", name=sheet.name, parts=", ".join(parts))
        raise Invalid(message, field="part")
    part = parts[params.part]
    if isinstance(part, Source) and not play.actor.is_gm:
        raise Forbidden(_("Only the GM can change a Power Source."))
    if isinstance(part, Level | Type) and play.campaign.settings.lock_numbers:
        request = _("{name} would like to change {part}, and numbers are locked.")
        play.needs_approval(request.format(name=sheet.name, part=part.label))
    sheet.keep_sheet_secret(play)
    return sheet, part


@contextmanager
def _remaking(play: Play, sheet: Inhabitant) -> Iterator[Origin]:
    before = sheet.model_copy(deep=True)
    origin = stored_origin(play, sheet) or play.add(_origin_of_typed(play, sheet))
    origin.absorb_changes(sheet)
    yield origin
    sheet.on_edit(play, before)
    if sheet.spirit != before.spirit:
        warn_of_no_spirit(play, sheet)


def _origin_of_typed(play: Play, sheet: Inhabitant) -> Origin:
    """A sheet is typed in as it stands, so its types are taken to be counted in already."""
    types = (part for part in PARTS[sheet.kind] if isinstance(part, Type) and part.value(sheet))
    shifts = [part.shifts_of(play, part.value(sheet)) for part in types]
    return Origin(character=sheet.id, types=shifts)


def _rolled_alike(sheet: Inhabitant, one: Level, other: Level) -> bool:
    return attribute_dice(sheet, one.attribute) == attribute_dice(sheet, other.attribute)


def _trade(sheet: Inhabitant, origin: Origin, part: Level, to: str) -> None:
    other = next((each for each in LEVELS if each != part and each.key == to.lower()), None)
    if other is None:
        raise Invalid(_("Name another attribute to swap {part} with.", part=part.label), field="to")
    if not _rolled_alike(sheet, part, other):
        message = _("{one} and {other} are rolled on different dice, so they can't be swapped.")
        raise Refusal(message.format(one=part.label, other=other.label))
    first, second = (origin.rolled.get(each.attribute, 0) for each in (part, other))
    origin.rolled |= {part.attribute: second, other.attribute: first}
    origin.apply(sheet)


def _chosen_row(play: Play, sheet: Inhabitant, part: Drawn, wanted: str) -> tuple[Table, int]:
    """By its whole text, or by the name that it opens with."""
    for table in (needed_table(play, name) for name in part.table_names(sheet)):
        if not table.sight(play.actor):
            raise Refusal(_("The GM keeps that table hidden, so it can only be rolled on."))
        for place, row in enumerate(table.rows):
            if wanted.casefold() in map(str.casefold, (clipped(row.text), parts_of(row.text).name)):
                return table, place
    message = _("That is not on the table for {part}. You can type anything on the sheet itself.")
    raise Invalid(message.format(part=part.label), field="to")


def _remade(sheet: Inhabitant, part: Part, name: str, was: str, *, chosen: bool) -> Remade:
    return Remade(
        character=sheet.id,
        name=name,
        part=part.key,
        label=part.label,
        was=was,
        value=part.value(sheet),
        chosen=chosen,
        numbers=isinstance(part, Level | Type),
    )
