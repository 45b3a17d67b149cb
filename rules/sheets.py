"""What every character sheet has, in any game."""

import zlib
from typing import TYPE_CHECKING, Annotated, ClassVar, Self

from pydantic import Field

from rules.dice import Named
from rules.errors import Invalid
from rules.fields import AccountId, Json, Mark, Name, Prose, SceneId
from rules.looks import ANYONE, MOST_FACES, Cameo, Colour, Face, cameo_of
from rules.people import ANY_MEMBER, Actor, Sight
from rules.records import Record
from rules.redaction import readable_fields
from rules.text import _, number

if TYPE_CHECKING:
    from rules.play import Play

HUES = len(Colour)


class Sheet(Record):
    stored_as = "character"
    noun = _("character")
    gates = ("hidden", "revealed", "owner")
    discreet = ("scene",)
    on_face = Record.on_face | {
        "initials",
        "hue",
        "speech_colour",
        "cameo",
        "for_players",
        "guarded",
    }

    for_players: ClassVar[bool] = False  # players may make this kind
    guarded: ClassVar[bool] = False  # players see its numbers only once revealed
    companion: ClassVar[bool] = False  # it goes along with another character, as a pet does
    out_of: ClassVar[dict[str, str]] = {}  # where "Hp: 3/5" on a pasted sheet puts the 5
    cameo_layers: ClassVar[Cameo] = ANYONE  # how it is drawn until it has a portrait

    kind: Annotated[str, Mark.FACE, Mark.BY_PLAY]
    name: Annotated[Name, Mark.FACE] = Field(title=_("Name"))
    description: Annotated[Prose, Mark.FACE] = Field("", title=_("Description"))
    portrait: Annotated[str | None, Mark.FACE, Mark.BY_PLAY, Mark.QUIET] = None
    colour: Annotated[Colour | None, Mark.FACE, Mark.QUIET] = Field(
        None,
        title=_("Colour"),
        description=_("For quoted speech. Left empty, the character has one of their own."),
    )
    faces: Annotated[list[Face], Mark.QUIET] = Field(
        [],
        max_length=MOST_FACES,
        title=_("Faces"),
        description=_("Pictures to choose from for a post, in place of the portrait."),
    )
    status: Annotated[str, Mark.FACE, Mark.BY_PLAY] = Field("active", title=_("Status"))
    owner: Annotated[AccountId | None, Mark.FACE, Mark.GM_SETS] = Field(None, title=_("Player"))
    former_player: Annotated[str, Mark.GM_SEES, Mark.BY_PLAY, Mark.QUIET] = Field(
        "",
        max_length=150,
        description=_("Who played it before the campaign was imported, until it is handed out."),
    )
    offered: Annotated[bool, Mark.FACE, Mark.GM_SETS] = Field(
        False, title=_("Offered to players"), description=_("Any player may claim it.")
    )
    hidden: Annotated[bool, Mark.FACE, Mark.GM_SETS] = Field(
        False, title=_("Hidden"), description=_("Other players don't know that it exists.")
    )
    revealed: Annotated[bool, Mark.FACE, Mark.GM_SETS] = Field(
        False, title=_("Numbers revealed"), description=_("Players can read the whole sheet.")
    )
    scene: Annotated[SceneId | None, Mark.FACE] = Field(
        None, title=_("Scene"), description=_("Where it is now. With none, the current scene.")
    )
    notes: Prose = Field("", title=_("Notes"))
    private_notes: Annotated[Prose, Mark.OWNER_SEES] = Field(
        "",
        title=_("Private notes"),
        description=_("Only this sheet's player and the GM see these."),
    )
    gm_notes: Annotated[Prose, Mark.GM_SEES] = Field(
        "", title=_("GM's notes"), description=_("Only the GM sees these.")
    )

    @classmethod
    def kind_key(cls) -> str:
        return str(cls.model_fields["kind"].default)

    @property
    def owner_id(self) -> str | None:
        return self.owner

    @property
    def in_play(self) -> bool:
        """False once it has left the story, as the dead have."""
        return True

    @property
    def initials(self) -> str:
        words = [word for word in self.name.split() if word[0].isalnum()] or [self.name]
        return "".join(word[0] for word in (words[:1] + words[1:][-1:])).upper()

    @property
    def hue(self) -> int:
        """Its colour's place in the palette."""
        if isinstance(self.colour, Colour):  # A game may have given the name its own meaning.
            return list(Colour).index(self.colour)
        return zlib.crc32(self.id.encode()) % HUES

    @property
    def speech_colour(self) -> Colour:
        return list(Colour)[self.hue]

    @property
    def cameo(self) -> str:
        return cameo_of(self.cameo_layers, self.name)

    def sight(self, reader: Actor) -> Sight:
        if reader.is_gm:
            return Sight.GM
        if reader.id == self.owner:
            return Sight.OWNER
        if self.hidden:
            return Sight.NOTHING
        return Sight.FACE if self.guarded and not self.revealed else Sight.OPEN

    @classmethod
    def may_create(cls, actor: Actor) -> bool:
        return actor.is_gm or (actor.plays and cls.for_players)

    def may_edit(self, actor: Actor) -> bool:
        return actor.is_gm or (actor.plays and actor.id == self.owner)

    def on_made_in_secret(self, play: "Play") -> None:
        if not self.companion:  # One is gained as an item is, and shows as an item does.
            super().on_made_in_secret(play)

    def on_edit(self, play: "Play", before: Self | None) -> None:
        if self.owner and not play.member(self.owner):
            raise Invalid(_("That account is not a member of this campaign."), field="owner")
        if self.owner:
            self.former_player = ""
        if self.scene and self.scene != (before and before.scene):
            play.bring(self, self.scene)

    def keep_sheet_secret(self, play: "Play") -> None:
        """For an entry that would give away what players may not read on the sheet."""
        if self.sight(ANY_MEMBER) < Sight.OPEN:
            why = _("Players can't read {name}'s sheet.", name=self.name)
            play.restrict({self.owner} if self.owner else set(), why=why)

    def named_numbers(self) -> dict[str, Named]:
        """What a formula's @names stand for."""
        fields, shown = type(self).model_fields, readable_fields(type(self), Sight.OPEN)
        return {
            name: Named(_(fields[name].title or name), value)
            for name, value in self
            if type(value) is int and name in shown and Mark.NUMBER in self.marks(name)
        }

    def sight_for_number(self, name: str) -> Sight:
        return Sight.OPEN

    @property
    def in_brief(self) -> list[str]:
        """Its standing in a few words each, for a forum post: ["Stress 3", "Favor 9"]."""
        return [f"{label} {number(value)}" for label, value in self.named_numbers().values()]

    def extras(self, play: "Play") -> Json:
        """More for the sheet's template. Pass other records through `play.show`."""
        return {}
