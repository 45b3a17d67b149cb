"""The entry that an action will leave, while its rule is still running."""

from dataclasses import dataclass, field

from rules.log import Audience
from rules.records import Record
from rules.sheets import Sheet


def shared_in(scene_id: str | None) -> str:
    """The topic of the entries that are secret only because this scene is private."""
    return f"shared:{scene_id}"


@dataclass
class Draft:
    asked: Audience | None = None  # the audience that the request gave, if it gave one
    audience: Audience = Audience.EVERYONE
    readers: set[str] | None = None
    confided: bool = False  # it is secret for some reason other than a private scene
    speaker: Sheet | None = None
    named: dict[str, Record] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    told: dict[str, list[str]] = field(default_factory=dict)  # by account
    explanations: list[str] = field(default_factory=list)  # for the form, before it is sent
    awaits: str = ""
