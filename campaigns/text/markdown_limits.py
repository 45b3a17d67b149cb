"""Stops the Markdown parser once a text has had its share of work, or nests too deep."""

import re
from dataclasses import dataclass
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

DEEPEST = 20  # a list takes two levels: its own, and its item's

# A single step can do work for any number of these, so they are paid for beforehand.
MARKS = "\n|*_~"
ADDRESS = re.compile(r"(?=(\]\(\s*(?:\\.|[^\s()])*(?:\(\S*)?|<[^<>]*>))")
ADDRESS_CHARACTERS_A_STEP = 8


class TooMuchMarkup(Exception):
    pass


@dataclass
class Allowance:
    steps: int
    tokens_paid_for: int = 0

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooMuchMarkup


def steps_allowed(length: int) -> int:
    """A step is one token made, or one place where the parser tries its rules.

    A table's cell takes about five. Prose takes one for every ten characters.
    """
    return min(200 + 3 * length, 4000 + length // 4)


def limits(parser: MarkdownIt) -> None:
    """A plugin. Its rules match nothing, and come first so that they see every step."""
    parser.options["maxNesting"] = 2 * DEEPEST  # out of reach, since there the parser drops text
    parser.core.ruler.before("block", "allowance", _open_allowance)
    interrupts = ["paragraph", "blockquote", "list"]  # so it runs at each line and table row, too
    parser.block.ruler.before("table", "step", _block_step, {"alt": interrupts})
    parser.inline.ruler.before("text", "step", _inline_step)
    parser.core.ruler.push("depth", _check_emphasis)


def _open_allowance(state: StateCore) -> None:
    text = state.src
    allowance = Allowance(steps_allowed(len(text)))
    allowance.spend(sum(map(text.count, MARKS)))
    for address in ADDRESS.finditer(text):
        allowance.spend(1 + len(address[1]) // ADDRESS_CHARACTERS_A_STEP)
    state.env["allowance"] = allowance


def _block_step(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    allowance: Allowance = state.env["allowance"]
    allowance.spend(1 + len(state.tokens) - allowance.tokens_paid_for)
    allowance.tokens_paid_for = len(state.tokens)
    _check_depth(state.level)
    return False


def _inline_step(state: StateInline, silent: bool) -> bool:
    state.env["allowance"].spend(1)
    _check_depth(state.level)
    return False


def _check_emphasis(state: StateCore) -> None:
    """It is paired up last, so no step sees how deep it goes."""
    for token in state.tokens:
        if token.children:
            _check_depth(max(accumulate(child.nesting for child in token.children)))


def _check_depth(level: int) -> None:
    if level > DEEPEST:
        raise TooMuchMarkup
