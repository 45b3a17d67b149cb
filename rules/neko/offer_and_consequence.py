"""What waits after a roll: the offer to turn desperate, and the consequence of taking it."""

from collections.abc import Iterable

from rules.fields import Json
from rules.log import Audience, LogEntry
from rules.people import Actor, Role, Sight
from rules.play import Play
from rules.records import Answer, Prompt, Record
from rules.sheets import Sheet
from rules.text import _


class AfterRoll(Record):
    public = False
    narrated = False

    entry: int  # the roll's
    character: str
    name: str

    @property
    def waiting(self) -> bool:
        return True


class Offer(AfterRoll):
    stored_as = "offer"
    noun = _("offer")
    schema_version = 2

    roller: str
    would_have: int
    worked: bool
    would_work: bool
    faces: str = "4s"

    @classmethod
    def upgrade(cls, data: Json, schema_version: int) -> Json:
        return {name: value for name, value in data.items() if name != "in_the_open"}

    def prompts(self, play: Play) -> Iterable[Prompt]:
        sheet, entry = play.find(Sheet, self.character), play.find(LogEntry, str(self.entry))
        if not (sheet and sheet.may_edit(play.actor)):
            return
        if not (entry and entry.sight(play.actor) >= Sight.OPEN):
            return  # The offer itself would tell of a 4.
        # It holds nobody up, so even the GM sees only the offers that are theirs to take.
        if play.actor.id not in (self.roller, sheet.owner) and entry.audience is not Audience.BLIND:
            return
        roll = {"entry": self.entry}
        answers = [
            Answer(label=_("Turn desperate"), action="neko/desperate", params=roll),
            Answer(label=_("Let it stand"), action="neko/stand", params=roll),
        ]
        yield Prompt(
            kind="desperate",
            text=self._wording().format(name=sheet.name, n=self.would_have, faces=self.faces),
            entry=self.entry,
            waits_on=play.actor.id,
            character=sheet.id,
            optional=True,
            answers=answers if self.would_work and not self.worked else answers[::-1],
        )

    def _wording(self) -> str:
        if self.worked:
            return _(
                "{name} can count the {faces} too, for {n} in all. There will be a consequence."
            )
        if self.would_work:
            return _(
                "{name} can count the {faces} too, and succeed with {n}. "
                "There will be a consequence."
            )
        return _(
            "{name} can count the {faces} too, but {n} still fails. There will be a consequence."
        )


class Consequence(AfterRoll):
    stored_as = "consequence"
    noun = _("consequence")

    def prompts(self, play: Play) -> Iterable[Prompt]:
        roll = {"entry": self.entry}
        yield Prompt(
            kind="consequence",
            text=_("{name} turned desperate, and is owed a consequence.", name=self.name),
            entry=self.entry,
            character=self.character,
            answers=[
                Answer(
                    label=_("Record it"), action="neko/consequence", params=roll, complete=False
                ),
                Answer(label=_("Waive it"), action="neko/consequence", params=roll),
            ],
        )


def withdraw_offers(play: Play, *, entry: int) -> bool:
    """Take back the offer on a roll. Says if there was one."""
    offers = [offer for offer in play.waiting(Offer) if offer.entry == entry]
    for offer in offers:
        play.remove(offer)
    return bool(offers)


def lapse_offers(play: Play, sheet: Sheet) -> None:
    """A new roll ends earlier offers, unless that would tell the player of a secret roll."""
    unnoticed = _is_kept_from(play, sheet.owner)
    for offer in play.waiting(Offer):
        if offer.character == sheet.id:
            entry = play.find(LogEntry, str(offer.entry))
            if not (unnoticed and entry and player_sight(play, sheet, entry) >= Sight.OPEN):
                play.remove(offer)


def player_sight(play: Play, sheet: Sheet, entry: LogEntry) -> Sight:
    """What the character's player gets of an entry. The GM's own character has none."""
    if sheet.owner is None or sheet.owner not in play.players:
        return Sight.NOTHING
    return entry.sight(Actor(sheet.owner, "", Role.PLAYER))


def _is_kept_from(play: Play, account: str | None) -> bool:
    if account == play.actor.id:
        return False
    if play.audience is Audience.BLIND or (play.scene and play.scene.hidden):
        return True
    return play.audience is Audience.GM and account not in play.readers
