"""What a character is called where a hidden one must not be named."""

from collections.abc import Callable

from rules.maid.sheets.kinds import Inhabitant
from rules.play import Play
from rules.text import _

Namer = Callable[[Play, Inhabitant], str]


def entry_name(play: Play, sheet: Inhabitant) -> str:
    """For everyone who will read this entry."""
    return _("Someone unseen") if sheet.unseen_in(play) else sheet.name


def known_name(play: Play, sheet: Inhabitant) -> str:
    """For the reader of a prompt or a form."""
    return sheet.name if sheet.sight(play.actor) else _("Someone unseen")
