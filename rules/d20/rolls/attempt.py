"""The d20 roll. A roll and its odds both start from an `Attempt`."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from rules.actions import OtherChance, Params
from rules.d20.sheet.afflictions import skill_label
from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.house_rules import SKILLS, rules_of
from rules.d20.sheet.modifiers import Modifier, modifiers, summed, total_of, working
from rules.dice import Dice, distribution
from rules.errors import Invalid, Refusal
from rules.fields import Choice, Json, Mark, Model, Name, Option, Options, OwnCharacterId, Signed
from rules.play import Play
from rules.text import _, listed, number

TWIST, CRITICAL = 1, 20
MOST_DICE = 3


class Verdict(Choice):
    TWIST = "twist", _("Twist")
    FAILURE = "failure", _("Failure")
    SUCCESS = "success", _("Success")
    CRITICAL = "critical", _("Critical")

    @property
    def sentence(self) -> str:
        return {
            Verdict.TWIST: _("Twist."),
            Verdict.FAILURE: _("Failure."),
            Verdict.SUCCESS: _("Success."),
            Verdict.CRITICAL: _("Critical."),
        }[self]


def reaches(natural: int, total: int, dc: int) -> bool:
    """A natural 1 or 20 decides, whatever the total."""
    return natural == CRITICAL or (natural != TWIST and total >= dc)


def extreme(natural: int | None) -> Verdict | None:
    return {TWIST: Verdict.TWIST, CRITICAL: Verdict.CRITICAL}.get(natural or 0)


def figures(total: int, needed: str = "", natural: int | None = None, *more: str) -> str:
    """rolled 17 against 12 + 2 guard, quick, a critical"""
    said = _("rolled {total} against {needed}") if needed else _("rolled {total}")
    named = {TWIST: _("a twist"), CRITICAL: _("a critical")}.get(natural or 0)
    return ", ".join(filter(None, [said.format(total=number(total), needed=needed), *more, named]))


class Attempt(Model):
    """All that is known of a roll before the dice land."""

    skill: str
    modifiers: list[Modifier]
    edge: int = Field(description="Advantage and Team Ups, less disadvantage.")

    @property
    def bonus(self) -> int:
        return total_of(self.modifiers)

    @property
    def dice_count(self) -> int:
        return min(abs(self.edge) + 1, MOST_DICE)

    @property
    def notation(self) -> str:
        keep = "kh1" if self.edge > 0 else "kl1" if self.edge else ""
        return f"{self.dice_count}d20{keep}"

    @property
    def formula(self) -> str:
        keeping = _("highest of {count}d20") if self.edge > 0 else _("lowest of {count}d20")
        return working(
            keeping.format(count=self.dice_count) if self.edge else "d20", self.modifiers
        )

    def helped(self, team_ups: int) -> "Attempt":
        return Attempt(skill=self.skill, modifiers=self.modifiers, edge=self.edge + team_ups)

    def chance(self, test: Callable[[int], bool]) -> Fraction:
        return distribution(self.notation).chance(test)

    def chance_to_reach(self, dc: int) -> Fraction:
        return self.chance(lambda natural: reaches(natural, natural + self.bonus, dc))

    def extremes(self) -> list[OtherChance]:
        return [
            OtherChance(label=Verdict.CRITICAL.label, chance=self.chance(CRITICAL.__eq__)),
            OtherChance(label=Verdict.TWIST.label, chance=self.chance(TWIST.__eq__)),
        ]

    def landed(self, faces: list[int]) -> "Throw":
        return Throw(skill=self.skill, modifiers=self.modifiers, edge=self.edge, faces=faces)

    def roll(self, dice: Dice) -> "Throw":
        return self.landed(dice.roll(self.notation, skill_label(self.skill)).faces)


class Throw(Attempt):
    faces: list[int]

    @property
    def natural(self) -> int:
        return min(self.faces) if self.edge < 0 else max(self.faces)

    @property
    def total(self) -> int:
        return self.natural + self.bonus

    @property
    def working(self) -> str:
        return summed(self.natural, self.modifiers)

    def reaches(self, dc: int) -> bool:
        return reaches(self.natural, self.total, dc)

    def verdict(self, dc: int | None) -> Verdict | None:
        if dc is None or extreme(self.natural):
            return extreme(self.natural)
        return Verdict.SUCCESS if self.reaches(dc) else Verdict.FAILURE


def known_skills(play: Play) -> list[str]:
    """The usual four, and any other on a sheet that the actor can read."""
    readable = (each for each in play.all(Fighter) if each.numbers_seen_by(play.actor))
    others = {skill.casefold(): skill for sheet in readable for skill in sheet.skills}
    others |= {skill.casefold(): skill for skill in rules_of(play).skills}
    return [*SKILLS, *(others[key] for key in sorted(others) if key not in SKILLS)]


def _skills(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    return [Option(skill, skill_label(skill)) for skill in known_skills(play)]


Skill = Annotated[Name, Options(_skills)]


def find_skill(play: Play, sheet: Fighter, name: str) -> str:
    """A skill that only others have is rolled at 0. One that nobody has is a slip of the pen."""
    if own := sheet.skill_named(name):
        return own
    skills = known_skills(play)
    for skill in skills:
        if skill.casefold() == name.casefold():
            return skill
    message = _(
        "Nobody has a skill named “{name}”. There are {all}.", name=name, all=listed(skills)
    )
    raise Invalid(message, field="skill")


class Roller(Params):
    character: OwnCharacterId = Field(title=_("Who"))
    modifier: Annotated[Signed, Mark.TUCKED] = Field(0, title=_("Modifier"))
    advantage: Annotated[bool, Mark.TUCKED] = Field(False, title=_("Advantage"))
    disadvantage: Annotated[bool, Mark.TUCKED] = Field(False, title=_("Disadvantage"))

    @classmethod
    def describe(cls, given: Json) -> str:
        skill, dc = given.get("skill"), given.get("dc")
        unsaid = ("skill", "dc", "battle", "round", "target", "decoy")
        parts = [
            skill_label(skill) if skill else "",
            "" if dc is None else _("DC {dc}", dc=dc),
            super().describe({k: v for k, v in given.items() if k not in unsaid}),
        ]
        return ", ".join(filter(None, parts))

    def attempt(
        self, sheet: Fighter, skill: str, terms: list[Modifier], *, advantage: bool = False
    ) -> Attempt:
        """Advantage counts once, however many causes it has."""
        edge = (self.advantage or advantage) - self.disadvantage + sheet.team_ups
        extra = modifiers([(_("modifier"), self.modifier)])
        return Attempt(skill=skill, modifiers=[*terms, *extra], edge=edge)


def roll_for(play: Play, sheet: Fighter, attempt: Attempt) -> Throw:
    sheet.team_ups = 0
    return attempt.roll(play.dice)


def check_conscious(sheet: Fighter) -> None:
    if sheet.cannot_act:
        raise Refusal(sheet.cannot_act)
