"""What Maid RPG's library holds, how the game reads its mechanics, and using a power."""

from functools import partial

from rules.game import Library
from rules.library.npcs import NpcEntry
from rules.library.starters import read_starters
from rules.maid.library.items import LibraryItem
from rules.maid.library.vocabulary import MaidVocabulary
from rules.maid.sheets.powers import Costume, Power

LIBRARY = Library(
    kinds=(Power, Costume, LibraryItem, NpcEntry),
    vocabulary=MaidVocabulary,
    starters=partial(read_starters, __name__),
)
