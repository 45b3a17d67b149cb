"""Who lives in the mansion. The page gets the house, its Masters and its staff from the models."""

from collections.abc import Sequence

from rules.fields import Json
from rules.maid.sheets.inhabitant import Inhabitant
from rules.maid.sheets.kinds import Butler, Maid, Npc, Pet, residents
from rules.play import Play
from rules.text import _
from rules.visibility import Seen


def mansion_page(play: Play) -> Json:
    return {"residents": [play.show(sheet) for sheet in residents(play)]}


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
