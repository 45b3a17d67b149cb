"""The numbers of the d20 game that a GM may change."""

from typing import Annotated, Any, Self

from pydantic import Field, field_validator

from rules.fields import WHOLE, Name
from rules.house_rules import HouseRules, Under
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _

COMBAT, LARCENY, KNOWLEDGE, SURVIVAL = SKILLS = ("combat", "larceny", "knowledge", "survival")

Few = Annotated[int, Field(ge=0, le=1000), WHOLE]
Some = Annotated[int, Field(ge=1, le=1000), WHOLE]
ALL_OF_IT = _("Leave it empty for all of it.")


class D20Rules(HouseRules):
    hit_damage: Annotated[Few, Under(_("Attacks"))] = Field(1, title=_("Hp that a hit costs"))
    critical_damage: Few = Field(2, title=_("Hp that a critical costs"))
    quick_penalty: Few = Field(1, title=_("Penalty for Quick"))
    charge_penalty: Few = Field(3, title=_("Penalty for Charge"))
    afflict_penalty: Few = Field(1, title=_("Penalty for Afflict"))
    disarm_penalty: Few = Field(1, title=_("Penalty for Disarm"))
    keep_penalty: Few = Field(1, title=_("Penalty for keeping the item"))
    grapple_penalty: Few = Field(1, title=_("Penalty for Grapple"))
    damage_penalty: Few = Field(1, title=_("Penalty for damage too"))

    default_dc: Annotated[Few, Under(_("DCs"))] = Field(
        14, title=_("Default DC"), description=_("To hide, and for a save that has no other.")
    )
    easy_dc: Few = Field(10, title=_("Easy DC"))
    challenging_dc: Few = Field(14, title=_("Challenging DC"))
    hard_dc: Few = Field(18, title=_("Hard DC"))
    fracture_dc: Few = Field(18, title=_("DC to set a Fracture"))

    skills: Annotated[list[Name], Under(_("Sheets"))] = Field(
        list(SKILLS),
        max_length=30,
        title=_("Skills that every sheet has"),
        description=_("The first four always stay, since the rules call for them."),
    )
    starting_hp: Some = Field(5, title=_("A new sheet's Hp"))
    starting_mp: Few = Field(5, title=_("A new sheet's Mp"))
    starting_toughness: Few = Field(10, title=_("A new sheet's Toughness"))
    starting_spell_power: Few = Field(10, title=_("A new sheet's Spell Power"))

    short_rest_hp: Annotated[Few, Under(_("Rests"))] = Field(0, title=_("Hp from a short rest"))
    short_rest_mp: Few = Field(1, title=_("Mp from a short rest"))
    meal_mp: Few = Field(1, title=_("More Mp for eating in it"))
    long_rest_hp: Few | None = Field(None, title=_("Hp from a long rest"), description=ALL_OF_IT)
    long_rest_mp: Few | None = Field(None, title=_("Mp from a long rest"), description=ALL_OF_IT)

    skill_price: Annotated[Few, Under(_("Advancement, in points. 0 is not for sale"))] = Field(
        3, title=_("Price of +1 to a skill")
    )
    hp_price: Few = Field(2, title=_("Price of +1 Hp"))
    mp_price: Few = Field(1, title=_("Price of +1 Mp"))
    toughness_price: Few = Field(4, title=_("Price of +1 Toughness"))
    spell_power_price: Few = Field(2, title=_("Price of +1 Spell Power"))

    @field_validator("skills")
    @classmethod
    def _usual_four_first(cls, given: list[str]) -> list[str]:
        others = {each.casefold(): each for each in given if each.casefold() not in SKILLS}
        return [*SKILLS, *others.values()]

    @property
    def named_dcs(self) -> tuple[int, int, int]:
        return self.easy_dc, self.challenging_dc, self.hard_dc

    @property
    def critical_extra(self) -> int:
        return max(self.critical_damage - self.hit_damage, 0)

    @property
    def new_sheet(self) -> dict[str, int]:
        return {
            "max_hp": self.starting_hp,
            "max_mp": self.starting_mp,
            "base_toughness": self.starting_toughness,
            "spell_power": self.starting_spell_power,
        }

    def on_change(self, play: Play, before: Self) -> None:
        sheets: list[Any] = play.all(Sheet) if self.skills != before.skills else []
        for sheet in sheets:
            sheet.learn(self.skills)


def rules_of(play: Play) -> D20Rules:
    return play.house_rules(D20Rules)
