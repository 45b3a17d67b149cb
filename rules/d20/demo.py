"""The Salt Road: a party of three, in the second round of a fight at a toll bridge."""

from functools import partial
from typing import Any

from rules.d20.sheet.house_rules import SKILLS
from rules.fields import Json
from rules.game import Stage

PITCH = "Twelve sacks of salt, one mule, and ninety miles of people who would like a share."
THE_MULE = (
    "The boathook has Maren's spear by the crossbar, and the rain has got into everything. "
    "Behind her the mule, who has been called a tax, lays back both ears."
)
BANK, BRIDGE, TOLLHOUSE = "Reed bank", "Old bridge", "Tollhouse"
KIT = {"name": "Trauma kit", "kind": "trauma-kit"}


def _wields(name: str, kind: str, **numbers: Any) -> Json:
    return {"name": name, "kind": kind, "equipped": True, **numbers}


def _sheet(kind: str, name: str, skills: str, description: str, **values: Any) -> Json:
    levels = dict(zip(SKILLS, map(int, skills), strict=True))
    return {"kind": kind, "name": name, "skills": levels, "description": description, **values}


MAREN = _sheet(
    "adventurer",
    "Maren Holt",
    "3012",
    "Twenty years a caravan guard, and has never lost a mule.",
    max_hp=6,
    condition=2,
    items=[
        _wields("Boar spear", "weapon", hit=1),
        _wields("Round shield", "shield", toughness=2),
        _wields("Quilted coat", "armor", toughness=1),
        {"name": "Sling", "kind": "weapon", "ranged": True},
        KIT,
    ],
    abilities=[
        {
            "name": "Second wind",
            "text": "Grit your teeth, and regain that many Hp.",
            "slot": "minor",
            "mp": 2,
            "roll": "1d2",
        }
    ],
)
TAVI = _sheet(
    "adventurer",
    "Tavi Rook",
    "2311",
    "A locksmith, by his own account.",
    items=[_wields("Short bow", "weapon", hit=1, ranged=True), {"name": "Lockpicks"}],
)
ISOLDE = _sheet(
    "adventurer",
    "Isolde Fenn",
    "1032",
    "A weather-witch who is always dressed for yesterday's.",
    max_mp=7,
    spell_power=13,
    offered=True,
    items=[_wields("Rowan staff", "weapon"), KIT],
    abilities=[
        {
            "name": "Hailstorm",
            "text": "Yesterday's weather, delivered all at once.",
            "mp": 3,
            "area": True,
            "roll": "knowledge",
            "against": "toughness",
            "effects": [{"do": "change", "field": "hp", "by": "-1"}],
        }
    ],
)
CAPTAIN = _sheet(
    "npc",
    "Captain Brack",
    "3112",
    "Has declared the bridge a kingdom, and himself its treasury.",
    max_hp=6,
    items=[_wields("Boathook", "weapon", hit=1), _wields("Barrel lid", "shield", toughness=2)],
)
BANDIT = _sheet(
    "npc",
    "Bandit",
    "1101",
    "Paid weekly, in promises.",
    max_hp=2,
    revealed=True,
    items=[_wields("Cudgel", "weapon")],
)


def play_out(stage: Stage) -> None:
    gm, player, guest = stage.gm, stage.player, stage.guest
    maren = stage.add(gm, "character", owner=player, **MAREN)
    tavi = stage.add(gm, "character", owner=guest, **TAVI)
    isolde, captain, pattern = (stage.add(gm, "character", **s) for s in (ISOLDE, CAPTAIN, BANDIT))
    first, second, third = stage.do(gm, "d20/copy-npc", character=pattern, count=3)["characters"]
    stage.edit("character", pattern, hidden=True)
    party = stage.add(
        gm,
        "party",
        name="The Salt Carriers",
        characters=[maren, tavi, isolde],
        stash=[{"name": "Sack of salt", "quantity": 12}, {"name": "Tent"}, KIT],
        day=4,
        notes="Twelve sacks, due in Harrowmere by the new moon.",
    )

    stage.do(gm, "start-session", name="Day four")
    bridge = stage.picture("bridge")
    stage.edit("campaign", description=PITCH, picture=bridge)
    stage.do(
        gm, "start-scene", name="The toll bridge", description="Noon, in thin rain.", picture=bridge
    )
    stage.do(gm, "post", character=captain, text="“The toll is one sack in two. And the mule.”")
    stage.do(player, "post", character=maren, text="“Not the mule.”")
    battle = stage.do(
        gm,
        "d20/start-battle",
        sides=[
            {"name": "Carriers", "party": party},
            {"name": "Bandits", "characters": [captain, first, second, third]},
        ],
        areas=[
            {"name": BANK},
            {"name": BRIDGE, "adjacent": [BANK, TOLLHOUSE]},
            {"name": TOLLHOUSE},
        ],
        positions={captain: TOLLHOUSE, first: BRIDGE, second: BRIDGE, third: TOLLHOUSE},
    )["battle"]

    def declare(by: str, character: str, do: str, **details: Any) -> None:
        stage.do(by, "d20/declare", battle=battle, character=character, do=do, **details)

    # The GM types these dice in, so that the fight stands the same way for everyone.
    scripted = partial(declare, gm)
    declare(player, maren, "move", area=BRIDGE)
    scripted(maren, "attack", targets=[first], dice=[13], note="Spear low, shield high.")
    declare(guest, tavi, "cover")
    scripted(tavi, "attack", targets=[first], dice=[9])
    scripted(first, "attack", targets=[maren], dice=[15])
    scripted(second, "attack", targets=[maren], afflict="bleed", dice=[14])
    scripted(captain, "move", area=BRIDGE)
    scripted(captain, "guard")
    scripted(third, "hide", dice=[16])
    scripted(isolde, "find", dice=[6])
    stage.do(gm, "d20/end-round", battle=battle)

    scripted(captain, "attack", targets=[maren], disarm=True, dice=[12], note="He hooks the spear.")
    scripted(isolde, "move", area=BRIDGE)
    scripted(isolde, "team-up", target=maren)
    scripted(second, "attack", targets=[maren], dice=[7])
    declare(guest, tavi, "attack", targets=[second], quick=True, note="From behind the cart.")
    stage.do(guest, "post", character=tavi, text="“I'd like it noted that I offered to pay.”")
    stage.do(gm, "post", text=THE_MULE)
