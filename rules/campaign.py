"""The records that every campaign has, whatever its game."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field, create_model

from rules.clock import Clock
from rules.errors import Forbidden, Refusal, Unknown
from rules.fields import (
    WHOLE,
    AccountId,
    CharacterId,
    Json,
    Mark,
    Model,
    Name,
    Option,
    Options,
    Prose,
    SceneId,
)
from rules.log import target
from rules.people import Actor, Role
from rules.pictures import PictureId, check_pictures
from rules.records import Record
from rules.sheets import Sheet
from rules.text import _

if TYPE_CHECKING:
    from rules.play import Play

WEEK = 7 * 24 * 60 * 60


class Settings(Model):
    """Those of every game. A game adds its own, as `Game.own_settings`."""

    typed_dice: bool = Field(
        False,
        title=_("Players may type in real dice"),
        description=_("The GM always may. Typed rolls are marked in the log."),
    )
    lock_numbers: bool = Field(
        False,
        title=_("Lock the numbers on sheets"),
        description=_("Numbers then change only through play, or by the GM."),
    )
    players_start_scenes: bool = Field(
        False,
        title=_("Players may start scenes"),
        description=_("For their own characters. The current scene stays as it is."),
    )
    approve_characters: bool = Field(
        False,
        title=_("New sheets wait for the GM's approval"),
        description=_("Until then, a player's new character can be edited, but can't act."),
    )
    minute_seconds: Annotated[int, Field(ge=1, le=WEEK), WHOLE] | None = Field(
        60,
        title=_("Real seconds in a game minute"),
        description=_("Leave it empty, and time passes only when the GM says so."),
    )


class CampaignState(Record):
    stored_as = "campaign"
    noun = _("campaign")
    single = True
    discreet = ("scene",)

    name: Name = Field(title=_("Name"))
    description: Prose = Field("", title=_("Description"))
    picture: PictureId | None = Field(None, title=_("Front page's picture"))
    limits: Prose = Field(
        "",
        title=_("Content limits"),
        description=_(
            "What stays out of this story, or off the page. People read this before they join."
        ),
    )
    settings: Settings = Field(Settings(), title=_("Settings"))
    scene: SceneId | None = Field(None, title=_("Current scene"))
    house_rules: Annotated[Json, Mark.BY_PLAY, Mark.QUIET] = Field(
        {}, description="Those that differ from the book. Change them at `house-rules/`."
    )

    def may_delete(self, actor: Actor) -> bool:
        return actor.is_gm

    def on_edit(self, play: "Play", before: Self | None) -> None:
        if self.scene and play.get(Scene, self.scene).hidden:
            raise Refusal(_("That scene is hidden. Open it first."), field="scene")
        if self.scene and play.get(Scene, self.scene).private:
            raise Refusal(_("A private scene can't be the current one."), field="scene")
        play.one(Clock).set_pace(self.settings.minute_seconds, play.now)


@cache
def with_settings(*declared: type[Model]) -> type[CampaignState]:
    """The campaign's record, with these games' own settings beside the shared ones."""
    bases: Any = (*declared, Settings)
    settings = create_model(Settings.__name__, __base__=bases)
    field: Any = (settings, Field(settings(), title=_("Settings")))
    return create_model(CampaignState.__name__, __base__=CampaignState, settings=field)


Outside = Annotated[
    bool,
    Field(
        title=_("Away from home"),
        description=_("Some games tell such scenes in summary, with no rolls."),
    ),
]


HiddenScene = Annotated[
    bool,
    Field(title=_("Hidden"), description=_("Players know nothing of it until you open it.")),
]


PrivateScene = Annotated[
    bool,
    Field(
        title=_("Private"),
        description=_("Only the GM and the players of its characters know of it."),
    ),
]


def _at_hand(play: "Play", values: Mapping[str, Any]) -> list[Option]:
    return [Option(sheet.id, sheet.name) for sheet in play.in_cast_order(play.controlled())]


MOST_IN_A_SCENE = 200
Company = Annotated[
    list[Annotated[CharacterId, Options(_at_hand)]],
    Field(max_length=MOST_IN_A_SCENE, title=_("Who takes part")),
]
ScenePicture = Annotated[PictureId | None, Field(title=_("Banner"))]


class Scene(Record):
    stored_as = "scene"
    noun = _("scene")
    route = "scenes"
    gates = ("hidden", "private", "readers", "characters")
    discreet = ("characters",)

    name: Name = Field(title=_("Name"))
    description: Prose = Field("", title=_("Description"))
    outside: Outside = False
    hidden: HiddenScene = False
    characters: Company = []
    private: PrivateScene = False
    closed: bool = Field(
        False, title=_("Closed"), description=_("It can be read, but takes no more posts.")
    )
    picture: ScenePicture = None
    readers: Annotated[list[AccountId], Mark.GM_SEES, Mark.BY_PLAY, Mark.QUIET] = Field(
        [], description="Of a private scene: the accounts that play its characters."
    )

    @property
    def circle(self) -> list[str] | None:
        return self.readers if self.private else None

    @property
    def is_secret(self) -> bool:
        return self.hidden or self.private

    def admits(self, member: "Member") -> bool:
        return bool(self.sight(member.actor))

    def check_admits(self, member: "Member | None", *, field: str) -> None:
        if member and not self.admits(member):
            message = _("{player} has no character in {name}, which is private.")
            if self.hidden:
                message = _("{name} is hidden from {player}.")
            raise Refusal(message.format(player=member.username, name=self.name), field=field)

    def count_readers(self, play: "Play") -> None:
        sheets = (play.find(Sheet, each) for each in self.characters) if self.private else ()
        self.readers = sorted({sheet.owner for sheet in sheets if sheet and sheet.owner})

    def take_in(self, play: "Play", sheet: Sheet) -> None:
        if sheet.id not in self.characters:
            self.characters = [*self.characters, sheet.id]
            self.count_readers(play)

    @classmethod
    def may_create(cls, actor: Actor) -> bool:
        return actor.plays

    @staticmethod
    def check_may_start(play: "Play") -> None:
        if not (play.actor.is_gm or play.campaign.settings.players_start_scenes):
            raise Forbidden(_("In this campaign only the GM starts scenes."))

    def on_edit(self, play: "Play", before: Self | None) -> None:
        if not play.actor.is_gm:
            self._check_players_own(play)
        check_pictures(play, self, before)
        self.characters = list(dict.fromkeys(self.characters))
        earlier = set(before.characters if before else ())
        for each in set(self.characters) - earlier:
            _check_may_bring(play, each)
        self._send_out(play, earlier - set(self.characters))
        self.count_readers(play)
        if self.is_secret and play.campaign.scene == self.id:
            play.campaign.scene = None
        if before and not (self.hidden or before.hidden) and self.private == before.private:
            play.scene_id = play.scene_id or self.id
        if before and self.description != before.description and not self.is_secret:
            self._rewrite_opening(play)

    def _rewrite_opening(self, play: "Play") -> None:
        about = [target(self.stored_as, self.id)]
        for action in () if play.in_secret else ("start-scene", "open-scene"):
            for entry in play.store.entries(about=about, action=action):
                if entry.result.get("scene") == self.id and not entry.is_secret:
                    play.adopt(entry).result = entry.result | {"description": self.description}

    def on_delete(self, play: "Play") -> None:
        self._send_out(play, {sheet.id for sheet in play.all(Sheet)})
        if play.campaign.scene == self.id:
            play.campaign.scene = None

    def _send_out(self, play: "Play", characters: set[str]) -> None:
        for each in sorted(characters):
            if (sheet := play.find(Sheet, each)) and sheet.scene == self.id:
                sheet.scene = None

    def _check_players_own(self, play: "Play") -> None:
        self.check_may_start(play)
        if self.hidden:
            raise Forbidden(_("Only the GM can prepare a hidden scene."), field="hidden")
        if self.private and not self.characters:
            raise Refusal(_("A private scene needs one of your characters."), field="characters")


def _check_may_bring(play: "Play", character: str) -> None:
    """Found, and not named: a hidden character must not make the scene's opening secret."""
    sheet = play.find(Sheet, character)
    if sheet is None or not sheet.sight(play.actor):
        raise Unknown(_("There is no such character in this campaign."), field="characters")
    if not sheet.may_edit(play.actor):
        message = _("Only the GM can bring {name} into a scene.", name=sheet.name)
        raise Forbidden(message, field="characters")


class Member(Record):
    """An account's place in a campaign. Its id is the account's."""

    stored_as = "member"
    noun = _("member")
    route = "members"

    username: Annotated[str, Mark.BY_PLAY]
    role: Role = Field(title=_("Role"))

    @property
    def title(self) -> str:
        return self.username

    @property
    def actor(self) -> Actor:
        return Actor(self.id, self.username, self.role)

    @classmethod
    def may_create(cls, actor: Actor) -> bool:
        return False  # People join by invite.

    def may_delete(self, actor: Actor) -> bool:
        return actor.is_gm or actor.id == self.id

    def on_edit(self, play: "Play", before: Self | None) -> None:
        _keep_a_gm(play)

    def on_delete(self, play: "Play") -> None:
        _keep_a_gm(play)
        for sheet in play.all(Sheet):
            if sheet.owner == self.id:
                sheet.owner = None


def _keep_a_gm(play: "Play") -> None:
    if not any(member.role is Role.GM for member in play.all(Member)):
        raise Refusal(_("A campaign needs a GM. Make someone else a GM first."))
