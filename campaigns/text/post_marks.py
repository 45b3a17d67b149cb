"""What only a post has: [[links]], @names, pictures, its rolls' totals, and speech in colour."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rules.writing import syntax

QUOTES = {'"': '"', "“": "”", "„": "“”", "«": "»", "»": "«", "「": "」", "『": "』"}
SPEECH = re.compile(
    "|".join(
        rf"(?<![0-9A-Za-z]){start}[^{start}{ends}]*+[{ends}]" for start, ends in QUOTES.items()
    )
)
MOST_SPEECHES = 300  # in one post. Past that, they stay in ink.


@dataclass(frozen=True)
class Drawn:
    """A picture, and where this page or book keeps it."""

    id: str
    src: str
    width: int
    height: int
    larger: str = ""


class RollButton(NamedTuple):
    label: str
    attributes: tuple[tuple[str, str], ...] = ()  # With none, it is only its label.


@dataclass(frozen=True)
class Setting:
    """What a post's marks stand for. A mark that is not here is plain text, or no picture."""

    links: tuple[tuple[str, str], ...] = ()  # each folded name, with its address
    mentions: tuple[str, ...] = ()
    pictures: tuple[Drawn, ...] = ()
    totals: tuple[tuple[str, str], ...] = ()  # as each roll was written in, and as it is shown
    speech: bool = False
    names: tuple[tuple[str, str], ...] = ()  # words that link themselves, with their addresses
    previews: tuple[tuple[str, str], ...] = ()  # addresses, with what a tap opens in their place
    buttons: tuple[tuple[str, RollButton], ...] = ()  # by what stands in the brackets
    is_page: bool = False  # of the notebook, whose headings go under its title

    @cached_property
    def address_by_name(self) -> dict[str, str]:
        return dict(self.links)

    @cached_property
    def button_by_words(self) -> dict[str, RollButton]:
        return dict(self.buttons)


def link_attributes(setting: Setting, address: str, css: str) -> dict[str, str | int | float]:
    attributes: dict[str, str | int | float] = {"href": address, "class": css}
    if preview := dict(setting.previews).get(address):
        attributes |= {"hx-get": preview, "hx-target": "#dialog-body", "aria-haspopup": "dialog"}
    return attributes


def post_marks(parser: MarkdownIt) -> None:
    """A plugin. It reads `env["setting"]`, and does nothing without one."""
    parser.inline.ruler.before("link", "post_mark", _mark)
    parser.core.ruler.after("text_join", "speech", _colour_speech)
    parser.core.ruler.push("headings", _rank_headings)


def _mark(state: StateInline, silent: bool) -> bool:
    setting: Setting | None = state.env.get("setting")
    # While it looks for a link's end, the parser takes anything that skips a [ for another link.
    if setting is None or silent:
        return False
    match state.src[state.pos]:
        case "[":
            return _total(state, setting) or _link(state, setting)
        case "@":
            return _mention(state, setting)
        case "!":
            return _picture(state, setting)
    return False


def _span(state: StateInline, css: str, words: str) -> None:
    state.push("span_open", "span", 1).attrs = {"class": css}
    state.push("text", "", 0).content = words
    state.push("span_close", "span", -1)


def _total(state: StateInline, setting: Setting) -> bool:
    for written, shown in setting.totals:
        if state.src.startswith(written, state.pos, state.posMax):
            _span(state, "inline-roll", shown)
            state.pos += len(written)
            return True
    return False


def _link(state: StateInline, setting: Setting) -> bool:
    text, at = state.src, state.pos
    closes = text.find("]]", at, at + syntax.LONGEST_PAIR + 4) > 0 and text[at - 1 : at] != "\\"
    pair = syntax.PAIR.match(text, at, state.posMax) if closes else None
    if pair is None:
        return False
    name, label = syntax.name_and_label(pair[1])
    address = setting.address_by_name.get(name)
    if button := setting.button_by_words.get(pair[1]):
        _button(state, button)
    elif address and not state.linkLevel:
        state.push("link_open", "a", 1).attrs = link_attributes(setting, address, "named")
        state.push("text", "", 0).content = label
        state.push("link_close", "a", -1)
    elif not setting.is_page and _looks_like_a_roll(pair[1]):
        return False  # An edit added it, so it was never rolled.
    else:
        state.pending += label
    state.pos = pair.end()
    return True


def _looks_like_a_roll(inside: str) -> bool:
    return syntax.starts_like_dice(inside) or syntax.check_asked(inside) is not None


def _button(state: StateInline, button: RollButton) -> None:
    if state.linkLevel or not button.attributes:
        _span(state, "inline-roll", button.label)
        return
    opening = state.push("button_open", "button", 1)
    opening.attrs = {"type": "button", "class": "roll-button", **dict(button.attributes)}
    state.push("text", "", 0).content = button.label
    state.push("button_close", "button", -1)


def _rank_headings(state: StateCore) -> None:
    """Whichever marks its writer used, a page's headings start at the second rank and skip none."""
    setting: Setting | None = state.env.get("setting")
    above: list[str] = []
    for token in state.tokens if setting and setting.is_page else ():
        if token.type == "heading_open":
            above = [*(tag for tag in above if tag < token.tag), token.tag]
        if token.type.startswith("heading_"):
            token.tag = f"h{min(len(above) + 1, 6)}"


def _mention(state: StateInline, setting: Setting) -> bool:
    if not syntax.AT_SIGN.match(state.src, state.pos):
        return False
    state.env["allowance"].spend(len(setting.mentions) // 4)
    longest_first = sorted(setting.mentions, key=len, reverse=True)
    name = syntax.name_at(state.src, state.pos + 1, longest_first)
    if name is None or (end := state.pos + 1 + len(name)) > state.posMax:
        return False
    _span(state, "mention", state.src[state.pos : end])
    state.pos = end
    return True


def _picture(state: StateInline, setting: Setting) -> bool:
    found = syntax.PICTURE.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    token = state.push("picture", "img", 0)
    token.content = found[1]
    token.meta["drawn"] = next((each for each in setting.pictures if each.id == found[2]), None)
    token.meta["in_link"] = bool(state.linkLevel)
    state.pos = found.end()
    return True


def _colour_speech(state: StateCore) -> None:
    setting: Setting | None = state.env.get("setting")
    if not (setting and setting.speech):
        return
    room = MOST_SPEECHES
    for paragraph in state.tokens:
        texts = [each for each in paragraph.children or () if each.type == "text"]
        spans = [found.span() for found in SPEECH.finditer("".join(t.content for t in texts))]
        room -= len(spans)
        if room < 0:
            return
        _share_out(spans[::-1], texts)


def _share_out(spans: list[tuple[int, int]], texts: list[Token]) -> None:
    """Speech can run across emphasis, so each text gets its part. `spans` has the last first."""
    at = 0
    for text in texts:
        end = at + len(text.content)
        while spans and spans[-1][0] < end:
            start, stop = spans[-1]
            text.meta.setdefault("speech", []).append((max(start - at, 0), min(stop, end) - at))
            if stop > end:
                break
            spans.pop()
        at = end
