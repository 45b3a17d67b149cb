"""Reads a roll as people type it: a sum, with any command, repeat, test and comment."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from rules.dice.grammar import COMPARISON, DIE, FUNCTION, Grammar
from rules.dice.pools import Pool
from rules.dice.scanner import FOLDED
from rules.dice.syntax import Expression, Node, Repeat, nodes, rebuilt
from rules.errors import Invalid
from rules.text import _

LONGEST = 200
LONGEST_REPEATED = 400  # characters, times the repeats
COMMAND = re.compile(r"\s*(/roll|/r|!r)(?![a-ce-z])")
REPEAT = rf"([0-9]+)#(?=\s*([-+(@0-9]|{DIE}|{FUNCTION}))"
EDGE = r"\s+(adv|dis|advantage|disadvantage)(?!\w)"
A_D20 = Pool(1, 20)


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    check_length(text)
    return _Roll(text).expression()


def check_length(text: str) -> None:
    if len(text) > LONGEST:
        raise Invalid(_("A roll can be {limit} characters long at most.", limit=LONGEST))


def is_command(text: str) -> bool:
    """Whether a message starts like a roll in a chat program."""
    return COMMAND.match(text.translate(FOLDED)) is not None


def _checked(text: str) -> str:
    parse(text)
    return text


def as_text(value: object) -> object:
    return str(value) if type(value) is int else value


Notation = Annotated[str, AfterValidator(_checked)]
Amount = Annotated[Notation, BeforeValidator(as_text, json_schema_input_type=int | str)]


class _Roll(Grammar):
    def expression(self) -> Expression:
        command = COMMAND.match(self.text)
        start = self.at = command.end() if command else 0
        repeat = self.take(REPEAT)
        root, counted = self.sum_or_count()
        root, test = self.with_edge(root), None
        if not counted and (comparison := self.take(COMPARISON)):
            test = (comparison[0], self.sum())
            root = self.with_edge(root)
        if repeat:
            root = self.repeated(int(repeat[1]), root, repeat.end(), tested=test is not None)
        text = self.typed[start : self.at].strip()
        return Expression(text, root, test, self.comment(), self.typed)

    def with_edge(self, root: Node) -> Node:
        if not (edge := self.take(EDGE, spaces=False)):
            return root
        if list(nodes(root)).count(A_D20) != 1:
            self.at = edge.start(1)
            self.fail(_("That goes with a roll of one d20. For other dice, write 2d6kh or 2d6kl."))
        self.spend(1)
        two = replace(A_D20, count=2, trims=(("kh" if edge[1][0] == "a" else "kl", 1),))
        return rebuilt(root, lambda node: two if node == A_D20 else None)

    def repeated(self, times: int, root: Node, begin: int, *, tested: bool) -> Node:
        if tested:
            self.fail(_("Several rolls can't share one test. Leave it out, and read each total."))
        if not 1 <= times * (self.at - begin) <= LONGEST_REPEATED:
            message = _("That can be rolled from 1 to {limit} times at once.")
            self.fail(message.format(limit=LONGEST_REPEATED // (self.at - begin)))
        self.spend(self.dice * (times - 1))
        return Repeat(times, root)

    def comment(self) -> str:
        if self.take("#"):
            return self.typed[self.at :].strip()
        words = self.typed[self.at :].strip()
        if words and not (self.text[self.at].isspace() and words[0].isalpha()):
            self.expected(_("an operator such as + or the end"))
        if any(each.isdigit() or each == "@" for each in words):
            self.at = self.next_symbol()
            self.fail(_("Those words hold a number. If they are a comment, put a # before them."))
        return words
