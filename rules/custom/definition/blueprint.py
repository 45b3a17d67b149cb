"""What follows from a sheet's fields: the order to work them out in, and how secret each is."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from rules.custom.definition.fields import NUMERIC, FieldType, SheetField
from rules.dice import parse_formula
from rules.dice.formulas import value_of
from rules.errors import Invalid
from rules.fields import LARGEST, Json
from rules.library.effects import OF_THE_TARGET
from rules.people import Sight
from rules.text import _

Terms = list[tuple[str, int]]  # modifiers, by the name of what gives each


class Figure(NamedTuple):
    """A number on one sheet."""

    plain: int
    terms: Terms

    @property
    def total(self) -> int:
        return self.plain + sum(amount for _name, amount in self.terms)


class Blueprint:
    def __init__(self, fields: list[SheetField]) -> None:
        self.fields = {each.key: each for each in fields}
        self.sights = {each.key: each.seen_by.sight for each in fields}
        parts = {each.key: parse_formula(each.formula).names for each in fields if each.formula}
        try:
            self.order = [key for key in TopologicalSorter(parts).static_order() if key in parts]
        except CycleError as error:
            loop = error.args[1][::-1]
            message = _("These are worked out from one another: {loop}.")
            raise Invalid(
                message.format(loop=" → ".join(self.fields[key].label for key in loop)),
                field=f"fields.{list(self.fields).index(loop[0])}.formula",
            ) from None
        for key in self.order:  # A formula is as secret as anything in it.
            self.sights[key] = max(self.sights[key], self.sight_for(parts[key]))

    def sight_for(self, names: Iterable[str]) -> Sight:
        """What it takes to read all of them. One that is no field's is the GM's."""
        keys = (name.removeprefix(OF_THE_TARGET) for name in names)
        return max((self.sights.get(key, Sight.GM) for key in keys), default=Sight.OPEN)

    def seen_with(self, sight: Sight, *types: FieldType) -> list[SheetField]:
        fields = (each for key, each in self.fields.items() if self.sights[key] <= sight)
        return [each for each in fields if not types or each.type in types]

    def figures(self, values: Json, terms: Mapping[str, Terms]) -> dict[str, Figure]:
        """A formula that can't be worked out from these values is left out."""
        found = {
            key: Figure(int(values[key]), terms.get(key, []))
            for key, field in self.fields.items()
            if field.type in NUMERIC and not field.formula and key in values
        }
        for key in self.order:
            if (value := worked_out(str(self.fields[key].formula), found)) is not None:
                found[key] = Figure(value, terms.get(key, []))
        return found


def worked_out(formula: str, figures: Mapping[str, Figure]) -> int | None:
    try:
        value = value_of(parse_formula(formula).root, lambda name: figures[name].total)
    except (Invalid, KeyError):  # It divides by zero, or names one that does.
        return None
    return value if abs(value) <= LARGEST else None
