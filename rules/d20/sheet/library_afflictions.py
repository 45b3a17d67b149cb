"""An affliction of the GM's own, as the library keeps it."""

from collections.abc import Collection, Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator

from rules.d20.sheet.afflictions import Affliction, Ailment, Course, Respite, as_ailment
from rules.errors import Invalid
from rules.fields import Line, Mark
from rules.library.checking import known, mechanics_in
from rules.library.entries import LibraryEntry
from rules.library.mechanics import Effect
from rules.library.sentences import effect_in_words, mechanics_in_words
from rules.library.vocabulary import Vocabulary
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _
from rules.writing.syntax import folded

LIMITS = {
    "cannot_move": _("Can't move."),
    "one_action": _("Has one action a round."),
    "cannot_act": _("Can't act."),
    "no_healing": _("Regains no Hp."),
}


class AfflictionEntry(Course, LibraryEntry):
    noun = _("affliction")
    plural = _("Afflictions")
    goes_on_sheets = False
    is_an_affliction = True

    kind: Annotated[Literal["affliction"], Mark.BY_PLAY] = "affliction"
    text: Line = Field("", title=_("In words"))

    @field_validator("name")
    @classmethod
    def _is_new(cls, name: str) -> str:
        if isinstance(as_ailment(name), Ailment):
            raise Invalid(_("The game has an affliction of that name. Choose another."))
        return name

    def check(self, words: Vocabulary, before: Self | None) -> None:
        words.afflictions.setdefault(self.name, self.name)  # It may pass itself on, or end itself.
        super().check(words, before)
        if self.save and self.save != (before and before.save):
            self.save = known(words.skills, self.save, "save")

    @property
    def course(self) -> Course:
        return Course.model_validate(self.model_dump(include=set(Course.model_fields)))

    def caught(self, **details: Any) -> Affliction:
        rounds = details.pop("rounds", None) or self.rounds
        return Affliction(name=self.name, course=self.course, rounds=rounds, **details)

    def sentences(self, words: Vocabulary) -> list[str]:
        said = mechanics_in_words(words, self.modifiers)
        said += [_(sentence) for limit, sentence in LIMITS.items() if getattr(self, limit)]
        for each in self.each_round:
            effect = effect_in_words(words, each, _("the afflicted"))
            said.append(_("Each round: {effect}", effect=effect))
        if self.save:
            said.append(_("A save with {skill} ends it.", skill=words.label(self.save)))
        if self.rounds:
            lasts = _("It lasts a round.") if self.rounds == 1 else _("It lasts {rounds} rounds.")
            said.append(lasts.format(rounds=self.rounds))
        if self.cured_by is not Respite.NONE:
            said.append(_("{rest} cures it.", rest=self.cured_by.label))
        return said

    @property
    def effects_of_a_use(self) -> list[Effect]:
        return [each.model_copy(update={"on": None}) for each in self.each_round]

    def try_on(self, play: Play, sheet: Any) -> None:
        sheet.afflictions.append(self.caught())

    def update_copies(self, play: Play, names: Collection[str]) -> Iterator[Any]:
        """A new name is followed in the effects that give it, too."""
        wanted, course = set(map(folded, names)), self.course
        holders: list[Any] = [*play.all(Sheet), *play.all(LibraryEntry)]
        for holder in holders:
            before = holder.stored()
            for each in getattr(holder, "afflictions", ()):
                if each.course and folded(each.name) in wanted:
                    each.name, each.course = self.name, course
            for _path, effect in mechanics_in(holder):
                former = folded(getattr(effect, "name", None) or "")
                if isinstance(effect, Effect) and former in wanted - {folded(self.name)}:
                    effect.name = self.name
            if holder.id != self.id and holder.stored() != before:
                yield holder


def from_the_library(play: Play, name: str, field: str, **details: Any) -> Affliction:
    entry = AfflictionEntry.named(play, name)
    if entry is None or not entry.sight(play.actor):
        message = _("There is no affliction named “{name}”, in the game or in the library.")
        raise Invalid(message.format(name=name), field=field)
    return entry.caught(**details)
