"""Reads a pasted list of names: "Mrs Bell (maid, hidden): Cooks."."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.imports.text_files import tidy
from rules.maid.generators.characters import Kind
from rules.writing import forum_secrets

HIDDEN = "hidden"
WORDS = (*Kind, HIDDEN)

ALSO_HIDDEN = re.compile(rf"(?i)\b(?:{'|'.join(forum_secrets.TAGS)}|gm[ -]only)\b")
STYLING = re.compile(r"(?i)\[/?(?:[bius]|color|size|font|list|\*)(?:=[^\]]{0,100})?\]|\*\*|__")
LIST_MARK = re.compile(r"^(?:[-*•]\s|\d+[.)\t])\s*")
BRACKETS = r"[(\[（](?P<bracketed>[^()\[\]（）]*)(?:[)\]）]|$)"
BARE_WORD = rf"[,;\t] *(?P<bare>(?ai:{'|'.join(WORDS)})) *(?=$|[,;:\t])"
TAG = re.compile(f"{BRACKETS}|{BARE_WORD}")
NAME_END = re.compile(rf"{TAG.pattern}|:(?:\s|$)|\t|\s[-–—]\s")
IN_A_ROW = re.compile(rf"(?:{BRACKETS}|[^,;\t])+")
PUNCTUATION = ",;:-–— \t"


@dataclass
class Newcomer:
    line: int
    name: str
    description: str = ""
    words: set[str] = field(default_factory=set)  # those of WORDS that its line has
    unread: list[str] = field(default_factory=list)  # the rest of its name's brackets

    @property
    def kinds(self) -> list[Kind]:
        """An "NPC maid" is a maid, whom the GM plays."""
        named = [kind for kind in Kind if kind in self.words]
        return [kind for kind in named if kind is not Kind.NPC] or named

    @property
    def hidden(self) -> bool:
        return HIDDEN in self.words


def read_names(text: str) -> Iterator[Newcomer]:
    plain = STYLING.sub("", re.sub(r"(?<=.)\[\*\]", "\n", tidy(text)))
    lines = enumerate(_lines(plain), start=1)
    newcomers = [_read_line(number, LIST_MARK.sub("", line.strip())) for number, line in lines]
    namesakes = Counter(each.name.casefold() for each in newcomers)
    for each in newcomers:
        if each.name and each.unread and namesakes[each.name.casefold()] > 1:
            each.name += f" ({', '.join(each.unread)})"  # All that tells two guards apart.
        if each.name or each.words or each.description:
            yield each


def _lines(text: str) -> list[str]:
    """A single line of plain names is a list too."""
    if "\n" in text or ":" in text or any(tag["bare"] for tag in TAG.finditer(text)):
        return text.split("\n")
    return [found[0] for found in IN_A_ROW.finditer(text)]


def _read_line(number: int, line: str) -> Newcomer:
    end = found.start() if (found := NAME_END.search(line)) else len(line)
    newcomer, rest = Newcomer(number, line[:end].strip(",; \t")), line[end:]
    while tag := TAG.match(rest):
        words, unread = _sort_terms(tag)
        newcomer.words |= words
        newcomer.unread += unread
        rest = rest[tag.end() :].lstrip(" ")
    rest = rest.lstrip(PUNCTUATION).strip()
    # To hide someone by mistake is soon put right. To show them is not.
    remarks = [*newcomer.unread, *(tag["bare"] or tag["bracketed"] for tag in TAG.finditer(rest))]
    only_hidden = rest.lower().rstrip(".") == HIDDEN
    remarked = any(HIDDEN in re.findall(r"\w+", each.lower()) for each in remarks)
    if only_hidden or remarked or forum_secrets.TAG.search(line):
        newcomer.words.add(HIDDEN)
    rest = "" if only_hidden else TAG.sub(_unless_hidden, rest).strip()
    aside = ", ".join(newcomer.unread)
    newcomer.description = ". ".join(filter(None, [aside[:1].upper() + aside[1:], rest]))
    return newcomer


def _unless_hidden(tag: re.Match[str]) -> str:
    """In a description, a kind is only a word: "keeps a ferret (pet)"."""
    return "" if (tag["bare"] or tag["bracketed"]).strip().lower() == HIDDEN else tag[0]


def _sort_terms(tag: re.Match[str]) -> tuple[set[str], list[str]]:
    """A term counts only if all of it is known: a "pet groomer" is no pet."""
    words, unread = set(), []
    for term in re.split("[,;/]", tag["bare"] or tag["bracketed"]):
        if (own := set(ALSO_HIDDEN.sub(HIDDEN, term).lower().split())) <= set(WORDS):
            words |= own
        else:
            unread.append(term.strip())
    return words, unread
