"""Users' Markdown, made safe."""

from itertools import pairwise

import nh3
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

# Raw HTML stays text. Images are off, since nothing may load from another site.
_posts = MarkdownIt("commonmark", {"html": False, "breaks": True})
_posts.enable(["strikethrough", "table"]).disable(["image", "reference"])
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


def render(text: str) -> SafeString:
    return mark_safe(_cleaner.clean(_posts.render(text)))


def render_line(text: str) -> SafeString:
    """Emphasis and links, but no paragraphs or lists."""
    return mark_safe(_cleaner.clean(_posts.renderInline(text)))


def parse_post(text: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(_posts.parse(text))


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
