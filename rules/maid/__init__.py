"""Maid RPG: the staff of a mansion compete for the Favor of its Master."""

from importlib.resources import files

from rules.game import Demo, Game, Page
from rules.maid import (
    answers,
    authority,
    belongings,
    bonds,
    chance,
    checks,
    contests,
    demo,
    favor,
    household,
    mansion,
    moments,
    recasting,
    seduction,
    spending,
    standing,
    stress,
)
from rules.maid.memorable import memorable
from rules.maid.servant import Debt
from rules.maid.sheets import Butler, Maid, Master, Npc, Pet
from rules.play import Play
from rules.text import _

RULES_TEXT = (files(__name__) / "rules.md").read_text(encoding="utf-8")


def set_up(play: Play) -> None:
    mansion.set_up(play)
    chance.set_up(play)


GAME = Game(
    key="maid",
    name=_("Maid RPG"),
    blurb=_("A comedy of housekeeping. The staff of a mansion compete for the Master's Favor."),
    rules_text=f"{RULES_TEXT}\n{chance.RULES_TEXT}",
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
        favor.favor,
        favor.hold_favor,
        spending.calm,
        spending.raise_attribute,
        spending.lower_attribute,
        spending.dismiss,
        authority.session_order,
        authority.restore_sources,
        recasting.recast,
        belongings.handle_item,
        seduction.seduce,
        seduction.disrupt,
        bonds.end_bond,
        bonds.order,
        moments.moment,
        *chance.ACTIONS,
    ),
    records=(
        mansion.Mansion,
        contests.Contest,
        checks.HelpedCheck,
        seduction.Seduction,
        bonds.Affair,
        Debt,
        *chance.RECORDS,
    ),
    settings=("minute_seconds", "romance"),
    pages=(Page("mansion", _("Mansion"), household.page, shortcut="m"),),
    dashboard=standing.dashboard,
    set_up=set_up,
    memorable=memorable,
    demo=Demo("Thistledown Hall", demo.play_out),
)
