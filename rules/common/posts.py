"""Posting and free rolls."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PrivateAttr

from rules.actions import Odds, Params, Result, action
from rules.campaign import Member, Scene
from rules.common.requests import take_up_request
from rules.dice import Notation, chance_of, parse, written
from rules.errors import Invalid, Refusal, Unknown
from rules.fields import AccountId, Json, Mark, Name, Option, Options, OwnCharacterId, Prose, Seq
from rules.log import Audience, LogEntry
from rules.own_numbers import keep_secret, with_numbers
from rules.passages import InlineCheck
from rules.people import Role, Sight
from rules.play import Play
from rules.quiet import QUIET
from rules.sheets import Sheet
from rules.text import _, number
from rules.writing import syntax
from rules.writing.citing import file_post
from rules.writing.drafting import Written, check_reach, write
from rules.writing.secret_lines import Stretch, stretches
from rules.writing.totals import verdict

INLINE_ROLL = syntax.PAIR


class FreeRoll(Params):
    expression: Notation = Field(title=_("Dice"), description=_("Such as 2d6+1, or 6d6>=5."))
    character: OwnCharacterId | None = Field(None, title=_("As"))


class Rolled(Result):
    is_outcome = True

    total: int
    success: bool | None
    name: str
    expression: str
    working: str
    comment: str
    totals: list[int] | None = Field(None, description="Of 3#1d20, each one.")

    def sentence(self) -> str:
        who = ", ".join(filter(None, [self.name, self.comment, self.expression]))
        return f"{who}: {self.working} = {number(self.total)}{verdict(self.success)}"


@action("roll", _("Roll dice"), rolls=True)
def roll(play: Play, params: FreeRoll) -> Rolled:
    """Roll any dice expression. Made as a character, it can use her @names."""
    sheet = play.own(Sheet, params.character) if params.character else None
    expression = parse(params.expression)
    keep_secret(play, expression, sheet)
    try:
        rolled = play.dice.roll(with_numbers(play, expression, sheet))
    except Invalid as fault:
        raise Invalid(fault.detail, field="expression") from None
    return Rolled(
        total=rolled.total,
        success=rolled.success,
        name=sheet.name if sheet else "",
        totals=rolled.totals,
        expression=rolled.expression,
        working=rolled.working,
        comment=rolled.label,
    )


@roll.odds
def roll_odds(play: Play, params: FreeRoll) -> Odds:
    sheet = play.own(Sheet, params.character) if params.character else None
    typed = parse(params.expression)
    expression = with_numbers(play, typed, sheet)
    working = written(expression.root) if typed.references else ""
    return Odds(chance=chance_of(expression), working=working)


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError(_("Write something first."))
    return text


PostText = Annotated[Prose, AfterValidator(_not_blank)]


def _faces(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    chosen = (sheet for sheet in play.controlled() if sheet.id == values.get("character"))
    return [Option(face.name, face.name) for sheet in chosen for face in sheet.faces]


class Post(Params):
    text: PostText = Field(title=_("Text"))
    character: OwnCharacterId | None = Field(
        None, title=_("As"), description=_("With nobody, a GM narrates.")
    )
    ooc: bool = Field(False, title=_("Out of character"))
    to: Annotated[list[AccountId], Mark.TUCKED] = Field(
        [], max_length=100, title=_("Whisper to"), description=_("The GM reads whispers too.")
    )
    reply_to: Annotated[Seq | None, Mark.TUCKED] = Field(
        None, title=_("In reply to"), description=_("The entry that it answers.")
    )
    face: Annotated[Annotated[Name, Options(_faces)] | None, Mark.TUCKED] = Field(
        None, title=_("Face"), description=_("One of the character's faces, by its name.")
    )

    @classmethod
    def captions(cls, values: Json) -> tuple[str, str] | None:
        return (_("Reply"), _("Post")) if values.get("reply_to") else None


@dataclass(frozen=True)
class _Unsaid:
    """What a post has that not all of its readers may get, and so is not in its result."""

    play: Play
    written: Written
    confided_to: dict[str, str]
    quoted: LogEntry | None
    face: str | None


class Posted(Result):
    text: str = Field(description="Markdown, with each [[roll]] replaced by its total.")
    source: str = Field(description="As it was typed.")
    ooc: bool
    checks: list[InlineCheck] = []
    _unsaid: _Unsaid | None = PrivateAttr(None)

    def sentence(self) -> str:
        # A post of nothing but secrets must still leave an entry. `finish` empties its text.
        return self.text or ("…" if self._unsaid else "")

    def finish(self, entry: LogEntry) -> None:
        if (unsaid := self._unsaid) is None:
            return
        check_reach(unsaid.play, entry, unsaid.confided_to)
        entry.text = self.text
        entry.cited, entry.secrets = unsaid.written.public.cited, unsaid.written.secrets
        entry.quoted, entry.reply_to = unsaid.quoted, unsaid.quoted.seq if unsaid.quoted else None
        if entry.speaker:
            entry.speaker.face = unsaid.face
        file_post(unsaid.play, entry)


def _whisper(play: Play, addressees: list[Member]) -> None:
    for hidden in (record for record in play.named if record.is_hidden):
        for member in addressees:
            if member.role is not Role.GM and member.id != hidden.owner_id:
                message = _("{name} is hidden from {player}, who would not get this whisper.")
                raise Refusal(message.format(name=hidden.title, player=member.username), field="to")
    play.whisper({member.id for member in addressees})


@action("post", _("Post"))
def post(play: Play, params: Post) -> Posted:
    """Say something, in Markdown. Each [[dice]] and [[check: Skill]] in it is rolled once.

    Lines between `:::secret` and `:::` are for the GMs and the author alone.
    """
    sheet = play.own(Sheet, params.character) if params.character else None
    if not all(map(play.member, params.to)):
        message = _("Someone you are whispering to has left the campaign. Choose who it is for.")
        raise Unknown(message, field="to")
    if params.to:
        _whisper(play, [play.get(Member, account) for account in params.to])
    quoted, face = _quoted(play, params.reply_to), _face(sheet, params.face)
    typed = stretches(play, params.text)
    confided_to = {k: name for each in typed for k, name in (each.readers or {}).items()}
    if all(each.readers is not None for each in typed):
        typed = _as_whisper(play, typed, set(confided_to))
    drafted = write(play, typed, _take_up_request)
    public = drafted.public
    posted = Posted(text=public.text, source=public.source, ooc=params.ooc, checks=public.checks)
    posted._unsaid = _Unsaid(play, drafted, confided_to, quoted, face)
    return posted


def _as_whisper(play: Play, secrets: list[Stretch], readers: set[str]) -> list[Stretch]:
    """With no open words, even an empty line in the story would be a trace."""
    play.restrict(readers, why=_("The whole post is a secret."))
    if any(set(each.readers or ()) != readers for each in secrets):
        return secrets
    return [Stretch("\n\n".join(each.source for each in secrets))]


def _quoted(play: Play, seq: int | None) -> LogEntry | None:
    """A reply doesn't build on it, and has an audience of its own."""
    if seq is None:
        return None
    entry = play.find(LogEntry, str(seq))
    if entry is None or entry.action in QUIET or entry.sight(play.actor) < Sight.OPEN:
        raise Unknown(_("There is no such entry to reply to."), field="reply_to")
    return entry


def _face(sheet: Sheet | None, wanted: str | None) -> str | None:
    if wanted is None:
        return None
    if sheet is None:
        raise Invalid(_("A face needs a character. Choose who is speaking."), field="face")
    for face in sheet.faces:
        if wanted == face.picture or syntax.folded(wanted) == syntax.folded(face.name):
            return face.picture
    message = _("{name} has no face named “{face}”.", name=sheet.name, face=wanted)
    raise Invalid(message, field="face")


def _take_up_request(play: Play, params: Params) -> Params:
    """Only one that the GM made in the open: a secret one would take the whole post with it."""
    completed, request = take_up_request(play.fork(), play.game.everyday_roll, params)
    if request is None or request.audience is not Audience.EVERYONE:
        return params
    asked_in = play.find(Scene, request.scene)
    if asked_in and asked_in.is_secret and asked_in.id != play.place:
        return params
    if (waiting := play.find(type(request), request.id)) is None:
        return params  # An earlier check in this post has answered it.
    play.remove(waiting)
    return completed
