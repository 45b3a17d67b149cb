"""What a roll leaves hanging: the offer to turn desperate, and the price of taking it."""

from collections.abc import Iterable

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

    roller: str
    in_the_open: bool
    would_have: int
    worked: bool
    would_work: bool

    def prompts(self, play: Play) -> Iterable[Prompt]:
        sheet = play.find(Sheet, self.character)
        if sheet is None or not sheet.may_edit(play.actor):
            return
        # It holds nobody up, so even the GM sees only the offers that are theirs to take.
        if play.actor.id != self.roller and not (self.in_the_open and play.actor.id == sheet.owner):
            return
        roll = {"entry": self.entry}
        answers = [
            Answer(label=_("Turn desperate"), action="neko/desperate", params=roll),
            Answer(label=_("Let it stand"), action="neko/stand", params=roll),
        ]
        yield Prompt(
            kind="desperate",
            text=self._wording().format(name=sheet.name, n=self.would_have),
            entry=self.entry,
            waits_on=play.actor.id,
            character=sheet.id,
            optional=True,
            answers=answers if self.would_work and not self.worked else answers[::-1],
        )

    def _wording(self) -> str:
        if self.worked:
            return _("{name} can count the 4s too, for {n} in all. There will be a consequence.")
        if self.would_work:
            return _(
                "{name} can count the 4s too, and succeed with {n}. There will be a consequence."
            )
        return _("{name} can count the 4s too, but {n} still fails. There will be a consequence.")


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


def withdraw_offers(play: Play, *, entry: int = 0, character: str = "") -> bool:
    """Take back the offer on a roll, or to a character. Says if there was one."""
    offers = [o for o in play.waiting(Offer) if o.entry == entry or o.character == character]
    for offer in offers:
        play.remove(offer)
    return bool(offers)
