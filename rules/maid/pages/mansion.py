"""Who lives in the mansion."""

from rules.fields import Json
from rules.maid.sheets.kinds import Butler, Maid, Master, Npc, Pet, residents
from rules.maid.sheets.mansion import Mansion
from rules.play import Play
from rules.text import _


def mansion_page(play: Play) -> Json:
    household = residents(play)
    groups = {_("Maids"): Maid, _("Butlers"): Butler, _("Others in the house"): Npc, _("Pets"): Pet}
    return {
        "mansion": play.show(play.one(Mansion)),
        "masters": [play.show(master) for master in play.visible(Master)],
        "residents": [play.show(sheet) for sheet in household],
        "groups": [
            (title, members)
            for title, kind in groups.items()
            if (members := [play.show(sheet) for sheet in household if isinstance(sheet, kind)])
        ],
    }
