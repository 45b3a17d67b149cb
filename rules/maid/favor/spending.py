"""What Favor buys, and the ways out of debt."""

from pydantic import Field

from rules.actions import Params, Result, action
from rules.errors import Refusal
from rules.fields import OwnCharacterId, Positive
from rules.maid.sheets.attributes import Attribute
from rules.maid.sheets.explosion import Explosive
from rules.maid.sheets.kinds import Butler, Servant, Status
from rules.play import Play
from rules.text import _


class ForServant(Params):
    character: OwnCharacterId = Field(title=_("Who"))


class Calm(ForServant):
    points: Positive = Field(title=_("Stress to remove"), description=_("1 Favor for each point."))


class Calmed(Result):
    stress: int
    favor: int
    name: str = ""
    points: int = 0

    def sentence(self) -> str:
        return _("{name} spends {points} Favor to calm down.", name=self.name, points=self.points)


@action("maid/calm", _("Calm down"))
def calm(play: Play, params: Calm) -> Calmed:
    """Pay 1 Favor for each point of Stress removed. It shortens an explosion."""
    sheet = play.own(Servant, params.character)
    if params.points > sheet.stress:
        why = _("{name} has only {stress} Stress.") if sheet.stress else _("{name} has no Stress.")
        raise Refusal(why.format(name=sheet.name, stress=sheet.stress))
    sheet.pay(play, params.points)
    sheet.take_stress(play, -params.points)
    return Calmed(stress=sheet.stress, favor=sheet.favor, name=sheet.name, points=params.points)


class ChangeAttribute(ForServant):
    attribute: Attribute = Field(title=_("Attribute"))


class AttributeChanged(Result):
    level: int
    favor: int
    name: str = ""
    attribute: Attribute | None = None
    raised: bool = False
    price: int = Field(0, description="The Favor paid to raise it, or gained by lowering it.")

    def sentence(self) -> str:
        said = (
            _("{name} raises {attribute} to {level}, for {favor} Favor.")
            if self.raised
            else _("{name} lowers {attribute} to {level}, and gains {favor} Favor.")
        )
        attribute = self.attribute.label if self.attribute else ""
        return said.format(name=self.name, attribute=attribute, level=self.level, favor=self.price)


@action("maid/raise", _("Raise an attribute"), button=_("Raise it"))
def raise_attribute(play: Play, params: ChangeAttribute) -> AttributeChanged:
    """Pay 10 × the new level, or what the house rules say."""
    sheet = play.own(Servant, params.character)
    price = sheet.price_to_raise(params.attribute)
    sheet.pay(play, price)
    return _step(play, sheet, params.attribute, +1, price)


@action("maid/lower", _("Lower an attribute"), button=_("Lower it"))
def lower_attribute(play: Play, params: ChangeAttribute) -> AttributeChanged:
    """Gain 10 × the new level; a butler, 5 ×. A maid may do this only while she is in debt."""
    sheet = play.own(Servant, params.character)
    if not sheet.in_play:
        sheet.check_up_and_about()
    if not (sheet.in_debt or isinstance(sheet, Butler)):
        raise Refusal(_("A maid can lower an attribute only while she is in debt."))
    if not sheet.attributes[params.attribute]:
        why = _("{name}'s {attribute} is already 0.")
        raise Refusal(why.format(name=sheet.name, attribute=params.attribute.label))
    refund = sheet.refund_to_lower(params.attribute)
    sheet.change_favor(play, refund)
    return _step(play, sheet, params.attribute, -1, refund)


def _step(
    play: Play, sheet: Servant, attribute: Attribute, step: int, price: int
) -> AttributeChanged:
    sheet.attributes[attribute] += step
    if attribute is Attribute.WILL:
        sheet.spirit = max(0, sheet.spirit + step * sheet.rules.spirit_per_will)
        sheet.bear_stress(play)
    return AttributeChanged(
        level=sheet.attributes[attribute],
        favor=sheet.favor,
        name=sheet.name,
        attribute=attribute,
        raised=step > 0,
        price=price,
    )


class Dismissed(Result):
    name: str = ""

    def sentence(self) -> str:
        return _("{name} is dismissed from the household.", name=self.name)


@action("maid/dismiss", _("Dismissal"), button=_("Dismiss"))
def dismiss(play: Play, params: ForServant) -> Dismissed:
    """End a maid's or a butler's service. A player can do it only in debt. The sheet is kept."""
    sheet = play.own(Servant, params.character)
    if not sheet.in_play:
        sheet.check_up_and_about()
    if not (sheet.in_debt or play.actor.is_gm):
        raise Refusal(_("{name} is not in debt, so faces no dismissal.", name=sheet.name))
    sheet.status = Status.DISMISSED
    sheet.drop_requests(play)
    if isinstance(sheet, Explosive):
        sheet.calm_tick = None
    return Dismissed(name=sheet.name)
