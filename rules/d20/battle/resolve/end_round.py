"""Ending a round, and the GM's preview of how it would end."""

from collections.abc import Sequence

from pydantic import Field

from rules.actions import Odds, Params, Result, action
from rules.d20.battle.resolve.attacks import Attacks
from rules.d20.battle.resolve.burn_and_falls import close_round
from rules.d20.battle.resolve.effects import take_effect
from rules.d20.battle.resolve.positions import open_round
from rules.d20.battle.resolve.round_state import DieToRoll, Override, RoundState
from rules.d20.battle.state.battle import BattleId, battle_under_way, open_battle
from rules.d20.battle.state.deeds import Deed
from rules.d20.battle.state.roster import Roster
from rules.d20.battle.state.round_summary import Line, summarize
from rules.d20.battle.state.turn import Turn
from rules.errors import Refusal
from rules.fields import Model, Positive
from rules.log import LogEntry
from rules.people import Role
from rules.play import Play
from rules.text import _


def reckon(roster: Roster, overrides: Sequence[Override], *, final: bool) -> RoundState:
    """Run every step of the round's end."""
    books = RoundState(roster, overrides, final=final)
    stances = open_round(books)
    Attacks(books, stances).fight()
    take_effect(books, stances)
    books.tell_the_unseen_last()
    close_round(books, stances)
    return books


class Idle(Model):
    character: str
    name: str


class Unruled(Model):
    entry: int
    text: str
    note: str = Field(description="How its player described the attempt.")


class Preview(Model):
    round: int
    yet_to_act: list[Idle]
    needs_ruling: list[Unruled] = Field(
        description="Abilities and items that will do nothing without an override."
    )
    dice: list[DieToRoll] = Field(
        description="Still to be rolled, in order. They may call for more."
    )
    outcomes: list[Line] = Field(description="As things stand, without those dice.")


def preview_round(play: Play, battle_id: str, overrides: Sequence[Override] = ()) -> Preview:
    trial = play.fork()
    roster = Roster(trial, open_battle(trial, battle_id))
    idle = [
        Idle(character=sheet.id, name=sheet.name)
        for sheet in roster.sheets.values()
        if Turn(roster, sheet).yet_to_act
    ]
    books = reckon(roster, overrides, final=False)
    return Preview(
        round=roster.battle.round,
        yet_to_act=idle,
        needs_ruling=[_unruled(roster, deed) for deed in books.unruled],
        dice=books.dice_left,
        outcomes=books.lines,
    )


def _unruled(roster: Roster, deed: Deed) -> Unruled:
    entry = roster.play.find(LogEntry, str(deed.entry))
    text = deed.told_to_gm(roster.sheets[deed.character].name)
    return Unruled(entry=deed.entry, text=text, note=entry.note if entry else "")


class EndRound(Params):
    battle: BattleId = Field(title=_("Battle"))
    overrides: list[Override] = Field([], max_length=500, title=_("Your rulings"))
    round: Positive | None = Field(
        None, title=_("Round"), description="Refuse if the battle is no longer in this round."
    )


class RoundEnded(Result):
    is_outcome = True

    battle: str
    round: int
    outcomes: list[Line]
    summary: str = Field(description="Ready to post.")

    def sentence(self) -> str:
        return summarize(self.round, self.outcomes)


@action("d20/end-round", _("End the round"), role=Role.GM, rolls=True, button=_("End the round"))
def end_round(play: Play, params: EndRound) -> RoundEnded:
    """Apply all that was declared, with any overrides, and open the next round."""
    battle = battle_under_way(play, params.battle)
    ending = battle.round
    if params.round not in (None, ending):
        raise Refusal(_("The battle is now in round {round}.", round=ending))
    books = reckon(Roster(play, battle), params.overrides, final=True)
    lines, battle.secret_rolls = books.lines, books.secret_rolls
    # With no entries' numbers, the battle stands the same whoever posted first.
    kept = [line.model_copy(update={"entry": None}) for line in lines]
    battle.last_round = None if play.in_secret else kept
    battle.open_round(ending + 1)
    return RoundEnded(
        battle=battle.id, round=ending, outcomes=lines, summary=summarize(ending, lines)
    )


class Forecast(Odds):
    preview: Preview


@end_round.odds
def end_round_odds(play: Play, params: EndRound) -> Forecast:
    return Forecast(chance=None, preview=preview_round(play, params.battle, params.overrides))
