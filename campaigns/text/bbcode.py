"""Turns a forum's BBCode into a post's Markdown. A tag that it doesn't know stays as typed."""

import re
from collections.abc import Callable
from functools import cache

import bbcode
from django.utils.translation import gettext as _

from campaigns.text.marks import around, link, quotation
from rules.errors import Invalid
from rules.writing.forum_secrets import TAGS as SECRET_TAGS

DEEPEST = 20
MOST_TAGS = 2000

# A post has no such styles, so only the words are kept.
UNSTYLED = ("u", "color", "colour", "size", "font", "center", "left", "right", "align", "indent")
AROUND = {"b": "**", "i": "*", "s": "~~", "strike": "~~", "spoiler": "||"}
AS_TYPED = dict.fromkeys(
    ("escape_html", "replace_links", "replace_cosmetic", "transform_newlines"), False
)

Options = dict[str, str]
Writer = Callable[[str, Options], str]


def as_markdown(text: str) -> str:
    """With no BBCode in it, the text comes back as it was."""
    if text.count("[") > MOST_TAGS:
        message = _("That has too many tags to convert: the limit is %(limit)d.")
        raise Invalid(message % {"limit": MOST_TAGS}, field="text")
    parser = _parser()
    if all(token[0] != parser.TOKEN_TAG_START for token in parser.tokenize(text)):
        return text
    return re.sub(r"\n{3,}", "\n\n", parser.format(text)).strip()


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
            return write(words or "", given)

        parser.add_formatter(tag, formatter, **AS_TYPED, **how)

    for tag, mark in AROUND.items():
        add(tag, _around(mark))
    for tag in UNSTYLED:
        add(tag, lambda words, given: words)
    # On a forum these hide words from some readers, so they must not come out in the open.
    for tag in SECRET_TAGS:
        add(tag, lambda words, given: f"\n:::secret\n{words}\n:::\n", strip=True)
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


def _around(mark: str) -> Writer:
    return lambda words, given: around(mark, words)


def _list(words: str, given: Options) -> str:
    items = filter(None, (each.strip() for each in f"\n{words}".split("\n- ")))
    lines = (
        f"{f'{number}.' if given.get('list') else '-'} {item}".replace("\n", "\n   ")
        for number, item in enumerate(items, 1)
    )
    return "\n\n{}\n\n".format("\n".join(lines))
