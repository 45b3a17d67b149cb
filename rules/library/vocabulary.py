"""How a game reads the shared modifiers and effects: what they can name, and what that does."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from rules.dice.formulas import name_for
from rules.fields import Json
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _

if TYPE_CHECKING:
    from rules.library.mechanics import Modifier

Labels = dict[str, str]  # by key
ALWAYS = "always"


class Vocabulary:
    labels: ClassVar[Labels] = {}  # of every key that is the game's own
    occasions: ClassVar[Labels] = {}  # what `when` can be beside "always": "in a contest"
    npc_fields: ClassVar[tuple[str, ...]] = ()  # what the library's form asks of an NPC
    sample: ClassVar[Json] = {}  # the sheet that an entry is tried on

    def __init__(self, play: Play) -> None:
        self.play = play

    def label(self, key: str) -> str:
        """For any key, even one that has since gone."""
        known = self.labels.get(name_for(key))
        return _(known) if known else key[:1].upper() + key[1:].replace("_", " ")

    def labelled(self, *keys: str) -> Labels:
        return {key: self.label(key) for key in keys}

    # What a GM can pick from. Each is as far as the actor knows.

    @cached_property
    def numbers(self) -> Labels:
        """A formula's @names."""
        return {}

    @cached_property
    def skills(self) -> Labels:
        return {}

    @cached_property
    def modifiable(self) -> Labels:
        return {}

    @cached_property
    def changeable(self) -> Labels:
        return {}

    @cached_property
    def afflictions(self) -> Labels:
        return {}

    def describe(self, thing: Any) -> list[str]:
        """What an item or an ability on a sheet does, in sentences."""
        return []

    # What effects do. Each returns a few words that everyone may read, such as "−2 Hp".

    def change(self, sheet: Sheet, field: str, amount: int) -> str:
        raise NotImplementedError

    def afflict(self, sheet: Sheet, name: str, rounds: int | None, source: Sheet) -> str:
        return _("{affliction}, as the GM judges", affliction=name)

    def cure(self, sheet: Sheet, name: str) -> str:
        return _("a cure for {label}", label=name)

    def settle(self, sheet: Sheet) -> None:
        """Whatever follows, once a sheet's effects or copies have changed it."""

    def working(self, sheet: Sheet, modifier: "Modifier", name: str) -> str:
        """A roll or a sum that this modifier, of the thing with this name, has a part in."""
        return ""


def vocabulary_of(play: Play) -> Vocabulary:
    return play.game.library.vocabulary(play) if play.game.library else Vocabulary(play)


def key_in(labels: Labels, name: str) -> str | None:
    """By its key or its label, in any case."""
    if name in labels:
        return name
    wanted = name_for(name) or name
    return next((k for k, label in labels.items() if wanted in map(name_for, (k, label))), None)
