"""Turns what was typed into an open post and its secrets, which are kept apart from the start."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from rules.dice import Roll, parse
from rules.errors import Invalid, Problem, Refusal
from rules.log import Audience, LogEntry
from rules.own_numbers import refuse_to_show, with_numbers
from rules.passages import InlineCheck, Passage, Secret
from rules.people import Sight
from rules.play import Play
from rules.text import _
from rules.writing import syntax
from rules.writing.checks import TakeUp, open_check, secret_check
from rules.writing.citing import MOST_PAIRS, Names, reader
from rules.writing.secret_lines import Stretch
from rules.writing.totals import check_written_in, written_in

MOST_INLINE_ROLLS = 50
MOST_DICE_LISTED = 300  # After these, a post's rolls keep their faces only as text.
WRITTEN_LINE = re.compile(r"\S[^\r\n]*")


@dataclass
class Written:
    public: Passage = field(default_factory=lambda: Passage(text="", source=""))
    secrets: list[Secret] = field(default_factory=list)

    def add_open(self, source: str, text: str) -> None:
        self.public.source += source
        self.public.text += text

    def add_secret(self, passage: Passage, readers: dict[str, str]) -> None:
        at, source_at = len(self.public.text), len(self.public.source)
        self.secrets.append(Secret(**dict(passage), readers=readers, at=at, source_at=source_at))

    def keeps(self, before: Passage) -> bool:
        """Whether the open words are the same. If so, the secrets take their places in those."""
        if _tidied(before.source) != _tidied(self.public.source):
            return False
        for secret in self.secrets:
            secret.at = _same_place(self.public.text, secret.at, before.text)
            secret.source_at = _same_place(self.public.source, secret.source_at, before.source)
        return True

    def cite(self, names: Names) -> None:
        for passage in (self.public, *self.secrets):
            passage.cited = names.cited_in(passage.source)


def _tidied(text: str) -> list[str]:
    """Less the blank lines and the kinds of line ending, which taking out a secret can change."""
    return [line.rstrip() for line in WRITTEN_LINE.findall(text)]


def _same_place(text: str, at: int, other: str) -> int:
    """After as many written lines in the other text."""
    ends = [0, *(line.end() for line in WRITTEN_LINE.finditer(other))]
    return ends[min(len(_tidied(text[:at])), len(ends) - 1)]


def write(play: Play, stretches: list[Stretch], take_up: TakeUp) -> Written:
    """Dice are rolled in the order of the text, which is the order that they are typed in."""
    written, names = Written(), Names(play)
    _check_count(stretches, names)
    for source, readers in stretches:
        roll = partial(_roll, play, readers)
        if readers is None:
            check = partial(open_check, play, take_up=take_up)
            written.add_open(source, _rolled(source, names, roll, check, written.public.checks))
            continue
        checks: list[InlineCheck] = []
        with play.dice.off_the_log() as rolls:
            text = _rolled(source, names, roll, partial(secret_check, play), checks)
        written.add_secret(Passage(text=text, source=source, rolls=rolls, checks=checks), readers)
    written.cite(names)
    return written


def _check_count(stretches: list[Stretch], names: Names) -> None:
    pairs = [each for source, _who in stretches for each in syntax.insides(source, MOST_PAIRS + 1)]
    if sum(_is_roll(each, names) for each in pairs) > MOST_INLINE_ROLLS:
        message = _("One text can hold {limit} rolls at most.", limit=MOST_INLINE_ROLLS)
        raise Invalid(message, field="text")
    if len(pairs) > MOST_PAIRS:
        message = _("One post can hold {limit} links and rolls at most.", limit=MOST_PAIRS)
        raise Invalid(message, field="text")


def _is_roll(inside: str, names: Names) -> bool:
    """A name such as "221B Baker Street" only looks like one."""
    if syntax.check_asked(inside) is not None:
        return True
    if not syntax.starts_like_dice(inside):
        return False
    with suppress(Invalid):
        if "#" in inside or not parse(inside).comment:
            return bool(parse(inside))
    return not names.has(syntax.name_and_label(inside)[0])


def _roll(play: Play, readers: Collection[str] | None, inside: str) -> Roll:
    """`readers` are those of the secret that it is in."""
    typed, sheet = parse(inside), play.draft.speaker
    expression = with_numbers(play, typed, sheet)
    if sheet and typed.references:
        if readers is None and sheet.hidden:
            readers = list(filter(None, [sheet.owner]))
        elif readers is None and play.audience is not Audience.EVERYONE:
            readers = play.readers
        refuse_to_show(typed, sheet, None if readers is None else play.players.keys() & readers)
    listed = sum(len(each.dice) for each in play.dice.rolls)
    return play.dice.roll(expression, as_text=listed >= MOST_DICE_LISTED)


def _rolled(
    source: str,
    names: Names,
    roll: Callable[[str], Roll],
    check: Callable[[str], InlineCheck],
    checks: list[InlineCheck],
) -> str:
    def replace(inside: str) -> str:
        try:
            if inside.strip().lower().startswith("table:"):
                raise Invalid(_("A post can't roll on a table. Roll on it from the Tables page."))
            if (asked := syntax.check_asked(inside)) is not None:
                checks.append(check(asked))
                return check_written_in(checks[-1])
            return written_in(roll(inside)) if _is_roll(inside, names) else f"[[{inside}]]"
        except Problem as fault:
            causes = [cause for said in fault.fields.values() for cause in said] or [fault.detail]
            raise type(fault)(f"[[{inside}]]: {' '.join(causes)}", field="text") from None

    return syntax.replace_pairs(source, replace, MOST_PAIRS)


def check_reach(play: Play, entry: LogEntry, readers: dict[str, str]) -> None:
    """A secret says who reads it, so that must be true."""
    for account, name in readers.items():
        who = reader(play, account)
        if not (who and entry.sight(who) >= Sight.OPEN):
            blind = entry.audience is Audience.BLIND
            message = (
                _("Only the GM reads a blind post, so {name} would not get the secret in it.")
                if blind
                else _("{name} can't read this post, so would not get the secret in it.")
            )
            raise Refusal(message.format(name=name), field="text")
