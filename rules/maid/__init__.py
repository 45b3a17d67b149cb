"""Maid RPG: the staff of a mansion compete for the Favor of its Master."""

from importlib.resources import files

from rules.game import Demo, Game, Page
from rules.maid import demo, generators, item_actions, session_orders, stress
from rules.maid.favor import awards, spending
from rules.maid.library import LIBRARY
from rules.maid.library.use_power import use_power
from rules.maid.pages.dashboard import dashboard, standing
from rules.maid.pages.mansion import mansion_page
from rules.maid.rolls import answers, checks, contests
from rules.maid.romance import bonds, moments, seduction
from rules.maid.sheets import change_kind, mansion
from rules.maid.sheets.house_rules import MaidRules
from rules.maid.sheets.kinds import Butler, Maid, Master, Npc, Pet
from rules.maid.sheets.servant import Debt
from rules.maid.sheets.settings import MaidSettings
from rules.maid.turning_points import memorable
from rules.play import Play
from rules.text import _

RULES_TEXT = (files(__name__) / "rules.md").read_text(encoding="utf-8")


def set_up(play: Play) -> None:
    mansion.set_up(play)
    generators.set_up(play)


GAME = Game(
    key="maid",
    name=_("Maid RPG"),
    blurb=_("A comedy of housekeeping. The staff of a mansion compete for the Master's Favor."),
    rules_text=f"{RULES_TEXT}\n{generators.RULES_TEXT}",
    sheets=(Maid, Butler, Master, Npc, Pet),
    actions=(
        checks.check,
        contests.start_contest,
        answers.answer,
        answers.settle,
        answers.carry_on,
        answers.cancel,
        stress.stress,
        stress.stress_several,
        stress.pass_time,
        awards.favor,
        awards.hold_favor,
        spending.calm,
        spending.raise_attribute,
        spending.lower_attribute,
        spending.dismiss,
        session_orders.session_order,
        session_orders.restore_sources,
        change_kind.recast,
        item_actions.handle_item,
        use_power,
        seduction.seduce,
        seduction.disrupt,
        bonds.end_bond,
        bonds.order,
        moments.moment,
        *generators.ACTIONS,
    ),
    records=(
        mansion.Mansion,
        contests.Contest,
        checks.HelpedCheck,
        seduction.Seduction,
        bonds.Affair,
        Debt,
        *generators.RECORDS,
    ),
    settings=("minute_seconds",),
    own_settings=MaidSettings,
    house_rules=MaidRules,
    library=LIBRARY,
    pages=(Page("mansion", _("Mansion"), mansion_page, shortcut="m", icon="house"),),
    dashboard=dashboard,
    dashboard_views=(Page("favor", _("Favor"), standing),),
    set_up=set_up,
    memorable=memorable,
    demo=Demo("Thistledown Hall", demo.play_out),
)
