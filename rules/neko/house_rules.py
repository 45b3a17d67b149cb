"""The numbers of the Maneki Neko Engine that a GM may change."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.errors import Invalid
from rules.fields import WHOLE
from rules.house_rules import HouseRules, Under
from rules.neko.attributes import MOST_DICE, Attribute
from rules.text import _, listed

MAIN_DICE = 3

Face = Annotated[int, Field(ge=1, le=6), WHOLE]
Few = Annotated[int, Field(ge=0, le=100), WHOLE]


class NekoRules(HouseRules):
    success_on: Annotated[Face, Under(_("Rolling"))] = Field(5, title=_("Lowest success"))
    desperate_on: Face = Field(4, title=_("Lowest success when desperate"))

    attribute_dice: Annotated[Few, Under(_("A new hero"))] = Field(14, title=_("Attribute dice"))
    skill_dice: Few = Field(3, title=_("Skill dice"))
    most_dice: Annotated[int, Field(ge=MAIN_DICE, le=MOST_DICE), WHOLE] = Field(
        5, title=_("Most dice in one attribute or skill")
    )

    attribute_price: Annotated[Few, Under(_("Advancement, in points. 0 is not for sale"))] = Field(
        3, title=_("Price of a die in an attribute")
    )
    skill_price: Few = Field(2, title=_("Price of a die in a skill"))

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        fewest, most = MAIN_DICE + len(Attribute) - 1, self.most_dice * len(Attribute)
        if not fewest <= self.attribute_dice <= most:
            message = _("Six attributes can share from {fewest} to {most} dice.")
            raise Invalid(message.format(fewest=fewest, most=most), field="attribute_dice")
        if self.skill_dice > most:
            raise Invalid(_("This must be {le:,} or less.", le=most), field="skill_dice")
        return self

    @property
    def near_misses(self) -> range:
        """The faces that count only in desperation."""
        return range(self.desperate_on, self.success_on)


def faces_in_words(faces: range) -> str:
    """4s"""
    return listed(_("{face}s", face=face) for face in faces)
