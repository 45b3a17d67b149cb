"""What the Party page and the dashboard show, and what they share with the Battle page."""

from collections import defaultdict
from collections.abc import Iterable

from rules.d20.battle.state.battle import in_battle, known_battles
from rules.d20.battle.state.roster import Roster
from rules.d20.battle.view.board import draw_board
from rules.d20.characters import Adventurer
from rules.d20.sheet.fighter import Fighter, by_name
from rules.d20.sheet.gear import trauma_kit
from rules.d20.sheet.party import Party
from rules.fields import Json
from rules.people import Role
from rules.play import Play
from rules.records import Prompt
from rules.sheets import Sheet
from rules.text import _

ASKED_ON_BATTLE_PAGE = ("declare", "round", "down")


def other_prompts(play: Play) -> list[Prompt]:
    """Those that the Battle page doesn't answer by itself."""
    return [each for each in play.prompts() if each.kind not in ASKED_ON_BATTLE_PAGE]


def party_page(play: Play) -> Json:
    """All but the parties, which the page gets from the models."""
    alone = [sheet for sheet in play.visible(Adventurer) if sheet.party is None]
    return {
        "alone": [play.show(sheet) for sheet in sorted(alone, key=by_name)],
        "alone_ids": [sheet.id for sheet in _heroes(play) if sheet.party is None],
        "prompts": other_prompts(play),
    }


def party_card(play: Play, party: Party, known: Iterable[Sheet]) -> Json:
    """`known` are the members that the reader knows of."""
    members = sorted((sheet for sheet in known if isinstance(sheet, Fighter)), key=by_name)
    living = [sheet for sheet in members if not sheet.dead]
    fighting = in_battle(play)
    mine = [sheet for sheet in living if sheet.may_edit(play.actor)]
    able = [sheet for sheet in mine if not sheet.cannot_act]
    nobody_able = "" if able else " ".join(sheet.cannot_act for sheet in mine)
    no_kit = "" if any(trauma_kit(s.items) for s in able) else _("There is none in the pack.")
    return {
        "cannot_cook": nobody_able,
        "cannot_treat": nobody_able or no_kit,
        "party": play.show(party),
        "members": [play.show(sheet) for sheet in members],
        "company": [sheet.id for sheet in living if not sheet.hidden],
        "mine": [play.show(sheet) for sheet in mine],
        "slow": [s.name for s in living if s.plodding and s.numbers_seen_by(play.actor)],
        "fighting": any(sheet.id in fighting for sheet in members),
    }


def _heroes(play: Play) -> list[Adventurer]:
    """Whom a form starts with: none who is dead or hidden, or whose player only watches."""
    watching = {each.id for each in play.players.values() if each.role is Role.SPECTATOR}
    return [s for s in play.all(Adventurer) if not (s.dead or s.hidden or s.owner in watching)]


def likely_sides(play: Play) -> list[Json]:
    """A start for the GM's form: the first party, or else all adventurers, against some foes."""
    parties = play.all(Party)
    heroes = [sheet.id for sheet in _heroes(play)]
    ours: Json = {"name": _("Adventurers"), "characters": heroes}
    if parties:
        ours = {"name": parties[0].name, "party": parties[0].id}
    return [ours, {"name": _("Foes")}]


def dashboard(play: Play) -> Json:
    """`groups` has each party with its members' ids, and then those who are in none."""
    parties = play.all(Party)
    with play.reading_only(Fighter, "party", "kind", "dead", "hidden", "owner"):
        members: dict[str | None, set[str]] = defaultdict(set)
        for sheet in play.all(Fighter):
            members[sheet.party].add(sheet.id)
        sides = likely_sides(play)
    groups = [(play.show(party), members[party.id]) for party in parties]
    return {"groups": [*groups, (None, members[None])], "sides": sides}


def battles(play: Play, _nothing: str) -> Json:
    """The dashboard's line for each battle under way."""
    play.require_gm(_("The dashboard is the GM's."))
    under_way = (each for each in known_battles(play) if not each.hidden)
    boards = ((each, draw_board(Roster(play, each))) for each in under_way)
    return {
        "battles": [
            (play.show(battle), [each.name for each in board.combatants if each.yet_to_act])
            for battle, board in boards
        ]
    }
