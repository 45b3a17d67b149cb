"""The pause card. Anyone may raise it, with no reason given and no name kept."""

from collections.abc import Iterable

from rules.actions import Params, Result, action
from rules.clock import Clock
from rules.errors import Refusal
from rules.people import Role
from rules.play import Play
from rules.records import Answer, Prompt, Record
from rules.text import _

STOPS_THE_CLOCK = "pause"


class PauseCard(Record):
    stored_as = "pause"
    noun = _("pause card")
    narrated = False

    entry: int

    @property
    def waiting(self) -> bool:
        return True

    def prompts(self, play: Play) -> Iterable[Prompt]:
        yield Prompt(
            kind="pause",
            text=_("Someone has raised the pause card. Check in with the table before going on."),
            entry=self.entry,
            answers=[Answer(label=_("Lower the card"), action=unpause.name)],
        )


class CardRaised(Result):
    def sentence(self) -> str:
        return _("Someone has raised the pause card.")


class CardLowered(Result):
    def sentence(self) -> str:
        return _("The pause card is down.")


@action("pause", _("Raise the pause card"), role=Role.SPECTATOR)
def pause(play: Play, params: Params) -> CardRaised:
    """Ask the table to stop and check in. Who raised it is stored nowhere."""
    if not play.waiting(PauseCard):
        play.add(PauseCard(entry=play.seq))
        play.one(Clock).stop(STOPS_THE_CLOCK, play.now)
    play.scene_id = None  # The scene that they were reading might say who it was.
    return CardRaised()


pause.anonymous = True


@action("unpause", _("Lower the pause card"), role=Role.GM)
def unpause(play: Play, params: Params) -> CardLowered:
    """Go on, once the table is ready."""
    cards = play.waiting(PauseCard)
    if not cards:
        raise Refusal(_("The pause card is not up."))
    for card in cards:
        play.remove(card)
    play.one(Clock).resume(STOPS_THE_CLOCK, play.now)
    return CardLowered()
