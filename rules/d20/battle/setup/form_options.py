"""What the GM's forms for setting up a battle offer, given what is filled in so far."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.d20.battle.state.battle import BattleState, in_battle
from rules.d20.sheet.fighter import Fighter, by_name
from rules.fields import Option, Options
from rules.log import Audience
from rules.play import Play

Values = Mapping[str, Any]


def _rows(values: Values, name: str) -> list[Values]:
    rows = values.get(name)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def names_in(field: str) -> Options:
    """The names typed so far in another list of the same form."""

    def find(play: Play, values: Values) -> Iterable[Option]:
        names = (str(row.get("name", "")).strip() for row in _rows(values, field))
        return [Option(name, name) for name in dict.fromkeys(names) if name]

    return Options(find)


def other_areas(play: Play, values: Values) -> Iterable[Option]:
    return [o for o in names_in("areas").find(play, values) if o.value != values.get("name")]


def free(play: Play, values: Values) -> Iterable[Option]:
    battle = play.find(BattleState, str(values.get("battle")))
    if battle and battle.hidden:
        fighting = set(battle.combatants)
    else:
        preparing = values.get("hidden") or values.get("audience") not in (None, Audience.EVERYONE)
        fighting = set() if preparing else in_battle(play)
    idle = (each for each in play.visible(Fighter) if not (each.dead or each.id in fighting))
    return [Option(sheet.id, sheet.name) for sheet in sorted(idle, key=by_name)]


def chosen(play: Play, values: Values) -> Iterable[Option]:
    sides = _rows(values, "sides")
    lists = [side["characters"] for side in sides if isinstance(side.get("characters"), list)]
    parties = [side["party"] for side in sides if side.get("party")]
    return [
        Option(sheet.id, sheet.name)
        for sheet in sorted(play.visible(Fighter), key=by_name)
        if sheet.party in parties or any(sheet.id in each for each in lists)
    ]


def of_battle(field: str) -> Options:
    def find(play: Play, values: Values) -> Iterable[Option]:
        battle = play.find(BattleState, str(values.get("battle")))
        things = getattr(battle, field, [])
        return [Option(name, name) for name in (getattr(each, "name", each) for each in things)]

    return Options(find)
