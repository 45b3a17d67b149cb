"""A maid's uniform, and the penalty for each piece that is out of order."""

from pydantic import Field

from rules.fields import Choice, Model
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

    def penalties(self) -> dict[str, int]:
        """What each piece that is out of order takes off the die, by its name."""
        return {
            _(field.title or piece).lower(): -2 if piece == "headdress" else -1
            for piece, field in type(self).model_fields.items()
            if getattr(self, piece) not in (Wear.WORN, PetticoatWear.NONE)
        }
