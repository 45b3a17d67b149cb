from campaigns.play.access import Seat
from rules.alphabet import alphabetical
from rules.game import LIBRARY
from rules.library.entries import LibraryEntry


def shelf_of(seat: Seat, kind: str | None = None) -> list[LibraryEntry]:
    """What the reader may see of the library, or of one kind, in order."""
    model = seat.game.model(LIBRARY, {"kind": kind}) if kind else LibraryEntry
    found = (each for each in seat.play.visible(LibraryEntry) if isinstance(each, model))
    return sorted(found, key=lambda each: (each.kind, alphabetical(each.name)))
