"""The d20 game: one die decides nearly everything, and a round has no turn order."""

from importlib.resources import files

from rules.d20 import (
    afflicting,
    checks,
    comforts,
    demo,
    packing,
    pages,
    questions,
    resting,
    sheets,
    treating,
)
from rules.d20.battle import areas, declaring, sightings, staging, starting
from rules.d20.battle.page import battle_page
from rules.d20.battle.record import Battle
from rules.d20.party import Party
from rules.d20.rounds import ending
from rules.game import Demo, Game, Page
from rules.text import _

GAME = Game(
    key="d20",
    name=_("The d20 game"),
    blurb=_("Adventure by post. Everyone acts in any order, and the round lands all at once."),
    rules_text=(files(__name__) / "rules.md").read_text(encoding="utf-8"),
    sheets=(sheets.Adventurer, sheets.Npc),
    actions=(
        checks.check,
        starting.start_battle,
        starting.reveal_battle,
        areas.edit_areas,
        staging.add_combatants,
        staging.place,
        staging.remove_combatant,
        declaring.declare,
        declaring.withdraw,
        ending.end_round,
        staging.end_battle,
        questions.decide_fate,
        sightings.decide_find,
        afflicting.afflict,
        afflicting.cure,
        resting.rest,
        treating.treat,
        comforts.comfort,
        comforts.cook,
        comforts.spend_condition,
        packing.equip,
        packing.stow,
        packing.take,
        sheets.copy_npc,
    ),
    records=(Party, Battle, questions.Twist, questions.LethalBlow, sightings.Sighting),
    pages=(
        Page("party", _("Party"), pages.party, shortcut="p"),
        Page("battle", _("Battle"), battle_page, shortcut="b"),
    ),
    dashboard=pages.dashboard,
    demo=Demo("The Salt Road", demo.play_out),
)
