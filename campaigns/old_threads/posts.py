"""A post from elsewhere, as every reader gives it."""

import re
from dataclasses import dataclass, field
from datetime import datetime

from rules.imports.text_files import CONTROLS, tidy
from rules.validation import UNSTORABLE

# A roll, a secret's fence and a picture. Here they would do things, so they are escaped.
LIVE_MARKS = re.compile(r"(?<!\\)(?:\[\[|^:::|!(?=\[))", re.MULTILINE)


@dataclass(slots=True)
class OldPost:
    id: int
    author: str
    at: datetime | None
    text: str  # Markdown
    reply_to: int | None = None
    is_secret: bool = False  # The forum showed some of it to only a few.

    def __post_init__(self) -> None:
        self.author = " ".join(storable(self.author).split())[:100]
        self.text = LIVE_MARKS.sub(r"\\\g<0>", storable(self.text)).strip()


@dataclass
class Page:
    """What one file holds."""

    title: str = ""
    posts: list[OldPost] = field(default_factory=list)
    has_local_times: bool = False
    notices: int = 0  # such as of a pin, which are left out


def storable(text: str) -> str:
    # Line by line, or `tidy` would take the fences off code.
    lines = (line if line.startswith("```") else tidy(line) for line in text.split("\n"))
    return CONTROLS.sub("", UNSTORABLE.sub("", "\n".join(lines)))
