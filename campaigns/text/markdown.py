"""Users' Markdown, made safe. Past the limits on markup, a text stays as it was typed."""

import logging
from functools import lru_cache
from itertools import pairwise

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from django.utils.translation import get_language
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from campaigns.text.addresses import addresses
from campaigns.text.as_typed import as_typed
from campaigns.text.html import as_html
from campaigns.text.markdown_limits import TooMuchMarkup, limits
from campaigns.text.post_marks import Setting, post_marks
from campaigns.text.quiet_links import quiet_links
from campaigns.text.spoilers import spoilers
from rules.passages import COVERED

logger = logging.getLogger(__name__)

# Raw HTML stays text. Markdown's own images are off, since nothing may load from another site.
_posts = MarkdownIt("commonmark", {"html": False, "breaks": True})
_posts.enable(["strikethrough", "table"]).disable(["image", "reference"])
_posts.use(as_typed).use(spoilers).use(addresses).use(post_marks).use(quiet_links).use(limits)
_manual = MarkdownIt("commonmark", {"html": False}).enable("table")


def render(text: str, setting: Setting | None = None) -> SafeString:
    """A post has a `setting`. Other texts have no [[links]], @names or pictures."""
    return _render(text, setting, get_language())


@lru_cache(maxsize=128)  # Everyone at a table reads the same page or two of posts.
def _render(text: str, setting: Setting | None, language: str) -> SafeString:
    tokens = _parse(text, setting, inline=False)
    return format_html("<pre>{}</pre>", text) if tokens is None else as_html(tokens, _posts.options)


def render_line(text: str) -> SafeString:
    """Emphasis and links, but no paragraphs or lists."""
    tokens = _parse(text, None, inline=True)
    return escape(text) if tokens is None else as_html(tokens, _posts.options)


def parse_post(text: str, *, inline: bool = False) -> SyntaxTreeNode:
    tokens = _parse(text, Setting(), inline=inline)
    return SyntaxTreeNode([Token("text", "", 0, content=text)] if tokens is None else tokens)


def _parse(text: str, setting: Setting | None, *, inline: bool) -> list[Token] | None:
    try:
        return (_posts.parseInline if inline else _posts.parse)(text, {"setting": setting})
    except TooMuchMarkup:
        return None
    except Exception:
        logger.exception("Some Markdown can't be read, so it stays as it was typed.")
        return None


def plain(text: str) -> str:
    """A post's words on one line, with no markup."""
    return " ".join(_words(parse_post(text)).split())


def _words(node: SyntaxTreeNode) -> str:
    if node.type == "spoiler":
        return COVERED
    if node.children:
        return "".join(map(_words, node.children)) + (" " if node.type == "inline" else "")
    return " " if node.type.endswith("break") else node.token.content if node.token else ""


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
