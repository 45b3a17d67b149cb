"""The library, and the modifiers and effects that its entries are made of."""

from rules.library import copying, npcs, revisions
from rules.library.entries import LibraryEntry

ACTIONS = (copying.add_from_library, npcs.add_npcs, npcs.keep_npc, copying.update_copies)
RECORDS = (LibraryEntry, revisions.Revision)
