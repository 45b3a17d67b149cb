"""Writing in the notebook. The site performs these itself, and they make no line in the story."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rules.actions import Params, Result, action
from rules.errors import Forbidden, Invalid, Problem, Refusal, Unknown
from rules.fields import Json, Seq
from rules.log import target
from rules.notebook.audience import tell_those_who_see
from rules.notebook.history import as_it_stood, check_version, page_at
from rules.notebook.links import MOST_LINKS
from rules.notebook.merging import Clash, merge
from rules.notebook.page import LONGEST_TEXT, Page, PageId, Pin, Text, pictures_named
from rules.notebook.secret_blocks import Piece, as_text, as_typed, pieces_for, rewritten
from rules.notebook.seen_page import PageFields, SeenPage, pins_for, see_page
from rules.pictures import visible_picture
from rules.play import Play
from rules.quiet import ADD_PAGES, DELETE_PAGE, EDIT_PAGE, RESTORE_PAGE
from rules.store import PictureStore, TitleStore
from rules.text import _
from rules.validation import parse
from rules.writing import syntax

MOST_AT_ONCE = 5000
MOST_PICTURES = 100
MOST_FORMER_NAMES = 200
AUTHORS_OWN = ("hidden", "shown_to", "shared")


class AddPages(Params):
    pages: Annotated[list[Json], Field(min_length=1, max_length=MOST_AT_ONCE)]


class OnPage(Params):
    page: PageId
    version: Seq | None = None


class EditPage(OnPage):
    values: Json = {}
    base_version: Seq | None = None  # what `values["text"]` was made from
    append: Text = ""
    pin: Pin | None = None
    unpin: Pin | None = None
    back_to: Seq | None = None  # a version whose title, text and map to bring back


class PagesWritten(Result):
    pages: list[str]
    said: str = Field("", exclude=True)

    def sentence(self) -> str:
        return self.said


class BadPage(Exception):
    """Of several new pages, the one at fault."""

    def __init__(self, place: int, problem: Problem) -> None:
        self.place, self.problem = place, problem


@action(ADD_PAGES, _("Add pages"))
def add_pages(play: Play, params: AddPages) -> PagesWritten:
    made: dict[tuple[str, str], Page] = {}
    for place, values in enumerate(params.pages):
        try:
            page = _add(play, parse(PageFields, values, typed=values))
            if made.setdefault((page.folder, syntax.folded(page.name)), page) is not page:
                raise _taken(page)
        except Problem as problem:
            if len(params.pages) == 1:
                raise
            raise BadPage(place, problem) from None
    said = _("“{title}” is added to the notebook.", title=page.name)
    if len(made) > 1:
        said = _("{count} pages are added to the notebook.", count=len(made))
    return PagesWritten(pages=[each.id for each in made.values()], said=said)


def _add(play: Play, fields: PageFields) -> Page:
    page = Page(
        id=play.store.new_id(), name=fields.title, author=play.actor.id, changed_at=play.now
    )
    _write(play, page, see_page(play, page), fields)
    _check_title(play, page)
    page.on_named(play)
    return play.add(page, in_brief=True)


@action(EDIT_PAGE, _("Edit the page"))
def edit_page(play: Play, params: EditPage) -> PagesWritten:
    page = editable_page(play, params.page)
    check_version(play, page, params.version)
    before, seen = page.model_copy(), see_page(play, page)
    earlier = page_at(play, page, params.back_to) if params.back_to else None
    fields = _wanted(play, page, seen, params, earlier)
    _write(play, page, seen, fields, earlier)
    if page == before:
        return PagesWritten(pages=[page.id])
    if (page.folder, syntax.folded(page.name)) != (before.folder, syntax.folded(before.name)):
        _check_title(play, page)
    if page.name != before.name and _is_known_by_name(play, before):
        names = dict.fromkeys([*page.former_names, syntax.folded(before.name)])
        page.former_names = list(names)[-MOST_FORMER_NAMES:]
    page.changed_at = play.now
    tell_those_who_see(play, before, page)
    return PagesWritten(pages=[page.id], said=_("“{title}” is edited.", title=page.name))


def _is_known_by_name(play: Play, page: Page) -> bool:
    """A working title must not outlive its secrecy as a link, unless a page needs it."""
    if not page.hidden or page.shown_to or not isinstance(play.store, TitleStore):
        return True
    return play.store.is_linked_to(syntax.folded(page.name))


@action(DELETE_PAGE, _("Delete the page"))
def delete_page(play: Play, params: OnPage) -> PagesWritten:
    page = play.get(Page, params.page)
    if not page.may_delete(play.actor):
        raise Forbidden(_("Only its author or the GM can delete “{title}”.", title=page.name))
    check_version(play, page, params.version)
    page.changed_at = play.now
    play.remove(page)
    return PagesWritten(pages=[page.id], said=_("“{title}” is deleted.", title=page.name))


@action(RESTORE_PAGE, _("Bring the page back"))
def restore_page(play: Play, params: OnPage) -> PagesWritten:
    if not may_restore(play, params.page):
        raise Unknown(_("There is no such deleted page."))
    play.held[target(Page.stored_as, params.page)].exists = True
    page = play.get(Page, params.page)
    _check_title(play, page)
    page.changed_at = play.now
    return PagesWritten(pages=[page.id], said=_("“{title}” is back.", title=page.name))


def may_restore(play: Play, page_id: str) -> bool:
    """A player may take back their own deletion, but not the GM's."""
    held = play.hold(Page.stored_as, page_id)
    if held is None or held.exists or not held.record.may_delete(play.actor):
        return False
    about = [target(Page.stored_as, page_id)]
    return play.actor.is_gm or any(
        each.by == play.actor.id for each in play.store.entries(about=about, last=1)
    )


def known_page(play: Play, page_id: str) -> Page:
    """Without naming it, for a rule that works out its entry's audience by itself."""
    page = play.get(Page, page_id)
    play.leave_unnamed(page)
    return page


def editable_page(play: Play, page_id: str) -> Page:
    page = known_page(play, page_id)
    if not page.may_edit(play.actor):
        raise Forbidden(_("Only its author or the GM can edit “{title}”.", title=page.name))
    return page


def _wanted(
    play: Play, page: Page, seen: SeenPage, params: EditPage, earlier: Page | None
) -> PageFields:
    values = seen.model_dump(include=set(PageFields.model_fields))
    if earlier:
        values |= see_page(play, earlier).model_dump(include={"title", "aliases", "text", "pins"})
        gone = earlier.picture and not _is_kept(play, earlier.picture)
        values["picture"] = None if gone else earlier.picture
    if params.pin or params.unpin:
        values["pins"] = [
            each for each in (*seen.pins, params.pin) if each and each != params.unpin
        ]
    fields = parse(PageFields, values | params.values, typed=params.values)
    if params.base_version and "text" in params.values:
        fields.text = _merged(play, page, params.base_version, fields.text)
    if params.append:
        fields.text = f"{fields.text}\n\n{params.append}"
    return fields


def _is_kept(play: Play, picture_id: str) -> bool:
    return isinstance(play.store, PictureStore) and bool(play.store.picture(picture_id))


def _merged(play: Play, page: Page, base_version: int, yours: str) -> str:
    theirs = pieces_for(page.text, play.actor)
    _check_length(yours, as_text(play, theirs))
    base = pieces_for(as_it_stood(play, page, base_version).text, play.actor)
    pieces, quarrels = merge(base, theirs, as_typed(play, yours))
    if quarrels:
        said = [(as_text(play, one), as_text(play, other)) for one, other in quarrels]
        raise Clash(said, as_text(play, pieces))
    return as_text(play, pieces)


def _write(
    play: Play, page: Page, seen: SeenPage, fields: PageFields, earlier: Page | None = None
) -> None:
    """A client may send back what it read, so whatever is unchanged is let through."""
    changed = {name: value for name, value in fields if value != getattr(seen, name)}
    _check_may_set(play, page, changed)
    had = {page.picture, *page.pictures_in_words(play.actor)}
    if earlier:
        had |= {earlier.picture, *earlier.pictures_in_words(play.actor)}
    _check_pictures(play, {fields.picture} - had, "picture")
    if "text" in changed:
        _check_length(fields.text, seen.text)
        pieces = as_typed(play, fields.text)
        _check_marks(play, pieces, had)
        if pieces != pieces_for(page.text, play.actor):
            changed["text"] = rewritten(page.text, play.actor, pieces)
        else:
            del changed["text"]
    if "pins" in changed:
        changed["pins"] = _pinned(play, page, fields.pins)
    if "shown_to" in changed:
        _check_members(play, set(fields.shown_to) - set(page.shown_to), "shown_to")
        changed["shown_to"] = list(dict.fromkeys(fields.shown_to))
    for name, value in changed.items():
        setattr(page, "name" if name == "title" else name, value)


def _check_may_set(play: Play, page: Page, changed: Json) -> None:
    if "pinned" in changed and not play.actor.is_gm:
        raise Forbidden(_("Only the GM can pin a page to the front page."), field="pinned")
    for field in () if page.is_managed_by(play.actor) else changed.keys() & AUTHORS_OWN:
        raise Forbidden(
            _("Only its author or the GM says who reads and edits a page."), field=field
        )


def _check_length(text: str, before: str) -> None:
    """With several people's secrets in it, the GM's text may be past the limit already."""
    if len(text) > max(LONGEST_TEXT, len(before)):
        message = _("A page holds {limit:,} characters at most.", limit=LONGEST_TEXT)
        raise Invalid(message, field="text")


def _check_marks(play: Play, pieces: list[Piece], had: set[str | None]) -> None:
    if sum(each.words.count("[[") for each in pieces) > MOST_LINKS:
        message = _("A page holds {limit:,} links and buttons at most.", limit=MOST_LINKS)
        raise Invalid(message, field="text")
    if len(pictures := pictures_named(pieces)) > MOST_PICTURES:
        message = _("A page shows {limit} pictures at most.", limit=MOST_PICTURES)
        raise Invalid(message, field="text")
    _check_pictures(play, pictures - had, "text")


def _check_pictures(play: Play, pictures: Iterable[str | None], field: str) -> None:
    """Naming a picture shows it, so its namer must be able to see it."""
    if not all(visible_picture(play, each) for each in pictures if each):
        raise Invalid(_("There is no such picture in this campaign."), field=field)


def _check_members(play: Play, accounts: Iterable[str], field: str) -> None:
    if not all(map(play.member, accounts)):
        raise Unknown(_("There is no such member in this campaign."), field=field)


def _pinned(play: Play, page: Page, pins: list[Pin]) -> list[Pin]:
    """Those that the editor can't see stay."""
    if len(pins_for(play, page.model_copy(update={"pins": pins}), play.actor)) < len(pins):
        raise Unknown(_("A pin leads to no page or scene of this campaign."), field="pins")
    seen = pins_for(play, page, play.actor)
    return [*pins, *(pin for pin in page.pins if pin not in seen)]


def _check_title(play: Play, page: Page) -> None:
    """Only against pages that the actor knows of, or the refusal would tell of the others."""
    store = play.store
    found = store.titled(syntax.folded(page.name)) if isinstance(store, TitleStore) else ()
    for other in filter(None, (play.find(Page, each) for each in found if each != page.id)):
        if other.folder == page.folder and other.sight(play.actor):
            raise _taken(page)


def _taken(page: Page) -> Refusal:
    message = _("There is a page called “{title}” in that folder already.", title=page.name)
    return Refusal(message, field="title")
