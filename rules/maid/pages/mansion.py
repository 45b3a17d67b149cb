"""Who lives in the mansion. The page gets the house, its Masters and its staff from the models."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rules.campaign import Scene
from rules.fields import Json
from rules.maid.sheets.inhabitant import Inhabitant
from rules.maid.sheets.kinds import Butler, Maid, Npc, Pet, residents
from rules.maid.sheets.mansion import Mansion
from rules.play import Play
from rules.text import _
from rules.visibility import Seen

MOST_FACES = 12  # in one room


@dataclass(frozen=True)
class Room:
    name: str
    scene: Seen | None  # with none, nothing is being played there
    present: list[Seen]
    more: int


def mansion_page(play: Play) -> Json:
    return {"residents": [play.show(sheet) for sheet in residents(play)], **house(play)}


def house(play: Play) -> Json:
    """Its own rooms, each with the newest open scene of its name; then where else anyone is."""
    present: dict[str | None, list[Inhabitant]] = defaultdict(list)
    for sheet in play.in_cast_order(residents(play)):
        present[play.whereabouts(sheet)].append(sheet)

    def room(name: str, scene: Scene | None) -> Room:
        here = present.pop(scene.id, []) if scene else []
        shown = [play.show(sheet) for sheet in here[:MOST_FACES]]
        return Room(name, play.show(scene) if scene else None, shown, len(here) - len(shown))

    scenes = [scene for scene in play.visible(Scene) if not scene.hidden]
    named = {s.name.casefold(): s for s in scenes if not (s.closed or s.outside)}
    rooms = [room(name, named.get(name.casefold())) for name in play.one(Mansion).rooms]
    others = [scene for scene in scenes if scene.id in present]
    return {
        "rooms": rooms + [room(scene.name, scene) for scene in others if not scene.outside],
        "away": [room(scene.name, scene) for scene in others if scene.outside],
    }


def household(
    play: Play, maids: Sequence[Maid], butlers: Sequence[Butler]
) -> list[tuple[str, list[Seen]]]:
    """Those who live here now, by name, under each heading that has anyone."""
    groups: dict[str, Sequence[Inhabitant]] = {
        _("Maids"): maids,
        _("Butlers"): butlers,
        _("Others in the house"): play.all(Npc),
        _("Pets"): play.all(Pet),
    }
    place = {sheet.id: order for order, sheet in enumerate(residents(play))}

    def at_home(sheets: Sequence[Inhabitant]) -> list[Seen]:
        here = (sheet for sheet in sheets if sheet.id in place)
        return [play.show(sheet) for sheet in sorted(here, key=lambda sheet: place[sheet.id])]

    return [(title, members) for title, sheets in groups.items() if (members := at_home(sheets))]
