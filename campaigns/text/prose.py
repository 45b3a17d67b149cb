"""A text's words for search: on one line, without its markup, and never a spoiler's."""

import re

from campaigns.text.markdown import plain
from campaigns.text.spoilers import BARS
from rules.passages import COVERED

_SPOILER = re.compile(r"\|\|.*\|\|", re.DOTALL)
_BEHIND_A_LABEL = re.compile(r"\[\[([^\[\]|\n]{1,300})\|")
# Each gives way to its group, if it has one.
_MARKUP = [
    re.compile(each, re.MULTILINE)
    for each in (
        r"\[\[(?:[^\[\]|\n]{0,300}\|)?([^\[\]\n]{1,300})\]\]",
        r"!?\[([^\[\]\n]{0,300})\]\([^\s()]{0,2000}\)",
        r"^[ \t]*+(?:(?:>|#{1,6} |[-*] )[ \t]*+)++()",
        r"^(?:[-|:* \t]{3,}+$|```.*)()",
        r"\*{2,}|~~|`|(?<![0-9A-Za-z])\*|\*(?![0-9A-Za-z])|(?<![^\W_])_|_(?![^\W_])|\\([^\w\s])",
    )
]


def prose(text: str) -> str:
    """Every entry passes through here, so the parser is called only to find spoilers."""
    if BARS in text:
        # Bars that it leaves may be those of a text that was too much for it.
        text = _SPOILER.sub(COVERED, plain(text))
    for markup in _MARKUP:
        text = markup.sub(r"\1", text)
    return " ".join(text.replace("|", " ").split())


def names_behind_labels(text: str) -> list[str]:
    """Of [[name|label]], which `prose` gives as its label."""
    return _BEHIND_A_LABEL.findall(_SPOILER.sub(COVERED, text))
