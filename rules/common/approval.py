"""Actions that wait for the GM's yes."""

from collections.abc import Iterable
from typing import Any

from pydantic import ConfigDict, Field

from rules.actions import Action, Envelope, Params, Result, action
from rules.dice import Dice
from rules.errors import Refusal
from rules.fields import Json, Seq
from rules.log import APPROVAL, APPROVE
from rules.people import Role
from rules.play import Play
from rules.records import Approvable, Prompt
from rules.text import _
from rules.validation import parse


class Deferred(Approvable):
    """A player's action, kept until the GM answers. A yes runs it as that player."""

    stored_as = APPROVAL
    noun = _("request")
    public = False
    narrated = False

    text: str
    by: str
    action: str
    params: Json
    scene: str | None
    dice: list[int] | None

    @property
    def waiting(self) -> bool:
        return True

    def prompts(self, play: Play) -> Iterable[Prompt]:
        yield self.approval_prompt(self.text)

    def answer(self, play: Play, *, yes: bool) -> Result | None:
        play.remove(self)
        if not yes:
            play.remark(self.text)
            return None
        asker = play.member(self.by)
        if asker is None:
            raise Refusal(_("Whoever asked has left the campaign, so this can only be refused."))
        if self.dice is not None and play.dice.typed is None:
            play.dice = Dice(self.dice)
        wanted, gm = play.game.action(self.action), play.actor
        play.stay_in(self.scene)
        play.actor, play.approved = asker.actor, True
        try:
            result: Result = wanted.rule(play, parse(wanted.params, self.params))
        finally:
            play.actor = gm
        return result


class Waiting(Result):
    state: str = "waiting"
    request: str

    def sentence(self) -> str:
        return _("{request} It waits for the GM's yes.", request=self.request)


def defer(
    tried: Play, wanted: Action[Any, Any], params: Params, envelope: Envelope
) -> tuple[Play, Result]:
    """Throw away what a rule did, and store the request instead."""
    play = tried.fork()
    play.scene_id, play.following, play.draft = tried.scene_id, tried.following, tried.draft
    play.draft.remarks = []
    deferred = Deferred(
        entry=play.seq,
        text=tried.draft.awaits,
        by=play.actor.id,
        action=wanted.name,
        params=params.model_dump(mode="json", by_alias=True, exclude_unset=True),
        scene=play.place,
        dice=envelope.dice,
    )
    play.add(deferred)
    return play, Waiting(request=deferred.text)


class Approve(Params):
    entry: Seq = Field(title=_("Entry"))
    yes: bool = Field(title=_("Allow it"))


class Answered(Result):
    """After a yes, this also holds the result of the action that waited."""

    model_config = ConfigDict(extra="allow")

    entry: int
    yes: bool
    approved: str | None = Field(description="The action that waited, if it has now been done.")
    followed: str = Field("", description="The sentence of what the answer led to.")

    def sentence(self) -> str:
        said = _("The GM says yes. {followed}") if self.yes else _("The GM says no. {followed}")
        return said.format(followed=self.followed).strip()


@action(APPROVE, _("Answer a request"), role=Role.GM)
def approve(play: Play, params: Approve) -> Answered:
    """Say yes or no to whatever an entry left waiting for the GM."""
    play.entry(params.entry)
    for record in play.waiting(Approvable):
        if record.entry == params.entry and record.awaits_approval():
            outcome = record.answer(play, yes=params.yes)
            fields = outcome.model_dump(mode="json") if outcome else {}
            followed = outcome.sentence() if outcome else ""
            approved = record.action if isinstance(record, Deferred) and params.yes else None
            return Answered(**fields | params.model_dump(), approved=approved, followed=followed)
    raise Refusal(_("Entry {seq} is not waiting for the GM's answer.", seq=params.entry))
