"""An EPUB is XML, and a reader gives up on a page that breaks its rules."""

import re
from html import escape
from html.parser import HTMLParser

from django.utils.safestring import SafeString, mark_safe

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
EMPTY = ("br", "hr", "img")
KEPT = ("class", "src", "alt", "width", "height", "start", "href")
# A link into the site leads nowhere from a book, and readers refuse one that is malformed.
_PART = r"(?:[\w.~!$&'()*+,;=:@/?-]|%[0-9a-f]{2})*"
OUTWARD = re.compile(
    rf"https?://[a-z0-9]+(?:[.-]+[a-z0-9]+)*(?::\d{{1,5}})?(?:[/?]{_PART})?(?:#{_PART})?"
    r"|mailto:[\w.+-]+@[\w.-]+",
    re.ASCII | re.IGNORECASE,
)


def storable(text: str) -> str:
    return NOT_IN_XML.sub("", text)


def as_xhtml(html: SafeString) -> SafeString:
    """For what `campaigns.text.markdown` made, which is clean and has every tag closed."""
    rewriter = _Rewriter()
    rewriter.feed(html)
    rewriter.close()
    return mark_safe("".join(rewriter.pieces))


class _Rewriter(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        kept = {name: value or "" for name, value in attrs if name in KEPT}
        if not OUTWARD.fullmatch(kept.get("href", "")):
            kept.pop("href", None)
        written = "".join(f' {name}="{escape(value)}"' for name, value in kept.items())
        self.pieces.append(f"<{tag}{written}{'/' if tag in EMPTY else ''}>")

    def handle_endtag(self, tag: str) -> None:
        if tag not in EMPTY:
            self.pieces.append(f"</{tag}>")

    def handle_data(self, data: str) -> None:
        self.pieces.append(escape(data, quote=False))
