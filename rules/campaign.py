"""The records that every campaign has, whatever its game."""

from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field, create_model

from rules.clock import Clock
from rules.errors import Refusal
from rules.fields import WHOLE, Mark, Model, Name, Prose, SceneId
from rules.people import Actor, Role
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
    minute_seconds: Annotated[int, Field(ge=1, le=WEEK), WHOLE] | None = Field(
        60,
        title=_("Real seconds in a game minute"),
        description=_("Leave it empty, and time passes only when the GM says so."),
    )


class CampaignState(Record):
    stored_as = "campaign"
    noun = _("campaign")
    single = True

    name: Name = Field(title=_("Name"))
    description: Prose = Field("", title=_("Description"))
    limits: Prose = Field(
        "",
        title=_("Content limits"),
        description=_(
            "What stays out of this story, or off the page. People read this before they join."
        ),
    )
    settings: Settings = Field(Settings(), title=_("Settings"))
    scene: SceneId | None = Field(None, title=_("Current scene"))

    def may_delete(self, actor: Actor) -> bool:
        return actor.is_gm

    def on_edit(self, play: "Play", before: Self | None) -> None:
        if self.scene and play.get(Scene, self.scene).hidden:
            raise Refusal(_("That scene is hidden. Open it first."), field="scene")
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


class Scene(Record):
    stored_as = "scene"
    noun = _("scene")
    route = "scenes"

    name: Name = Field(title=_("Name"))
    description: Prose = Field("", title=_("Description"))
    outside: Outside = False
    hidden: HiddenScene = False

    def on_edit(self, play: "Play", before: Self | None) -> None:
        if self.hidden and play.campaign.scene == self.id:
            play.campaign.scene = None

    def on_delete(self, play: "Play") -> None:
        if play.campaign.scene == self.id:
            play.campaign.scene = None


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
