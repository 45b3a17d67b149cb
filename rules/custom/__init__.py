"""A game that its GM defines, with no code."""

from importlib.resources import files

from rules.custom import demo, pages
from rules.custom.adjust import adjust
from rules.custom.changing.actions import load_definition
from rules.custom.definition.ruleset import Ruleset, definition_of
from rules.custom.items import LibraryCondition, LibraryItem
from rules.custom.moves.rolling import make_move
from rules.custom.moves.secret_working import SecretWorking
from rules.custom.sheets import Character, Npc
from rules.custom.vocabulary import CustomVocabulary
from rules.game import Definable, Demo, Game, Library, Page, Part
from rules.library.npcs import NpcEntry
from rules.library.using import use_item
from rules.play import Play
from rules.text import _


def _set_up(play: Play) -> None:
    play.add(Ruleset(), in_brief=True)


GAME = Game(
    key="custom",
    name=_("Another game"),
    blurb=_("Play freeform at once, or build your own sheet and moves, with no code."),
    rules_text=(files(__name__) / "rules.md").read_text(encoding="utf-8"),
    sheets=(Character, Npc),
    actions=(make_move, adjust, use_item),
    records=(Ruleset, SecretWorking),
    pages=(Page("builder", _("Your game"), pages.builder, gm_only=True, icon="sliders"),),
    parts=(Part("rules", pages.in_words),),
    set_up=_set_up,
    library=Library((LibraryItem, LibraryCondition, NpcEntry), CustomVocabulary),
    definable=Definable(definition_of, load_definition),
    demo=Demo("Slow Water", demo.play_out),
)
