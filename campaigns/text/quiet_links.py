"""A name in a post links itself, the first time that it comes up there."""

from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from campaigns.text.post_marks import Setting, link_attributes
from rules.writing.phrases import Phrases

LEFT_ALONE = ("link", "span")  # A span is an @name, or a roll's total.


def quiet_links(parser: MarkdownIt) -> None:
    """A plugin. It comes after `post_marks`."""
    parser.core.ruler.before("speech", "quiet_links", _link_names)


def _link_names(state: StateCore) -> None:
    setting: Setting | None = state.env.get("setting")
    if not (setting and setting.names):
        return
    phrases = Phrases((name[0], name) for name in setting.names)
    linked = {address for _name, address in setting.links}
    for paragraph in (each for each in state.tokens if each.children):
        tokens, within = list[Token](), 0
        for token in paragraph.children or ():
            within += token.nesting if token.type.startswith(LEFT_ALONE) else 0
            is_words = token.type == "text" and not within
            tokens += _linked(token.content, setting, phrases, linked) if is_words else [token]
        paragraph.children = tokens


def _linked(
    text: str, setting: Setting, phrases: Phrases[tuple[str, str]], linked: set[str]
) -> Iterator[Token]:
    done = passed = 0
    for start, end, names in phrases.found_in(text):
        address = dict(names).get(text[start:end])
        if address is None or start < passed:
            continue
        passed = end
        if address not in linked:
            linked.add(address)
            yield Token("text", "", 0, content=text[done:start])
            yield Token("link_open", "a", 1, link_attributes(setting, address, "named unasked"))
            yield Token("text", "", 0, content=text[start:end])
            yield Token("link_close", "a", -1)
            done = end
    yield Token("text", "", 0, content=text[done:])
