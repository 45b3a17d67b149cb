"""Writing for a forum or a chat. Users' text is escaped, so it can never become markup there."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from markdown_it.tree import SyntaxTreeNode

from campaigns.markdown import parse_post

UNSEEN = "\u200b"  # a space of no width


@dataclass(frozen=True)
class Markup:
    strong: str
    em: str
    s: str
    link: str
    item: str

    def escape(self, text: str) -> str:
        raise NotImplementedError

    def quote(self, text: str) -> str:
        raise NotImplementedError

    def bold(self, text: str) -> str:
        return self.strong.format(self.escape(text))

    def address(self, label: str, url: str) -> str:
        return self.link.format(label=label, url=quote(url, safe=":/?#&=%+@,;"))

    def post(self, markdown: str) -> str:
        """A post's Markdown in this markup, with no more to it than our own pages would show."""
        return self._blocks(parse_post(markdown))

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
            case "link" if str(node.attrs["href"]).startswith(("http://", "https://")):
                return self.address(self._blocks(node, ""), str(node.attrs["href"]))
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


class Markdown(Markup):
    def escape(self, text: str) -> str:
        text = re.sub(r"[\\`*_~|<>\[\]]|&(?=#?\w+;)", r"\\\g<0>", text)
        text = re.sub(r"(?m)^(\s*)([-+#=])", r"\1\\\2", text)
        text = re.sub(r"(?m)^(\s*\d+)([.)]\s)", r"\1\\\2", text)
        return text.replace("@", f"@{UNSEEN}")  # A backslash doesn't stop a mention.

    def quote(self, text: str) -> str:
        return "\n".join(f"> {line}" for line in text.splitlines())


class BBCode(Markup):
    def escape(self, text: str) -> str:
        # Forums share no way to escape a tag, but none reads one with a character after its [.
        return re.sub(r"\[(?!\d)|@", rf"\g<0>{UNSEEN}", text)

    def quote(self, text: str) -> str:
        return f"[quote]{text}[/quote]"


MARKDOWN = Markdown("**{}**", "*{}*", "~~{}~~", "[{label}]({url})", "- ")
BBCODE = BBCode("[b]{}[/b]", "[i]{}[/i]", "[s]{}[/s]", "[url={url}]{label}[/url]", "• ")
MARKUPS: dict[str, Markup] = {"bbcode": BBCODE, "markdown": MARKDOWN}
