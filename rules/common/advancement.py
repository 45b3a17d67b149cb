"""For a game with no way to grow: the GM grants points, and a player spends them on her sheet."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from rules.actions import Params, Result, action
from rules.dice.formulas import name_for
from rules.errors import Invalid, Refusal
from rules.fields import CharacterId, Count, Mark, Name, Option, Options, OwnCharacterId, Positive
from rules.people import Role
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _, listed, number


class Advance(NamedTuple):
    """One step that points can buy."""

    key: str
    label: str
    level: int  # as it is now
    price: int  # 0 for what the house rules don't sell
    most: int | None = None

    @property
    def for_sale(self) -> bool:
        return self.price > 0 and (self.most is None or self.level < self.most)


class Advancing(Sheet):
    points: Annotated[Count, Mark.GM_SETS] = Field(0, title=_("Points to spend"))

    def advances(self, play: Play) -> list[Advance]:
        raise NotImplementedError

    def advance(self, key: str) -> None:
        """Raise it by 1."""
        raise NotImplementedError


class GrantPoints(Params):
    characters: list[CharacterId] = Field(min_length=1, max_length=200, title=_("Who"))
    points: Positive = Field(1, title=_("Points for each"))


class PointsGranted(Result):
    names: list[str]
    points: int

    def sentence(self) -> str:
        said = _("A point for {names}.") if self.points == 1 else _("{points} points for {names}.")
        return said.format(points=self.points, names=listed(self.names))


@action("grant-points", _("Grant points"), role=Role.GM, button=_("Grant"))
def grant_points(play: Play, params: GrantPoints) -> PointsGranted:
    """Give characters points to spend on their sheets, at the prices in the house rules."""
    sheets = [play.get(Advancing, each) for each in dict.fromkeys(params.characters)]
    for sheet in sheets:
        sheet.points += params.points
    return PointsGranted(names=[sheet.name for sheet in sheets], points=params.points)


def _for_sale(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    sheet = play.find(Advancing, str(values.get("character")))
    for each in sheet.advances(play) if sheet and sheet.may_edit(play.actor) else ():
        if each.for_sale:
            steps = {"was": number(each.level), "now": number(each.level + 1)}
            hint = _("{was} → {now}, costs {price}", price=each.price, **steps)
            yield Option(each.key, each.label, hint)


class SpendPoints(Params):
    character: OwnCharacterId = Field(title=_("Who"))
    on: Annotated[Name, Options(_for_sale)] = Field(title=_("Raise"))


class PointsSpent(Result):
    name: str
    label: str
    level: int
    price: int

    def sentence(self) -> str:
        said = (
            _("{name} raises {label} to {level}, for a point.")
            if self.price == 1
            else _("{name} raises {label} to {level}, for {price} points.")
        )
        return said.format_map(dict(self) | {"level": number(self.level)})


@action("spend-points", _("Spend points"), button=_("Raise it"))
def spend_points(play: Play, params: SpendPoints) -> PointsSpent:
    """Raise one number by 1. This works even while numbers are locked."""
    sheet = play.own(Advancing, params.character)
    advances = sheet.advances(play)
    wanted = next((each for each in advances if name_for(each.key) == name_for(params.on)), None)
    if wanted is None or not wanted.price:
        names = listed(each.key for each in advances if each.for_sale)
        raise Invalid(_("Points can raise only these: {names}.", names=names), field="on")
    if not wanted.for_sale:
        raise Refusal(_("{label} is as high as it can go.", label=wanted.label), field="on")
    if sheet.points < wanted.price:
        message = _("That costs {price}, and {name} has {points} to spend.")
        raise Refusal(message.format(price=wanted.price, name=sheet.name, points=sheet.points))
    sheet.points -= wanted.price
    sheet.advance(wanted.key)
    sheet.keep_sheet_secret(play)
    level = wanted.level + 1
    return PointsSpent(name=sheet.name, label=wanted.label, level=level, price=wanted.price)


ACTIONS = (grant_points, spend_points)
