"""Tells BBCode's tags from other things in brackets. A secret in doubt is taken as a secret."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bbcode import Parser

from rules.writing.forum_secrets import BEFORE_WORDS, TAGS

BRACKET = "\1"  # stands for one that opens no tag, where the parser would think that it did

_SECRET = f"(?:{'|'.join(TAGS)})"
_BRACKETS = re.compile(rf"((?<!\[)\[{_SECRET}{BEFORE_WORDS}|\[|\])", re.IGNORECASE)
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


def _with_closing_tags(text: str) -> Iterator[str]:
    """[Private to Ada: words] becomes [private]words[/private]."""
    closers: list[str] = []
    for place, piece in enumerate(_BRACKETS.split(text)):
        if place % 2 == 0:
            yield piece
        elif piece == "]":
            yield closers.pop() if closers else piece
        else:
            closers.append("]" if piece == "[" else "[/private]")
            yield piece if piece == "[" else "[private]"
