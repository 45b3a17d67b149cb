"""What a post holds beside its words: what they name, its checks, and its secret passages."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import Field

from rules.dice import Roll
from rules.fields import Id, Json, Model, Positive

COVERED = "▒▒▒"  # a spoiler, where it can't be tapped
LONGEST_QUOTE = 200
_SPOILER = re.compile(r"\|\|.+?\|\|", re.DOTALL)
PLAIN_ID = r"^[A-Za-z0-9]+$"  # These go into addresses.


class Mentioned(Model):
    name: str = Field(description="The member's or the character's, as it follows the @.")
    account: str


class Link(Model):
    name: str = Field(description="What stands in the [[brackets]], in lower case.")
    kind: Literal["character", "scene"]
    id: Id = Field(pattern=PLAIN_ID)


class ShownPicture(Model):
    id: Id = Field(pattern=PLAIN_ID)
    width: Positive
    height: Positive


class Cited(Model):
    """What some words name."""

    mentions: list[Mentioned] = []
    links: list[Link] = []
    pictures: list[ShownPicture] = []

    @classmethod
    def together(cls, several: Sequence["Cited"]) -> "Cited":
        return cls(
            mentions=list({(m.name, m.account): m for c in several for m in c.mentions}.values()),
            links=list({link.name: link for each in several for link in each.links}.values()),
            pictures=list({p.id: p for each in several for p in each.pictures}.values()),
        )


class InlineCheck(Model):
    """The game's everyday roll, made inside a post."""

    asked: str = Field(description="What followed `check:`.")
    text: str
    rolls: list[int] = Field(description="The places of its dice in the entry's `rolls`.")
    result: Json = Field(description="As the roll's own action gives it.")


class Passage(Model):
    """A stretch of a post, with the dice that were rolled in it."""

    text: str
    source: str
    rolls: list[Roll] = []
    checks: list[InlineCheck] = []
    cited: Cited = Field(default_factory=Cited)

    @property
    def free_rolls(self) -> list[Roll]:
        """Those that are no part of a check."""
        taken = {place for check in self.checks for place in check.rolls}
        return [roll for place, roll in enumerate(self.rolls) if place not in taken]


class Secret(Passage):
    """For the GMs, the author and its `readers`. One that was edited out keeps only its dice."""

    readers: dict[str, str]  # id to name
    at: int  # where it stands in the entry's text
    source_at: int
    edited: bool = False

    @property
    def heading(self) -> str:
        return " ".join([":::secret", *self.readers.values()])


def woven(public: str, secrets: Iterable[tuple[int, str, str]]) -> str:
    """A text with secrets put back in. Each is its place, its heading and its words."""
    pieces, done = [], 0
    for at, heading, words in secrets:
        pieces += [public[done:at].removeprefix("\n" * bool(done)), f"{heading}\n{words}\n:::"]
        done = at
    rest = public[done:].removeprefix("\n" * bool(done))
    return "\n".join(filter(None, [*pieces, rest]))


def opening_words(text: str, length: int = LONGEST_QUOTE) -> str:
    """For a reply to show. Spoilers are covered first, since the cut could fall inside one."""
    covered = _SPOILER.sub(COVERED, text).strip()
    return covered if len(covered) <= length else f"{covered[:length]}…"
