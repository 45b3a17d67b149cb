"""Maid RPG: the staff of a mansion compete for the Favor of its Master."""

from importlib.resources import files

from rules.game import Demo, Game, Page
from rules.maid import checks, demo, household, mansion
from rules.maid.servant import Debt
from rules.maid.sheets import Butler, Maid, Master, Npc, Pet
from rules.text import _

GAME = Game(
    key="maid",
    name=_("Maid RPG"),
    blurb=_("A comedy of housekeeping. The staff of a mansion compete for the Master's Favor."),
    rules_text=(files(__name__) / "rules.md").read_text(encoding="utf-8"),
    sheets=(Maid, Butler, Master, Npc, Pet),
    actions=(checks.check,),
    records=(mansion.Mansion, Debt),
    settings=("minute_seconds", "romance"),
    pages=(Page("mansion", _("Mansion"), household.page),),
    set_up=mansion.set_up,
    demo=Demo("Thistledown Hall", demo.play_out),
)
