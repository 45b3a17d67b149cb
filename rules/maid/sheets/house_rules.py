"""The numbers of Maid RPG that a GM may change."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from rules.dice import Amount, distribution, parse
from rules.errors import Invalid
from rules.fields import WHOLE
from rules.house_rules import HouseRules, Under
from rules.text import _

A_BOOST = re.compile(r"[1-4]?d(?!666?$)[0-9]+")


def _never_negative(amount: str) -> str:
    if min(distribution(amount).weights) < 0:
        raise Invalid(_("This can't be negative."))
    return amount


def _plain_dice(dice: str) -> str:
    if not A_BOOST.fullmatch(dice):
        raise Invalid(_("Write up to four plain dice, such as 1d6 or 2d4."))
    return parse(dice).text


Rate = Annotated[int, Field(ge=0, le=1000), WHOLE]
Award = Annotated[Amount, AfterValidator(_never_negative)]
Boost = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True), AfterValidator(_plain_dice)
]


class MaidRules(HouseRules):
    spirit_per_will: Annotated[Rate, Under(_("Sheets"))] = Field(
        10, title=_("Spirit for each Will")
    )
    favor_per_affection: Rate = Field(2, title=_("Starting Favor for each Affection"))

    raise_cost: Annotated[Rate, Under(_("What Favor buys"))] = Field(
        10, title=_("Favor to raise an attribute, for each level")
    )
    boost_dice: Boost = Field("1d6", title=_("A boost"))

    service_award: Annotated[Award, Under(_("Awards"))] = Field("1d6", title=_("For service"))
    atmosphere_award: Award = Field("2d6", title=_("For atmosphere"))
    goal_award: Award = Field("2d6", title=_("For a goal"))
    rescue_award: Award = Field("3d6", title=_("For a rescue"))
    intimacy_award: Award = Field("2d6", title=_("For intimacy"))
    intimacy_again_award: Award = Field("1d6", title=_("For intimacy again"))

    headdress_penalty: Annotated[Rate, Under(_("The uniform"))] = Field(
        2, title=_("Penalty for the headdress")
    )
    apron_penalty: Rate = Field(1, title=_("Penalty for the apron"))
    blouse_penalty: Rate = Field(1, title=_("Penalty for the blouse"))
    skirt_penalty: Rate = Field(1, title=_("Penalty for the skirt"))
    underwear_penalty: Rate = Field(1, title=_("Penalty for the petticoat"))
    stockings_penalty: Rate = Field(1, title=_("Penalty for the stockings"))

    def boosts(self, count: int) -> tuple[int, str]:
        """The price of so many: how many dice that is, and which."""
        each, _d, sides = self.boost_dice.partition("d")
        dice = count * int(each or 1)
        return dice, f"{dice}d{sides}"
