"""How a roll is written into a post's text, in the place of its [[brackets]]."""

import re
from contextlib import suppress

from rules.dice import Roll, parse, written
from rules.errors import Invalid
from rules.passages import InlineCheck, Passage
from rules.text import _, number
from rules.writing.syntax import check_asked, folded


def verdict(success: bool | None) -> str:
    return "" if success is None else f", {_('a success') if success else _('a failure')}"


def written_in(rolled: Roll) -> str:
    """Markdown would read the stars of 1d6*2*3 as emphasis."""
    expression = rolled.expression.replace("*", "×")
    total = ", ".join(map(number, rolled.totals or [rolled.total]))
    return f"[{expression} = {total}{verdict(rolled.success)}]"


def check_written_in(check: InlineCheck) -> str:
    """Its sentence holds names, which must not become markup."""
    return "[{}]".format(re.sub(r"[\\`*_~|<\[\]&@]", r"\\\g<0>", check.text.removesuffix(".")))


class OldRolls:
    """For an edit: each [[roll]] takes the total that it had. One that it never had stays text."""

    def __init__(self, *passages: Passage) -> None:
        self._unused: dict[object, list[str]] = {}
        for passage in passages:
            for check in passage.checks:
                self._unused.setdefault(folded(check.asked), []).append(check_written_in(check))
            for roll in passage.free_rolls:
                with suppress(Invalid):  # An import may hold any expression.
                    self._unused.setdefault(_meaning(roll.expression), []).append(written_in(roll))

    def take(self, inside: str) -> str | None:
        with suppress(Invalid):
            if self._unused and (same := self._unused.get(_meaning(inside))):
                return same.pop(0)
        return None


def _meaning(inside: str) -> object:
    if (asked := check_asked(inside)) is not None:
        return folded(asked)
    parsed = parse(inside)
    return written(parsed.root), parsed.test and (parsed.test[0], written(parsed.test[1]))
