"""What the Battle page shows."""

from collections import defaultdict

from rules.d20.battle.declare.menu import Menu
from rules.d20.battle.resolve.end_round import Preview, preview_round
from rules.d20.battle.setup.areas import gap_in_map
from rules.d20.battle.state.battle import BattleState, known_battles, open_battle
from rules.d20.battle.state.deeds import Do
from rules.d20.battle.state.roster import Roster
from rules.d20.battle.state.stances import Stances
from rules.d20.battle.state.turn import Turn
from rules.d20.battle.view.board import SeenDeed, Standing, draw_board, standing_of
from rules.d20.pages.party import battles, likely_sides, other_prompts
from rules.d20.sheet.afflictions import Affliction
from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.gear import Slot
from rules.errors import Problem
from rules.fields import Json
from rules.game import Part
from rules.people import ANY_MEMBER, Sight
from rules.play import Play
from rules.text import _, listed


def battle_page(play: Play) -> Json:
    """Only its frame. The rest is in parts, most of which all the players share."""
    battles = known_battles(play)
    fought = [] if battles else [each for each in play.visible(BattleState) if not each.hidden]
    return {
        "battles": [_frame(play, each) for each in battles],
        "last": play.show(fought[-1]) if fought else None,
        "sides": likely_sides(play) if play.actor.is_gm and not battles else [],
    }


def _frame(play: Play, battle: BattleState) -> Json:
    me = play.actor
    owned = [s for s in play.all(Fighter) if s.owner == me.id and s.id in battle.combatants]
    own = [sheet.id for sheet in owned if sheet.may_edit(me) and not me.is_gm]
    deeds = (deed for each in battle.combatants for deed in battle.declared_by(each))
    return {
        "battle": play.show(battle),
        "has_turns": bool(own),
        "felt": [line for line in battle.last_round or () if any(map(line.befell, own))],
        "knows_more": any(sheet.sight(ANY_MEMBER) < Sight.OPEN for sheet in owned)
        or any(deed.seen_by(me) and not deed.seen_by(ANY_MEMBER) for deed in deeds),
    }


def questions(play: Play, battle_id: str) -> Json:
    return {"prompts": other_prompts(play)}


def turns(play: Play, battle_id: str) -> Json:
    """The reader's own combatants."""
    roster = Roster(play, play.get(BattleState, battle_id))
    stances, mine = Stances.as_seen(roster), []
    for sheet in roster.sheets.values():
        if sheet.may_edit(play.actor):
            menu = Menu(Turn(roster, sheet), stances)
            mine.append(_row(menu, standing_of(menu.turn, play.actor)) | _choices(menu))
    return {"heading": _heading(roster.battle), "mine": mine}


def awaited(play: Play, battle_id: str) -> Json:
    board = draw_board(Roster(play, play.get(BattleState, battle_id)))
    return {"yet_to_act": [each.name for each in board.combatants if each.yet_to_act]}


def field(play: Play, battle_id: str) -> Json:
    """The map, and who stands in each area."""
    roster = Roster(play, play.get(BattleState, battle_id))
    board, stances = draw_board(roster), Stances.as_seen(roster)
    rows = [
        _row(Menu(Turn(roster, roster.sheets[standing.character]), stances), standing)
        for standing in board.combatants
    ]
    rows.sort(key=lambda row: row["side"])
    by_area: dict[str, list[Json]] = defaultdict(list)
    for row in rows:
        by_area[row["standing"].area].append(row)
    return {
        "battle": play.show(roster.battle),
        "heading": _heading(roster.battle),
        "areas": [(area, by_area[area.name]) for area in board.areas],
        "map": {"areas": roster.battle.areas, "standing": by_area},
        "moving": [row for row in rows if row["bound_for"]],
        **(_map_tools(roster.battle) if play.actor.is_gm else {}),
    }


def _heading(battle: BattleState) -> Json:
    """All that a combatant's card needs of it, so that another's deed doesn't redraw the card."""
    return {"id": battle.id, "round": battle.round, "hidden": battle.hidden}


def _map_tools(battle: BattleState) -> Json:
    """The form gets each link once, so that one untick parts two areas."""
    names = [area.name for area in battle.areas]
    rows = [
        {"name": area.name, "adjacent": [each for each in area.adjacent if each in names[:index]]}
        for index, area in enumerate(battle.areas)
    ]
    return {"area_rows": rows, "gap": gap_in_map(battle)}


def _row(menu: Menu, standing: Standing) -> Json:
    turn, sheet, stances, actor = menu.turn, menu.sheet, menu.stances, menu.roster.play.actor
    in_slot = {deed.slot: deed for deed in standing.declared}
    slots = [
        *((slot, in_slot.get(slot)) for slot in (Slot.MINOR, Slot.MAJOR)),
        *((deed.slot, deed) for deed in standing.declared if deed.slot is Slot.NONE),
    ]
    controlled = sheet.may_edit(actor)
    end = menu.here if controlled else stances.footing[sheet.id].area
    return {
        "sheet": menu.roster.play.show(sheet),
        "standing": standing,
        "side": turn.battle.all_sides.index(standing.side),
        "bound_for": end if end != standing.area else "",
        "guard": stances.guarded[sheet.id] if stances.guards_known(sheet) else 0,
        "slots": [
            (slot, deed, _why_it_stays(turn, deed) if controlled else "") for slot, deed in slots
        ],
        "sidelined": turn.sidelined if sheet.numbers_seen_by(actor) else "",
        "may_act": not (len(turn.slots) == 2 or turn.sidelined),
        "may_attack": controlled and not menu.obstacle(Do.ATTACK),
        "may_sneak": menu.may_sneak,
        "targets": menu.obvious_targets if controlled else [],
        "reveal": {"hidden": False},
        "hiding": turn.start.hiding if actor.is_gm else None,
    }


def _why_it_stays(turn: Turn, seen: SeenDeed | None) -> str:
    try:
        for deed in turn.deeds:
            if seen and deed.entry == seen.entry:
                turn.check_may_withdraw(deed)
    except Problem as problem:
        return problem.detail
    return ""


def _choices(menu: Menu) -> Json:
    """What a player can do now, and why not the rest."""
    offered, barred = [], defaultdict(list)
    for do in Do:
        if not (reason := menu.obstacle(do)):
            offered.append(do)
        elif do is not Do.PASS:
            barred[reason].append(do.label)
    ways_out = menu.ways_out if Do.MOVE in offered else {}
    for area, reason in ways_out.items():
        if reason:
            barred[reason].append(_("Move to {area}", area=area))
    major = [do for do in offered if menu.listed_under(do) is Slot.MAJOR]
    return {
        "moves": [area for area, reason in ways_out.items() if not reason],
        "advance": menu.advance,
        "major": major,
        "spells": menu.spells,
        "minor": [do for do in offered if do not in (*major, Do.MOVE, Do.PASS)],
        "may_save": Do.SAVE in offered,
        "afflictions": [
            _affliction(menu.roster, menu.sheet, each) for each in menu.sheet.afflictions
        ],
        "barred": list(barred.items()),
    }


def _affliction(roster: Roster, sheet: Fighter, affliction: Affliction) -> Json:
    known = affliction.saveable and roster.dc_seen_by(sheet, affliction, roster.play.actor)
    return {
        "held": affliction,
        "dc": roster.save_dc(sheet, affliction) if known else None,
        "names": [affliction.name],
        "weakens": [affliction.weakens] if affliction.weakens else [],
    }


def preview(play: Play, battle_id: str) -> Json:
    play.require_gm(_("The preview is the GM's."))
    roster = Roster(play, open_battle(play, battle_id))
    ending = preview_round(play, battle_id)
    return {
        "battle": play.show(roster.battle),
        "preview": ending,
        "lines": [
            (each, [{"entry": each.entry}] if each.entry else None) for each in ending.outcomes
        ],
        "question": _second_thoughts(roster, ending),
        "victors": _victors(roster),
    }


def _victors(roster: Roster) -> str | None:
    standing = {roster[each.id].side for each in roster.sheets.values() if each.active}
    return standing.pop() if len(standing) == 1 else None


def _second_thoughts(roster: Roster, preview: Preview) -> str:
    """What to ask before ending a round that still waits on a player, or on a ruling."""
    said = []
    if idle := [each.name for each in preview.yet_to_act if each.character in roster.played]:
        said.append(_("Yet to act: {names}.", names=listed(idle)))
    if unruled := [each.text for each in preview.needs_ruling]:
        said.append(_("With no ruling, this does nothing: {deeds}.", deeds="; ".join(unruled)))
    return " ".join([*said, _("End round {round} anyway?", round=preview.round)]) if said else ""


PARTS = tuple(
    Part(each.__name__, each) for each in (questions, turns, awaited, field, preview, battles)
)
