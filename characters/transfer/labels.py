"""Cuts a sheet, as it stands on a forum, into labels and what follows each."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import bbcode

from campaigns.text.bbcode_tokens import tokens_of
from rules.imports.text_files import tidy
from rules.writing.forum_secrets import TAGS as SECRET

STYLES = "i u s url img color colour size font center left right align indent code quote list table"
BREAKS = ("*", "tr", "hr", "br")
BOLD = "\x1f"  # where bold begins, as a label often does
NUMBER = r"[-+−]?\d{1,6}(?: ?/ ?\d{1,6})?"
LABEL_AND_NUMBER = re.compile(
    rf"[\s,;|·/]*([^\d:：=,;|·/()]{{1,40}}?)\s*(?:[:：=]|[-–—] |\.{{2,}})?\s*[(\[]?({NUMBER})[)\]]?"
    r"(?=[\s,;|·/]|$)"
)
LABEL_AND_WORDS = re.compile(r"([^:：=.!]{1,40}?) ?(?:[:：=](?!//)| [-–—] )\s*(.*)")
DECORATION = re.compile(r"^[\s#>•◦▪~=]+(?:[-*] )?|^[-*] |[\s~=]+$")


class Piece(NamedTuple):
    line: int
    label: str
    value: str
    source: str  # as it was written, less its markup
    is_secret: bool = False


def pieces_of(text: str) -> list[Piece]:
    """A blank line is a piece with no source."""
    found = []
    for number, line, is_secret in _lines(tidy(text)):
        whole = DECORATION.sub("", " ".join(line.replace(BOLD, " ").split()))
        parts = [part for each in re.split(f"{BOLD}| [|·] ", line) if (part := each.strip(" ,;|"))]
        pairs = _numbers(whole) or [_labelled(DECORATION.sub("", each)) for each in parts]
        if not all(label for label, _value in pairs) or not pairs[1:]:
            pairs = _numbers(whole) or [_labelled(whole)]
        for label, value in pairs:
            source = f"{label}: {value}" if pairs[1:] else whole
            found.append(Piece(number, label, value, source, is_secret))
    return found


def _labelled(text: str) -> tuple[str, str]:
    found = LABEL_AND_WORDS.fullmatch(text)
    return (found[1].strip(), found[2].strip()) if found else ("", text)


def _numbers(line: str) -> list[tuple[str, str]]:
    """A line of nothing but labels with numbers, such as "Luck 2, Will 3", under any heading."""
    heading, rest = _labelled(line)
    if heading and (pairs := _whole_run(rest)):
        return [(heading, ""), *pairs] if pairs[1:] else []
    return _whole_run(line)


def _whole_run(line: str) -> list[tuple[str, str]]:
    pairs, at = [], 0
    while found := LABEL_AND_NUMBER.match(line, at):
        pairs.append((found[1].strip(), found[2]))
        at = found.end()
    return [] if line[at:].strip(" ,;|.") or not all(label for label, _n in pairs) else pairs


def _lines(text: str) -> Iterator[tuple[int, str, bool]]:
    parser, number, line, secrets, is_secret = _parser(), 1, "", 0, False
    text = re.sub(r"\*\*([^*\n]+)\*\*", r"[b]\1[/b]", text.replace(BOLD, " "))
    for kind, tag, options, source in tokens_of(parser, f"{text}\n"):
        opens = kind == parser.TOKEN_TAG_START
        if kind == parser.TOKEN_NEWLINE or (line.strip() and tag in (*BREAKS, *SECRET, "spoiler")):
            yield number, line, is_secret
            line, number = "", number + (kind == parser.TOKEN_NEWLINE)
        if kind == parser.TOKEN_DATA:
            line += source
        elif tag in SECRET:
            secrets = max(secrets + (1 if opens else -1), 0)
        elif opens and tag == "spoiler" and (title := options.get("spoiler")):
            yield number, f"{title}:", secrets > 0
        elif opens and tag in ("b", "td", "th"):
            line += BOLD if tag == "b" else " "
        is_secret = secrets > 0


@cache
def _parser() -> bbcode.Parser:
    parser = bbcode.Parser(install_defaults=False)
    for tag in (*STYLES.split(), *BREAKS, *SECRET, "b", "td", "th", "spoiler"):
        parser.add_simple_formatter(tag, "")
    return parser
