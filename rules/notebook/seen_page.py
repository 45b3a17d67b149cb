"""A page as one reader gets it, and the fields that one can write."""

from typing import Annotated

from pydantic import Field

from rules.fields import AccountId, Model, Name
from rules.notebook.page import (
    LONGEST_TEXT,
    MOST_ALIASES,
    MOST_PINS,
    MOST_SHOWN_TO,
    Folder,
    Page,
    Pin,
    Text,
)
from rules.notebook.secret_blocks import as_text, pieces_for
from rules.people import Actor
from rules.pictures import PictureId
from rules.play import Play
from rules.text import _


class PageFields(Model):
    title: Name = Field(title=_("Title"))
    aliases: Annotated[list[Name], Field(max_length=MOST_ALIASES)] = Field(
        [], title=_("Other names"), description=_("These link to it too.")
    )
    text: Text = Field("", description=f"As a post's, up to {LONGEST_TEXT:,} characters.")
    folder: Folder = Field("", title=_("Folder"), description=_("Folders nest: House/Cellars."))
    pinned: bool = Field(False, title=_("On the front page"))
    hidden: bool = Field(
        False, title=_("Hidden"), description=_("Only its author and the GM know of it.")
    )
    shown_to: Annotated[list[AccountId], Field(max_length=MOST_SHOWN_TO)] = Field(
        [], title=_("Also shown to")
    )
    shared: bool = Field(
        False, title=_("Shared"), description=_("Any player who can read it can edit it.")
    )
    picture: PictureId | None = Field(None, title=_("Picture or map"))
    pins: Annotated[list[Pin], Field(max_length=MOST_PINS)] = Field([], title=_("Pins"))


class SeenPage(PageFields):
    """Less the secret blocks and the pins that this reader may not see."""

    id: str
    author: str = Field(description="The account that made it.")


def see_page(play: Play, page: Page) -> SeenPage:
    """For an actor who knows of the page."""
    reader = play.actor
    return SeenPage.model_construct(
        id=page.id,
        author=page.author,
        title=page.name,
        aliases=page.aliases,
        text=as_text(play, pieces_for(page.text, reader)),
        folder=page.folder,
        pinned=page.pinned,
        hidden=page.hidden,
        shown_to=_shown_to(page, reader),
        shared=page.shared,
        picture=page.picture,
        pins=pins_for(play, page, reader),
    )


def _shown_to(page: Page, reader: Actor) -> list[str]:
    return [each for each in page.shown_to if page.is_managed_by(reader) or each == reader.id]


def pins_for(play: Play, page: Page, reader: Actor) -> list[Pin]:
    ends = ((pin, play.find_any(*pin.leads_to)) for pin in page.pins)
    return [pin for pin, end in ends if end and end.sight(reader)]


def all_that_shows(play: Play, page: Page, reader: Actor) -> object:
    """To compare: two states of a page that give the same look the same to this reader."""
    plain = page.model_dump(exclude={"former_names", "text", "shown_to", "pins", "changed_at"})
    pieces, pins = pieces_for(page.text, reader), pins_for(play, page, reader)
    return plain, pieces, pins, _shown_to(page, reader)
