"""The five kinds of inhabitant."""

from typing import Annotated, Literal, Self

from pydantic import Field, computed_field

from rules.alphabet import alphabetical
from rules.errors import Forbidden, Invalid, Refusal
from rules.fields import CharacterId, Count, Line, Mark
from rules.looks import BUST, LONG_HAIR, SHORT_HAIR
from rules.maid.sheets.explosion import Explosive
from rules.maid.sheets.inhabitant import Inhabitant, Status
from rules.maid.sheets.item import Named
from rules.maid.sheets.servant import Servant
from rules.maid.sheets.uniform import Uniform
from rules.play import Play
from rules.text import _

__all__ = [
    "Butler",
    "Inhabitant",
    "Maid",
    "Master",
    "Npc",
    "Pet",
    "PowerSource",
    "Servant",
    "Status",
]

MAIDS_BEFORE_A_BUTLER = 2


class Maid(Servant, Explosive):
    noun = _("maid")
    cameo_layers = (BUST, ("apron",), LONG_HAIR, ("frill", "frill", "cap"))

    kind: Annotated[Literal["maid"], Mark.FACE, Mark.BY_PLAY] = "maid"
    uniform: Uniform = Field(Uniform(), title=_("Uniform"))

    def penalties(self) -> dict[str, int]:
        return {} if self.costume else self.uniform.penalties(self.rules)


class Butler(Servant):
    noun = _("butler")
    cameo_layers = (BUST, ("tailcoat",), SHORT_HAIR, ("", "spectacles"))
    refund_divisor = 2

    kind: Annotated[Literal["butler"], Mark.FACE, Mark.BY_PLAY] = "butler"

    def overwhelm(self, play: Play) -> None:
        """A butler never explodes. He pays, until his Stress is below his Spirit."""
        price = self.stress - max(self.spirit - 1, 0)
        self.stress -= price
        self.remark(play, _("{name} stays composed, at a cost of {price} Favor."), price=price)
        self.change_favor(play, -price)

    def on_edit(self, play: Play, before: Self | None) -> None:
        super().on_edit(play, before)
        if not (before or play.actor.is_gm) and len(play.visible(Maid)) < MAIDS_BEFORE_A_BUTLER:
            raise Refusal(_("A player can make a butler once the campaign has two maids or more."))


class PowerSource(Named):
    used: bool = Field(False, title=_("Used up"))


class Master(Explosive):
    noun = _("Master")
    cameo_layers = (BUST, ("cravat",), (*SHORT_HAIR, "curls"), ("top-hat", "laurel", "circlet"))

    kind: Annotated[Literal["master"], Mark.FACE, Mark.BY_PLAY] = "master"
    power_sources: Annotated[list[PowerSource], Mark.GM_SETS] = Field(
        [], max_length=2, title=_("Power Sources")
    )
    favorite_type: Line = Field("", title=_("Favourite Maid Type"))

    @computed_field  # type: ignore[prop-decorator]
    @property
    def in_name_only(self) -> bool:
        return bool(self.power_sources) and all(source.used for source in self.power_sources)

    def favours(self, sheet: Inhabitant) -> bool:
        types = sheet.types if isinstance(sheet, Maid) else []
        return self.favorite_type.casefold() in (each.casefold() for each in types)


class Npc(Inhabitant):
    noun = _("NPC")
    guarded = True

    kind: Annotated[Literal["npc"], Mark.FACE, Mark.BY_PLAY] = "npc"


class Pet(Inhabitant):
    noun = _("pet")
    cameo_layers = (("paw",),)
    for_players = True
    companion = True

    kind: Annotated[Literal["pet"], Mark.FACE, Mark.BY_PLAY] = "pet"
    age: Count | None = Field(None, title=_("Age"))
    keeper: CharacterId | None = Field(None, title=_("Keeper"))

    def on_edit(self, play: Play, before: Self | None) -> None:
        if self.romance:
            raise Invalid(_("Romance never involves a pet."), field="romance")
        if self.keeper and self.keeper != (before and before.keeper):
            play.get(Inhabitant, self.keeper)
        super().on_edit(play, before)
        if not (before or play.actor.is_gm or play.dice.have_rolled):
            self._check_numbers_unlocked(play)

    def mentions(self) -> dict[str, set[str]]:
        return super().mentions() | {"keeper": {self.keeper} if self.keeper else set()}

    def _check_numbers_unlocked(self, play: Play) -> None:
        """It can help its keeper, so typing in its numbers would be a way round the lock."""
        typed = {"attributes": any(dict(self.levels).values()), "items": bool(self.items)}
        for field in filter(typed.get, typed) if play.campaign.settings.lock_numbers else ():
            why = _("Numbers are locked here, so the GM gives a pet its attributes and items.")
            raise Forbidden(why, field=field)


def residents(play: Play) -> list[Inhabitant]:
    """Whoever lives in the mansion now, by name."""
    living_here = (sheet for sheet in play.all(Inhabitant) if sheet.resident and sheet.in_play)
    return sorted(
        (sheet for sheet in living_here if not sheet.hidden),
        key=lambda sheet: alphabetical(sheet.name),
    )
