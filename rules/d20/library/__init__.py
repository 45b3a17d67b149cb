"""What the d20 game's library holds, and how the game reads its mechanics."""

from functools import partial

from rules.d20.library.entries import AbilityEntry, LibraryItem
from rules.d20.library.vocabulary import D20Vocabulary
from rules.d20.sheet.library_afflictions import AfflictionEntry
from rules.game import Library
from rules.library.npcs import NpcEntry
from rules.library.starters import read_starters

LIBRARY = Library(
    kinds=(AbilityEntry, AfflictionEntry, LibraryItem, NpcEntry),
    vocabulary=D20Vocabulary,
    starters=partial(read_starters, __name__),
)
