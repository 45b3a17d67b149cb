"""People type as they would in a chat. These rules keep Markdown from eating sums and faces."""

import re
from unicodedata import east_asian_width

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

# *_* and (*^o^*)
STARRY_FACE = re.compile(r"\*(?:[_^\-▽ω∀]{1,3}|\^[o.0]\^|´[^\s*]`)\*(?!\*)")
EYES = frozenset("^-<>;=@*.~¬°•'\"+$?!")
OPENS_A_PHRASE = frozenset("([\"'“‘«„¿¡*~|`…—「『")
RUN = re.compile(r"\*+|_+")
REST_OF_A_WORD, START_OF_A_WORD = re.compile(r"[^\W\d_]{1,40}\*"), re.compile(r"\*[^\W\d_]+$")
# A backslash that escapes nothing, and a shrug's arm with its hand.
ARM = re.compile(r"\\(?:(?<!\\\\)_(?=[(（])|(?=[\n(^/\"';,?%${}])|(?<!\d\\)(?=\)))")

# >_<  >.>  >:(  >w<  >///<  >= 3
NO_QUOTE = re.compile(r">(?:[^\s<>]{1,3}[<>](?!\w)|[:;=<]|>*[ \t]*$(?<=>>))")
# + 2 Favor, a dash by itself, and * sighs *
NO_BULLET = re.compile(r"\+|[-*]\s*$|\* [^*]*\*\s*$")
MINUS = re.compile(r"- +\d")


def as_typed(parser: MarkdownIt) -> None:
    """A plugin. Indents make no code, and a rule under a line makes no heading."""
    parser.disable(["code", "lheading"])
    blocks = parser.block.ruler
    blocks.at("blockquote", _quote, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    blocks.at("list", _list, {"alt": ["paragraph", "reference", "blockquote"]})
    blocks.before("paragraph", "outdent", _outdent, {"alt": ["paragraph"]})
    parser.inline.ruler.before("escape", "arm", _arm)
    parser.inline.ruler.at("emphasis", _emphasis)


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _is_quoted(state: StateBlock, line: int) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    return state.src.startswith(">", start) and not NO_QUOTE.match(
        state.src, start, state.eMarks[line]
    )


def _quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Only the lines that are marked."""
    if not _is_quoted(state, start):
        return False
    if silent:
        return True
    last = next((line for line in range(start, end) if not _is_quoted(state, line)), end)
    line_max, state.lineMax = state.lineMax, last
    rules_block.blockquote(state, start, last, silent)
    state.lineMax = line_max
    return True


def _list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    line = _line(state, start)
    if NO_BULLET.match(line):
        return False
    if MINUS.match(line) and state.listIndent < 0:
        beside = (each for each in (start - 1, start + 1) if 0 <= each < end)
        if not any(_line(state, each).startswith("- ") for each in beside):
            return False
    return rules_block.list_block(state, start, end, silent)


def _outdent(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A plain line under a list is no part of its last item."""
    return silent and state.sCount[start] < state.blkIndent


def _arm(state: StateInline, silent: bool) -> bool:
    found = state.src[state.pos] == "\\" and ARM.match(state.src, state.pos, state.posMax)
    return _keep(state, found[0], silent) if found else False


def _keep(state: StateInline, text: str, silent: bool) -> bool:
    if not silent:
        state.pending += text
    state.pos += len(text)
    return True


def _emphasis(state: StateInline, silent: bool) -> bool:
    text, start = state.src, state.pos
    if silent or not (run := RUN.match(text, start, state.posMax)):
        return False
    if face := STARRY_FACE.match(text, start, state.posMax):
        return _keep(state, face[0], silent)
    rules_inline.emphasis.tokenize(state, silent)
    marks = state.delimiters[-len(run[0]) :]
    judge = _stars if text[start] == "*" else _underscores
    opens, closes = judge(text, start, run.end(), marks[0].open, marks[0].close)
    for mark in marks:
        mark.open, mark.close = opens, closes
    return True


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    return text[start - 1] if start else " ", text[end : end + 1] or " "


def _stars(text: str, start: int, end: int, opens: bool, closes: bool) -> tuple[bool, bool]:
    before, after = _around(text, start, end)
    if any(east_asian_width(each) in "WF" for each in (before, after)):
        # No spaces stand between these words, so Markdown's rule about punctuation can't apply.
        return not after.isspace(), not before.isspace()
    if (before.isalnum() or before in ")]") and (after.isalnum() or after in "(["):
        # 3*4 and d*mn keep their stars. Only a pair within one word is emphasis.
        earlier = text[max(start - 41, 0) : start]
        return (
            before.isalpha() and bool(REST_OF_A_WORD.match(text, end)),
            after.isalpha() and bool(START_OF_A_WORD.search(earlier)),
        )
    return opens, closes


def _underscores(text: str, start: int, end: int, opens: bool, closes: bool) -> tuple[bool, bool]:
    before, after = _around(text, start, end)
    if (before == after and before in EYES) or before + after in ("><", "^-", "-^", "^;", ")/"):
        return False, False
    in_a_face = not (before.isspace() or after.isalnum() or after in OPENS_A_PHRASE)
    return opens and not in_a_face, closes
