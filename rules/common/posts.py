"""Posting and free rolls."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.actions import Odds, Params, Result, action
from rules.campaign import Member
from rules.dice import Dice, Notation, Roll, success_chance
from rules.errors import Invalid, Refusal, Unknown
from rules.fields import AccountId, Mark, OwnCharacterId, Prose
from rules.people import Role
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _, number

# Each pair is the last of its run, so that [[1d20+2[Combat]]] keeps its label.
OPENING, CLOSING = re.compile(r"\[\[(?!\[)"), re.compile(r"\]\](?!\])")
LONGEST_INLINE_ROLL = 300
INLINE_ROLL = re.compile(f"{OPENING.pattern}(.{{0,{LONGEST_INLINE_ROLL}}}?){CLOSING.pattern}")
MOST_INLINE_ROLLS = 50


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

    def sentence(self) -> str:
        who = ", ".join(filter(None, [self.name, self.comment, self.expression]))
        return f"{who}: {self.working} = {number(self.total)}{_verdict(self.success)}"


def _verdict(success: bool | None) -> str:
    return "" if success is None else f", {_('a success') if success else _('a failure')}"


@action("roll", _("Roll dice"), rolls=True)
def roll(play: Play, params: FreeRoll) -> Rolled:
    """Roll any dice expression."""
    name = play.own(Sheet, params.character).name if params.character else ""
    try:
        rolled = play.dice.roll(params.expression)
    except Invalid as fault:
        raise Invalid(fault.detail, field="expression") from None
    return Rolled(
        total=rolled.total,
        success=rolled.success,
        name=name,
        expression=rolled.expression,
        working=rolled.working,
        comment=rolled.label,
    )


@roll.odds
def roll_odds(play: Play, params: FreeRoll) -> Odds:
    if params.character:
        play.own(Sheet, params.character)
    return Odds(chance=success_chance(params.expression))


def roll_inline(dice: Dice, text: str) -> str:
    """Roll each [[expression]] once, and write its total in its place."""
    if len(list(islice(_inline_rolls(text), MOST_INLINE_ROLLS + 1))) > MOST_INLINE_ROLLS:
        message = _("One text can hold {limit} rolls at most.", limit=MOST_INLINE_ROLLS)
        raise Invalid(message, field="text")

    def rolled(expression: str) -> str:
        try:
            return written_in(dice.roll(expression))
        except Invalid as fault:
            raise Invalid(f"[[{expression}]]: {fault.detail}", field="text") from None

    return replace_inline_rolls(text, rolled, MOST_INLINE_ROLLS)


def replace_inline_rolls(text: str, replace: Callable[[str], str], most: int) -> str:
    pieces, done = [], 0
    for start, end in islice(_inline_rolls(text), most):
        pieces += [text[done:start], replace(text[start + 2 : end - 2])]
        done = end
    return "".join([*pieces, text[done:]])


def _inline_rolls(text: str) -> Iterator[tuple[int, int]]:
    """The spans of `INLINE_ROLL`, which itself is slow on a long text of unclosed pairs."""
    at = 0
    while (opening := OPENING.search(text, at)) and (
        closing := CLOSING.search(text, opening.end())
    ):
        line_start = text.rfind("\n", opening.end(), closing.start()) + 1
        at = max(line_start, closing.start() - LONGEST_INLINE_ROLL - 2)
        if at <= opening.start():
            yield opening.start(), closing.end()
            at = closing.end()


def written_in(rolled: Roll) -> str:
    """A roll's place in a post. Markdown would read the stars of 1d6*2*3 as emphasis."""
    expression = rolled.expression.replace("*", "×")
    return f"[{expression} = {number(rolled.total)}{_verdict(rolled.success)}]"


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError(_("Write something first."))
    return text


PostText = Annotated[Prose, AfterValidator(_not_blank)]


class Post(Params):
    text: PostText = Field(title=_("Text"))
    character: OwnCharacterId | None = Field(
        None, title=_("As"), description=_("With nobody, a GM narrates.")
    )
    ooc: bool = Field(False, title=_("Out of character"))
    to: Annotated[list[AccountId], Mark.TUCKED] = Field(
        [], max_length=100, title=_("Whisper to"), description=_("The GM reads whispers too.")
    )


class Posted(Result):
    text: str = Field(description="Markdown, with each [[roll]] replaced by its total.")
    source: str = Field(description="As it was typed.")
    ooc: bool

    def sentence(self) -> str:
        return self.text


def _whisper(play: Play, addressees: list[Member]) -> None:
    for hidden in (record for record in play.named if record.is_hidden):
        for member in addressees:
            if member.role is not Role.GM and member.id != hidden.owner_id:
                message = _("{name} is hidden from {player}, who would not get this whisper.")
                raise Refusal(message.format(name=hidden.title, player=member.username), field="to")
    play.whisper({member.id for member in addressees})


@action("post", _("Post"))
def post(play: Play, params: Post) -> Posted:
    """Say something, in Markdown. Each [[dice]] in it is rolled once."""
    if params.character:
        play.own(Sheet, params.character)
    if not all(map(play.member, params.to)):
        message = _("Someone you are whispering to has left the campaign. Choose who it is for.")
        raise Unknown(message, field="to")
    if params.to:
        _whisper(play, [play.get(Member, account) for account in params.to])
    return Posted(text=roll_inline(play.dice, params.text), source=params.text, ooc=params.ooc)
