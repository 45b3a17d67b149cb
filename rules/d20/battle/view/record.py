"""The `Battle` record: the stored state, with its board, preview and prompts."""

from collections.abc import Iterable

from rules.d20.battle.resolve.end_round import Preview, preview_round
from rules.d20.battle.state.battle import BattleState, open_battle
from rules.d20.battle.state.roster import Roster
from rules.d20.battle.view.board import Board, draw_board
from rules.d20.battle.view.prompts import battle_prompts
from rules.d20.sheet.fighter import Fighter
from rules.errors import Refusal
from rules.play import Play
from rules.preparing.ready import Ready, run_it, some_of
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

    def ready(self, play: Play) -> Ready | None:
        """Its line in Prep. Running it there brings its hidden foes into sight."""
        if self.ended:
            return None
        found = (play.find(Fighter, each) for each in self.combatants)
        sheets, obstacle = [sheet for sheet in found if sheet], ""
        try:
            self.check_can_open(play, sheets)
        except Refusal as refusal:
            obstacle = refusal.detail
        sheets.sort(key=lambda sheet: sheet.name)  # PostgreSQL keeps no order among JSON's keys.
        sides: dict[str, list[str]] = {side: [] for side in self.all_sides}
        for sheet in sheets:
            sides[self.combatants[sheet.id].side].append(sheet.name)
        details = [_("{side}: {names}.", side=k, names=some_of(v)) for k, v in sides.items() if v]
        details.append(_("Areas: {names}.", names=some_of([area.name for area in self.areas])))
        if unseen := [sheet.name for sheet in sheets if sheet.hidden]:
            details.append(_("Running it reveals {names}.", names=some_of(unseen)))
        return Ready(
            kind=self.stored_as,
            id=self.id,
            title=self.name,
            noun=_("Encounter"),
            details=details,
            run=run_it("d20/open-battle", battle=self.id, reveal=True),
            obstacle=obstacle,
        )
