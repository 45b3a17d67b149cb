"""The d20 game: one die decides nearly everything, and a round has no turn order."""

from importlib.resources import files

from rules.common import advancement
from rules.d20 import afflict_and_cure, characters, demo
from rules.d20.battle.declare import actions
from rules.d20.battle.resolve import end_round
from rules.d20.battle.setup import areas, combatants, start
from rules.d20.battle.state import found_foes
from rules.d20.battle.view.record import Battle
from rules.d20.camp import condition_points, rests, stash, trauma_kit, using
from rules.d20.library import LIBRARY
from rules.d20.library.entries import stock_stash
from rules.d20.pages.battle import PARTS, battle_page
from rules.d20.pages.party import dashboard, party_page
from rules.d20.rolls import checks, gm_questions
from rules.d20.sheet.house_rules import D20Rules
from rules.d20.sheet.party import Party
from rules.game import Demo, Game, Page
from rules.text import _

GAME = Game(
    key="d20",
    name=_("The d20 game"),
    blurb=_("Adventure by post. Everyone acts in any order, and the round lands all at once."),
    rules_text=(files(__name__) / "rules.md").read_text(encoding="utf-8"),
    sheets=(characters.Adventurer, characters.Npc),
    actions=(
        checks.check,
        start.start_battle,
        start.reveal_battle,
        areas.edit_areas,
        combatants.add_combatants,
        combatants.place,
        combatants.remove_combatant,
        actions.declare,
        actions.withdraw,
        end_round.end_round,
        combatants.end_battle,
        gm_questions.decide_fate,
        found_foes.decide_find,
        afflict_and_cure.afflict,
        afflict_and_cure.cure,
        rests.rest,
        trauma_kit.treat,
        condition_points.comfort,
        condition_points.cook,
        condition_points.spend_condition,
        stash.equip,
        stash.stow,
        stash.take,
        stock_stash,
        using.use,
        characters.copy_npc,
        *advancement.ACTIONS,
    ),
    records=(Party, Battle, gm_questions.Twist, gm_questions.LethalBlow, found_foes.Sighting),
    pages=(
        Page("party", _("Party"), party_page, shortcut="p", icon="people"),
        Page("battle", _("Battle"), battle_page, shortcut="b", icon="swords", foremost=True),
    ),
    parts=PARTS,
    house_rules=D20Rules,
    library=LIBRARY,
    dashboard=dashboard,
    demo=Demo("The Salt Road", demo.play_out),
)
