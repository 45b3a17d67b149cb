"""The everyday roll: power against a target."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from pydantic import Field

from rules.actions import Odds, OtherChance, action
from rules.fields import Count, Mark
from rules.maid.rolls.group_roll import Gathering
from rules.maid.rolls.lineup import Contender, Lineup, RollKind
from rules.maid.rolls.odds import GroupOdds
from rules.maid.rolls.participants import MOST_ROLLERS, Present
from rules.maid.rolls.power import Entrant, Roller, Throw, attempt, check_indoors
from rules.maid.rolls.result import State, Tally
from rules.maid.sheets.hidden_names import known_name
from rules.maid.sheets.item import When
from rules.maid.sheets.kinds import Inhabitant
from rules.play import Play
from rules.text import _

USUAL_TARGETS = (4, 6, 8, 10)


class Check(Roller):
    phrases = {"target": _("to beat {value}")}
    difficulty = "target"

    target: Count | None = Field(
        None,
        title=_("Target"),
        description=_("4 to 6 is routine, 6 to 8 takes training, 8 to 10 an expert."),
    )
    helpers: Annotated[list[Entrant], Mark.NOT_REQUESTED] = Field(
        [], max_length=MOST_ROLLERS, title=_("Helpers")
    )


def beats(power: int, target: int) -> bool:
    """Equal fails."""
    return power > target


def _outcome(throws: list[Throw], target: int | None, contest: str | None = None) -> Tally:
    power = sum(throw.power for throw in throws)
    return Tally(
        contest=contest,
        state=State.SETTLED,
        kind=RollKind.CHECK,
        power=power,
        target=target,
        success=None if target is None else beats(power, target),
        sides=[throws],
    )


class HelpedCheck(Gathering):
    """It is stored only if it has to wait for a helper."""

    stored_as = "check"
    noun = _("check")
    roll_kind = RollKind.CHECK
    leaves_with = _("Don't help")

    target: int | None

    def lineup(self, play: Play, show: Callable[[Present], Contender]) -> Lineup:
        rollers = [show(who) for who in self.present(play)]
        return Lineup(kind=self.roll_kind, sides=[rollers], target=self.target)

    def question(self, play: Play, who: Present) -> str:
        leader = self.present(play)[0]
        if who == leader and self.target is None:
            said = _("{name} is making a check. Pick an attribute.")
        elif who == leader:
            said = _("{name} is making a check, to beat {target}. Pick an attribute.")
        elif self.target is None:
            said = _("{leader} asks {name} for help with a check. Pick an attribute.")
        else:
            said = _(
                "{leader} asks {name} for help with a check, to beat {target}. Pick an attribute."
            )
        names = {"leader": known_name(play, leader.sheet), "name": who.sheet.name}
        return said.format(target=self.target, **names)

    def ends_early(self, play: Play) -> Tally | None:
        if any(who.part is self.parts[0] for who in self.present(play)):
            return None
        return self.call_off()

    def resolve(self, play: Play) -> Tally:
        [throws] = self.throw_all(play)
        self.state = State.SETTLED
        return _outcome(throws, self.target, self.id or None)

    def odds(self, play: Play, subject: Present) -> Odds:
        prospects = GroupOdds(play, self, subject, self.target or 0)
        odds = prospects.odds()
        if self.target is None:
            odds.chance, odds.others = None, []
            for target in USUAL_TARGETS if prospects.known else ():
                chance = prospects.own_power().chance(partial(beats, target=target))
                label = _("Beats {target}", target=target)
                odds.others.append(OtherChance(label=label, chance=chance))
        return odds


def _gather(play: Play, params: Check) -> HelpedCheck:
    play.own(Inhabitant, params.character)
    check_indoors(play)
    gathering = HelpedCheck(entry=play.seq, target=params.target)
    for entrant in (params, *params.helpers):
        gathering.enter(play, entrant, 0)
    return gathering


@action("maid/check", _("Make a check"), rolls=True)
def check(play: Play, params: Check) -> Tally:
    """Roll a die times an attribute. It succeeds above the target; with none, the GM judges.

    Helpers add their power. One given with no attribute is asked, and the check waits.
    """
    if params.helpers:
        return _check_with_helpers(play, params)
    sheet = play.own(Inhabitant, params.character)
    check_indoors(play)
    throw = attempt(play, sheet, params, When.ALWAYS).throw(play, play.dice)
    return _outcome([throw], params.target)


def _check_with_helpers(play: Play, params: Check) -> Tally:
    gathering = _gather(play, params)
    gathering.begin(play)
    if not gathering.is_ready(play):
        play.add(gathering)
    return gathering.announce(play)


@check.odds
def check_odds(play: Play, params: Check) -> Odds:
    gathering = _gather(play, params)
    return gathering.odds(play, gathering.present(play)[0])
