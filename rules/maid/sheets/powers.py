"""Powers and costumes. A sheet only names them, and the library says what they do."""

import re
from collections.abc import Collection, Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from rules.common.sessions import latest_session
from rules.dice import Formula
from rules.errors import Invalid, Refusal
from rules.fields import Choice, Json, Line, Mark, Model, Positive
from rules.library.checking import check_formula
from rules.library.entries import LibraryEntry
from rules.library.mechanics import Aid, Effects, Modifiers
from rules.library.sentences import formula_in_words
from rules.library.vocabulary import Vocabulary
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _, listed
from rules.writing.syntax import folded

COLON = re.compile("[:：]")
LONGEST_LINE = 500


def names_in(line: str) -> list[str]:
    """What comes before any colon. A line with none may also open with a name and a full stop."""
    name, *rest = COLON.split(line, maxsplit=1)
    return [name.strip()] if rest else [line, line.partition(". ")[0]]


class NamedOnSheets(LibraryEntry):
    text: Line = Field("", title=_("In words"))
    modifiers: Modifiers = []

    @property
    def aid(self) -> Aid:
        return Aid(_("modifier") if self.hidden else self.name, self.modifiers)

    def offer_update(self, play: Play, former_name: str) -> None:
        """A sheet that kept the old name would lose the mechanic, so there is nothing to ask."""
        list(self.update_copies(play, [former_name]))

    def check_works_for(self, play: Play, sheet: Sheet) -> None:
        if not self.works_for(play, sheet):
            message = _("“{name}” is hidden, so it would do nothing for a player's character.")
            raise Refusal(message.format(name=self.name), field="source")


class Period(Choice):
    SCENE = "scene", _("Scene")
    SESSION = "session", _("Session")


class Cost(Model):
    stress: Formula | None = Field(None, title=_("Stress"), exclude_if=lambda cost: cost is None)
    favor: Formula | None = Field(None, title=_("Favor"), exclude_if=lambda cost: cost is None)

    @property
    def parts(self) -> dict[str, str]:
        return {name: formula for name, formula in self if formula}


class Power(NamedOnSheets):
    noun = _("power")
    plural = _("Powers")

    kind: Annotated[Literal["power"], Mark.BY_PLAY] = "power"
    effects: Effects = []
    passive: bool = Field(
        False,
        title=_("Passive"),
        description=_("Its modifiers always count, at no cost. Otherwise a roller picks it."),
    )
    cost: Cost = Field(Cost(), title=_("Cost"))
    uses: Positive | None = Field(None, title=_("Uses"), description=_("Empty for no limit."))
    per: Period | None = Field(None, title=_("In each"))

    @field_validator("name")
    @classmethod
    def _fits_a_line(cls, name: str) -> str:
        if COLON.search(name):
            raise Invalid(_("On a sheet a colon ends a power's name, so the name can't have one."))
        return name

    @model_validator(mode="after")
    def _fill_in(self) -> Self:
        self.per = (self.per or Period.SESSION) if self.uses else None
        return self

    def check(self, words: Vocabulary, before: Self | None) -> None:
        super().check(words, before)
        for name, formula in self.cost.parts.items():
            check_formula(words, formula, f"cost.{name}")

    def price(self, words: Vocabulary) -> str:
        parts = self.cost.parts.items()
        return listed(f"{formula_in_words(words, f)} {words.label(name)}" for name, f in parts)

    def sentences(self, words: Vocabulary) -> list[str]:
        said = super().sentences(words)
        if self.passive and self.modifiers:
            said.append(_("It counts by itself."))
        if self.cost.parts:
            said.append(_("It costs {price}.", price=self.price(words)))
        if self.per:
            few = {1: _("Once a {period}."), 2: _("Twice a {period}.")}
            often = few.get(self.uses or 0, _("{uses} times a {period}."))
            said.append(often.format(uses=self.uses, period=self.per.label.lower()))
        return said

    @property
    def line(self) -> str:
        return (f"{self.name}: {self.text}" if self.text else self.name)[:LONGEST_LINE]

    def given_to(self, play: Play, sheet: Any) -> Json:
        self.check_works_for(play, sheet)
        if self.name in sheet.known_powers(play):
            raise Refusal(_("{name} has that power already.", name=sheet.name), field="source")
        return {"powers": [*sheet.powers, self.line]}

    def try_on(self, play: Play, sheet: Any) -> None:
        sheet.powers.append(self.name)

    def update_copies(self, play: Play, names: Collection[str]) -> Iterator[Sheet]:
        """Only a new name needs following, since the rest is never copied."""
        former = set(map(folded, names)) - {folded(self.name)}
        sheets: list[Any] = play.all(Sheet) if former else []
        for sheet in sheets:
            lines = list(sheet.powers)
            for place, line in enumerate(lines):
                if old := next((n for n in names_in(line) if folded(n) in former), None):
                    sheet.powers[place] = line.replace(old, self.name, 1)[:LONGEST_LINE]
            if sheet.powers != lines:
                yield sheet


class Costume(NamedOnSheets):
    noun = _("costume")
    plural = _("Costumes")

    kind: Annotated[Literal["costume"], Mark.BY_PLAY] = "costume"

    def given_to(self, play: Play, sheet: Any) -> Json:
        self.check_works_for(play, sheet)
        return {"costume": self.name}

    def try_on(self, play: Play, sheet: Any) -> None:
        sheet.costume = self.name

    def update_copies(self, play: Play, names: Collection[str]) -> Iterator[Sheet]:
        former = set(map(folded, names)) - {folded(self.name)}
        sheets: list[Any] = play.all(Sheet) if former else []
        for sheet in sheets:
            if folded(sheet.costume) in former:
                sheet.costume = self.name
                yield sheet


class PowerUse(Model):
    power: str  # its `lookup_key`
    period: str  # the id of a scene or a session, or nothing before the first
    count: int = 0


def period_of(play: Play, power: Power, scene: str | None) -> str:
    if power.per is Period.SCENE:
        return scene or ""
    session = latest_session(play)
    return session.id if session else ""
