"""Users' Markdown, made safe. Past the limits on markup, a text stays as it was typed."""

import logging
from functools import lru_cache
from itertools import pairwise

import nh3
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from campaigns.text.markdown_limits import TooMuchMarkup, limits

logger = logging.getLogger(__name__)

# Raw HTML stays text. Images are off, since nothing may load from another site.
_posts = MarkdownIt("commonmark", {"html": False, "breaks": True})
_posts.enable(["strikethrough", "table"]).disable(["image", "reference"]).use(limits)
_manual = MarkdownIt("commonmark", {"html": False}).enable("table")

_cleaner = nh3.Cleaner(
    tags={
        *("p", "br", "hr", "em", "strong", "s", "code", "pre", "blockquote", "a"),
        *("ul", "ol", "li", "h1", "h2", "h3", "h4", "h5", "h6"),
        *("table", "thead", "tbody", "tr", "th", "td"),
    },
    attributes={"a": {"href", "title"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="noopener noreferrer nofollow",
)


@lru_cache(maxsize=128)  # Everyone at a table reads the same page or two of posts.
def render(text: str) -> SafeString:
    tokens = _parse(text, inline=False)
    return format_html("<pre>{}</pre>", text) if tokens is None else _html(tokens)


def render_line(text: str) -> SafeString:
    """Emphasis and links, but no paragraphs or lists."""
    tokens = _parse(text, inline=True)
    return escape(text) if tokens is None else _html(tokens)


def parse_post(text: str, *, inline: bool = False) -> SyntaxTreeNode:
    tokens = _parse(text, inline=inline)
    return SyntaxTreeNode([Token("text", "", 0, content=text)] if tokens is None else tokens)


def _parse(text: str, *, inline: bool) -> list[Token] | None:
    try:
        return _posts.parseInline(text) if inline else _posts.parse(text)
    except TooMuchMarkup:
        return None
    except Exception:
        logger.exception("Some Markdown can't be read, so it stays as it was typed.")
        return None


def _html(tokens: list[Token]) -> SafeString:
    return mark_safe(_cleaner.clean(_posts.renderer.render(tokens, _posts.options, {})))


def render_manual(text: str) -> tuple[SafeString, list[tuple[str, str]]]:
    """Our own text, and each section's anchor and title."""
    tokens = _manual.parse(text)
    sections = []
    for token, content in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", slugify(content.content))
            if token.tag == "h2":
                sections.append((slugify(content.content), content.content))
    return mark_safe(_manual.renderer.render(tokens, _manual.options, {})), sections
