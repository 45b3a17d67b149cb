"""A shape, with its values and errors, ready for a template."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from django.utils.translation import gettext

from campaigns.forms.formula_picker import Picker, Written, builder_for, pieces_of
from campaigns.forms.reading import blank_row, joined
from campaigns.forms.shapes import Shape
from rules.dice.formulas import Picked
from rules.fields import Choice, Option, Options, Refers, Reworded
from rules.library.vocabulary import vocabulary_of
from rules.paths import ABSENT
from rules.play import Play
from rules.records import Record
from rules.sheets import Sheet

MOST_CHIPS = 6


@dataclass
class Control:
    play: Play
    shape: Shape
    name: str = ""
    given: Any = ABSENT
    faults: Mapping[str, list[str]] = field(default_factory=dict)
    prefix: str = "form"  # keeps ids apart, where a page has several forms
    around: Mapping[str, Any] = field(default_factory=dict)

    def __getitem__(self, name: str) -> "Control":
        """A group's field, so that a template can write `form.attribute`."""
        values = self.value if isinstance(self.value, dict) else {}
        return self._child(self.shape.children[name], name, values.get(name, ABSENT), values)

    @property
    def dotted(self) -> str:
        """Its `name`, for a template, where `row.name` would be the row's field of that name."""
        return self.name

    @property
    def id(self) -> str:
        return f"{self.prefix}-{self.name}".replace(" ", "_")

    @property
    def label(self) -> str:
        if (reworded := self.shape.trait(Reworded)) and reworded.title:
            return str(reworded.title(self.play))
        return gettext(self.shape.title) if self.shape.title else ""

    @property
    def hint(self) -> str:
        if (reworded := self.shape.trait(Reworded)) and reworded.hint:
            return str(reworded.hint(self.play))
        return gettext(self.shape.hint) if self.shape.hint else ""

    @property
    def value(self) -> Any:
        return self.shape.default if self.given is ABSENT else self.given

    @property
    def text(self) -> str:
        """For a box. A number's default is only a placeholder, so there is nothing to delete."""
        value = None if self.given is ABSENT and self.shape.numeric else self.value
        if isinstance(value, list):
            return ("\n" if self.shape.widget == "lines" else " ").join(map(str, value))
        return "" if value is None else str(value)

    @property
    def lowest(self) -> int | None:
        return self.shape.limit("ge")

    @property
    def errors(self) -> list[str]:
        """Its own, and any inside it that have no control to stand beside."""
        nested = self.shape.widget in ("group", "rows")
        return [
            message
            for name, messages in self.faults.items()
            if name == self.name or (not nested and name.startswith(f"{self.name}."))
            for message in messages
        ]

    @property
    def needs_attention(self) -> bool:
        """A named row starts folded, unless it is new or something in it is wrong."""
        wrong = any(f"{name}.".startswith(f"{self.name}.") for name in self.faults)
        return wrong or not self["name"].value

    @property
    def _asked(self) -> list["Control"]:
        values = self.value if isinstance(self.value, dict) else {}
        return [self[name] for name in self.shape.applying(values, self.around)]

    @property
    def controls(self) -> list["Control"]:
        return [each for each in self._asked if not each.shape.tucked]

    @property
    def tucked_controls(self) -> list["Control"]:
        return [each for each in self._asked if each.shape.tucked]

    @property
    def tucked_in_use(self) -> bool:
        return any(each.errors or each.value != each.shape.default for each in self.tucked_controls)

    @property
    def rows(self) -> list["Control"]:
        item = self.shape.item
        assert item is not None
        values = list(self.value) if isinstance(self.value, list) else []
        values += [blank_row(item)] * ((self.shape.limit("min_length") or 0) - len(values))
        return [self._child(item, index, value, {}) for index, value in enumerate(values)]

    @property
    def pairs(self) -> list[tuple["Control", "Control"]]:
        """A map's rows, and an empty one to type in."""
        assert self.shape.item is not None
        key = Shape("text", gettext("Name"), traits=self.shape.traits)
        item = replace(self.shape.item, title=gettext("Value"))
        given = self.value if isinstance(self.value, dict) else {}
        return [
            (self._child(key, f"{n}.key", name, {}), self._child(item, f"{n}.value", value, {}))
            for n, (name, value) in enumerate([*given.items(), ("", ABSENT)])
        ]

    @property
    def slots(self) -> list[tuple[Option, "Control"]]:
        """A keyed map's rows: each key on offer, and a control for its value."""
        assert self.shape.item is not None
        item = replace(self.shape.item, required=False, nullable=True)
        given = self.value if isinstance(self.value, dict) else {}
        return [
            (key, self._child(item, key.value, given.get(key.value, ABSENT), {}))
            for key in self._options(self.shape)
        ]

    @cached_property
    def options(self) -> list[Option]:
        return list(self._options(self.shape.item or self.shape))

    @cached_property
    def numbers(self) -> dict[str, str]:
        """What a formula here can name, as it would write each."""
        picked, own = self.shape.trait(Picked), vocabulary_of(self.play).numbers
        found = picked.more(self.around) if picked.more else {}
        found |= {f"@{key}": label[:1].upper() + label[1:] for key, label in own.items()}
        if picked.of_a_target:
            of_target = gettext("The target's {number}")
            found |= {f"@target.{key}": of_target.format(number=each) for key, each in own.items()}
        return found

    @cached_property
    def pickers(self) -> list[tuple[Picker, str]]:
        """A formula's, each with its piece. With none, it is shown as text."""
        picked = self.shape.trait(Picked)
        pieces = None if isinstance(self.value, Written) else pieces_of(picked, self.text)
        if pieces is None:
            return []
        found = [(p, pieces.get(p.name, "")) for p in builder_for(picked).pickers(self.numbers)]
        offered = all(p.choices is None or not piece or piece in p.choices for p, piece in found)
        return found if offered else []

    @property
    def beyond_pickers(self) -> bool:
        return not replace(self, given=str(self.text)).pickers

    @property
    def chosen(self) -> list[Any]:
        return self.value if isinstance(self.value, list) else [self.value]

    @property
    def as_chips(self) -> bool:
        return self.shape.required and bool(self.shape.choices) and len(self.options) <= MOST_CHIPS

    @property
    def words(self) -> list[str]:
        """The value, for someone who may read it but not change it."""
        if self.shape.widget in ("choice", "ticks"):
            return [option.label for option in self.options if option.value in self.chosen]
        if self.shape.widget == "flag":
            return [gettext("Yes") if self.value else gettext("No")]
        if self.shape.widget == "picture":
            return [gettext("A picture")] if self.value else []
        if self.shape.widget == "group":
            parts = (self[name] for name in self.shape.children)
            return [
                each.label if each.value is True else f"{each.label}: {', '.join(each.words)}"
                for each in parts
                if each.words and each.value != each.shape.default
            ]
        if self.shape.widget == "rows":
            return [", ".join(row.words) for row in self.rows]
        if self.shape.widget == "map":
            return [f"{key.text} {', '.join(value.words)}" for key, value in self.pairs[:-1]]
        return [str(each) for each in self.chosen if each not in (None, "")]

    def _options(self, shape: Shape) -> Iterator[Option]:
        if options := shape.trait(Options):
            yield from options.find(self.play, self.around)
        elif refers := shape.trait(Refers):
            yield from (Option(each.id, each.title) for each in self._records(refers.stored_as))
        for choice in () if options else shape.choices:
            if isinstance(choice, Choice):
                yield Option(choice.value, choice.label, choice.hint, choice.spoken)
            else:
                yield Option(choice, str(choice)[:1].upper() + str(choice)[1:])

    def _records(self, stored_as: str) -> Sequence[Record]:
        if stored_as == Sheet.stored_as:
            return self.play.in_cast_order(self.play.visible(Sheet))
        return self.play.visible(self.play.game.all_records[stored_as])

    def _child(
        self, shape: Shape, step: object, value: Any, beside: Mapping[str, Any]
    ) -> "Control":
        name, around = joined(self.name, step), {**self.around, **beside}
        return Control(self.play, shape, name, value, self.faults, self.prefix, around)
