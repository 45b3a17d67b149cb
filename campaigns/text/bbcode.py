"""Turns a forum's BBCode into a post's Markdown. A tag that it doesn't know stays as typed."""

import re
from collections.abc import Callable, Iterator
from functools import cache

import bbcode
from django.utils.translation import gettext as _

from campaigns.text.bbcode_tokens import BRACKET, Token, tokens_of
from campaigns.text.marks import around, link, quotation
from rules.errors import Invalid
from rules.writing.forum_secrets import TAGS as SECRET_TAGS
from rules.writing.secret_lines import CLOSING, OPENS, SHUTS

DEEPEST = 20
MOST_TAGS = 2000

# A post has no such styles, so only the words are kept.
UNSTYLED = ("u", "color", "colour", "size", "font", "center", "left", "right", "align", "indent")
AROUND = {"b": "**", "i": "*", "s": "~~", "strike": "~~", "spoiler": "||"}
AS_TYPED = dict.fromkeys(
    ("escape_html", "replace_links", "replace_cosmetic", "transform_newlines"), False
)

EDGE = "\0"  # stands at each end of a secret while the other tags are read

Options = dict[str, str]
Writer = Callable[[str, Options], str]


def as_markdown(text: str) -> str:
    """With no BBCode in it, the text comes back as it was."""
    if text.count("[") > MOST_TAGS:
        message = _("That has too many tags to convert: the limit is %(limit)d.")
        raise Invalid(message % {"limit": MOST_TAGS}, field="text")
    parser = _parser()
    tokens = tokens_of(parser, text.replace(EDGE, ""))
    if all(token.kind != parser.TOKEN_TAG_START for token in tokens):
        return text
    pieces = parser.format("".join(_with_edges(tokens))).replace(BRACKET, "[").split(EDGE)
    pieces[1::2] = map(_fenced, pieces[1::2])
    return re.sub(r"\n{3,}", "\n\n", "".join(pieces)).strip()


def _fenced(secret: str) -> str:
    """A line of colons within it would end it."""
    lines = (
        f"\\{line}" if CLOSING.fullmatch(line) else line for line in secret.strip().split("\n")
    )
    return "\n".join(["", OPENS, *lines, SHUTS, ""])


def _with_edges(tokens: list[Token]) -> Iterator[str]:
    """Secrets are found first, so that no other tag, closed out of turn, can end one early."""
    depth = 0
    for kind, tag, _given, typed in tokens:
        if tag in SECRET_TAGS and kind == bbcode.Parser.TOKEN_TAG_START:
            yield "" if depth else EDGE
            depth += 1
        elif tag in SECRET_TAGS and depth:
            depth -= 1
            yield "" if depth else EDGE
        elif tag is None or tag in SECRET_TAGS:  # A stray end stays, and has the post refused.
            yield typed.replace("[", BRACKET)
        else:
            yield typed


@cache
def _parser() -> bbcode.Parser:
    parser = bbcode.Parser(
        newline="\n",
        install_defaults=False,
        escape_html=False,
        replace_links=False,
        replace_cosmetic=False,
        max_tag_depth=DEEPEST,
    )

    def add(tag: str, write: Writer, **how: bool) -> None:
        def formatter(_tag: str, words: str | None, given: Options, *rest: object) -> str:
            title = f"{given['spoiler']}: " if given.get("spoiler") else ""
            return title + _by_stretch(write, words or "", given)

        parser.add_formatter(tag, formatter, **AS_TYPED, **how)

    for tag, mark in AROUND.items():
        add(tag, _around(mark))
    for tag in (*UNSTYLED, *SECRET_TAGS):
        add(tag, lambda words, given: words)
    add("url", lambda words, given: link(words, given.get("url") or words), strip=True)
    add("img", lambda words, given: link(words, words), strip=True, render_embedded=False)
    add("quote", lambda words, given: quotation(words, given.get("quote")), strip=True)
    add(
        "code",
        lambda words, given: "\n```\n{}\n```\n".format(words.strip("\n")),
        render_embedded=False,
    )
    add("hr", lambda words, given: "\n\n---\n\n", standalone=True)
    add("list", _list, strip=True)
    add("*", lambda words, given: "\n- ", standalone=True)
    return parser


def _by_stretch(write: Writer, words: str, given: Options) -> str:
    """A secret can't stand within a quotation or a mark, so each side of its edges gets its own."""
    if EDGE not in words:
        return write(words, given)
    pieces = (piece.strip("\n") for piece in words.split(EDGE))
    return EDGE.join(write(piece, given) if piece.strip() else piece for piece in pieces)


def _around(mark: str) -> Writer:
    return lambda words, given: around(mark, words)


def _list(words: str, given: Options) -> str:
    items = filter(None, (each.strip() for each in f"\n{words}".split("\n- ")))
    lines = (
        f"{f'{number}.' if given.get('list') else '-'} {item}".replace("\n", "\n   ")
        for number, item in enumerate(items, 1)
    )
    return "\n\n{}\n\n".format("\n".join(lines))
