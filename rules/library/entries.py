"""What a library holds: things that are written once, and then used by name or copied to sheets."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from rules.errors import Invalid, Refusal
from rules.fields import Json, Mark, Model, Name, Prose
from rules.game import LIBRARY
from rules.library.checking import check_new, mechanics_in
from rules.library.mechanics import Effect
from rules.library.revisions import Revision
from rules.library.sentences import mechanics_in_words
from rules.library.vocabulary import Vocabulary, vocabulary_of
from rules.people import Actor
from rules.play import Play
from rules.records import Record
from rules.sheets import Sheet
from rules.text import _
from rules.writing.syntax import folded

LONGEST_KEY = 200
MOST_FORMER_NAMES = 20


@lru_cache(maxsize=4096)
def _key(kind: str, name: str) -> str:
    return f"{kind}:{folded(name)}"[:LONGEST_KEY]


class LibraryEntry(Record):
    stored_as = LIBRARY
    noun = _("library entry")
    route = "library"
    plural: ClassVar[str]
    goes_on_sheets: ClassVar[bool] = True
    is_an_affliction: ClassVar[bool] = False  # effects give it, and cure it, by its name
    not_asked: ClassVar[tuple[str, ...]] = ()  # by its form, since `modifiers` can say the same

    kind: Annotated[str, Mark.BY_PLAY]
    name: Name = Field(title=_("Name"))
    text: Prose = Field("", title=_("In words"))
    hidden: Annotated[bool, Mark.GM_SETS] = Field(
        False, title=_("Hidden"), description=_("Players don't see it in the library.")
    )

    @classmethod
    def kind_key(cls) -> str:
        return str(cls.model_fields["kind"].default)

    @property
    def lookup_key(self) -> str:
        return _key(self.kind, self.name)

    @classmethod
    def named(cls, play: Play, name: str) -> Self | None:
        return next(iter(cls.all_named(play, [name]).values()), None)

    @classmethod
    def all_named(cls, play: Play, names: Collection[str]) -> dict[str, Self]:
        """By the names as they were given, hidden or not."""
        keys = {name: _key(cls.kind_key(), name) for name in names}
        found = play.keyed(cls, set(keys.values())) if keys else {}
        return {name: found[key] for name, key in keys.items() if key in found}

    @classmethod
    def may_create(cls, actor: Actor) -> bool:
        return actor.plays

    def works_for(self, play: Play, sheet: Sheet) -> bool:
        """A player's character can't use what is hidden, or she could find it by its name."""
        return not (self.hidden and sheet.owner in play.players)

    def on_edit(self, play: Play, before: Self | None) -> None:
        self.check(vocabulary_of(play), before)
        self.check_nothing_hidden(play)
        self.check_name(play)
        if before is None:
            facts = " ".join([self.text, *self.sentences(vocabulary_of(play))]).strip()
            request = _("{player} proposes “{name}” for the library. {facts}")
            play.needs_approval(request.format(player=play.actor.name, name=self.name, facts=facts))
        else:
            self.offer_update(play, before.name)

    def offer_update(self, play: Play, former_name: str) -> None:
        earlier = [each for each in play.waiting(Revision) if each.source == self.id]
        names = list(dict.fromkeys([*(n for each in earlier for n in each.names), former_name]))
        for each in earlier:
            play.remove(each)
        if any(True for _holder in self.update_copies(play.fork(), names)):
            play.add(Revision(entry=play.seq, source=self.id, names=names[-MOST_FORMER_NAMES:]))

    def check_name(self, play: Play) -> None:
        play.keyed(type(self), [self.lookup_key])
        for other in play.in_hand(type(self)):
            clashes = other.id != self.id and other.lookup_key == self.lookup_key
            if clashes and (play.approved or other.sight(play.actor)):
                message = _("The library has a {noun} named “{name}” already.")
                raise Invalid(message.format(noun=_(self.noun), name=other.name), field="name")

    def check_undo(self, play: Play, before: Any) -> None:
        try:
            self.check_name(play)
        except Invalid as fault:
            raise Refusal(fault.detail) from None

    def check(self, words: Vocabulary, before: Self | None) -> None:
        check_new(words, mechanics_in(self), before)

    def check_nothing_hidden(self, play: Play) -> None:
        """Players would read its name, and it would do nothing for their characters."""
        kinds = [each for each in play.game.library_kinds.values() if each.is_an_affliction]
        for path, each in () if self.hidden else mechanics_in(self):
            name = each.name if isinstance(each, Effect) else None
            named = (kind.named(play, name) for kind in kinds if name)
            if any(entry and entry.hidden and entry.sight(play.actor) for entry in named):
                message = _("“{name}” is hidden. Show it, or hide this too.", name=name)
                raise Invalid(message, field=f"{path}.name")

    def fault(self, words: Vocabulary) -> str:
        """What it names that has gone since it was saved."""
        try:
            self.model_copy(deep=True).check(words, None)
        except Invalid as fault:
            return fault.cause
        return ""

    # What each kind decides.

    def sentences(self, words: Vocabulary) -> list[str]:
        """What it does, for whoever `words` is reading for."""
        return mechanics_in_words(words, getattr(self, "modifiers", ()), self.effects_of_a_use)

    @property
    def effects_of_a_use(self) -> list[Effect]:
        return getattr(self, "effects", [])

    def given_to(self, play: Play, sheet: Sheet) -> Json:
        """The edit that puts it on a sheet."""
        raise NotImplementedError

    def try_on(self, play: Play, sheet: Sheet) -> None:
        """Make its modifiers count on a sample sheet."""

    def update_copies(self, play: Play, names: Collection[str]) -> Iterable[Record]:
        """Bring whatever was copied under one of these names up to date, and give what changed."""
        return ()


class CopiedEntry(LibraryEntry):
    """It is copied into a list on the sheet, so nothing there depends on the library afterwards."""

    copied_to: ClassVar[str]
    copied_as: ClassVar[type[Model]]
    the_holders_own: ClassVar[tuple[str, ...]] = ()  # fields that an update leaves alone

    def as_copy(self) -> Json:
        """An item's own `kind` is the entry's `item_kind`."""
        values = self.stored()
        values["kind"] = values.get("item_kind")
        return {name: values[name] for name in self.copied_as.model_fields if name in values}

    def given_to(self, play: Play, sheet: Sheet) -> Json:
        return {self.copied_to: [*sheet.stored()[self.copied_to], self.as_copy()]}

    def try_on(self, play: Play, sheet: Sheet) -> None:
        getattr(sheet, self.copied_to).append(self.copied_as.model_validate(self.as_copy()))

    def holders(self, play: Play) -> Iterator[tuple[Record, list[Any]]]:
        return ((sheet, getattr(sheet, self.copied_to)) for sheet in play.all(Sheet))

    def update_copies(self, play: Play, names: Collection[str]) -> Iterator[Record]:
        wanted, fresh = set(map(folded, names)), self.as_copy()
        for holder, copies in self.holders(play):
            before = list(copies)
            for place, copy in enumerate(before):
                if folded(copy.name) in wanted:
                    copies[place] = self.updated(copy.model_dump(mode="json"), fresh)
            if copies != before:
                yield holder

    def updated(self, copy: Json, fresh: Json) -> Model:
        own = {name: copy[name] for name in self.the_holders_own}
        return self.copied_as.model_validate(copy | fresh | own)
