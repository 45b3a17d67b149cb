"""The battle as the API and the prompts serve it."""

from collections.abc import Iterable

from rules.campaign import Member
from rules.d20.battle.board import Board, draw_board
from rules.d20.battle.roster import Roster
from rules.d20.battle.state import BattleState, open_battle
from rules.d20.battle.turn import Turn
from rules.d20.rounds.ending import Preview, preview_round
from rules.people import Role
from rules.play import Play
from rules.records import Answer, Prompt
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
        roster = Roster(play, self)
        players = {member.id for member in play.all(Member) if member.role is Role.PLAYER}
        idle = [sheet for sheet in roster.sheets.values() if Turn(roster, sheet).yet_to_act]
        played = [sheet for sheet in idle if sheet.owner in players]
        for sheet in played:
            which = {"battle": self.id, "character": sheet.id}
            yield Prompt(
                kind="declare",
                text=_("Round {round}: {name} has yet to act.", round=self.round, name=sheet.name),
                waits_on=sheet.owner,
                character=sheet.id,
                answers=[
                    Answer(label=label, action="d20/declare", params=which | do, complete=False)
                    for label, do in ((_("Attack"), {"do": "attack"}), (_("Something else"), {}))
                ],
            )
        if not played:
            said = _("Round {round}: no player has yet to act.")
            said = said if idle else _("Round {round}: everyone has acted.")
            ending = Answer(
                label=_("Look over the round"),
                action="d20/end-round",
                params={"battle": self.id, "round": self.round},
                complete=False,
            )
            yield Prompt(kind="round", text=said.format(round=self.round), answers=[ending])
