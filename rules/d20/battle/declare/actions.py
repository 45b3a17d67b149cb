"""Declaring an action, and taking one back."""

from pydantic import Field

from rules.actions import Odds, Params, Result, action
from rules.d20.battle.declare.deed_rules import plan_deed
from rules.d20.battle.declare.odds import odds_of_plan, team_ups_promised
from rules.d20.battle.declare.params import Declare
from rules.d20.battle.declare.plan import Plan
from rules.d20.battle.state.battle import BattleState, refund
from rules.d20.battle.state.deeds import Do
from rules.d20.battle.state.roster import Roster
from rules.d20.battle.state.turn import Turn
from rules.d20.rolls.attempt import CRITICAL, Attempt, Throw, extreme, roll_for
from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.gear import Slot, take_out
from rules.dice import parse
from rules.errors import Refusal
from rules.fields import Seq
from rules.log import Audience
from rules.own_numbers import with_numbers
from rules.play import Play
from rules.text import _, number

MOST_DEEDS = 20  # Some take no slot.


class Declared(Result):
    battle: str
    round: int
    do: Do
    slot: Slot
    natural: int | None = Field(description="A Team Up may still change it, at the round's end.")
    total: int | None
    throw: Throw | None
    name: str
    deed: str
    warnings: list[str]
    left_to_gm: bool = Field(description="It does nothing unless the GM adds an effect.")

    def sentence(self) -> str:
        if self.total is None:
            said = _("{name} {deed}.", name=self.name, deed=self.deed)
        else:
            working = self.throw.working if self.throw else number(self.total)
            said = _("{name} {deed}, rolling {working}.")
            said = said.format(name=self.name, deed=self.deed, working=working)
        verdict = [outcome.sentence] if (outcome := extreme(self.natural)) else []
        return " ".join([said, *verdict, *self.warnings])


@action("d20/declare", _("Declare an action"), rolls=True, button=_("Declare"))
def declare(play: Play, params: Declare) -> Declared:
    """Declare one of a combatant's actions. It rolls now, and takes effect when the round ends."""
    plan = plan_deed(play, params)
    turn, sheet, deed = plan.turn, plan.sheet, plan.deed
    slot = turn.slot_for(deed.cost)
    if len(turn.deeds) >= MOST_DEEDS:
        raise turn.refusal(_("{name} has declared enough for one round."))
    if plan.attempt:
        deed.team_ups = sheet.team_ups
        deed.throw = plan.attempt.landed(roll_for(play, sheet, _as_typed(plan, plan.attempt)).faces)
    elif plan.other_dice:
        roll = play.dice.roll(with_numbers(play, parse(plan.other_dice), sheet))
        d20s = [die.value for die in roll.dice if die.kept and die.sides == CRITICAL]
        deed.other_roll, deed.other_natural = roll.total, d20s[0] if len(d20s) == 1 else None
    sheet.mp -= deed.mp
    if plan.uses_up:
        deed.spent_from = sheet.items.index(plan.uses_up)
        deed.spent = take_out(sheet.items, plan.uses_up)
        deed.spent.equipped = plan.uses_up.equipped
    deed.readers = _readers(play)
    turn.battle.this_round[sheet.id] = [*turn.deeds, deed]
    return Declared(
        battle=turn.battle.id,
        round=turn.battle.round,
        do=deed.do,
        slot=slot,
        natural=deed.natural,
        total=deed.total,
        throw=deed.throw,
        name=sheet.name,
        deed=deed.text,
        warnings=plan.warnings,
        left_to_gm=deed.left_to_gm,
    )


def _as_typed(plan: Plan, attempt: Attempt) -> Attempt:
    """At a real table, the dice for a Team Up that is already declared get thrown with the rest."""
    typed = plan.turn.roster.play.dice.typed
    if typed is None or len(typed) == attempt.dice_count:
        return attempt
    helped = attempt.helped(team_ups_promised(plan))
    return helped if len(typed) == helped.dice_count else attempt


def _readers(play: Play) -> list[str] | None:
    if play.audience is Audience.BLIND:
        return []
    return [play.actor.id] if play.in_secret else None


class DeclarationOdds(Odds):
    warnings: list[str] = Field(description="What may waste the action, such as reach.")


@declare.odds
def declare_odds(play: Play, params: Declare) -> DeclarationOdds:
    plan = plan_deed(play, params)
    return DeclarationOdds(**dict(odds_of_plan(plan)), warnings=[*plan.warnings, *plan.cautions])


class Withdraw(Params):
    entry: Seq = Field(title=_("Entry"))


class Withdrawn(Result):
    entry: int
    name: str = ""
    deed: str = ""

    def sentence(self) -> str:
        return _("Taken back: {name} {deed}.", name=self.name, deed=self.deed)


@action("d20/withdraw", _("Take it back"))
def withdraw(play: Play, params: Withdraw) -> Withdrawn:
    """Take back a declaration of this round. Only the GM can, once it has rolled dice."""
    entry = play.entry(params.entry, action=declare.name)
    assert entry.speaker is not None
    sheet = play.own(Fighter, entry.speaker.id)
    battle = play.get(BattleState, Declared.of(entry).battle)
    deeds = battle.declared_by(sheet.id)
    deed = next((each for each in deeds if each.entry == entry.seq), None)
    if deed is None:
        raise Refusal(_("That declaration is gone: it was taken back, or its round has ended."))
    Turn(Roster(play, battle), sheet).check_may_withdraw(deed)
    # Whoever said "that's all" after it is no longer done.
    deeds[:] = [
        each
        for each in deeds
        if each.entry < deed.entry or not (each is deed or each.do is Do.PASS)
    ]
    refund(sheet, deed)
    return Withdrawn(entry=entry.seq, name=sheet.name, deed=deed.text)
