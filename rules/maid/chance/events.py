"""Random and normal events: whom they centre on, and what the GM does with them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from rules.actions import Odds, OtherChance, Params, Result, Said, action
from rules.common.tables import Table, roll_on, table_named
from rules.dice import distribution
from rules.errors import Forbidden, Invalid, Refusal
from rules.fields import CharacterId, Choice, Mark, Option, Options, Prose, Seq
from rules.log import LogEntry
from rules.maid.chance.draws import draw_one
from rules.maid.chance.starters import find_table, needed_table, starters
from rules.maid.chance.wording import Aim, aim_of
from rules.maid.mansion import Mansion
from rules.maid.sheets import Butler, Inhabitant, Maid, Status
from rules.people import Actor, Role, Sight
from rules.play import Play
from rules.records import Answer, Prompt, Record
from rules.text import _, listed


class EventKind(Choice):
    RANDOM = "random", _("Random event"), _("From the World. It upsets the story")
    NORMAL = "normal", _("Normal event"), _("From the Mood. It is gentler")


class Ruling(Choice):
    PLAY = "play", _("Play it")
    DEFER = "defer", _("Put it off")
    DELEGATE = "delegate", _("Let the player tell it")
    DROP = "drop", _("Drop it")


class EventState(Choice):
    NEW = "new"
    DEFERRED = "deferred"
    DELEGATED = "delegated"
    PLAYED = "played"
    DROPPED = "dropped"


STATE_AFTER = {
    Ruling.PLAY: EventState.PLAYED,
    Ruling.DEFER: EventState.DEFERRED,
    Ruling.DELEGATE: EventState.DELEGATED,
    Ruling.DROP: EventState.DROPPED,
}


class Event(Record):
    """Keeps an event in front of the GM, or of the player who is to tell it, until it is played."""

    stored_as = "event"
    noun = _("event")
    public = False
    narrated = False

    entry: int
    text: str
    character: CharacterId | None
    bought_by: CharacterId | None  # the maid who paid
    state: EventState = EventState.NEW

    @property
    def waiting(self) -> bool:
        return self.state not in (EventState.PLAYED, EventState.DROPPED)

    def teller(self, play: Play) -> Actor | None:
        """The player who paid for it, or else whose maid it centres on, if they can read it."""
        sheet = play.find(Inhabitant, self.bought_by or self.character)
        member = play.member(sheet.player(play)) if sheet else None
        entry = play.find(LogEntry, str(self.entry))
        player = Actor(member.id, member.username, member.role) if member else None
        return player if player and entry and entry.sight(player) >= Sight.OPEN else None

    def prompts(self, play: Play) -> Iterable[Prompt]:
        teller, about = self.teller(play), {"entry": self.entry}
        if self.state is EventState.DELEGATED and teller:
            tell = Answer(
                label=_("Tell it"), action=describe_event.name, params=about, complete=False
            )
            yield Prompt(
                kind="event",
                text=_("The details are yours to fill in: {text}", text=self.text),
                entry=self.entry,
                waits_on=teller.id,
                character=self.bought_by or self.character,
                answers=[
                    tell,
                    *(self._answers(Ruling.PLAY, Ruling.DROP) if play.actor.is_gm else []),
                ],
            )
            return
        rulings = [
            each
            for each in Ruling
            if STATE_AFTER[each] is not self.state and (teller or each is not Ruling.DELEGATE)
        ]
        sheet, deferred = play.find(Inhabitant, self.character), self.state is EventState.DEFERRED
        opening = _("Put off") if deferred else _("An event")
        whom = _(", for {name}", name=sheet.name) if sheet else ""
        yield Prompt(
            kind="event",
            text=f"{opening}{whom}: {self.text}",
            entry=self.entry,
            character=self.character,
            answers=self._answers(*rulings),
            optional=not (deferred or self.bought_by),  # The GM's own holds nobody up.
        )

    def _answers(self, *rulings: Ruling) -> list[Answer]:
        return [
            Answer(
                label=each.label,
                action=resolve_event.name,
                params={"entry": self.entry, "do": each.value},
            )
            for each in rulings
        ]


def _maids_on_duty(play: Play) -> list[Maid]:
    on_duty = (Status.ACTIVE, Status.EXPLODING)
    maids = (maid for maid in play.all(Maid) if maid.status in on_duty and not maid.hidden)
    return sorted(maids, key=lambda maid: maid.name.casefold())


def _own_maids(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    own = (sheet for sheet in play.controlled() if isinstance(sheet, Maid) and sheet.in_play)
    return [Option(sheet.id, sheet.name) for sheet in own]


MaidId = Annotated[CharacterId, Options(_own_maids)]


class RollEvent(Params):
    # So a requested event always opens its form, where the price is.
    kind: Annotated[EventKind, Mark.ROLLER_CHOOSES] = Field(title=_("Kind"))
    character: MaidId | None = Field(
        None, title=_("Who pays"), description=_("It costs 1d6 Favor, and centres on her.")
    )
    target: MaidId | None = Field(
        None,
        title=_("The Master picks"),
        description=_("Only the GM picks. Leave it empty, and a maid is drawn."),
    )


class EventRolled(Result):
    total: int
    text: str
    character: str | None = Field(description="Whom it centres on; null if there is no maid.")
    name: str
    kind: EventKind
    cost: int

    def sentence(self) -> str:
        whom = _(", for {name}", name=self.name) if self.name else ""
        return f"{self.kind.label}{whom}: {self.text}"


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
    play.add(Event(entry=play.seq, text=rolled.text, character=character, bought_by=bought_by))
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


class ResolveEvent(Params):
    entry: Seq = Field(title=_("Entry"))
    do: Ruling = Field(title=_("What becomes of it"))


class EventResolved(Said):
    entry: int
    state: EventState


def _open_event(play: Play, seq: int) -> Event:
    play.entry(seq, action=event.name)
    found = next((each for each in play.waiting(Event) if each.entry == seq), None)
    if found is None:
        raise Refusal(_("That event has already been played or dropped."))
    return found


@action("maid/resolve-event", _("Decide on an event"), role=Role.GM)
def resolve_event(play: Play, params: ResolveEvent) -> EventResolved:
    """Play an event, put it off, drop it, or let the player fill in the details."""
    rolled = _open_event(play, params.entry)
    teller = rolled.teller(play)
    if params.do is Ruling.DELEGATE and teller is None:
        raise Refusal(_("No player can take this event: it is secret, or its maid is the GM's."))
    if rolled.state is STATE_AFTER[params.do]:
        raise Refusal(_("That has already been decided for this event."))
    rolled.state = STATE_AFTER[params.do]
    said = {
        Ruling.PLAY: _("It happens now: {text}"),
        Ruling.DEFER: _("This will keep for later: {text}"),
        Ruling.DELEGATE: _("The details are up to {player}: {text}"),
        Ruling.DROP: _("This never happens after all: {text}"),
    }[params.do].format(text=rolled.text, player=teller and teller.name)
    return EventResolved(entry=params.entry, state=rolled.state, text=said)


class DescribeEvent(Params):
    entry: Seq = Field(title=_("Entry"))
    text: Annotated[Prose, StringConstraints(strip_whitespace=True, min_length=1)] = Field(
        title=_("What happens")
    )


class EventDescribed(Result):
    entry: int
    event: str
    text: str

    def sentence(self) -> str:
        return self.text


@action("maid/describe-event", _("Tell the event"), button=_("Post"))
def describe_event(play: Play, params: DescribeEvent) -> EventDescribed:
    """Fill in the details of an event that the GM has handed to you."""
    rolled = _open_event(play, params.entry)
    teller = rolled.teller(play)
    if rolled.state is not EventState.DELEGATED:
        raise Refusal(_("The GM has not handed this event to a player."))
    if not (play.actor.is_gm or (teller and teller.id == play.actor.id)):
        raise Forbidden(_("This event is another player's to tell."))
    rolled.state = EventState.PLAYED
    return EventDescribed(entry=params.entry, event=rolled.text, text=params.text)
