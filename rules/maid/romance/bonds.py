"""Consent, bonds, and what two characters remember of each other."""

from typing import Self

from pydantic import Field

from rules.actions import Params, Result, action
from rules.errors import Forbidden, Refusal
from rules.fields import CharacterId, OwnCharacterId, SceneId
from rules.maid.session_orders import Command
from rules.maid.sheets.kinds import Butler, Inhabitant, Pet
from rules.maid.sheets.settings import romance_is_on
from rules.play import Play
from rules.records import Record
from rules.text import _


class Affair(Record):
    """One character's history with one partner. It outlasts any bond between them."""

    stored_as = "affair"
    noun = _("affair")
    public = False
    narrated = False

    character: CharacterId
    partner: CharacterId
    failures: int = 0
    firsts: list[str] = []
    kissed_in: list[SceneId | None] = []
    words: list[str] = []

    @classmethod
    def known(cls, play: Play, character: str, partner: str) -> Self | None:
        pair = (character, partner)
        return next(
            (each for each in play.all(cls) if (each.character, each.partner) == pair), None
        )

    @classmethod
    def of(cls, play: Play, character: str, partner: str) -> Self:
        known = cls.known(play, character, partner)
        return known or play.add(cls(character=character, partner=partner))

    def first_time(self, what: str) -> bool:
        """Says whether it is, and remembers that the next won't be."""
        if what in self.firsts:
            return False
        self.firsts.append(what)
        return True


def check_consent(play: Play, *sheets: Inhabitant) -> None:
    if not romance_is_on(play):
        raise Refusal(_("Romance is off in this campaign."))
    for sheet in sheets:
        if isinstance(sheet, Pet):
            raise Refusal(_("Romance never involves a pet."))
        if not sheet.romance:
            raise Refusal(_("{name}'s player has not opted in to romance.", name=sheet.name))


def check_bond(play: Play, seducer: Inhabitant, target: Inhabitant) -> None:
    check_consent(play, seducer, target)
    if not target.is_seduced_by(play, seducer):
        raise Refusal(_("{name} has not seduced {other}.", name=seducer.name, other=target.name))


class EndBond(Params):
    seducer: CharacterId = Field(title=_("The seducer"))
    target: CharacterId = Field(title=_("The seduced"))


class BondEnded(Result):
    seducer: str = ""
    seduced: str = ""

    def sentence(self) -> str:
        return _(
            "{other} is no longer under {name}'s spell.", name=self.seducer, other=self.seduced
        )


@action("maid/end-bond", _("End a bond"))
def end_bond(play: Play, params: EndBond) -> BondEnded:
    """Either character's player, or the GM, ends what a seduction began."""
    seducer, target = play.get(Inhabitant, params.seducer), play.get(Inhabitant, params.target)
    if not (seducer.may_edit(play.actor) or target.may_edit(play.actor)):
        raise Forbidden(_("Only their own players or the GM can end a bond."))
    names = {"name": seducer.name, "other": target.name}
    if seducer.id not in target.seduced_by:
        raise Refusal(_("{name} has not seduced {other}.", **names))
    target.seduced_by.remove(seducer.id)
    return BondEnded(seducer=seducer.name, seduced=target.name)


class Order(Params):
    character: OwnCharacterId = Field(title=_("Who"))
    target: CharacterId = Field(title=_("To"))
    text: Command = Field(title=_("The order"), description=_("It costs a butler 1d6 Favor."))


class Ordered(Result):
    order: str
    favor_lost: int
    name: str = ""
    other: str = ""

    def sentence(self) -> str:
        return _("{name} has an order for {other}: “{order}”", **dict(self))


@action("maid/order", _("Give an order"), rolls=True, button=_("Give the order"))
def order(play: Play, params: Order) -> Ordered:
    """Tell someone whom this character has seduced what to do. A butler loses 1d6 Favor."""
    seducer, target = play.own(Inhabitant, params.character), play.get(Inhabitant, params.target)
    check_bond(play, seducer, target)
    seducer.check_up_and_about()
    target.check_up_and_about()
    lost = 0
    if isinstance(seducer, Butler):
        lost = play.dice.roll("1d6", _("Favor lost")).total
        seducer.remark(play, _("The impropriety costs {name} {lost} Favor."), lost=lost)
        seducer.change_favor(play, -lost)
    return Ordered(order=params.text, favor_lost=lost, name=seducer.name, other=target.name)
