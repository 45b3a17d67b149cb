"""A page of the notebook, as it is kept. A reader gets `SeenPage`, and never this."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from rules.fields import AccountId, Id, Line, Mark, Model, Name, Refers, SceneId
from rules.notebook.secret_blocks import Piece, pieces_for
from rules.people import Actor, Sight
from rules.pictures import PictureId
from rules.play import Play
from rules.records import Record
from rules.text import _
from rules.writing import syntax

LONGEST_TEXT = 200_000
LONGEST_KEPT = 10 * LONGEST_TEXT  # with the secrets of all who write in it
MOST_ALIASES = 20
MOST_PINS = 200
MOST_SHOWN_TO = 200
DEEPEST_FOLDER = 10


def _tidy_folder(path: str) -> str:
    names = [" ".join(each.split()) for each in path.split("/") if each.strip()]
    if len(names) > DEEPEST_FOLDER:
        raise ValueError(_("Folders nest {limit} deep at most.", limit=DEEPEST_FOLDER))
    return "/".join(names)


PageId = Annotated[Id, Refers("page")]
Folder = Annotated[Line, AfterValidator(_tidy_folder)]
Text = Annotated[str, StringConstraints(max_length=LONGEST_KEPT)]
Across = Annotated[float, Field(ge=0, le=1, strict=True)]


class Pin(Model):
    x: Across = Field(description="From 0 at the left of the picture to 1 at its right.")
    y: Across = Field(description="From 0 at the top to 1 at the bottom.")
    page: PageId | None = None
    scene: SceneId | None = None

    @model_validator(mode="after")
    def _leads_to_one(self) -> Self:
        if (self.page is None) == (self.scene is None):
            raise ValueError(_("A pin leads either to a page or to a scene."))
        return self

    @property
    def leads_to(self) -> tuple[str, str]:
        return ("page", self.page) if self.page else ("scene", self.scene or "")


class Page(Record):
    stored_as = "page"
    noun = _("page")
    narrated = False
    gates = ("hidden", "shown_to")
    long_texts = ("text",)

    name: Name
    aliases: list[Name] = []
    former_names: Annotated[list[str], Mark.GM_SEES] = []  # so that old links go on working
    text: Annotated[Text, Mark.GM_SEES] = ""  # see `secret_blocks`
    folder: Folder = ""
    pinned: bool = False
    hidden: bool = False
    shown_to: Annotated[list[AccountId], Mark.GM_SEES] = []
    shared: bool = False
    picture: PictureId | None = None
    pins: Annotated[list[Pin], Mark.GM_SEES] = []
    author: AccountId
    # Every edit sets it, so they are undone newest first, which the text's patches rely on.
    changed_at: Annotated[datetime, Mark.GM_SEES]

    @property
    def circle(self) -> list[str] | None:
        return sorted({self.author, *self.shown_to}) if self.hidden else None

    def sight(self, reader: Actor) -> Sight:
        if reader.is_gm:
            return Sight.GM
        return Sight.OPEN if self.circle is None or reader.id in self.circle else Sight.NOTHING

    def on_named(self, play: Play) -> None:
        if self.circle is not None:
            play.restrict(set(self.circle), why=_("{name} is hidden.", name=self.name))

    def is_managed_by(self, actor: Actor) -> bool:
        return actor.is_gm or (actor.plays and actor.id == self.author)

    def may_edit(self, actor: Actor) -> bool:
        return self.is_managed_by(actor) or (self.shared and actor.plays)

    def may_delete(self, actor: Actor) -> bool:
        return self.is_managed_by(actor)

    def pictures_in_words(self, reader: Actor) -> set[str]:
        return pictures_named(pieces_for(self.text, reader))


def stretches_of(pieces: Iterable[Piece]) -> list[Piece]:
    """With each run of open lines as one piece, to be read as Markdown."""
    runs: list[tuple[list[str], tuple[str, ...] | None]] = []
    for piece in pieces:
        if runs and piece.readers is None and runs[-1][1] is None:
            runs[-1][0].append(piece.words)
        else:
            runs.append(([piece.words], piece.readers))
    return [Piece("\n".join(lines), readers) for lines, readers in runs]


def pictures_named(pieces: Iterable[Piece]) -> set[str]:
    words = (each.words for each in stretches_of(pieces) if "(picture:" in each.words)
    return {
        found[2] for each in words for found in syntax.PICTURE.finditer(syntax.outside_code(each))
    }
