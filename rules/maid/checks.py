"""The everyday roll: power against a target."""

from functools import partial

from pydantic import Field

from rules.actions import Odds, OtherChance, Result, action
from rules.fields import Count
from rules.maid.power import Attempt, Roller, attempt, check_indoors
from rules.maid.sheets import Inhabitant
from rules.play import Play
from rules.text import _


class Check(Roller):
    target: Count | None = Field(
        None,
        title=_("Target"),
        description=_("4 to 6 is routine, 6 to 8 takes training, 8 to 10 an expert."),
    )


class Checked(Result):
    power: int
    success: bool | None
    target: int | None
    die: int
    attempt: Attempt

    def sentence(self) -> str:
        tried = self.attempt
        working = f"{tried.name}, {tried.attribute.label}: {tried.working(self.die)} = {self.power}"
        if self.success is None:
            return working
        verdict = _("beats {target}") if self.success else _("fails to beat {target}")
        return f"{working} {verdict.format(target=self.target)}"


def beats(power: int, target: int) -> bool:
    """Equal fails."""
    return power > target


def _prepare(play: Play, params: Check) -> Attempt:
    sheet = play.own(Inhabitant, params.character)
    check_indoors(play)
    return attempt(sheet, params)


@action("maid/check", _("Make a check"), rolls=True)
def check(play: Play, params: Check) -> Checked:
    """Roll a die times an attribute. It succeeds above the target; with none, the GM judges."""
    tried = _prepare(play, params)
    die = play.dice.roll("1d6").total
    power = tried.power(die)
    success = None if params.target is None else beats(power, params.target)
    return Checked(power=power, success=success, target=params.target, die=die, attempt=tried)


@check.odds
def check_odds(play: Play, params: Check) -> Odds:
    tried, target = _prepare(play, params), params.target
    if target is None:
        return Odds(chance=None, working=tried.working(), others=_usual_targets(tried))
    return Odds(chance=tried.powers().chance(lambda p: beats(p, target)), working=tried.working())


def _usual_targets(tried: Attempt) -> list[OtherChance]:
    powers = tried.powers()
    return [
        OtherChance(
            label=_("Beats {target}", target=target),
            chance=powers.chance(partial(beats, target=target)),
        )
        for target in (4, 6, 8, 10)
    ]
