"""Writing for a forum or a chat. Users' text is escaped, so it can never become markup there."""

import logging
import re
from dataclasses import dataclass
from urllib.parse import quote

from markdown_it.tree import SyntaxTreeNode

from campaigns.text.markdown import parse_post
from campaigns.text.marks import quoted_address
from campaigns.text.right_to_left import in_order

logger = logging.getLogger(__name__)

UNSEEN = "\u200b"  # a space of no width
# Less any punctuation after it, which belongs to the sentence.
WEB_ADDRESS = re.compile(r"(https?://[^\s<>\"`\\|]*[\w/=)-])")
# Any @ but an email address's. Discord takes these two for mentions wherever they stand.
MENTION = re.compile(r"(?<!\w)@|@(?![\w-]+\.\w)|@(?=everyone|here)")


@dataclass(frozen=True)
class Markup:
    strong: str
    em: str
    aside: str  # emphasis that may hold more of it
    s: str
    spoiler: str
    link: str
    item: str

    def escape(self, text: str) -> str:
        """A web address is left in working order."""
        pieces = WEB_ADDRESS.split(text)
        pieces[::2] = [MENTION.sub(f"@{UNSEEN}", self._escape_words(each)) for each in pieces[::2]]
        pieces[1::2] = map(self._bare_address, pieces[1::2])
        return "".join(pieces)

    def _escape_words(self, text: str) -> str:
        raise NotImplementedError

    def _bare_address(self, url: str) -> str:
        return re.sub(r"[\[\]]|@(?=everyone|here)", lambda found: quote(found[0]), url)

    def sentence(self, text: str) -> str:
        return self.escape(in_order(text))

    def quote(self, text: str) -> str:
        raise NotImplementedError

    def bold(self, text: str) -> str:
        return self.strong.format(self.sentence(text))

    def address(self, label: str, url: str) -> str:
        return self.link.format(label=label, url=quoted_address(url))

    def post(self, markdown: str) -> str:
        """A post's Markdown in this markup, with no more to it than our own pages would show."""
        return self._converted(markdown, inline=False)

    def note(self, markdown: str) -> str:
        return self.aside.format(self._converted(markdown, inline=True))

    def _converted(self, markdown: str, *, inline: bool) -> str:
        try:
            return self._blocks(parse_post(markdown, inline=inline))
        except Exception:
            logger.exception("Some Markdown can't be converted, so it is copied as it was typed.")
            return self.escape(markdown)

    def _blocks(self, node: SyntaxTreeNode, between: str = "\n\n") -> str:
        return between.join(map(self._write, node.children))

    def _write(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "text" | "code_inline" | "code_block" | "fence":
                return self.escape(node.content.rstrip("\n"))
            case "softbreak" | "hardbreak":
                return "\n"
            case "hr":
                return "———"
            case "strong" | "heading":
                return self.strong.format(self._blocks(node, ""))
            case "em":
                return self.em.format(self._blocks(node, ""))
            case "s":
                return self.s.format(self._blocks(node, ""))
            case "spoiler":
                return self.spoiler.format(self._blocks(node, ""))
            case "picture":  # It is served only to members, so its words stand for it.
                return self.escape(f"({node.content})") if node.content.strip() else ""
            case "link":
                return self._link(self._blocks(node, ""), str(node.attrs["href"]))
            case "blockquote":
                return self.quote(self._blocks(node))
            case "list_item":
                marker = f"{node.info}. " if node.info else self.item
                return marker + self._blocks(node, "\n")
            case "bullet_list" | "ordered_list" | "table" | "thead" | "tbody":
                return self._blocks(node, "\n")
            case "tr":
                return self._blocks(node, " · ")
        return self._blocks(node, "")

    def _link(self, label: str, url: str) -> str:
        scheme, _colon, rest = url.partition(":")
        if label == self.escape(rest.removeprefix("//")):
            return label  # It was typed bare, as www.example.org is.
        if scheme.lower() in ("http", "https"):
            # Discord won't take an address as a link's label.
            return label if label == self.escape(url) else self.address(label, url)
        if scheme.lower() == "mailto":
            return f"{label} ({self.escape(rest)})"
        return label


class Markdown(Markup):
    def _escape_words(self, text: str) -> str:
        text = re.sub(r"[\\`*_~|<>\[\]]|&(?=#?\w+;)", r"\\\g<0>", text)
        text = re.sub(r"(?m)^([^\S\n]*)([-+#=])", r"\1\\\2", text)
        return re.sub(r"(?m)^([^\S\n]*\d+)([.)]\s)", r"\1\\\2", text)

    def _bare_address(self, url: str) -> str:
        url = super()._bare_address(url)
        could_be_emphasis = re.search(r"\*|~~|[\W_]_|_(?![^\W_])", url)
        return f"<{url}>" if could_be_emphasis else url

    def quote(self, text: str) -> str:
        return "\n".join(f"> {line}" for line in text.splitlines())


class BBCode(Markup):
    def _escape_words(self, text: str) -> str:
        # Forums share no way to escape a tag, but none reads one with a character after its [.
        return re.sub(r"\[(?!\d)", rf"\g<0>{UNSEEN}", text)

    def quote(self, text: str) -> str:
        return f"[quote]{text}[/quote]"


MARKDOWN = Markdown("**{}**", "*{}*", "_{}_", "~~{}~~", "||{}||", "[{label}]({url})", "- ")
# phpBB has no tag for struck-out words, and with no mark at all they would read as meant.
BBCODE = BBCode(
    "[b]{}[/b]",
    "[i]{}[/i]",
    "[i]{}[/i]",
    "~~{}~~",
    "[spoiler]{}[/spoiler]",
    "[url={url}]{label}[/url]",
    "• ",
)
MARKUPS: dict[str, Markup] = {"bbcode": BBCODE, "markdown": MARKDOWN}
