"""Obsidian's %%comments%% and secret callouts are the notebook's secret blocks."""

import re
from collections.abc import Iterator

from rules.notebook.secret_blocks import Piece

# Whichever opens first holds the others. A %% on a line of its own counts even in a block of
# code, which may only have been left open; and a comment that is never closed runs to the end.
_CODE = (
    r"^[ \t]*(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+).*?(?:^[ \t]*(?P=fence)|(?=^[ \t]*%%[ \t]*$)|\Z)"
    r"|(?<!`)(?P<ticks>`{1,3})(?!`)[^\n]*?(?<!`)(?P=ticks)(?!`)|\\[`\\%<]"
)
# A callout runs to the end of its quotation, which a line with no > may go on with.
_CALLOUT = r"^(?P<callout>[> ]*> ?\[!(?i:secret|gm|dm|hidden|private)[^\n]*(?:\n[ \t]*\S[^\n]*)*+)"
_MARKUP = re.compile(
    rf"{_CODE}|%%(?P<comment>.*?)(?:%%|\Z)|<!--(?P<html>.*?)(?:-->|\Z)|{_CALLOUT}",
    re.MULTILINE | re.DOTALL,
)
_OPENING = re.compile(rf"{_CODE}|%(?=%)|<(?=!--)", re.MULTILINE | re.DOTALL)
_ENTITIES = {"%": "&#37;", "<": "&lt;"}
_SECRET_MARK = re.compile(r"[:：](?=[:：]{2})")
_GAP = re.compile(r"\n[ \t]*\n")
_REST_OF_LINE = re.compile(r"[ \t]*(?:\n|\Z)")


def pieces_of_note(text: str) -> Iterator[Piece]:
    """A comment in the midst of a paragraph follows it, so as not to break it up."""
    words, waiting, done = [""], list[Piece](), 0
    for found in [*_comments(text), None]:
        between = text[done : found.start() if found else None]
        if waiting and (gap := _GAP.search(between)):
            yield from (Piece("".join([*words, between[: gap.start()]]).rstrip()), *waiting)
            words, waiting, between = [""], [], between[gap.start() + 1 :]
        words.append(between)
        if found is None:
            break
        waiting.append(secret(found["comment"] or found["html"] or found["callout"] or ""))
        done, starts_line = found.end(), text[found.start() - 1 : found.start()] in ("", "\n")
        if starts_line and (line_end := _REST_OF_LINE.match(text, done)):
            yield from (Piece("".join(words).removesuffix("\n")), *waiting)
            words, waiting, done = [""], [], line_end.end()
    yield from (Piece("".join(words).rstrip()), *waiting)


def _comments(text: str) -> Iterator[re.Match[str]]:
    kinds = ("comment", "html", "callout")
    return (each for each in _MARKUP.finditer(text) if each.lastgroup in kinds)


def secret(words: str) -> Piece:
    """Its own words can't end it early."""
    return Piece(_SECRET_MARK.sub(r"\g<0>\\", words.strip()), readers=())


def as_note(stretch: Piece) -> str:
    if stretch.readers is not None:
        words = re.sub("%(?=%)", _ENTITIES["%"], stretch.words)
        return f"%%\n{words}\n%%"
    # Open words may look like a comment, too.
    return _OPENING.sub(lambda found: _ENTITIES.get(found[0], found[0]), stretch.words)
