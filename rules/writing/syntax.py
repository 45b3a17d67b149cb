"""Finds the marks in a post: [[pairs]], @names and pictures. In code they are only text."""

import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice

# Each pair is the last of its run, so that [[1d20+2[Combat]]] keeps its label.
OPENING, CLOSING = re.compile(r"\[\[(?!\[)"), re.compile(r"\]\](?!\])")
LONGEST_PAIR = 300
PAIR = re.compile(f"{OPENING.pattern}(.{{0,{LONGEST_PAIR}}}?){CLOSING.pattern}")

PICTURE = re.compile(r"!\[([^\[\]\n]{0,300})\]\(picture:([A-Za-z0-9]{1,40})\)")
AT_SIGN = re.compile(r"@(?<![A-Za-z0-9_/.]@)(?=\S)")  # not an email address's

_CHECK = re.compile(r"\s*check\s*[:：](.*)", re.IGNORECASE)
_DICE = re.compile(
    r"""\s*(?: $ | [/!]r | table\s*: | [-−+(\s]*
        (?: [db][\d%(] | df\b | d\s*$ | @ | (?:min|max|floor|ceil)\(
            | \d+\s*(?: $ | [dbx](?![a-z]{2}) | df[kd] | [-−+*×/÷<>=\#\[)] ) ) )""",
    re.VERBOSE,
)

BLANK = "\ufffc"
_FENCE = re.compile(
    r"^[ \t]*(?:(?P<ticks>`{3,}+)[^`\n]*+$.*?(?:^[ \t]*(?P=ticks)`*[ \t\r]*$|\Z)"
    r"|(?P<tildes>~{3,}+)[^\n]*+$.*?(?:^[ \t]*(?P=tildes)~*[ \t\r]*$|\Z))",
    re.MULTILINE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:\[\[|[\\`\[@!:])")
_TICKS_OR_GAP = re.compile(r"`+|\n[ \t\r]*\n")


def folded(name: str) -> str:
    """For comparing names, however they were typed."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def starts_like_dice(inside: str) -> bool:
    """So that a slip such as [[2d]] is refused, and not taken for a name."""
    return _DICE.match(folded(inside[:40])) is not None


def check_asked(inside: str) -> str | None:
    found = _CHECK.match(inside)
    return found[1].strip() if found else None


def name_and_label(inside: str) -> tuple[str, str]:
    name, _bar, label = inside.partition("|")
    name = name.removesuffix("\\")  # In a table, the bar is escaped.
    return folded(name), label.strip() or name.strip()


@lru_cache(maxsize=4)  # One post is asked about several times.
def outside_code(text: str) -> str:
    """The text, with its code and whatever follows a backslash blanked out. Positions hold."""
    if "```" in text or "~~~" in text:
        text = _FENCE.sub(lambda fence: BLANK * (len(fence[0]) - 1) + "\n", text)
    # A backslash stops a tick from opening code, but not from closing it.
    escaped = _ESCAPE.sub(lambda escape: BLANK * len(escape[0]), text)
    pieces, done = [], 0
    for start, end in _code_spans(text, escaped):
        pieces += [escaped[done:start], BLANK * (end - start)]
        done = end
    return "".join([*pieces, escaped[done:]])


def _code_spans(text: str, escaped: str) -> Iterator[tuple[int, int]]:
    """A run of ticks is closed by the next of its length, in its own paragraph."""
    if "`" not in text:
        return
    runs: list[tuple[int, tuple[int, int]]] = []
    ahead: defaultdict[tuple[int, int], deque[int]] = defaultdict(deque)
    paragraph = 0
    for found in _TICKS_OR_GAP.finditer(text):
        if found[0][0] == "\n":
            paragraph += 1
        else:
            runs.append((found.start(), (paragraph, len(found[0]))))
            ahead[runs[-1][1]].append(found.start())
    done = 0
    for start, kind in runs:
        ahead[kind].popleft()
        if start >= done and escaped[start] == "`" and ahead[kind]:
            done = ahead[kind][0] + kind[1]
            yield start, done


def pairs(text: str) -> Iterator[tuple[int, int]]:
    """The spans of `PAIR`, which itself is slow on a long text of unclosed pairs."""
    at, text = 0, outside_code(text) if "[[" in text else ""
    while (opening := OPENING.search(text, at)) and (
        closing := CLOSING.search(text, opening.end())
    ):
        line_start = text.rfind("\n", opening.end(), closing.start()) + 1
        at = max(line_start, closing.start() - LONGEST_PAIR - 2)
        if at <= opening.start():
            yield opening.start(), closing.end()
            at = closing.end()


def insides(text: str, most: int) -> list[str]:
    return [text[start + 2 : end - 2] for start, end in islice(pairs(text), most)]


def replace_pairs(text: str, replace: Callable[[str], str], most: int) -> str:
    pieces, done = [], 0
    for start, end in islice(pairs(text), most):
        pieces += [text[done:start], replace(text[start + 2 : end - 2])]
        done = end
    return "".join([*pieces, text[done:]])


def name_at(text: str, start: int, names: list[str]) -> str | None:
    """The first of these names that stands whole at this place, in any case."""
    for name in names:
        end = start + len(name)
        after = text[end : end + 1]
        # Chinese and Japanese put no space after a name.
        runs_on = after.isalnum() and unicodedata.east_asian_width(after) != "W"
        if not runs_on and folded(text[start:end]) == folded(name):
            return name
    return None
