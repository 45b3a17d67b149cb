"""Putting a library entry on a sheet, and bringing those copies up to date."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import Field

from rules.actions import Odds, Params, Result, action
from rules.alphabet import alphabetical
from rules.common import editing
from rules.errors import Refusal, Unknown
from rules.fields import Name, Option, Options, OwnCharacterId, Refers
from rules.library.entries import LibraryEntry
from rules.library.revisions import Revision
from rules.library.vocabulary import vocabulary_of
from rules.people import Role
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _

E = TypeVar("E", bound=LibraryEntry)


def entries_where(fits: Callable[[LibraryEntry, Mapping[str, Any]], bool]) -> Options:
    def find(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
        found = (each for each in play.visible(LibraryEntry) if fits(each, values))
        in_order = sorted(found, key=lambda each: alphabetical(each.name))
        return [Option(each.id, each.name) for each in in_order]

    return Options(find)


Source = Annotated[Name, Refers(LibraryEntry.stored_as)]  # an entry's id, or its name


def fetch(play: Play, model: type[E], source: str, kind: str | None = None) -> E:
    """It is not named, since what is copied from a hidden entry need be no secret."""
    kinds = (each for key, each in play.game.library_kinds.items() if kind in (None, key))
    by_name = (each.named(play, source) for each in kinds if issubclass(each, model))
    for found in (play.find(model, source), *by_name):
        if isinstance(found, model) and found.sight(play.actor):
            return found
    raise Unknown(_("There is no such entry in the library."), field="source")


def _for_a_sheet(entry: LibraryEntry, values: Mapping[str, Any]) -> bool:
    return entry.goes_on_sheets and values.get("kind") in (None, entry.kind)


class AddFromLibrary(Params):
    character: OwnCharacterId = Field(title=_("Who"))
    source: Annotated[Source, entries_where(_for_a_sheet)] = Field(title=_("From the library"))
    kind: Name | None = Field(None, description="Where two kinds of entry have that name.")


@action("add-from-library", _("Add from the library"), button=_("Add it"))
def add_from_library(play: Play, params: AddFromLibrary) -> editing.Written:
    """Put an entry, given by its id or its name, on a sheet. It is an edit like any other."""
    sheet = play.get(Sheet, params.character)
    entry = fetch(play, LibraryEntry, params.source, params.kind)
    if not entry.goes_on_sheets:
        raise Refusal(_("That kind of entry is not put on a sheet this way."), field="source")
    play.names_unchecked = True  # The entry was checked when it was saved.
    edit = editing.Edit(kind=sheet.stored_as, id=sheet.id, values=entry.given_to(play, sheet))
    return editing.edit.rule(play, edit)


add_from_library.builds_a_sheet = True


@add_from_library.odds
def what_it_does(play: Play, params: AddFromLibrary) -> Odds:
    entry = fetch(play, LibraryEntry, params.source, params.kind)
    return Odds(
        chance=None, notes=[*filter(None, [entry.text]), *entry.sentences(vocabulary_of(play))]
    )


class UpdateCopies(Params):
    source: Source = Field(title=_("From the library"))
    yes: bool = Field(True, title=_("Update them"))


class CopiesUpdated(Result):
    name: str
    updated: bool

    def sentence(self) -> str:
        if self.updated:
            return _("The sheets now have “{name}” as the library does.", name=self.name)
        return _("The sheets keep “{name}” as they have it.", name=self.name)


@action("update-copies", _("Update the sheets from the library"), role=Role.GM)
def update_copies(play: Play, params: UpdateCopies) -> CopiesUpdated:
    """Bring every copy of an entry into line with it. Counts, and what is equipped, stay."""
    entry = play.get(LibraryEntry, fetch(play, LibraryEntry, params.source).id)
    names = [entry.name]
    for revision in play.waiting(Revision):
        if revision.source == entry.id:
            play.remove(revision)
            names += revision.names
    words = vocabulary_of(play)
    for holder in list(entry.update_copies(play, names)) if params.yes else ():
        if isinstance(holder, Sheet):
            words.settle(holder)
    return CopiesUpdated(name=entry.name, updated=params.yes)
