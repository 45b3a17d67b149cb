"""||Spoilers||, which pair up as emphasis does."""

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter

BARS, MARKER = "||", ord("|")


def spoilers(parser: MarkdownIt) -> None:
    """A plugin."""
    parser.inline.add_terminator_char("|")
    parser.inline.ruler.before("emphasis", "spoiler", _bars)
    parser.inline.ruler2.before("emphasis", "spoiler", _pair_up)


def _bars(state: StateInline, silent: bool) -> bool:
    if silent or not state.src.startswith(BARS, state.pos, state.posMax):
        return False
    state.push("text", "", 0).content = BARS
    token = len(state.tokens) - 1
    state.delimiters.append(Delimiter(MARKER, length=0, token=token, end=-1, open=True, close=True))
    state.pos += len(BARS)
    return True


def _pair_up(state: StateInline) -> None:
    in_links = (meta["delimiters"] for meta in state.tokens_meta if meta and "delimiters" in meta)
    for delimiters in (state.delimiters, *in_links):
        for opening in delimiters:
            if opening.marker == MARKER and opening.end >= 0:
                for delimiter, side in ((opening, "open"), (delimiters[opening.end], "close")):
                    token = state.tokens[delimiter.token]
                    token.type, token.tag, token.content = f"spoiler_{side}", "span", ""
                    token.nesting = 1 if side == "open" else -1
