"""Using a power for its effects."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Odds, Params, Result, action
from rules.fields import CharacterId, Line, Mark, Option, Options, OwnCharacterId
from rules.library.effects import Casting, Happened, happenings_in_words
from rules.library.vocabulary import vocabulary_of
from rules.maid.sheets.kinds import Inhabitant
from rules.maid.sheets.power_uses import check_may_use, fetch_power, pay_for
from rules.maid.sheets.powers import Power
from rules.play import Play
from rules.text import _


def _powers(play: Play, values: Mapping[str, Any]) -> Iterator[Option]:
    sheet = play.find(Inhabitant, str(values.get("character")))
    if sheet and sheet.may_edit(play.actor):
        yield from (Option(name, name) for name in sheet.known_powers(play))


class UsePower(Params):
    character: OwnCharacterId = Field(title=_("Who"))
    power: Annotated[Line, Options(_powers)] = Field(title=_("Power"))
    targets: Annotated[list[CharacterId], Mark.NOT_REQUESTED] = Field(
        [], max_length=100, title=_("On"), description=_("With nobody, it is used on its user.")
    )


class PowerUsed(Result):
    character: str
    name: str
    power: str
    happened: list[Happened]

    def sentence(self) -> str:
        used = _("{name} uses “{power}”.", name=self.name, power=self.power)
        return f"{used} {happenings_in_words(self.happened)}".strip()


def _prepare(play: Play, params: UsePower) -> tuple[Inhabitant, Power, list[Inhabitant]]:
    sheet = play.own(Inhabitant, params.character)
    targets = [play.get(Inhabitant, each) for each in dict.fromkeys(params.targets)]
    sheet.check_up_and_about()
    power = fetch_power(play, sheet, params.power)
    check_may_use(play, sheet, [power])
    return sheet, power, targets


@action("maid/use-power", _("Use a power"), rolls=True, button=_("Use it"))
def use_power(play: Play, params: UsePower) -> PowerUsed:
    """Pay for a power, and have its effects. For its modifiers, list it in a roll's `powers`."""
    sheet, power, targets = _prepare(play, params)
    pay_for(play, sheet, power, play.dice)
    happened = Casting(play, sheet, power.name).run(power.effects, targets)
    return PowerUsed(character=sheet.id, name=sheet.name, power=power.name, happened=happened)


@use_power.odds
def what_it_does(play: Play, params: UsePower) -> Odds:
    power = _prepare(play, params)[1].model_copy(update={"modifiers": []})
    return Odds(chance=None, notes=power.sentences(vocabulary_of(play)))
