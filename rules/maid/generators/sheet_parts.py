"""The parts of a sheet that can be rolled, in the order in which their dice are rolled."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from rules.maid.generators.rolled_attributes import Origin, attribute_dice
from rules.maid.generators.row_text import LONGEST_NAME, Shifts, clipped, parts_of, shifts_in
from rules.maid.generators.starter_tables import find_table, needed_table, starters
from rules.maid.sheets.attributes import Attribute
from rules.maid.sheets.kinds import Butler, Inhabitant, Maid, Master, PowerSource, Servant
from rules.paths import reach
from rules.play import Play
from rules.tables import Table, row_text
from rules.text import _

MAID_TYPES, BUTLER_TYPES = "Maid Types", "Butler types"


def draw(play: Play, table: Table, label: str, taken: Collection[str] = ()) -> tuple[int, str]:
    """A row's place and its text. One that is taken already gives way to the next row down."""
    first = table.rows.index(table.row_for(play.dice.roll(table.expression, label).total))
    places = [*range(first, len(table.rows)), *range(first)]
    place = next((each for each in places if table.rows[each].text not in taken), first)
    return place, text_at(play, table, place)


def text_at(play: Play, table: Table, place: int) -> str:
    return row_text(play, table, table.rows[place])


def _put(values: list[Any], index: int, value: object) -> None:
    values[index : index + 1] = [value]


@dataclass(frozen=True)
class Level:
    attribute: Attribute

    @property
    def key(self) -> str:
        return self.attribute.value

    @property
    def label(self) -> str:
        return self.attribute.label

    def value(self, sheet: Inhabitant) -> str:
        return str(sheet.attributes[self.attribute])

    def roll(self, play: Play, sheet: Inhabitant, origin: Origin) -> None:
        dice = attribute_dice(sheet, self.attribute)
        origin.rolled[self.attribute] = play.dice.amount(dice, self.label)
        origin.apply(sheet)


@dataclass(frozen=True)
class Drawn:
    """A part that comes from a table. With an `index`, its field is a list."""

    key: str
    title: str
    table_name: str
    field: str
    index: int | None = None

    @property
    def label(self) -> str:
        return _(self.title)

    def value(self, sheet: Inhabitant) -> str:
        if self.index is None:
            return str(reach(sheet, self.field.split(".")))
        return "".join(self.listed(sheet)[self.index : self.index + 1])

    def listed(self, sheet: Inhabitant) -> list[str]:
        return list(getattr(sheet, self.field))

    def table_names(self, sheet: Inhabitant) -> list[str]:
        return [self.table_name]

    def taken(self, play: Play, sheet: Inhabitant) -> list[str]:
        return [self.value(sheet)] if self.index is None else self.listed(sheet)

    def roll(self, play: Play, sheet: Inhabitant, origin: Origin) -> None:
        tables = [needed_table(play, name) for name in self.table_names(sheet)]
        table = play.dice.pick(tables, _("Which list"))
        self.set(sheet, origin, *draw(play, table, self.label, self.taken(play, sheet)))

    def set(self, sheet: Inhabitant, origin: Origin, place: int, row: str) -> None:
        if self.index is not None:
            _put(getattr(sheet, self.field), self.index, clipped(row))
        else:
            *parents, last = self.field.split(".")
            setattr(reach(sheet, parents), last, clipped(row))


class OwnName(Drawn):
    def taken(self, play: Play, sheet: Inhabitant) -> list[str]:
        return [each.name for each in play.all(Inhabitant) if not each.hidden]

    def set(self, sheet: Inhabitant, origin: Origin, place: int, row: str) -> None:
        sheet.name = clipped(row, LONGEST_NAME)


class Type(Drawn):
    """A Maid Type or a butler's. It shifts attributes, and a butler's brings a power."""

    def taken(self, play: Play, sheet: Inhabitant) -> list[str]:
        return []  # Repeats are allowed.

    def set(self, sheet: Inhabitant, origin: Origin, place: int, row: str) -> None:
        assert isinstance(sheet, Servant)
        assert self.index is not None
        name, _terms, power = parts_of(row)
        index = min(self.index, len(sheet.types))
        _put(sheet.types, index, clipped(name, LONGEST_NAME))
        origin.types += [{} for _missing in range(index - len(origin.types))]
        _put(origin.types, index, self.shifts(place, row))
        origin.apply(sheet)
        if isinstance(sheet, Butler):
            granted = origin.powers
            origin.powers = granted | {self.key: clipped(power)}
            own = [each for each in sheet.powers if each not in granted.values()]
            sheet.powers = [*dict.fromkeys(filter(None, origin.powers.values())), *own]

    def shifts(self, place: int, row: str) -> Shifts:
        """A row that only renames a type does what the starter's row in that place does."""
        ours = [each.text for each in starters()[self.table_name].rows[place : place + 1]]
        return next(filter(None, (shifts_in(parts_of(each).terms) for each in [row, *ours])), {})

    def shifts_of(self, play: Play, name: str) -> Shifts:
        """For a type that was typed on a sheet."""
        table = find_table(play, self.table_name)
        for place, row in enumerate(table.rows if table else []):
            if parts_of(row.text).name.casefold() == name.casefold():
                return self.shifts(place, row.text)
        return {}


class Power(Drawn):
    def table_names(self, sheet: Inhabitant) -> list[str]:
        best = max(level for _attribute, level in sheet.levels)
        return [f"Powers: {each.title()}" for each, level in sheet.levels if level == best]


class Source(Drawn):
    def listed(self, sheet: Inhabitant) -> list[str]:
        return [source.name for source in getattr(sheet, self.field)]

    def set(self, sheet: Inhabitant, origin: Origin, place: int, row: str) -> None:
        assert isinstance(sheet, Master)
        assert self.index is not None
        _put(sheet.power_sources, self.index, PowerSource(name=clipped(row, LONGEST_NAME)))


class FavouriteType(Drawn):
    def set(self, sheet: Inhabitant, origin: Origin, place: int, row: str) -> None:
        super().set(sheet, origin, place, clipped(parts_of(row).name, LONGEST_NAME))


Part = Level | Drawn


def _pair(
    kind: type[Drawn], key: str, titles: tuple[str, str], table: str, field: str
) -> list[Drawn]:
    return [kind(f"{key}-{n + 1}", title, table, field, n) for n, title in enumerate(titles)]


def _name(table: str) -> OwnName:
    return OwnName("name", _("Name"), table, "name")


LEVELS = [Level(attribute) for attribute in Attribute]
TYPES = (_("First type"), _("Second type"))
QUALITIES = (_("First quality"), _("Second quality"))
SOURCES = (_("First Power Source"), _("Second Power Source"))
EXPLOSION = Drawn("explosion", _("Stress Explosion"), "Stress Explosions", "explosion")

PARTS: dict[str, list[Part]] = {
    "maid": [
        *LEVELS,
        *_pair(Type, "type", TYPES, MAID_TYPES, "types"),
        Drawn("uniform-colour", _("Uniform colour"), "Colours", "colours.uniform"),
        Drawn("eye-colour", _("Eye colour"), "Colours", "colours.eyes"),
        Drawn("hair-colour", _("Hair colour"), "Colours", "colours.hair"),
        *_pair(Drawn, "quality", QUALITIES, "Special qualities", "qualities"),
        Drawn("roots", _("Roots"), "Roots", "roots"),
        EXPLOSION,
        Drawn("weapon", _("Weapon"), "Weapons", "weapon"),
        *_pair(Power, "power", (_("Power"), _("Second power")), "", "powers"),
        _name("Maid names"),
    ],
    "butler": [*LEVELS, *_pair(Type, "type", TYPES, BUTLER_TYPES, "types"), _name("Butler names")],
    "master": [
        *LEVELS,
        *_pair(Source, "source", SOURCES, "Power Sources", "power_sources"),
        FavouriteType("favorite-type", _("Favourite Maid Type"), MAID_TYPES, "favorite_type"),
        *_pair(Drawn, "quality", QUALITIES, "Master's qualities", "qualities"),
        EXPLOSION,
        _name("Master names"),
    ],
    "npc": [*LEVELS, _name("Maid names")],
    "pet": [*LEVELS, _name("Pet names")],
}
WEAK_ENOUGH_FOR_TWO_POWERS = 9


def has_part(sheet: Inhabitant, part: Part) -> bool:
    if isinstance(sheet, Maid) and part.key == "power-2" and not part.value(sheet):
        return sum(level for _attribute, level in sheet.levels) <= WEAK_ENOUGH_FOR_TWO_POWERS
    return True
