"""Writes parsed Markdown as HTML, and cleans it."""

from collections.abc import Sequence

import nh3
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from markdown_it.common.utils import escapeHtml
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import OptionsDict

_cleaner = nh3.Cleaner(
    tags={
        *("p", "br", "hr", "em", "strong", "s", "code", "pre", "blockquote", "a", "span", "img"),
        *("ul", "ol", "li", "h1", "h2", "h3", "h4", "h5", "h6", "button"),
        *("table", "thead", "tbody", "tr", "th", "td"),
    },
    attributes={
        "a": {"href", "title", "class", "hx-get", "hx-target", "aria-haspopup"},
        "button": {"type", "class", "hx-get", "hx-post", "hx-vals", "hx-target"},
        "ol": {"start"},
        "span": {"class", "role", "tabindex", "aria-label"},
        "img": {"src", "alt", "width", "height", "loading"},
    },
    url_schemes={"http", "https", "mailto"},
    link_rel="noopener noreferrer nofollow",
)


class Renderer(RendererHTML):
    """Each method draws the tokens of its name."""

    def text(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: object) -> str:
        words, pieces, done = tokens[idx].content, [], 0
        for start, end in tokens[idx].meta.get("speech", ()):
            spoken = f'<span class="speech">{escapeHtml(words[start:end])}</span>'
            pieces += [escapeHtml(words[done:start]), spoken]
            done = end
        return "".join([*pieces, escapeHtml(words[done:])])

    def spoiler_open(self, *token: object) -> str:
        opening = '<span class="spoiler" role="button" tabindex="0" aria-label="{}"><span>'
        return format_html(opening, _("Show the spoiler"))

    def spoiler_close(self, *token: object) -> str:
        return "</span></span>"

    def picture(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: object) -> str:
        token = tokens[idx]
        if not (drawn := token.meta["drawn"]):
            return ""
        image = format_html(
            '<img src="{}" alt="{}" width="{}" height="{}" loading="lazy">',
            drawn.src,
            token.content.strip() or _("A picture"),
            str(drawn.width),
            str(drawn.height),
        )
        if token.meta["in_link"] or not drawn.larger:
            return image
        return format_html('<a class="picture" href="{}">{}</a>', drawn.larger, image)


def as_html(tokens: list[Token], options: OptionsDict) -> SafeString:
    return mark_safe(_cleaner.clean(_renderer.render(tokens, options, {})))


_renderer = Renderer()
