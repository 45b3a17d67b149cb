"""Tells BBCode's tags from other things in brackets. A secret in doubt is taken as a secret."""

import re
from typing import NamedTuple

from bbcode import Parser

from rules.writing.forum_secrets import BEFORE_WORDS, TAGS

BRACKET = "\1"  # stands for one that opens no tag, where the parser would think that it did

_END = "[/private]"
_SECRET = f"(?:{'|'.join(TAGS)})"
_SMILEY = r"[:;=]-?(?:\]|\[(?![\w/*\[]))"
_BRACKETS = re.compile(rf"((?<!\[)\[{_SECRET}{BEFORE_WORDS}|{_SMILEY}|\[|\])", re.IGNORECASE)
_NO_TAG = re.compile(
    r"""(?<=\[)\[(?=[^\[\]]*\]\])     # [[Secret]]
    | \[(?=\w+\]\(https?:)            # [secret](https://…)
    | \[(?=(\w+)\ ++[^=\[\]]++\])     # [I think so]""",
    re.VERBOSE,
)


class Token(NamedTuple):
    kind: int
    tag: str | None
    options: dict[str, str]
    typed: str


def tokens_of(parser: Parser, text: str) -> list[Token]:
    text = "".join(_with_closing_tags(text.replace(BRACKET, "")))
    closed = {tag for tag in TAGS if f"[/{tag}]" in text.lower()}  # as [private ada] may be
    text = _NO_TAG.sub(lambda found: "[" if (found[1] or "").lower() in closed else BRACKET, text)
    return [
        Token(kind, tag, options or {}, typed.replace(BRACKET, "["))
        for kind, tag, options, typed in parser.tokenize(text)
    ]


def _with_closing_tags(text: str) -> list[str]:
    """[Private to Ada: words] becomes [private]words[/private].

    A smiley's bracket counts for nothing. If a "]" is still left over, the secret runs to there.
    """
    pieces = _BRACKETS.split(text)
    closers: list[str] = []
    last_end = None
    for place in range(1, len(pieces), 2):
        if pieces[place] == "[":
            closers.append("]")
        elif pieces[place].startswith("["):
            if _END not in closers:
                closers.clear()  # A "[" left open before it must not claim its end.
            pieces[place] = "[private]"
            closers.append(_END)
        elif pieces[place] != "]":
            continue
        elif closers and pieces[place - 2] == "[private]" and not pieces[place - 1].strip():
            pieces[place] = ""  # [Private to Ada:] is a label, and its words come after it.
        elif closers:
            pieces[place] = closers.pop()
            last_end = place if pieces[place] == _END else last_end
        elif last_end:
            pieces[last_end], pieces[place], last_end = "]", _END, place
    return pieces
