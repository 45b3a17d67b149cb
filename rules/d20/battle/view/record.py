"""The `Battle` record: the stored state, with its board, preview and prompts."""

from collections.abc import Iterable

from rules.d20.battle.resolve.end_round import Preview, preview_round
from rules.d20.battle.state.battle import BattleState, open_battle
from rules.d20.battle.state.roster import Roster
from rules.d20.battle.view.board import Board, draw_board
from rules.d20.battle.view.prompts import battle_prompts
from rules.play import Play
from rules.records import Prompt
from rules.text import _


class Battle(BattleState):
    route = "battles"
    read_only = True
    reports = ("board", "preview")

    def board(self, play: Play) -> Board:
        """The areas, who stands in them, and what each has declared this round."""
        return draw_board(Roster(play, self))

    def preview(self, play: Play) -> Preview:
        """For the GM: how the round would end now, who has yet to act, and which dice remain."""
        play.require_gm(_("The preview is the GM's."))
        return preview_round(play, open_battle(play, self.id).id)

    def prompts(self, play: Play) -> Iterable[Prompt]:
        known = self.sight(play.actor) and not self.hidden
        return battle_prompts(Roster(play, self)) if known else ()
