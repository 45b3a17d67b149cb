"""The everyday roll: power against a target."""

from functools import partial
from typing import Annotated

from pydantic import Field

from rules.actions import Odds, OtherChance, action
from rules.fields import Count, Mark
from rules.maid.rolls.group_roll import Gathering
from rules.maid.rolls.odds import Prospects
from rules.maid.rolls.participants import MOST_ROLLERS, Present
from rules.maid.rolls.power import Entrant, Roller, check_indoors
from rules.maid.rolls.result import State, Tally
from rules.maid.sheets.hidden_names import Namer, known_name
from rules.maid.sheets.kinds import Inhabitant
from rules.play import Play
from rules.text import _

USUAL_TARGETS = (4, 6, 8, 10)


class Check(Roller):
    phrases = {"target": _("to beat {value}")}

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


class HelpedCheck(Gathering):
    """It is stored only if it has to wait for a helper."""

    stored_as = "check"
    noun = _("check")
    leaves_with = _("Don't help")

    target: int | None

    def describe(self, play: Play, name: Namer) -> str:
        return self._with_target(_("A check by {names}", names=self.names(play, 0, name)))

    def question(self, play: Play, who: Present) -> str:
        leader = self.present(play)[0]
        if who == leader:
            said = _("{name} is making a check")
        else:
            said = _("{leader} asks {name} for help with a check")
        what = said.format(leader=known_name(play, leader.sheet), name=who.sheet.name)
        return _("{what}. Pick an attribute.", what=self._with_target(what))

    def _with_target(self, what: str) -> str:
        if self.target is None:
            return what
        return _("{what}, to beat {target}", what=what, target=self.target)

    def ends_early(self, play: Play) -> Tally | None:
        if any(who.part is self.parts[0] for who in self.present(play)):
            return None
        return self.call_off(_("There is nobody left to help, so the check is off."))

    def resolve(self, play: Play) -> Tally:
        [throws] = sides = self.throw_all(play)
        self.state = State.SETTLED
        power = sum(throw.power for throw in throws)
        text = "; ".join(throw.sentence() for throw in throws)
        if len(throws) > 1:
            text = _("{throws}. Together, {power}", throws=text, power=power)
        success = None if self.target is None else beats(power, self.target)
        if success is not None:
            verdict = _("beats {target}") if success else _("fails to beat {target}")
            text = f"{text} {verdict.format(target=self.target)}"
        return self.tally(text, power=power, target=self.target, success=success, sides=sides)

    def odds(self, play: Play, subject: Present) -> Odds:
        prospects = Prospects(play, self, subject, self.target or 0)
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
    gathering = _gather(play, params)
    gathering.begin(play)
    if not gathering.is_ready(play):
        play.add(gathering)
    return gathering.announce(play)


@check.odds
def check_odds(play: Play, params: Check) -> Odds:
    gathering = _gather(play, params)
    return gathering.odds(play, gathering.present(play)[0])
