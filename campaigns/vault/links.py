"""A note's links and pictures, as the notebook writes them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import unquote

from campaigns.vault.files import VaultFiles, is_note, is_picture, without_suffix
from rules.notebook.links import button_in
from rules.writing import syntax

_LINK = re.compile(
    r"(?P<embed>!)?(?:\[\[(?P<pair>[^\[\]\n]{1,300})\]\]"
    r"|\[(?P<label>[^\[\]\n]{0,300})\]\("
    r"(?:<(?P<spaced>[^<>\n]{1,500})>|(?P<address>(?:[^()\s]|\([^()\s]{0,50}\)){1,500}+))"
    r"(?: \"[^\"\n]{0,300}\")?\))"
)
_CALLOUT = re.compile(r"^(?P<quote>[> ]*>) ?\[!(?P<kind>[\w-]+)\][+-]?(?P<title>.*)", re.MULTILINE)
_BLOCK_ID = re.compile(r"(?:^| )\^[A-Za-z0-9-]+$", re.MULTILINE)
_ELSEWHERE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_SIZE = re.compile(r"(?:^|\|)\d+(?:x\d+)?$")


def replace_outside_code(
    pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str], text: str
) -> str:
    prose = syntax.outside_code(text)
    return pattern.sub(
        lambda found: found[0] if prose[found.start()] == syntax.BLANK else replace(found), text
    )


def pair(name: str, label: str, found: re.Match[str]) -> str:
    """[[name|label]], to stand where `found` did. In a table, a bare bar would end the cell."""
    line = found.string.rfind("\n", max(found.start() - 5000, 0), found.start()) + 1
    bar = r"\|" if r"\|" in found[0] or found.string[line] == "|" else "|"
    return f"[[{name}{bar}{label}]]" if label else f"[[{name}]]"


@dataclass
class Rewriter:
    files: VaultFiles
    note: str
    names: dict[str, str]  # by each note's path, a name that leads to its page and no other
    picture_id: Callable[[str], str]
    missing: list[str]

    def rewrite(self, text: str) -> str:
        text = replace_outside_code(_BLOCK_ID, lambda _found: "", text)
        text = replace_outside_code(_CALLOUT, _callout, text)
        return replace_outside_code(_LINK, self._link, text)

    def _link(self, found: re.Match[str]) -> str:
        if found["pair"]:
            target, _bar, label = found["pair"].replace(r"\|", "|").partition("|")
        else:
            target, label = unquote(found["spaced"] or found["address"]), found["label"]
            if _ELSEWHERE.match(target):  # Nothing loads from another site, so it is a link.
                return f"[{label or target}]{found[0][found.end('label') - found.start() + 1 :]}"
        name, _hash, heading = (each.strip() for each in target.partition("#"))
        if not name:
            return label or heading
        path = self.files.find(name, self.note)
        if found["embed"] and is_picture(name):
            return self._picture(name, path, _SIZE.sub("", label))
        if path in self.names:
            return self._page(self.names[path], name, label, found)
        if found["pair"] and button_in(found["pair"]):
            return found[0]
        if found["pair"] or is_note(name):
            return pair(without_suffix(name).rpartition("/")[2], label, found)
        return label or name

    def _picture(self, name: str, path: str | None, words: str) -> str:
        if path is None:
            self.missing.append(name)
            return words or name
        return f"![{words}](picture:{self.picture_id(path)})"

    def _page(self, leads: str, typed: str, label: str, found: re.Match[str]) -> str:
        shown = without_suffix(typed).rpartition("/")[2]
        if syntax.folded(shown) == syntax.folded(leads):
            leads = shown
        # With a label, a daily note's [[2024-01-05]] is a link, and not a sum to roll.
        if leads != shown or button_in(leads):
            label = label or shown
        return pair(leads, label, found)


def _callout(found: re.Match[str]) -> str:
    return f"{found['quote']} **{found['title'].strip() or found['kind'].capitalize()}**"
