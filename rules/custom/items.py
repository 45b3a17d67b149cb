"""Items and conditions. Each carries modifiers to a sheet's numbers."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field

from rules.custom.definition.checking import check_change, with_targets, within
from rules.custom.definition.ruleset import ruleset_of
from rules.errors import Invalid
from rules.fields import Json, Line, Mark, Model, Name
from rules.library.checking import mechanics_in
from rules.library.entries import CopiedEntry
from rules.library.mechanics import Effect, Effects, Modifiers
from rules.library.vocabulary import Vocabulary
from rules.people import Sight
from rules.play import Play
from rules.text import _


class Condition(Model):
    name: Name = Field(title=_("Name"))
    text: Line = Field("", title=_("In words"))
    modifiers: Modifiers = []


class Item(Condition):
    effects: Effects = []


def check_shows_no_secret(play: Play, holder: Model, before: Model | None) -> None:
    """Players read these, so they can't name a field of the GM's."""
    blueprint, old = ruleset_of(play).blueprint, [each for _path, each in mechanics_in(before)]
    for path, each in mechanics_in(holder):
        if each in old or not (key := each.field if isinstance(each, Effect) else each.to):
            continue
        with within(path):
            if blueprint.sight_for([key]) is Sight.GM:
                raise Invalid(_("Players could read this, so it can't name a field of the GM's."))
            if isinstance(each, Effect):
                check_change(each, blueprint, with_targets(blueprint.sights))


class _Entry(CopiedEntry):
    def check(self, words: Vocabulary, before: Self | None) -> None:
        super().check(words, before)
        check_shows_no_secret(words.play, self, before)


class LibraryItem(Item, _Entry):
    noun = _("item")
    plural = _("Items")
    copied_to = "items"
    copied_as = Item

    kind: Annotated[Literal["item"], Mark.BY_PLAY] = "item"


class LibraryCondition(Condition, _Entry):
    noun = _("condition")
    plural = _("Conditions")
    copied_to = "conditions"
    copied_as = Condition
    is_an_affliction = True

    kind: Annotated[Literal["condition"], Mark.BY_PLAY] = "condition"

    def given_to(self, play: Play, sheet: Any) -> Json:
        """Nobody has one twice."""
        others = [each.model_dump(mode="json") for each in sheet.conditions_but(self.name)]
        return {"conditions": [*others, self.as_copy()]}
