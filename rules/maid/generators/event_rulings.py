"""What becomes of an event once it is rolled: played, put off, dropped, or told by a player."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field, StringConstraints

from rules.actions import Params, Result, action
from rules.errors import Forbidden, Refusal
from rules.fields import CharacterId, Choice, Prose, SceneId, Seq
from rules.log import LogEntry
from rules.maid.sheets.kinds import Inhabitant
from rules.people import Actor, Role, Sight
from rules.play import Play
from rules.records import Answer, Prompt, Record
from rules.text import _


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
    previewed: bool = False  # its entry is secret only because it has yet to be played
    state: EventState = EventState.NEW
    scene: SceneId | None = None

    @property
    def waiting(self) -> bool:
        return self.state not in (EventState.PLAYED, EventState.DROPPED)

    def is_known_to(self, actor: Actor) -> bool:
        """Whether they have been told of it, other than by its entry."""
        return actor.is_gm or self.state is EventState.DELEGATED

    def teller(self, play: Play) -> Actor | None:
        """The player who paid for it, or else whose maid it centres on, if they can read it."""
        sheet = play.find(Inhabitant, self.bought_by or self.character)
        member = play.member(sheet.player(play)) if sheet and sheet.in_play else None
        if member is None:
            return None
        player = member.actor
        entry = play.find(LogEntry, str(self.entry))
        return player if self.previewed or (entry and entry.sight(player) >= Sight.OPEN) else None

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
        if deferred:
            said = _("Put off, for {name}: {text}") if sheet else _("Put off: {text}")
        else:
            said = _("An event, for {name}: {text}") if sheet else _("An event: {text}")
        yield Prompt(
            kind="event",
            text=said.format(name=sheet and sheet.name, text=self.text),
            entry=self.entry,
            character=self.character,
            answers=self._answers(*rulings),
            optional=not (deferred or self.bought_by),  # The GM's own holds nobody up.
            shelved=deferred,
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


class ResolveEvent(Params):
    entry: Seq = Field(title=_("Entry"))
    do: Ruling = Field(title=_("What becomes of it"))


class EventResolved(Result):
    entry: int
    state: EventState
    event: str = Field("", description="Its text, if it happens now.")
    name: str = Field("", description="Whom it centres on, if it happens now.")
    player: str = Field("", description="Who is to tell it.")

    @property
    def happens(self) -> bool:
        return self.state in (EventState.PLAYED, EventState.DELEGATED)

    def sentence(self) -> str:
        if self.state is EventState.DEFERRED:
            return _("The event is put off until later.")
        if self.state is EventState.DROPPED:
            return _("The event never happens after all.")
        if self.state is EventState.PLAYED:
            said = (
                _("It happens now, for {name}: {text}")
                if self.name
                else _("It happens now: {text}")
            )
        elif self.name:
            said = _("It happens now, for {name}, and {player} has the telling of it: {text}")
        else:
            said = _("It happens now, and {player} has the telling of it: {text}")
        return said.format(name=self.name, player=self.player, text=self.event)


def _open_event(play: Play, seq: int, *, happens: bool) -> Event:
    """What follows is as secret as the event's entry, unless a previewed one now `happens`."""
    found = next((each for each in play.waiting(Event) if each.entry == seq), None)
    if found and happens and found.state is EventState.DEFERRED:
        found.scene = play.scene.id if play.scene else None  # It was put off until now.
    play.stay_in(found.scene if found else None)
    if found and found.previewed and happens and found.is_known_to(play.actor):
        return found
    play.entry(seq, action="maid/event")
    if found is None:
        raise Refusal(_("That event has already been played or dropped."))
    return found


@action("maid/resolve-event", _("Decide on an event"), role=Role.GM)
def resolve_event(play: Play, params: ResolveEvent) -> EventResolved:
    """Play an event, put it off, drop it, or let the player fill in the details."""
    rolled = _open_event(play, params.entry, happens=params.do in (Ruling.PLAY, Ruling.DELEGATE))
    teller = rolled.teller(play)
    if params.do is Ruling.DELEGATE and teller is None:
        raise Refusal(_("No player can take this event: it is secret, or its maid is the GM's."))
    if params.do is Ruling.DELEGATE and rolled.previewed:
        play.refuse_secrecy(_("The player will tell it to everyone, so this can't be secret."))
    if rolled.state is STATE_AFTER[params.do]:
        raise Refusal(_("That has already been decided for this event."))
    rolled.state = STATE_AFTER[params.do]
    maid = play.find(Inhabitant, rolled.character)
    name = play.get(Inhabitant, maid.id).name if maid else ""
    resolved = EventResolved(entry=params.entry, state=rolled.state)
    if resolved.happens:  # Otherwise the event may still be a secret.
        resolved.event, resolved.name = rolled.text, name
    if teller and params.do is Ruling.DELEGATE:
        resolved.player = teller.name
    return resolved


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
    rolled = _open_event(play, params.entry, happens=True)
    teller = rolled.teller(play)
    if rolled.state is not EventState.DELEGATED:
        raise Refusal(_("The GM has not handed this event to a player."))
    if not (play.actor.is_gm or (teller and teller.id == play.actor.id)):
        raise Forbidden(_("This event is another player's to tell."))
    rolled.state = EventState.PLAYED
    if maid := play.find(Inhabitant, rolled.character):
        maid.on_named(play)
    return EventDescribed(entry=params.entry, event=rolled.text, text=params.text)
