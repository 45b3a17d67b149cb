"""After seeing the dice, the roller may count the 4s too. The GM then owes a consequence."""

from pydantic import Field

from rules.actions import Params, Result, action
from rules.errors import Refusal
from rules.fields import Prose, Seq
from rules.neko.house_rules import faces_in_words
from rules.neko.offer_and_consequence import Consequence, withdraw_offers
from rules.neko.past_rolls import has_rolled_again, past_roll
from rules.neko.pools import tally, works
from rules.neko.sheets import Character
from rules.people import Role
from rules.play import Play
from rules.text import _


class OnRoll(Params):
    entry: Seq = Field(title=_("The roll"), description=_("Its number in the log."))


class TurnedDesperate(Result):
    is_outcome = True

    successes: int
    success: bool
    entry: int
    needed: int
    name: str
    faces: list[int]
    success_on: int = 5
    desperate_on: int = 4

    def sentence(self) -> str:
        outcome = tally(self.successes, self.needed)
        faces = faces_in_words(range(self.desperate_on, self.success_on))
        said = _("{name} turns desperate, and counts the {faces}: {outcome}")
        return said.format(name=self.name, faces=faces, outcome=outcome)


@action("neko/desperate", _("Turn desperate"), rolls=True, button=_("Turn desperate"))
def desperate(play: Play, params: OnRoll) -> TurnedDesperate:
    """Count a roll's 4s as successes too, at the price of a consequence. Nothing is rerolled."""
    past = past_roll(play, params.entry)
    rolled, sheet = past.rolled, play.own(Character, past.rolled.character)
    if not past.entry.is_secret:
        play.refuse_secrecy(_("Everyone saw that roll, so it can't turn desperate in secret."))
    if not rolled.fours:
        faces = _(" or ").join(map(str, rolled.near_misses)) or _("near miss")
        message = _("That roll has no {faces}, so turning desperate would change nothing.")
        raise Refusal(message.format(faces=faces))
    if desperate.name in past.followed_by:
        raise Refusal(_("That roll is already desperate."))
    if "neko/oppose" in past.followed_by:
        raise Refusal(_("That roll has been set against another, so it is too late."))
    if stand.name in past.followed_by:
        raise Refusal(_("{name} has let that roll stand.", name=sheet.name))
    if has_rolled_again(play, sheet, past):
        raise Refusal(_("{name} has rolled again since, so it is too late.", name=sheet.name))

    withdraw_offers(play, entry=past.seq)
    play.add(Consequence(entry=past.seq, character=sheet.id, name=sheet.name))
    successes = rolled.successes + rolled.fours
    return TurnedDesperate(
        successes=successes,
        success=works(successes, rolled.needed),
        entry=past.seq,
        needed=rolled.needed,
        name=sheet.name,
        faces=rolled.faces,
        success_on=rolled.success_on,
        desperate_on=rolled.desperate_on,
    )


class LetStand(Result):
    name: str = ""

    def sentence(self) -> str:
        return _("{name} lets the roll stand.", name=self.name)


@action("neko/stand", _("Let a roll stand"))
def stand(play: Play, params: OnRoll) -> LetStand:
    """Decline to turn desperate. Rolling again does the same."""
    sheet = play.own(Character, past_roll(play, params.entry).rolled.character)
    if not withdraw_offers(play, entry=params.entry):
        raise Refusal(_("That roll already stands."))
    return LetStand(name=sheet.name)


class Settle(OnRoll):
    text: Prose | None = Field(
        None, title=_("What happens"), description=_("Leave it empty to waive the consequence.")
    )


class Settled(Result):
    entry: int
    name: str
    text: str
    waived: bool

    def sentence(self) -> str:
        if self.waived:
            return _("{name} gets away with it: no consequence.", name=self.name)
        return _("The consequence for {name}: {text}", name=self.name, text=self.text)


@action("neko/consequence", _("Record a consequence"), role=Role.GM, button=_("Record it"))
def consequence(play: Play, params: Settle) -> Settled:
    """Say what a desperate roll cost, or waive it with no text."""
    past = past_roll(play, params.entry)
    owed = next((each for each in play.waiting(Consequence) if each.entry == past.seq), None)
    if owed is None:
        raise Refusal(_("No consequence is owed for that roll."))
    if play.find(Character, owed.character):
        play.get(Character, owed.character)  # so that it shows in the sheet's history
    play.remove(owed)
    text = (params.text or "").strip()
    return Settled(entry=past.seq, name=owed.name, text=text, waived=not text)
