"""The six attributes, and the names by which a request may give them."""

import unicodedata
from typing import Annotated

from pydantic import BeforeValidator, Field, model_validator

from rules.fields import WHOLE, Choice, Model
from rules.text import _

MOST_DICE = 10  # that house rules can allow


class Attribute(Choice):
    YES = "yes", "Yes!", _("Taking the lead, right now")
    HMM = "hmm", "Hmm…", _("Thinking, knowing, biding your time")
    HAH = "hah", "Hah!", _("Shrugging off what is in your way")
    SIGH = "sigh", "Sigh…", _("Doing what you must, not what you want")
    SMILE = "smile", "^_^", _("Charming the audience"), _("Smile")
    WEIRD = "weird", "???", _("Being odd, or coping with nonsense"), _("Weird")

    @property
    def sayable(self) -> str:
        return self.spoken or self.label


def _folded(name: str) -> str:
    """This also reads … as three dots, and full-width marks as plain ones."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


KEYS = {_folded(name): each.value for each in Attribute for name in (each.value, each.label)}


def _key(name: object) -> object:
    return KEYS.get(_folded(name), name) if isinstance(name, str) else name


# An attribute, by its key or by the name that the pages show.
Named = Annotated[Attribute, BeforeValidator(_key)]
Level = Annotated[int, Field(ge=1, le=MOST_DICE), WHOLE]


class Attributes(Model):
    yes: Level = Field(1, title=Attribute.YES.label)
    hmm: Level = Field(1, title=Attribute.HMM.label)
    hah: Level = Field(1, title=Attribute.HAH.label)
    sigh: Level = Field(1, title=Attribute.SIGH.label)
    smile: Level = Field(1, title=Attribute.SMILE.label)
    weird: Level = Field(1, title=Attribute.WEIRD.label)

    @model_validator(mode="before")
    @classmethod
    def _by_either_name(cls, given: object) -> object:
        return {_key(k): v for k, v in given.items()} if isinstance(given, dict) else given

    def levels(self) -> dict[Attribute, int]:
        return {attribute: getattr(self, attribute) for attribute in Attribute}
