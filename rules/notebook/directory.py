"""The names in a campaign, and what each leads to for each reader."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from rules.alphabet import alphabetical
from rules.people import Actor
from rules.writing import syntax
from rules.writing.phrases import Phrases

MOST_FOUND = 100  # in one post


class Listing(NamedTuple):
    """A page, a character or a scene, as far as a list or a link needs it."""

    kind: Literal["page", "character", "scene"]
    id: str
    title: str
    circle: tuple[str, ...] | None = None  # if it is hidden, who knows of it beside the GMs
    aliases: tuple[str, ...] = ()
    former_names: tuple[str, ...] = ()
    folder: str = ""
    pinned: bool = False
    shared: bool = False
    author: str = ""

    def is_for(self, reader: Actor) -> bool:
        return self.circle is None or reader.is_gm or reader.id in self.circle

    @property
    def hidden(self) -> bool:
        return self.circle is not None


class Directory:
    """It holds what is hidden too, so every question says who is asking."""

    def __init__(self, listings: Iterable[Listing]) -> None:
        """Of two with one name, one that all know of goes first, and then the earlier."""
        self._listings = sorted(listings, key=lambda each: each.hidden)
        self.edition = object()  # for a cache's key, which needn't keep all of this alive
        self._by_id = {each.id: each for each in self._listings}

    def __len__(self) -> int:
        return len(self._listings)

    def get(self, listing_id: str, reader: Actor) -> Listing | None:
        found = self._by_id.get(listing_id)
        return found if found and found.is_for(reader) else None

    def pages(self, reader: Actor) -> list[Listing]:
        """By title."""
        return [each for each in self._pages if each.is_for(reader)]

    def named(self, name: str, reader: Actor) -> Listing | None:
        """Where [[name]] leads. `name` is folded."""
        return next((each for each in self._by_name.get(name, ()) if each.is_for(reader)), None)

    def names_leading_to(self, listing: Listing, reader: Actor) -> list[str]:
        names = map(syntax.folded, (listing.title, *listing.aliases, *listing.former_names))
        return [name for name in dict.fromkeys(names) if self.named(name, reader) == listing]

    def linked_in(self, text: str, reader: Actor, most: int) -> dict[str, Listing]:
        """By folded name, where a text's [[links]] lead."""
        names = (syntax.name_and_label(each)[0] for each in syntax.insides(text, most))
        return {name: found for name in names if (found := self.named(name, reader))}

    def spoken_of(self, text: str, reader: Actor) -> dict[str, Listing]:
        """By the words that stand for each, the pages and characters that a text names unmarked."""
        found: dict[str, Listing] = {}
        done = 0
        for start, end, listings in self._phrases.found_in(text):
            words = text[start:end]
            meant = (each for each in listings if each.is_for(reader) and _fits(each, words))
            if start >= done and (listing := next(meant, None)):
                found[words], done = listing, end
                if len(found) == MOST_FOUND:
                    break
        return found

    @cached_property
    def insiders(self) -> frozenset[str]:
        """The accounts that know of something hidden."""
        return frozenset(account for each in self._listings for account in each.circle or ())

    @cached_property
    def _pages(self) -> list[Listing]:
        pages = (each for each in self._listings if each.kind == "page")
        return sorted(pages, key=lambda each: alphabetical(each.title))

    def _present_names(self) -> Iterator[tuple[str, Listing]]:
        yield from ((each.title, each) for each in self._listings)
        yield from ((alias, each) for each in self._listings for alias in each.aliases)

    @cached_property
    def _by_name(self) -> dict[str, list[Listing]]:
        former = ((name, each) for each in self._listings for name in each.former_names)
        found: dict[str, list[Listing]] = {}
        for name, listing in (*self._present_names(), *former):
            found.setdefault(syntax.folded(name), []).append(listing)
        return found

    @cached_property
    def _phrases(self) -> Phrases[Listing]:
        return Phrases((name, each) for name, each in self._present_names() if each.kind != "scene")


def _fits(listing: Listing, words: str) -> bool:
    """Many a name is a word too: "will" is not Will."""
    return listing.kind == "page" or not (listing.title[0].isupper() and words[0].islower())
