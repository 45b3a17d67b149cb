"""Who learns that a page has changed: those to whom it now looks different, and nobody else."""

from rules.notebook.page import Page
from rules.notebook.secret_blocks import pieces_of
from rules.notebook.seen_page import all_that_shows
from rules.people import ANY_MEMBER, Actor, Role
from rules.play import Play


def tell_those_who_see(play: Play, before: Page, page: Page) -> None:
    def notices(reader: Actor) -> bool:
        if not (page.sight(reader) and before.sight(reader)):
            return bool(page.sight(reader))
        return all_that_shows(play, before, reader) != all_that_shows(play, page, reader)

    if not notices(ANY_MEMBER):
        singled_out = _singled_out(play, before) | _singled_out(play, page)
        play.restrict({each for each in singled_out if notices(Actor(each, "", Role.PLAYER))})


def _singled_out(play: Play, page: Page) -> set[str]:
    """Everyone who might see more of it than any member does."""
    by_secrets = (each for piece in pieces_of(page.text) for each in piece.readers or ())
    ends = filter(None, (play.find_any(*pin.leads_to) for pin in page.pins))
    by_pins = (each for end in ends for each in end.circle or ())
    return {page.author, *page.shown_to, *by_secrets, *by_pins}
