"""With `approve_characters`, a player's new sheet can be edited but can't act until approved."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from rules.actions import Action, Params, Result, action
from rules.errors import Refusal
from rules.fields import CharacterId, Choice, Mark, Option, Options
from rules.log import LogEntry
from rules.people import Role, Sight
from rules.placing import characters_in
from rules.play import Play
from rules.records import Answer, Prompt, Record
from rules.sheets import Sheet
from rules.text import _


class SheetReview(Record):
    stored_as = "review"
    noun = _("new sheet")
    public = False
    narrated = False

    character: str
    entry: int
    sent_back: bool = False
    last_word: int | None = Field(None, description="The entry with the latest comment.")

    @property
    def waiting(self) -> bool:
        return True

    def prompts(self, play: Play) -> Iterable[Prompt]:
        with play.reading_only(Sheet, "name", "owner"):
            sheet = play.find(Sheet, self.character)
        if sheet is None or not play.campaign.settings.approve_characters:
            return
        answers = [self._answer(_("Comment"), comment_on_character, complete=False)]
        if play.actor.is_gm:
            answers.insert(0, self._answer(_("Approve"), approve_character))
        if self.sent_back:
            text = _("The GM has sent {name} back for changes.")
            if not play.actor.is_gm:
                answers.insert(0, self._answer(_("It is ready"), resubmit_character))
        elif play.actor.is_gm:
            text = _("{name} is a new sheet, and waits for your approval.")
            answers.insert(1, self._answer(_("Send back"), send_back_character, complete=False))
        else:
            text = _("{name} waits for the GM's approval, and can't act until then.")
        on_the_gm = play.actor.is_gm and not self.sent_back
        yield Prompt(
            kind="review",
            text=f"{text.format(name=sheet.name)} {self._last_word(play)}".strip(),
            entry=self.last_word or self.entry,
            waits_on=None if on_the_gm else sheet.owner,
            character=sheet.id,
            answers=answers,
            optional=not (on_the_gm or self.sent_back),
        )

    def _answer(self, label: str, wanted: Action[Any, Any], *, complete: bool = True) -> Answer:
        params = {"character": self.character}
        return Answer(label=label, action=wanted.name, params=params, complete=complete)

    def _last_word(self, play: Play) -> str:
        entry = play.find(LogEntry, str(self.last_word or ""))
        if entry is None or entry.sight(play.actor) < Sight.OPEN:
            return ""
        return _("{who}: “{text}”", who=entry.by_name, text=Reviewed.of(entry).text)


def under_review(play: Play) -> dict[str, SheetReview]:
    """By character. With the setting off, nobody is."""
    reviews = play.waiting(SheetReview) if play.campaign.settings.approve_characters else ()
    return {each.character: each for each in reviews}


def is_a_draft(play: Play, character: str) -> bool:
    """Its numbers aren't locked yet, or its player couldn't make the changes that are asked for."""
    return not play.actor.is_gm and character in under_review(play)


def check_approved(play: Play, wanted: Action[Any, Any], params: Params) -> None:
    """Once the rule has run, and its speaker is known. The GM may do anything with any sheet."""
    if play.actor.is_gm or wanted.builds_a_sheet or not (reviews := under_review(play)):
        return
    speaker = [play.draft.speaker.id] if play.draft.speaker else []
    for each in (*speaker, *characters_in(params)):
        if each in reviews and (sheet := play.find(Sheet, each)):
            raise Refusal(_("{name} can't act until the GM approves the sheet.", name=sheet.name))


def hold_new_sheets(play: Play) -> None:
    """However a player made them: by hand, by the dice, or from a file."""
    if play.actor.is_gm or not play.campaign.settings.approve_characters:
        return
    for held in list(play.held.values()):
        if isinstance(held.record, Sheet) and held.exists and held.stored is None:
            play.add(SheetReview(character=held.record.id, entry=play.seq))
            play.remark_once(_("New sheets wait for the GM's approval."))


def _reviewed(play: Play, values: Mapping[str, Any]) -> list[Option]:
    sheets = (play.find(Sheet, each) for each in under_review(play))
    return [Option(each.id, each.name) for each in sheets if each and each.may_edit(play.actor)]


Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000), Mark.PROSE]


class Review(Params):
    character: Annotated[CharacterId, Options(_reviewed)] = Field(title=_("Character"))
    text: Words = Field("", title=_("Comment"))


class Comment(Review):
    text: Words = Field(min_length=1, title=_("Comment"))


class ReviewStep(Choice):
    APPROVED = "approved", _("The GM approves {name}.")
    SENT_BACK = "sent-back", _("The GM sends {name} back for changes.")
    RESUBMITTED = "resubmitted", _("{name} is ready for the GM to look at again.")
    COMMENTED = "commented", _("A comment on the sheet of {name}.")


class Reviewed(Result):
    character: str
    name: str
    step: ReviewStep
    text: str

    def sentence(self) -> str:
        said = self.step.label.format(name=self.name)
        return f"{said} “{self.text}”" if self.text else said


def _take_up(play: Play, params: Review, step: ReviewStep) -> tuple[SheetReview, Reviewed]:
    """All of it is between the sheet's player and the GMs."""
    sheet = play.own(Sheet, params.character)
    review = under_review(play).get(sheet.id)
    if review is None:
        raise Refusal(_("{name} is not waiting for approval.", name=sheet.name))
    play.draft.speaker = play.following = None
    play.whisper({sheet.owner} if sheet.owner else set())
    if params.text:
        review.last_word = play.seq
    return review, Reviewed(character=sheet.id, name=sheet.name, step=step, text=params.text)


@action("approve-character", _("Approve a new sheet"), role=Role.GM, button=_("Approve"))
def approve_character(play: Play, params: Review) -> Reviewed:
    """Let a player's new character act."""
    review, result = _take_up(play, params, ReviewStep.APPROVED)
    play.remove(review)
    return result


@action("send-back-character", _("Send a new sheet back"), role=Role.GM, button=_("Send it back"))
def send_back_character(play: Play, params: Comment) -> Reviewed:
    """Say what must change. It then waits on its player."""
    review, result = _take_up(play, params, ReviewStep.SENT_BACK)
    review.sent_back = True
    return result


@action("resubmit-character", _("Hand a new sheet in again"), button=_("Hand it in"))
def resubmit_character(play: Play, params: Review) -> Reviewed:
    """Say that a sheet which was sent back is ready. It then waits on the GM."""
    review, result = _take_up(play, params, ReviewStep.RESUBMITTED)
    if not review.sent_back:
        raise Refusal(_("{name} is already with the GM.", name=result.name))
    review.sent_back = False
    return result


@action("comment-on-character", _("Comment on a new sheet"), button=_("Comment"))
def comment_on_character(play: Play, params: Comment) -> Reviewed:
    """A word between the GM and the player of a sheet that is not yet approved."""
    return _take_up(play, params, ReviewStep.COMMENTED)[1]


resubmit_character.builds_a_sheet = comment_on_character.builds_a_sheet = True
