"""What the Party and Battle pages and the dashboard show."""

from collections import defaultdict

from rules.d20.battle.board import Standing, draw_board
from rules.d20.battle.chart import chart
from rules.d20.battle.deeds import Do
from rules.d20.battle.roster import Roster
from rules.d20.battle.state import BattleState
from rules.d20.battle.turn import Turn
from rules.d20.fighter import Fighter, by_name
from rules.d20.gear import Slot
from rules.d20.party import Party
from rules.d20.rounds.ending import preview_round
from rules.d20.sheets import Adventurer
from rules.errors import Refusal
from rules.fields import Json
from rules.play import Play
from rules.text import _

NO_DETAILS = (Do.COVER, Do.RELEASE)
ASKED_ELSEWHERE = ("declare", "round")  # The Battle page is itself the answer to these prompts.


def party(play: Play) -> Json:
    alone = [sheet for sheet in play.visible(Adventurer) if sheet.party is None]
    return {
        "parties": [_party(play, each) for each in play.all(Party)],
        "alone": [play.show(sheet) for sheet in sorted(alone, key=by_name)],
        "alone_ids": [sheet.id for sheet in alone],
        "prompts": [each for each in play.prompts() if each.kind not in ASKED_ELSEWHERE],
    }


def _party(play: Play, party: Party) -> Json:
    members = [sheet for sheet in party.members(play) if sheet.sight(play.actor)]
    living = [sheet for sheet in members if not sheet.dead]
    fighting = {each for battle in play.waiting(BattleState) for each in battle.combatants}
    mine = [sheet for sheet in living if sheet.may_edit(play.actor)]
    return {
        "party": play.show(party),
        "members": [play.show(sheet) for sheet in members],
        "company": [sheet.id for sheet in living if not sheet.hidden],
        "mine": [play.show(sheet) for sheet in mine],
        "slow": [s.name for s in living if s.plodding and s.numbers_seen_by(play.actor)],
        "fighting": any(sheet.id in fighting for sheet in members),
    }


def battle(play: Play) -> Json:
    battles = play.waiting(BattleState)
    last = next(reversed(play.all(BattleState)), None) if not battles else None
    return {
        "battles": [_battle(Roster(play, each)) for each in battles],
        "last": play.show(last) if last else None,
        "sides": _likely_sides(play),
        "prompts": [each for each in play.prompts() if each.kind not in ASKED_ELSEWHERE],
    }


def _battle(roster: Roster) -> Json:
    play, board = roster.play, draw_board(roster)
    rows = [_row(roster, standing) for standing in board.combatants]
    rows.sort(key=lambda row: row["side"])
    standing: dict[str, list[Json]] = defaultdict(list)
    for row in rows:
        standing[row["standing"].area].append(row)
    mine = [row for row in rows if row["sheet"].editable and not play.actor.is_gm]
    return {
        "battle": play.show(roster.battle),
        "areas": [(area, standing[area.name]) for area in board.areas],
        "chart": chart(roster.battle.areas, standing) if len(board.areas) > 1 else None,
        "mine": [row | _menu(Turn(roster, roster.sheets[row["sheet"].id])) for row in mine],
        "yet_to_act": [each.name for each in board.combatants if each.yet_to_act],
        **(_preview(roster) if play.actor.is_gm else {}),
    }


def _row(roster: Roster, standing: Standing) -> Json:
    play, sheet = roster.play, roster.sheets[standing.character]
    turn = Turn(roster, sheet)
    in_slot = {deed.slot: deed for deed in standing.declared}
    spent = Slot.MINOR in in_slot and Slot.MAJOR in in_slot
    return {
        "sheet": play.show(sheet),
        "standing": standing,
        "side": roster.battle.sides.index(standing.side),
        "slots": [
            *((slot, in_slot.get(slot)) for slot in (Slot.MINOR, Slot.MAJOR)),
            *((deed.slot, deed) for deed in standing.declared if deed.slot is Slot.NONE),
        ],
        "sidelined": turn.sidelined if sheet.numbers_seen_by(play.actor) else "",
        "may_act": not (spent or turn.sidelined),
        "may_attack": play.actor.is_gm and not turn.obstacle(Do.ATTACK),
        "hiding": turn.start.hiding if play.actor.is_gm else None,
    }


def _menu(turn: Turn) -> Json:
    """What a player can do now, and why not the rest."""
    offered, barred = [], defaultdict(list)
    for do in Do:
        if reason := turn.obstacle(do):
            barred[reason].append(do.label)
        else:
            offered.append(do)
    moves = []
    for area in turn.battle.neighbours(turn.footing.area) if Do.MOVE in offered else ():
        try:
            turn.check_may_enter(area)
            moves.append(area)
        except Refusal as refusal:
            barred[refusal.detail].append(_("Move to {area}", area=area))
    return {
        "here": turn.footing.area,
        "moves": moves,
        "major": [do for do in offered if do.cost is Slot.MAJOR or do is Do.ABILITY],
        "minor": [
            do for do in offered if do.cost is Slot.MINOR and do not in (Do.MOVE, *NO_DETAILS)
        ],
        "at_once": [do for do in offered if do in NO_DETAILS],
        "barred": list(barred.items()),
    }


def _preview(roster: Roster) -> Json:
    preview = preview_round(roster.play, roster.battle.id)
    lines = [(line, [{"entry": line.entry}] if line.entry else None) for line in preview.outcomes]
    return {"preview": preview, "lines": lines}


def _likely_sides(play: Play) -> list[Json]:
    """A start for the GM's form: the first party, or else all adventurers, against some foes."""
    parties = play.all(Party)
    heroes = [sheet.id for sheet in play.visible(Adventurer) if not sheet.dead]
    ours: Json = {"name": _("Adventurers"), "characters": heroes}
    if parties:
        ours = {"name": parties[0].name, "party": parties[0].id}
    return [ours, {"name": _("Foes")}]


def dashboard(play: Play) -> Json:
    groups = [
        (play.show(party), [play.show(sheet) for sheet in party.members(play)])
        for party in play.all(Party)
    ]
    loose = sorted(
        (sheet for sheet in play.all(Fighter) if sheet.party is None),
        key=lambda sheet: (not isinstance(sheet, Adventurer), by_name(sheet)),
    )
    battles = [
        (
            play.show(each),
            [s.name for s in draw_board(Roster(play, each)).combatants if s.yet_to_act],
        )
        for each in play.waiting(BattleState)
    ]
    return {
        "groups": groups,
        "loose": [play.show(sheet) for sheet in loose],
        "battles": battles,
        "sides": _likely_sides(play),
    }
