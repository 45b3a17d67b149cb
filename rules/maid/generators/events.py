"""Random and normal events: who pays, which table is rolled, and whom they centre on."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Odds, OtherChance, Params, Result, action
from rules.alphabet import alphabetical
from rules.dice import distribution
from rules.errors import Forbidden, Invalid, Refusal
from rules.fields import CharacterId, Choice, Mark, Option, Options
from rules.log import Audience
from rules.maid.generators.draw_inhabitant import draw_one
from rules.maid.generators.event_rulings import Event
from rules.maid.generators.row_text import Aim, aim_of
from rules.maid.generators.starter_tables import find_table, needed_table, starters
from rules.maid.sheets.kinds import Butler, Inhabitant, Maid, Status
from rules.maid.sheets.mansion import Mansion
from rules.play import Play
from rules.tables import Table, roll_on, table_named
from rules.text import _, listed


class EventKind(Choice):
    RANDOM = "random", _("Random event"), _("From the World. It upsets the story")
    NORMAL = "normal", _("Normal event"), _("From the Mood. It is gentler")


def _maids_on_duty(play: Play) -> list[Maid]:
    on_duty = (Status.ACTIVE, Status.EXPLODING)
    maids = (maid for maid in play.all(Maid) if maid.status in on_duty and not maid.hidden)
    return sorted(maids, key=lambda maid: alphabetical(maid.name))


def _own_maids(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    own = (sheet for sheet in play.controlled() if isinstance(sheet, Maid) and sheet.in_play)
    return [Option(sheet.id, sheet.name) for sheet in own]


MaidId = Annotated[CharacterId, Options(_own_maids)]


class RollEvent(Params):
    # So a requested event always opens its form, where the price is.
    kind: EventKind = Field(title=_("Kind"))
    character: MaidId | None = Field(
        None, title=_("Who pays"), description=_("It costs 1d6 Favor, and centres on her.")
    )
    target: Annotated[MaidId | None, Mark.NOT_REQUESTED] = Field(
        None,
        title=_("The Master picks"),
        description=_("Only the GM picks. Leave it empty, and a maid is drawn."),
    )
    preview: Annotated[bool, Mark.NOT_REQUESTED] = Field(
        False,
        title=_("Let me read it first"),
        description=_("Only the GM sees it until it is played, or handed to a player."),
    )


class EventRolled(Result):
    total: int
    text: str
    character: str | None = Field(description="Whom it centres on; null if there is no maid.")
    name: str
    kind: EventKind
    cost: int

    def sentence(self) -> str:
        said = _("{kind}, for {name}: {text}") if self.name else _("{kind}: {text}")
        return said.format(kind=self.kind.label, name=self.name, text=self.text)


@action("maid/event", _("Roll an event"), rolls=True)
def event(play: Play, params: RollEvent) -> EventRolled:
    """Roll on the World's table or the Mood's. A player's maid pays 1d6 Favor; the GM, nothing."""
    payer, maid = _payer_and_maid(play, params)
    table = _event_table(play, params.kind)
    cost = payer.pay_dice(play, 1, _("Favor paid")) if payer else 0
    rolled = roll_on(play, table, params.kind.label)
    if (aim := aim_of(rolled.text)) and (maids := _maids_on_duty(play)):
        maid = _aimed_at(play, maids, aim)
    elif maid is None and (maids := _maids_on_duty(play)):
        maid = draw_one(play, maids, _("Which maid"))
    character = play.get(Maid, maid.id).id if maid else None
    bought_by = payer.id if payer else None
    kept = Event(entry=play.seq, text=rolled.text, character=character, bought_by=bought_by)
    kept.scene = play.scene.id if play.scene else None
    if params.preview:
        # One that was asked for in secret stays a secret, even when it is played.
        kept.previewed = play.audience is Audience.EVERYONE
        play.restrict(set())
    play.add(kept)
    return EventRolled(
        total=rolled.total,
        text=rolled.text,
        character=character,
        name=maid.name if maid else "",
        kind=params.kind,
        cost=cost,
    )


@event.odds
def event_odds(play: Play, params: RollEvent) -> Odds:
    payer, _maid = _payer_and_maid(play, params)
    _event_table(play, params.kind)
    if payer is None:
        return Odds(chance=None)
    payer.check_can_spend(1)
    debt = distribution("1d6").chance(lambda price: price > payer.favor)
    return Odds(
        chance=None,
        working=_("{name} pays 1d6 of her {favor} Favor.", name=payer.name, favor=payer.favor),
        others=[OtherChance(label=_("Goes into debt"), chance=debt)],
    )


def _payer_and_maid(play: Play, params: RollEvent) -> tuple[Maid | None, Maid | None]:
    if play.actor.is_gm:
        named = params.target or params.character
        return None, _as_maid(play.get(Inhabitant, named)) if named else None
    if params.preview:
        raise Forbidden(_("Only the GM can read an event first."), field="preview")
    payer = _as_maid(play.own(Inhabitant, params.character or _only_servant(play)))
    if params.target not in (None, payer.id):
        message = _("An event centres on the maid who pays. Only the GM can pick another.")
        raise Forbidden(message, field="target")
    return payer, payer


def _only_servant(play: Play) -> str:
    own = [sheet for sheet in play.controlled() if isinstance(sheet, Maid | Butler)]
    if len(own) != 1:
        raise Invalid(_("Say which maid pays for the event."), field="character")
    return own[0].id


def _as_maid(sheet: Inhabitant) -> Maid:
    if isinstance(sheet, Butler):
        raise Refusal(_("A butler never causes an event, not even a normal one."))
    if not isinstance(sheet, Maid):
        raise Refusal(_("An event centres on a maid, and {name} is not one.", name=sheet.name))
    sheet.check_up_and_about()
    return sheet


def _event_table(play: Play, kind: EventKind) -> Table:
    mansion = play.one(Mansion)
    setting = mansion.world if kind is EventKind.RANDOM else mansion.mood
    name = f"{kind.title()} events: {setting}"
    own = find_table(play, name) or table_named(play, setting)
    spelt_alike = (each for each in starters() if _words(each) == _words(name))
    return own or needed_table(play, next(spelt_alike, name))


def _words(name: str) -> list[str]:
    """So that `old_west` and `old-west` are both the old west."""
    return name.casefold().replace("_", " ").replace("-", " ").split()


def _aimed_at(play: Play, maids: list[Maid], aim: Aim) -> Maid:
    """Those tied roll 1d6 each. The highest is chosen, and ties roll again."""
    extreme = (max if aim.highest else min)(maid.attributes[aim.attribute] for maid in maids)
    tied = [maid for maid in maids if maid.attributes[aim.attribute] == extreme]
    if len(tied) > 1:
        names = listed(maid.name for maid in tied)
        play.remark(_("{names} tie, and roll off.", names=names))
    while len(tied) > 1:
        faces = [play.dice.roll("1d6", maid.name).total for maid in tied]
        tied = [maid for maid, face in zip(tied, faces, strict=True) if face == max(faces)]
    return tied[0]
