"""Reads sums, dice and @names. Nothing is dropped or guessed: an error points at the place."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import TypeVar

from rules.dice.pools import FaceTest, Pool, check_dice_count
from rules.dice.scanner import Scanner
from rules.dice.syntax import (
    EXACTLY_OVER,
    Digits,
    Labelled,
    Node,
    Number,
    Operation,
    Reference,
    SizedPool,
    Wrapped,
)
from rules.errors import Invalid
from rules.text import _

T = TypeVar("T")

DEEPEST = 20
LARGEST_NUMBER = 10**9
COMPARISON = r">=|<=|>|<|="
FUNCTION = r"(min|max|floor|ceil)\s*\("
# A letter that begins a closing word, as in "2 damage" or "1d6 xp", is no part of the sum.
DIE = r"[db](?=[0-9%(]|f(?![a-z])|f(?:k|dl|dh|cs|x))"
TIMES = rf"x(?=[^a-z]|$|{DIE}|{FUNCTION})"
TRIM = r"(kh|kl|dh|dl|k|d(?=[0-9]))([0-9]*)|\s+(kh|kl|dh|dl|k)([0-9]+|(?![a-z]))"


class Grammar(Scanner):
    def __init__(self, typed: str) -> None:
        super().__init__(typed)
        self.dice = 0
        self.depth = 0
        self.exact = False  # a division keeps its remainder, for floor() or ceil() to round

    def sum_or_count(self) -> tuple[Node, bool]:
        """After plain dice a comparison counts them; after anything else it tests the total."""
        begin = self.at
        node = self.sum()
        dice = node.inner if isinstance(node, Labelled) else node
        if not (isinstance(dice, Pool | SizedPool) and self.sees(COMPARISON)):
            return node, False
        pool = dice if isinstance(dice, Pool) else dice.like
        if pool.manner or pool.fate or self.text[begin:].lstrip().startswith("+"):
            return node, False
        pool = self.counting(pool, self.text[begin : self.at].partition("[")[0].strip())
        if self.sees(rf"[-+*/<>=]|{TIMES}|{DIE}"):
            self.fail(
                _(
                    "It is unclear what to compare. To test the total, put the dice in brackets; "
                    "to add to a count, put the count in brackets."
                )
            )
        counted = pool if isinstance(dice, Pool) else replace(dice, like=pool)
        node = replace(node, inner=counted) if isinstance(node, Labelled) else counted
        return self.labelled(node), True

    def sum(self) -> Node:
        node = self.product()
        while symbol := self.take(r"[-+]"):
            node = Operation(symbol[0], node, self.product())
        return node

    def product(self) -> Node:
        node = self.signed()
        while symbol := self.take(rf"[*/]|{TIMES}"):
            over = EXACTLY_OVER if self.exact else "/"
            node = Operation(over if symbol[0] == "/" else "*", node, self.signed())
        return node

    def signed(self) -> Node:
        self.take(r"\+")
        return Wrapped("-", self.signed()) if self.take("-") else self.labelled(self.term())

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
        if self.sees("@"):
            return self.reference()
        if called := self.take(FUNCTION):
            return self.function(called[1])
        if self.take(r"\("):
            inner = Wrapped("(", self.inside(self.whole))
            die = self.take(DIE)
            return self.pool(self.whole_number(inner), counts=die[0] == "b") if die else inner
        if dice := self.take(rf"([0-9]+)\s+({DIE})|([0-9]*)([db])"):
            count = int(dice[1] or dice[3] or 1)
            return self.pool(Number(count), counts="b" in (dice[2], dice[4]))
        digits = self.take(r"[0-9]+") or self.expected(_("a number, dice or a bracket"))
        if int(digits[0]) > LARGEST_NUMBER:
            self.at = digits.start()
            self.fail(_("Numbers go up to {limit:,}.", limit=LARGEST_NUMBER))
        return Number(int(digits[0]))

    def whole(self) -> Node:
        """What brackets may hold."""
        return self.sum_or_count()[0]

    def whole_number(self, node: Node) -> Node:
        return Wrapped("floor", node) if self.exact else node

    def reference(self) -> Reference:
        at = self.next_symbol()
        self.take("@") or self.expected(_("a name, such as @roll"))
        name = self.take(r"\w+(\.\w+)?", spaces=False) or self.expected(_("a name after the @"))
        return Reference(name[0].casefold(), at)

    def inside(self, read: Callable[[], T]) -> T:
        self.depth += 1
        if self.depth > DEEPEST:
            self.fail(_("Brackets go {limit} deep at most.", limit=DEEPEST))
        inner = read()
        if not self.take(r"\)"):
            self.expected(_("a closing bracket"))
        self.depth -= 1
        return inner

    def function(self, name: str) -> Node:
        if name in ("min", "max"):
            return reduce(lambda a, b: Operation(name, a, b), self.inside(self.two_or_more))
        outer, self.exact = self.exact, True
        rounded = Wrapped(name, self.inside(self.whole))
        self.exact = outer
        return rounded

    def two_or_more(self) -> list[Node]:
        found = [self.whole()]
        while self.take(","):
            found.append(self.whole())
        return found if len(found) > 1 else self.expected(_("a comma, and a second number"))

    # Dice.

    def pool(self, count: Node, *, counts: bool) -> Node:
        at, sides = self.at, None
        if self.take(r"\(", spaces=False):
            sides, size = self.whole_number(Wrapped("(", self.inside(self.whole))), "1000"
        else:
            found = self.take(r"[0-9]+|%|f", spaces=False)
            size = found[0] if found else self.expected(_("the number of sides"))
        fixed = count.value if isinstance(count, Number) else None
        if size in ("66", "666") and not counts:
            if fixed is None:
                self.fail(_("The number of d{size} can't be worked out. Write it.", size=size))
            self.spend(fixed * len(size))
            return Digits(fixed, len(size))
        self.spend(fixed or 0)
        plain = Pool(fixed or 0, int({"%": "100", "f": "3"}.get(size, size)), fate=size == "f")
        self.check(plain, at)
        pool = self.trimmed(self.check(self.thrown_again(plain), at), sure=fixed is not None)
        if counts or self.take(r"cs(?![a-z])"):
            pool = self.counting(pool)
        if sides is None and fixed is not None:
            return pool
        return SizedPool(count, sides or Number(pool.sides), pool)

    def thrown_again(self, pool: Pool) -> Pool:
        if not pool.fate and self.take("!", spaces=False):
            return replace(pool, explodes=True)
        if again := self.take(rf"(ro|r)({COMPARISON})?(-?[0-9]+)", spaces=False):
            test = FaceTest(again[2] or "=", int(again[3]))
            return replace(pool, reroll=test, once=again[1] == "ro")
        return pool

    def trimmed(self, pool: Pool, *, sure: bool) -> Pool:
        while trim := self.take(TRIM, spaces=False):
            how, number = trim[1] or trim[3], int(trim[2] or trim[4] or 1)
            if how == "d" and sure and number >= pool.count:
                self.at = trim.start()
                self.fail(_("That would drop every die. To add dice, put a + between them."))
            how = {"k": "kh", "d": "dl"}.get(how, how)
            pool = replace(pool, trims=(*pool.trims, (how, number)))
        return pool

    def counting(self, pool: Pool, bare: str = "") -> Pool:
        """`bare` is the dice as typed, if nothing but the comparison says that they are counted."""
        symbol = (self.take(COMPARISON) or self.expected(_("a comparison such as >=5")))[0]
        face = int((self.take(r"[0-9]+") or self.expected(_("a face to count")))[0])
        dice, test = re.sub(r"\s", "", bare) or f"{pool.count}d{pool.sides}", FaceTest(symbol, face)
        as_total = _("To test the total, write {form}.", form=f"({dice}){test}")
        if not any(map(test.takes, pool.faces)):
            self.fail(_("No face of a d{sides} can meet that.", sides=pool.sides) + f" {as_total}")
        if symbol in "<>" and bare:
            hint = _(
                "Rollers disagree on whether {face} counts here. "
                "Write {loose} to count it, or {strict} not to.",
                face=face,
                loose=f"{dice}{symbol}={face}",
                strict=f"{dice}cs{test}",
            )
            self.fail(f"{hint} {as_total}")
        return replace(pool, counting=test)

    def check(self, pool: Pool, at: int) -> Pool:
        try:
            return pool.sized(pool.count, pool.sides)
        except Invalid as fault:
            self.at = at
            self.fail(fault.detail)

    def spend(self, dice: int) -> None:
        self.dice += dice
        try:
            check_dice_count(self.dice)
        except Invalid as fault:
            self.fail(fault.detail)
