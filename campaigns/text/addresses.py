"""Bare addresses become links. linkify-it is slow, so it is only asked about likely words."""

import re
from functools import cache

from linkify_it import LinkifyIt
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

LONGEST = 2000
STEPS_AN_ADDRESS, CHARACTERS_A_STEP = 12, 4

# The parser stops at a colon or an @, and is made to stop at the dot of "www."
HEADS = {
    ":": re.compile(r"(?<![A-Za-z0-9])https?\Z", re.IGNORECASE),
    ".": re.compile(r"(?<![A-Za-z0-9./@-])www\Z", re.IGNORECASE),
    "@": re.compile(r"(?<![\w.+-])[A-Za-z0-9][A-Za-z0-9.+-]{0,63}\Z"),
}
# Up to a space, a spoiler's bars, or the punctuation of a script that uses no spaces.
TAIL = re.compile(rf"[^\s<>|、。「」（），！？]{{4,{LONGEST}}}+")


def addresses(parser: MarkdownIt) -> None:
    """A plugin. "Come.in" is no address: one starts with http or www, or holds an @."""
    stops = parser.inline.terminator_re.pattern
    parser.inline.terminator_re = re.compile(rf"{stops}|\.(?<=[wW]{{3}}\.)")
    parser.inline.ruler.after("text", "address", _address)


@cache
def _finder() -> LinkifyIt:
    return LinkifyIt()


def _address(state: StateInline, silent: bool) -> bool:
    text, at = state.src, state.pos
    if silent or state.linkLevel or text[at] not in HEADS:
        return False
    head = HEADS[text[at]].search(state.pending[-65:])
    tail = head and TAIL.match(text, at, state.posMax)
    if not (head and tail):
        return False
    word = head[0] + tail[0]
    state.env["allowance"].spend(STEPS_AN_ADDRESS + len(word) // CHARACTERS_A_STEP)
    scheme = {":": "", ".": "https://", "@": "mailto:"}[text[at]]
    found = _finder().match_at_start(scheme + word)
    # Marks at its end close the emphasis around it.
    typed = found.raw.removeprefix(scheme).rstrip("*_~") if found else ""
    if len(typed) <= len(head[0]) or len(tail[0]) == LONGEST:
        return False
    state.pending = state.pending[: -len(head[0])]
    state.push("link_open", "a", 1).attrs = {"href": state.md.normalizeLink(scheme + typed)}
    state.push("text", "", 0).content = typed
    state.push("link_close", "a", -1)
    state.pos += len(typed) - len(head[0])
    return True
