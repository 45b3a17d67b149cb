"""Equipping, using, giving and taking items."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Params, Result, action
from rules.errors import Invalid, Refusal
from rules.fields import CharacterId, Choice, Name, Option, Options, OwnCharacterId
from rules.library.effects import Casting, Happened, happenings_in_words
from rules.log import Audience
from rules.maid.rolls.contests import Contest
from rules.maid.rolls.group_roll import GatheringId, find_gathering
from rules.maid.sheets.attributes import Attribute
from rules.maid.sheets.item import Item, ItemKind, named
from rules.maid.sheets.item_uses import at_hand, fetch, lacks, use_up
from rules.maid.sheets.kinds import Inhabitant
from rules.people import Sight
from rules.play import Play
from rules.text import _

TAKES_WITH = (Attribute.CUNNING, Attribute.ATHLETICS)


class Handling(Choice):
    EQUIP = "equip", _("Equip")
    UNEQUIP = "unequip", _("Put away")
    USE = "use", _("Use")
    GIVE = "give", _("Give")
    TAKE = "take", _("Take")


def _items(play: Play, values: Mapping[str, Any]) -> Iterator[Option]:
    taking = values.get("do") == Handling.TAKE
    holder = values.get("to" if taking else "character")
    for sheet in play.all(Inhabitant):
        if sheet.id == holder and sheet.sight(play.actor) >= Sight.OPEN:
            items = sheet.items if taking else at_hand(play, sheet)
            yield from (Option(item.name, item.name) for item in items)


class HandleItem(Params):
    character: OwnCharacterId = Field(title=_("Who"))
    item: Annotated[Name, Options(_items)] = Field(title=_("Item"))
    do: Handling = Field(title=_("Do"))
    to: CharacterId | None = Field(
        None, title=_("To"), description=_("Who is given it, or whom it is used on or taken from.")
    )
    contest: GatheringId | None = Field(
        None, title=_("Contest"), description=_("The win that earns it. By default, the latest.")
    )
    lend: bool = Field(False, title=_("Only as a loan"))


class ItemDeed(Choice):
    EQUIPPED = "equipped"
    PUT_AWAY = "put-away"
    USED = "used"
    GIVEN = "given"
    RETURNED = "returned"
    LENT = "lent"
    TAKEN = "taken"


class ItemHandled(Result):
    item: str
    done: ItemDeed | None = None
    name: str = ""
    other: str = Field("", description="Who is handed it, or whom it is taken from.")
    effect: str = Field("", description="What an item that is used does.")
    happened: list[Happened] = []

    def sentence(self) -> str:
        said = {
            None: "",
            ItemDeed.EQUIPPED: _("{name} equips “{item}”."),
            ItemDeed.PUT_AWAY: _("{name} puts “{item}” away."),
            ItemDeed.USED: _("{name} uses “{item}”. {effect}"),
            ItemDeed.GIVEN: _("{name} gives “{item}” to {other}."),
            ItemDeed.RETURNED: _("{name} returns “{item}” to {other}."),
            ItemDeed.LENT: _("{name} lends “{item}” to {other}."),
            ItemDeed.TAKEN: _("{name} takes “{item}” from {other}."),
        }[self.done]
        return f"{said.format_map(dict(self)).strip()} {happenings_in_words(self.happened)}".strip()


@action("maid/item", _("Use or hand over an item"), button=_("Do it"))
def handle_item(play: Play, params: HandleItem) -> ItemHandled:
    """Equip, put away, use, give or take an item. It goes by its name. Taking needs a win."""
    match params.do:
        case Handling.EQUIP | Handling.UNEQUIP:
            return _equip(play, params)
        case Handling.USE:
            return _use(play, params)
        case Handling.GIVE:
            return _give(play, params)
        case Handling.TAKE:
            return _take(play, params)


def _equip(play: Play, params: HandleItem) -> ItemHandled:
    sheet = play.own(Inhabitant, params.character)
    item, wanted = _owned(sheet, params.item), params.do is Handling.EQUIP
    if item.kind is not ItemKind.EQUIPMENT:
        raise Refusal(_("“{item}” is not equipment.", item=item.name))
    if item.equipped == wanted:
        why = _("“{item}” is already equipped.") if wanted else _("“{item}” is already put away.")
        raise Refusal(why.format(item=item.name))
    item.equipped = wanted
    sheet.keep_sheet_secret(play)
    done = ItemDeed.EQUIPPED if wanted else ItemDeed.PUT_AWAY
    return ItemHandled(item=item.name, done=done, name=sheet.name)


def _use(play: Play, params: HandleItem) -> ItemHandled:
    sheet = play.own(Inhabitant, params.character)
    sheet.check_up_and_about()
    item = fetch(play, sheet, params.item)
    if item.kind is ItemKind.CURSE and item.all_modifiers and not play.actor.is_gm:
        raise Refusal(_("“{item}” is a curse, and counts by itself.", item=item.name))
    if item in sheet.items:
        sheet.keep_sheet_secret(play)
    if item.all_modifiers and item.uses and not item.effects:
        play.explain(_("This spends a use with no roll. For its bonus, pick it in a roll instead."))
    use_up(play, sheet, item)
    targets = [play.get(Inhabitant, params.to)] if params.to and item.effects else []
    happened = Casting(play, sheet, item.name).run(item.effects, targets)
    return ItemHandled(
        item=item.name, done=ItemDeed.USED, name=sheet.name, effect=item.text, happened=happened
    )


def _give(play: Play, params: HandleItem) -> ItemHandled:
    giver = play.own(Inhabitant, params.character)
    item = _loose(giver, params.item)
    if params.to in (None, giver.id):
        raise Invalid(_("Say who else is to have it."), field="to")
    receiver = play.get(Inhabitant, str(params.to))
    if not receiver.in_play:
        why = _("{name} is {status}, and can't be handed anything.")
        status = receiver.status.label.lower()
        raise Refusal(why.format(name=receiver.name, status=status), field="to")
    done = ItemDeed.GIVEN
    if item.lent_by == receiver.id:
        done = ItemDeed.RETURNED
    elif params.lend:
        done, item.lent_by = ItemDeed.LENT, item.lent_by or giver.id
    _move(play, item, giver, receiver)
    return ItemHandled(item=item.name, done=done, name=giver.name, other=receiver.name)


def _take(play: Play, params: HandleItem) -> ItemHandled:
    taker_id, holder_id = params.character, params.to
    first = play.get(Inhabitant, params.character)
    if params.to and _moves_from_character(play, first, params):
        taker_id, holder_id = params.to, params.character
    taker = play.own(Inhabitant, taker_id)
    taker.check_up_and_about()
    for contest in _wins(play, taker, params.contest):
        for holder in contest.losers(play):
            meant = holder_id in (None, holder.id) and holder.sight(play.actor)
            if meant and named(holder.items, params.item):
                play.get(Inhabitant, holder.id)
                if contest.audience is not Audience.EVERYONE:
                    why = _("The contest that earned it was secret.")
                    play.restrict(set(contest.readers), contest.audience, why=why)
                item = _loose(holder, params.item)
                contest.spoils_taken = True
                _move(play, item, holder, taker)
                return ItemHandled(
                    item=item.name, done=ItemDeed.TAKEN, name=taker.name, other=holder.name
                )
    why = _("To take an item, first beat its holder in a contest with Cunning or Athletics.")
    raise Refusal(f"{why} {_('One win takes one item.')}")


def _moves_from_character(play: Play, sheet: Inhabitant, params: HandleItem) -> bool:
    """A taking may also be written like a gift: from `character`, `to` the winner."""
    other = play.get(Inhabitant, str(params.to))
    if not (sheet.may_edit(play.actor) and other.may_edit(play.actor)):
        return other.may_edit(play.actor)
    return bool(named(sheet.items, params.item)) and not named(other.items, params.item)


def _wins(play: Play, taker: Inhabitant, contest_id: str | None) -> Iterator[Contest]:
    """The contests that still earn this character an item, latest first."""
    for contest in [find_gathering(play, contest_id)] if contest_id else play.all(Contest)[::-1]:
        if isinstance(contest, Contest) and contest.has_spoils and contest.is_followed(play):
            part = contest.part_of(taker.id)
            won = part and part.side == contest.winner and not part.withdrawn
            if won and part and part.roller and part.roller.attribute in TAKES_WITH:
                yield contest


def _owned(sheet: Inhabitant, name: str) -> Item:
    item = named(sheet.items, name)
    if item is None:
        raise lacks(sheet, name)
    return item


def _loose(sheet: Inhabitant, name: str) -> Item:
    item = _owned(sheet, name)
    if item.equipped:
        raise Refusal(_("“{item}” can't change hands while it is equipped.", item=item.name))
    if not item.portable:
        raise Refusal(_("“{item}” is not something that can change hands.", item=item.name))
    return item


def _move(play: Play, item: Item, holder: Inhabitant, receiver: Inhabitant) -> None:
    if holder.veiled_in(play) and receiver.veiled_in(play):
        holder.keep_sheet_secret(play)
    holder.items.remove(item)
    if item.lent_by == receiver.id:
        item.lent_by = None
    receiver.receive(play, item)
