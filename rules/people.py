from dataclasses import dataclass
from enum import IntEnum

from rules.fields import Choice
from rules.text import _


class Role(Choice):
    PLAYER = "player", _("Player")
    GM = "gm", _("GM")
    SPECTATOR = "spectator", _("Spectator")


@dataclass(frozen=True)
class Actor:
    """Whoever is acting or reading."""

    id: str
    name: str
    role: Role

    @property
    def is_gm(self) -> bool:
        return self.role is Role.GM

    @property
    def plays(self) -> bool:
        return self.role is not Role.SPECTATOR


# A member with no special claim to anything: what they may see is public.
ANY_MEMBER = Actor("", "", Role.SPECTATOR)


class Sight(IntEnum):
    """How much of a record a reader gets. Each level includes those before it."""

    NOTHING = 0
    FACE = 1
    OPEN = 2
    OWNER = 3
    GM = 4
