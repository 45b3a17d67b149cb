"""A forum post's HTML, as Markdown. A picture becomes a link, so nothing is ever fetched."""

import re

from bs4 import Tag
from markdownify import MarkdownConverter

from campaigns.text.marks import around, link, quotation

FURNITURE = (
    "script, style, noscript, button, .bbCodeBlock-title, .bbCodeBlock-expandLink, .quoteExpand, "
    ".attribution, .codebox > p, .codebox > dt, .messageTextEndMarker, cite .responsive-hide"
)
SPOILERS = {"bbCodeSpoiler", "bbCodeInlineSpoiler", "bbCodeSpoilerContainer", "spoiler"}
STYLES = {r"font-weight: ?bold": "**", r"font-style: ?italic": "*", r"line-through": "~~"}
# Only what would otherwise be markup: a line's opening, and marks that touch a word.
MARKS = re.compile(
    r"[`~|\[\]<]|(?<!\w)[*_]+(?=\S)|(?<=\S)[*_]+(?!\w)|^[#>]|^[-+](?= )", re.MULTILINE
)


def as_markdown(body: Tag) -> str:
    for each in body.select(FURNITURE):
        each.extract()
    body.name = "div"  # XenForo 1 keeps every post in a <blockquote>.
    text = _Converter(heading_style="atx", bullets="-").convert_soup(body)
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?m)[ \t]+$", "", text))


class _Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        return MARKS.sub(lambda found: re.sub(".", r"\\\g<0>", found[0]), text)

    def process_text(self, el: str, parent_tags: set[str] | None = None) -> str:
        text: str = super().process_text(el, parent_tags)  # type: ignore[misc]
        # Both forums put a line ending after each <br>, and it means nothing.
        return (
            text
            if "pre" in (parent_tags or ())
            else re.sub(r"^\n|(\n)", lambda n: " " * bool(n[1]), text)
        )

    def convert_b(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return around("**", text)

    def convert_i(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return around("*", text)

    convert_strong, convert_em = convert_b, convert_i

    def convert_span(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        for style, mark in STYLES.items():
            text = around(mark, text) if re.search(style, str(el.get("style", ""))) else text
        return around("||", text) if SPOILERS & set(el.get_attribute_list("class")) else text

    def convert_div(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{self.convert_span(el, text.strip(), parent_tags)}\n\n"

    def convert_cite(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return around("**", " ".join(self.escape(el.get_text(), parent_tags).split())) + "\n"

    def convert_blockquote(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        name = self.escape(str(el.get("data-quote", "")), parent_tags)
        return quotation(re.sub(r"\n{3,}", "\n\n", text.strip()), name)

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if el.find("img") else link(text, str(el.get("href", "")))

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        label = self.escape(str(el.get("alt") or ""), parent_tags)
        if any(each.startswith("smilie") for each in el.get_attribute_list("class")):
            return label
        address = next(
            (str(el[name]) for name in ("data-url", "data-src", "src") if el.get(name)), ""
        )
        return link(label or "🖼", address)

    def convert_iframe(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return link("", str(el.get("src", "")))
