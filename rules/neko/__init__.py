"""The Maneki Neko Engine: small dice pools, for how a character meets the story."""

from importlib.resources import files

from rules.common import advancement
from rules.game import Demo, Game, Library
from rules.library.npcs import NpcEntry
from rules.library.using import use_item
from rules.neko import demo, desperation, opposition, pools
from rules.neko.house_rules import NekoRules
from rules.neko.items import LibraryItem
from rules.neko.offer_and_consequence import Consequence, Offer
from rules.neko.sheets import Hero, Npc
from rules.neko.vocabulary import NekoVocabulary
from rules.text import _

GAME = Game(
    key="neko",
    name=_("The Maneki Neko Engine"),
    blurb=_("Everyday lives and epic powers. Roll a few dice, and turn desperate if you dare."),
    rules_text=(files(__name__) / "rules.md").read_text(encoding="utf-8"),
    sheets=(Hero, Npc),
    actions=(
        pools.roll,
        desperation.desperate,
        desperation.stand,
        desperation.consequence,
        opposition.oppose,
        use_item,
        *advancement.ACTIONS,
    ),
    records=(Offer, Consequence),
    house_rules=NekoRules,
    library=Library((LibraryItem, NpcEntry), NekoVocabulary),
    demo=Demo("The Last Tram to Moonside", demo.play_out),
)
