"""The GM shows a page, or one of its secret blocks, and it lands on the table."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Params, Result, action
from rules.campaign import Member
from rules.errors import Refusal, Unknown
from rules.fields import AccountId, Mark, Option, Options, Positive, Seq
from rules.notebook.editing import known_page
from rules.notebook.history import check_version
from rules.notebook.opening import first_words, opening_of
from rules.notebook.page import MOST_SHOWN_TO, Page, PageId
from rules.notebook.secret_blocks import Piece, pieces_of, to_keep
from rules.passages import PLAIN_ID
from rules.people import ANY_MEMBER, Actor, Role
from rules.placing import follow
from rules.play import Play
from rules.text import _
from rules.writing.citing import notify


def _pages(play: Play, values: Mapping[str, Any]) -> list[Option]:
    chosen = play.find(Page, values.get("page"))
    return [Option(page.id, page.name) for page in ([chosen] if chosen else play.all(Page))]


def _players(play: Play, values: Mapping[str, Any]) -> list[Option]:
    return [Option(each.id, each.username) for each in play.players.values()]


class ShowPage(Params):
    page: Annotated[PageId, Options(_pages)] = Field(title=_("Page"))
    to: list[Annotated[AccountId, Options(_players)]] = Field(
        [],
        max_length=MOST_SHOWN_TO,
        title=_("Only to"),
        description=_("Choose nobody, and everyone sees it."),
    )
    secret: Annotated[Positive | None, Mark.TUCKED] = Field(
        None, title=_("Secret block"), description=_("To show just one, counting from the top.")
    )
    version: Annotated[Seq | None, Mark.TUCKED] = Field(
        None, title=_("Version"), description=_("Refuse if the page has changed since this one.")
    )


class PageShown(Result):
    page: str = Field(pattern=PLAIN_ID)
    title: str
    opening: str = Field(description="The first words of what is shown.")
    picture: str | None = Field(None, pattern=PLAIN_ID)
    secret: bool = Field(description="It was one secret block.")

    def sentence(self) -> str:
        said = (
            _("The GM reveals more of “{title}”.") if self.secret else _("The GM shows “{title}”.")
        )
        return said.format(title=self.title)


@action("show-page", _("Show a page"), role=Role.GM, button=_("Show it"))
def show_page(play: Play, params: ShowPage) -> PageShown:
    """Reveal a page of the notebook to some accounts or to all, and put it on their table."""
    page = known_page(play, params.page)
    check_version(play, page, params.version)
    play.refuse_secrecy(_("Choose whom a page is shown to, and the entry is for them."))
    if params.secret:
        opening = first_words([_show_block(page, params.secret, params.to)])
        page.changed_at = play.now
    else:
        opening = opening_of(page.text)
        if page.hidden and params.to:
            page.shown_to = list(dict.fromkeys([*page.shown_to, *params.to]))
        elif page.hidden:
            page.hidden, page.shown_to = False, []
    if params.to:
        play.whisper({play.get(Member, each).id for each in params.to})
        theirs = [each for each in play.player_characters if each.owner in params.to]
        # Only if they are all there, or the scene might be closed to one of them.
        if {each.owner for each in theirs} == set(params.to):
            follow(play, [each.id for each in theirs])
    notify(play, params.to or play.players)
    return PageShown(
        page=page.id,
        picture=None if params.secret else page.picture,
        title=page.name,
        opening=opening,
        secret=bool(params.secret),
    )


show_page.unveils = True


def _show_block(page: Page, number: int, to: list[str]) -> Piece:
    pieces = pieces_of(page.text)
    secrets = [place for place, piece in enumerate(pieces) if piece.readers is not None]
    if number > len(secrets):
        raise Unknown(_("This page has no such secret block."), field="secret")
    if not all(map(page.sight, [Actor(each, "", Role.PLAYER) for each in to] or [ANY_MEMBER])):
        message = _("“{title}” is hidden from them. Show the page first.", title=page.name)
        raise Refusal(message, field="to")
    block = pieces[secrets[number - 1]]
    readers = tuple(sorted({*(block.readers or ()), *to})) if to else None
    pieces[secrets[number - 1]] = block._replace(readers=readers)
    page.text = to_keep(pieces)
    return block
