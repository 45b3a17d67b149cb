"""The everyday roll: a d20 and a skill, against a DC."""

from typing import Annotated

from pydantic import Field

from rules.actions import Odds, OtherChance, Result, action
from rules.d20.rolls.attempt import (
    Attempt,
    Roller,
    Skill,
    Throw,
    Verdict,
    check_conscious,
    find_skill,
    known_skills,
    roll_for,
)
from rules.d20.rolls.gm_questions import Stakes, Twist
from rules.d20.sheet.afflictions import skill_label
from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.house_rules import rules_of
from rules.fields import Json, Mark, Reworded, Signed
from rules.play import Play
from rules.text import _, number


def _named_dcs(play: Play) -> str:
    return _("{0} is easy, {1} challenging, {2} hard.").format(*rules_of(play).named_dcs)


class Check(Roller):
    difficulty = "dc"

    skill: Skill = Field(title=_("Skill"))
    dc: Annotated[Signed | None, Reworded(hint=_named_dcs)] = Field(None, title=_("DC"))
    sight: Annotated[bool, Mark.TUCKED] = Field(False, title=_("Relies on sight"))

    @classmethod
    def as_written(cls, play: Play, given: Json) -> Json:
        """A form knows a skill by its key."""
        keys = {each.casefold(): each for each in known_skills(play)}
        return given | {"skill": keys.get(given["skill"].casefold(), given["skill"])}


class Checked(Result):
    natural: int
    total: int
    outcome: Verdict | None = Field(description="Null with no DC, unless a 1 or a 20 decides.")
    dc: int | None
    name: str
    throw: Throw

    def sentence(self) -> str:
        return check_sentence(
            self.name, self.throw.skill, self.throw.working, self.dc, self.outcome
        )


def check_sentence(
    name: str, skill: str, working: str, dc: int | None, outcome: Verdict | None
) -> str:
    facts = {"name": name, "skill": skill_label(skill), "working": working}
    if outcome is None:
        return _("{name}, {skill}: {working}", **facts)
    if dc is None:
        rolled = _("{name}, {skill}: {working}.", **facts)
    else:
        rolled = _("{name}, {skill}: {working} against DC {dc}.", dc=number(dc), **facts)
    return f"{rolled} {outcome.sentence}"


def make_check(
    play: Play, sheet: Fighter, attempt: Attempt, dc: int | None, stakes: Stakes | None = None
) -> Checked:
    throw = roll_for(play, sheet, attempt)
    outcome = throw.verdict(dc)
    if outcome is Verdict.TWIST:
        what = skill_label(attempt.skill)
        play.add(Twist(entry=play.seq, character=sheet.id, what=what, stakes=stakes or Stakes()))
    return Checked(
        natural=throw.natural,
        total=throw.total,
        outcome=outcome,
        dc=dc,
        name=sheet.name,
        throw=throw,
    )


def odds_of(play: Play, attempt: Attempt, dc: int | None) -> Odds:
    if dc is not None:
        chance = attempt.chance_to_reach(dc)
        return Odds(chance=chance, working=attempt.formula, others=attempt.extremes())
    usual = [
        OtherChance(label=_("DC {dc}", dc=each), chance=attempt.chance_to_reach(each))
        for each in rules_of(play).named_dcs
    ]
    return Odds(chance=None, working=attempt.formula, others=usual)


def _prepare(play: Play, params: Check) -> tuple[Fighter, Attempt]:
    sheet = play.own(Fighter, params.character)
    skill = find_skill(play, sheet, params.skill)
    check_conscious(sheet)
    return sheet, params.attempt(sheet, skill, sheet.skill_terms(skill, sight=params.sight))


@action("d20/check", _("Make a check"), rolls=True)
def check(play: Play, params: Check) -> Checked:
    """Roll a d20 and add a skill. It succeeds at the DC or above; with none, the GM judges."""
    return make_check(play, *_prepare(play, params), params.dc)


@check.odds
def check_odds(play: Play, params: Check) -> Odds:
    return odds_of(play, _prepare(play, params)[1], params.dc)
