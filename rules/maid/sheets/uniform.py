"""A maid's uniform, and the penalty for each piece that is out of order."""

from pydantic import Field

from rules.fields import Choice, Model
from rules.maid.sheets.house_rules import MaidRules
from rules.text import _


class Wear(Choice):
    WORN = "worn", _("Worn")
    OFF = "off", _("Off")
    DAMAGED = "damaged", _("Damaged")
    DIRTY = "dirty", _("Dirty")


class PetticoatWear(Choice):
    WORN = "worn", _("Worn")
    OFF = "off", _("Off")
    DAMAGED = "damaged", _("Damaged")
    DIRTY = "dirty", _("Dirty")
    NONE = "none", _("Not in her uniform")


class Uniform(Model):
    headdress: Wear = Field(Wear.WORN, title=_("Headdress"))
    apron: Wear = Field(Wear.WORN, title=_("Apron"))
    blouse: Wear = Field(Wear.WORN, title=_("Blouse"))
    skirt: Wear = Field(Wear.WORN, title=_("Skirt"))
    underwear: PetticoatWear = Field(PetticoatWear.WORN, title=_("Petticoat"))
    stockings: Wear = Field(Wear.WORN, title=_("Stockings"))

    @property
    def out_of_order(self) -> list[str]:
        return [piece for piece, wear in self if wear not in (Wear.WORN, PetticoatWear.NONE)]

    def penalties(self, rules: MaidRules) -> dict[str, int]:
        """What each piece that is out of order takes off the die, by its name."""
        return {name_of(piece): -getattr(rules, f"{piece}_penalty") for piece in self.out_of_order}


def name_of(piece: str) -> str:
    return _(Uniform.model_fields[piece].title or piece).lower()
