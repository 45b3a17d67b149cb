"""What an exported campaign holds. docs/data.md describes it for people."""

from typing import Annotated, Final

from pydantic import AwareDatetime, Field, StringConstraints

from campaigns.limits import MOST_MEMBERS
from characters.portraits import Crop
from rules.fields import Json, Model, Seq
from rules.people import Role

FORMAT: Final = "bellpull-campaign"
VERSION: Final = 1

MANIFEST = "campaign.json"
CHARACTERS = "characters.jsonl"
RECORDS = "records.jsonl"
LOG = "log.jsonl"
PORTRAITS = "portraits/"
PICTURES = "pictures/"
CROPS = "crops.jsonl"

ID = r"[a-z][a-z0-9]{11}"
OpaqueId = Annotated[str, StringConstraints(pattern=f"^{ID}$")]


class Stored(Model):
    """A row of `Document`: the campaign's own state, a character or another record."""

    id: OpaqueId
    stored_as: str
    schema_version: int = Field(ge=1)
    version: int = Field(ge=0, le=2**30)
    created_at: AwareDatetime
    deleted_at: AwareDatetime | None
    data: Json


class Cropped(Model):
    """Where in which picture a portrait was cropped."""

    portrait: OpaqueId
    picture: OpaqueId
    crop: Crop


class Person(Model):
    id: OpaqueId
    name: str = Field(max_length=150)
    role: Role


class Manifest(Model):
    format: str = FORMAT
    version: int = VERSION
    written_by: str
    exported_at: AwareDatetime
    game: str
    entries: Seq
    members: list[Person] = Field(max_length=MOST_MEMBERS)
    campaign: Stored
