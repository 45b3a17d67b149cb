"""What sheets and parameters are declared with: one definition for checks, the API and forms."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationInfo,
)
from pydantic.fields import FieldInfo

from rules.text import _

if TYPE_CHECKING:
    from rules.play import Play

Json = dict[str, Any]
Declared = Mapping[str, Mapping[str, FieldInfo]]  # by a mapping's name, the keys that it has

LARGEST = 1_000_000


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Choice(StrEnum):
    """One of a fixed few. Declare a member as `KEY = "key", "Label", "An optional hint"`."""

    _label: str
    _hint: str
    _spoken: str

    def __new__(cls, value: str, label: str = "", hint: str = "", spoken: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member._label = label or value.replace("-", " ").capitalize()
        member._hint = hint
        member._spoken = spoken
        return member

    @property
    def label(self) -> str:
        return _(self._label)

    @property
    def hint(self) -> str:
        return _(self._hint)

    @property
    def spoken(self) -> str:
        """For screen readers, where the label is not a word."""
        return _(self._spoken)


class Mark(Enum):
    """Notes on a field, given in `Annotated[...]`."""

    # Who reads a record's field. Unmarked, it is whoever may read the record's numbers.
    FACE = auto()  # whoever knows that the record exists
    OWNER_SEES = auto()
    GM_SEES = auto()

    # Who writes it by hand. Unmarked, it is whoever may edit the record.
    NUMBER = auto()  # not players, while the campaign locks numbers
    GM_SETS = auto()
    BY_PLAY = auto()  # nobody: only rules change it

    # A parameter that the GM's request form leaves out, such as a boost that the roller pays for.
    # If a client requests it anyway, it is a suggestion, which the roller confirms or changes.
    NOT_REQUESTED = auto()

    # How pages show it.
    PROSE = auto()  # several lines of Markdown
    PRESUMED = auto()  # a form picks a lone choice, as it does for a required field
    ROW_NAME = auto()  # other fields of its form choose the row by it, and follow a change
    TUCKED = auto()  # under "More options" in a form
    QUIET = auto()  # its changes get no line in the log


@dataclass(frozen=True)
class Option:
    value: str | int
    label: str
    hint: str = ""
    spoken: str = ""


@dataclass(frozen=True)
class Options:
    """Choices that a form offers, given the play and the values around the field.

    On a mapping, they are its keys.
    """

    find: Callable[["Play", Mapping[str, Any]], Iterable[Option]]


@dataclass(frozen=True)
class Only:
    """A form asks for this field only while another one holds one of these values."""

    field: str
    values: Container[object]


@dataclass(frozen=True)
class AnyBut:
    """As the `values` of an `Only`."""

    values: tuple[object, ...]

    def __contains__(self, value: object) -> bool:
        return value is not None and value not in self.values


@dataclass(frozen=True)
class Reworded:
    """A title or a hint that depends on the campaign, as one with a house rule in it does."""

    title: Callable[["Play"], str] | None = None
    hint: Callable[["Play"], str] | None = None


@dataclass(frozen=True)
class Suggests:
    """Words that a text box offers. Any others may be typed."""

    words: tuple[str, ...]


@dataclass(frozen=True)
class Refers:
    """The field holds a record's id, so pages show that record's name."""

    stored_as: str


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(_("This must be a whole number."))
    return value


# Python counts True as 1, so every whole number ends with this.
WHOLE = BeforeValidator(_not_a_flag)

Count = Annotated[int, Field(ge=0, le=LARGEST), WHOLE]
Positive = Annotated[int, Field(ge=1, le=LARGEST), WHOLE]
Signed = Annotated[int, Field(ge=-LARGEST, le=LARGEST), WHOLE]
Seq = Annotated[int, Field(ge=1, le=2**31 - 1), WHOLE]

# These turn the text after them around, up to the end of its paragraph.
REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")
BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def _legible(name: str, info: ValidationInfo) -> str:
    """Only a name that was just typed. One that is already stored must go on loading."""
    shows = any(
        (unicodedata.category(each)[0] not in "CMZ" and each not in BLANK_LETTERS)
        or unicodedata.category(each) in ("Cn", "Co")  # such as an emoji newer than Python
        for each in name
    )
    if (shows and not REORDERING.search(name)) or not _holds(info.context, name):
        return name
    if not shows:
        raise ValueError(_("A name needs at least one character that can be seen."))
    return REORDERING.sub("", name).strip()


def _holds(value: object, text: str) -> bool:
    if isinstance(value, dict):
        return _holds([*value, *value.values()], text)
    if isinstance(value, list):
        return any(_holds(each, text) for each in value)
    return isinstance(value, str) and text in value


Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=100),
    AfterValidator(_legible),
]
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)]
Prose = Annotated[str, StringConstraints(max_length=20_000), Mark.PROSE]


def _in_utc(moment: datetime) -> datetime:
    if not 2000 <= moment.year <= 3000:
        raise ValueError(_("The year must be from 2000 to 3000."))
    return moment.astimezone(UTC)


Moment = Annotated[AwareDatetime, AfterValidator(_in_utc)]

Id = Annotated[str, StringConstraints(min_length=1, max_length=40)]
AccountId = Annotated[Id, Refers("member")]
CharacterId = Annotated[Id, Refers("character")]
SceneId = Annotated[Id, Refers("scene")]


def _controlled(play: "Play", values: Mapping[str, Any]) -> Iterable[Option]:
    return [Option(sheet.id, sheet.name) for sheet in play.in_cast_order(play.controlled())]


OwnCharacterId = Annotated[CharacterId, Options(_controlled)]
