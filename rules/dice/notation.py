"""Reads dice notation. Nothing is dropped or guessed: an error points at the place."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, NoReturn

from pydantic import AfterValidator, BeforeValidator

from rules.dice.syntax import (
    Brackets,
    Digits,
    Expression,
    Labelled,
    Negative,
    Node,
    Number,
    Operation,
    Pool,
)
from rules.errors import Invalid
from rules.text import _

LONGEST = 200
MOST_DICE = 200
MOST_SIDES = 1000
DEEPEST = 20
LARGEST_NUMBER = 10**9

# One character for one, so that positions hold. NFKC would also read ² as 2.
FOLDED = {
    **{wide: ord(chr(wide - 0xFEE0).lower()) for wide in range(0xFF01, 0xFF5F)},
    **{upper: upper + 32 for upper in range(ord("A"), ord("Z") + 1)},
    ord("−"): ord("-"),
    ord("×"): ord("*"),
}
COMMAND = re.compile(r"\s*(/roll|/r|!r)(?![a-ce-z])")
COMPARISON = r">=|<=|>|<|="


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    if len(text) > LONGEST:
        raise Invalid(_("A roll can be {limit} characters long at most.", limit=LONGEST))
    return _Parser(text).expression()


def is_command(text: str) -> bool:
    """Whether a message starts like a roll in a chat program."""
    return COMMAND.match(text.translate(FOLDED)) is not None


def _checked(text: str) -> str:
    parse(text)
    return text


def _as_text(value: object) -> object:
    return str(value) if type(value) is int else value


Notation = Annotated[str, AfterValidator(_checked)]
Amount = Annotated[Notation, BeforeValidator(_as_text, json_schema_input_type=int | str)]


class _Parser:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = typed.translate(FOLDED)
        command = COMMAND.match(self.text)
        self.start = self.at = command.end() if command else 0
        self.dice = 0
        self.depth = 0

    def expression(self) -> Expression:
        root, counted = self.sum_or_count()
        test = None
        if not counted and (comparison := self.take(COMPARISON)):
            test = (comparison[0], self.sum())
        end = self.at
        comment = self.typed[self.at :].strip() if self.take("#") else ""
        if not self.text[end:].lstrip().startswith("#") and self.text[end:].strip():
            self.expected(_("an operator such as + or the end"))
        return Expression(self.typed[self.start : end].strip(), root, test, comment)

    def sum_or_count(self) -> tuple[Node, bool]:
        """After plain dice a comparison counts them; after anything else it tests the total."""
        begin = self.at
        node = self.sum()
        pool = node.inner if isinstance(node, Labelled) else node
        if not (isinstance(pool, Pool) and self.is_plain(begin) and self.sees(COMPARISON)):
            return node, False
        counted = self.counting(pool, explicit=False)
        if self.sees(r"[-+*/xd<>=]"):
            self.fail(
                _(
                    "It is unclear what to compare. To test the total, put the dice in brackets; "
                    "to add to a count, put the count in brackets."
                )
            )
        node = replace(node, inner=counted) if isinstance(node, Labelled) else counted
        return self.labelled(node), True

    def is_plain(self, begin: int) -> bool:
        return bool(
            re.fullmatch(r"\s*[0-9]*d([0-9]+|%)\s*(\[.*\])?\s*", self.text[begin : self.at])
        )

    def sum(self) -> Node:
        node = self.product()
        while symbol := self.take(r"[-+]"):
            node = Operation(symbol[0], node, self.product())
        return node

    def product(self) -> Node:
        node = self.signed()
        while symbol := self.take(r"[*/x]"):
            node = Operation(symbol[0].replace("x", "*"), node, self.signed())
        return node

    def signed(self) -> Node:
        return Negative(self.signed()) if self.take("-") else self.labelled(self.term())

    def labelled(self, node: Node) -> Node:
        if not self.take(r"\["):
            return node
        end = self.text.find("]", self.at)
        if end < 0:
            self.at = len(self.text)
            self.expected(_("a ] to close the label"))
        label, self.at = self.typed[self.at : end].strip(), end + 1
        return Labelled(node, label)

    def term(self) -> Node:
        if self.take(r"\("):
            return self.brackets()
        if dice := self.take(r"([0-9]*)([db])"):
            return self.pool(int(dice[1] or 1), counts=dice[2] == "b")
        digits = self.take(r"[0-9]+") or self.expected(_("a number, dice or a bracket"))
        if int(digits[0]) > LARGEST_NUMBER:
            self.at = digits.start()
            self.fail(_("Numbers go up to {limit:,}.", limit=LARGEST_NUMBER))
        return Number(int(digits[0]))

    def brackets(self) -> Node:
        self.depth += 1
        if self.depth > DEEPEST:
            self.fail(_("Brackets go {limit} deep at most.", limit=DEEPEST))
        inner, _counted = self.sum_or_count()
        if not self.take(r"\)"):
            self.expected(_("a closing bracket"))
        self.depth -= 1
        return Brackets(inner)

    def pool(self, count: int, *, counts: bool) -> Node:
        size = self.take(r"[0-9]+|%", spaces=False) or self.expected(_("the number of sides"))
        if size[0] in ("66", "666") and not counts:
            self.spend(count * len(size[0]))
            return Digits(count, len(size[0]))
        sides = 100 if size[0] == "%" else int(size[0])
        if not 1 <= sides <= MOST_SIDES:
            self.at = size.start()
            self.fail(_("A die has from 1 to {limit:,} sides.", limit=MOST_SIDES))
        self.spend(count)
        pool = Pool(count, sides)
        while trim := self.take(r"(kh|kl|dh|dl|k)([0-9]*)", spaces=False):
            pool = _trimmed(pool, trim[1], int(trim[2] or 1))
        return self.counting(pool, explicit=True) if counts or self.take("cs") else pool

    def counting(self, pool: Pool, *, explicit: bool) -> Pool:
        symbol = (self.take(COMPARISON) or self.expected(_("a comparison such as >=5")))[0]
        threshold = int((self.take(r"[0-9]+") or self.expected(_("a face to count")))[0])
        dice = f"{pool.count}d{pool.sides}"
        counted = replace(pool, counting=(symbol, threshold))
        as_total = _("To test the total, write {form}.", form=f"({dice}){symbol}{threshold}")
        if not any(counted.score(face) for face in range(1, pool.sides + 1)):
            self.fail(_("No face of a d{sides} can meet that.", sides=pool.sides) + f" {as_total}")
        if symbol in "<>" and not explicit:
            hint = _(
                "Rollers disagree on whether {face} counts here. "
                "Write {loose} to count it, or {strict} not to.",
                face=threshold,
                loose=f"{dice}{symbol}={threshold}",
                strict=f"{dice}cs{symbol}{threshold}",
            )
            self.fail(f"{hint} {as_total}")
        return counted

    def spend(self, dice: int) -> None:
        self.dice += dice
        if self.dice > MOST_DICE:
            self.fail(_("A roll can have {limit} dice at most.", limit=MOST_DICE))

    def sees(self, pattern: str) -> bool:
        return re.match(pattern, self.text[self.at :].lstrip()) is not None

    def take(self, pattern: str, *, spaces: bool = True) -> re.Match[str] | None:
        found = re.compile(pattern).match(self.text, self.next_symbol() if spaces else self.at)
        if found:
            self.at = found.end()
        return found

    def next_symbol(self) -> int:
        return len(self.text) - len(self.text[self.at :].lstrip())

    def expected(self, what: str) -> NoReturn:
        self.at = self.next_symbol()
        found = self.typed[self.at : self.at + 1]
        if found:
            self.fail(_("Expected {what}, but found “{found}”.", what=what, found=found))
        self.fail(_("Expected {what}, but the roll ends.", what=what))

    def fail(self, message: str) -> NoReturn:
        marked = f"{self.typed[: self.at]}▸{self.typed[self.at :]}"
        place = _("At character {n}: {marked}", n=self.at + 1, marked=marked)
        raise Invalid(f"{message} {place}")


def _trimmed(pool: Pool, how: str, number: int) -> Pool:
    kept = pool.count - pool.drop_low - pool.drop_high
    dropped = min(number, kept) if how.startswith("d") else max(kept - number, 0)
    if how in ("dl", "kh", "k"):
        return replace(pool, drop_low=pool.drop_low + dropped)
    return replace(pool, drop_high=pool.drop_high + dropped)
