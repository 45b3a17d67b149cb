"""Who is in the campaign, who plays whom, and what they look like."""

from pydantic import Field

from rules.actions import Params, Result, action
from rules.campaign import Member
from rules.clock import Clock
from rules.errors import Refusal
from rules.fields import CharacterId
from rules.people import Role
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _


class Claim(Params):
    character: CharacterId = Field(title=_("Character"))


class Claimed(Result):
    character: str
    name: str = ""
    player: str = ""

    def sentence(self) -> str:
        return _("{player} now plays {name}.", player=self.player, name=self.name)


@action("claim", _("Play this character"))
def claim(play: Play, params: Claim) -> Claimed:
    """Take a character that the GM offers. One that only the GM holds waits for their yes."""
    sheet = play.get(Sheet, params.character)
    names = {"player": play.actor.name, "name": sheet.name}
    if sheet.owner == play.actor.id:
        raise Refusal(_("You already play {name}.", **names))
    if not sheet.offered:
        holder = play.member(sheet.owner)
        if not sheet.for_players or (holder and holder.role is not Role.GM):
            raise Refusal(_("{name} is not on offer.", **names))
        play.needs_approval(_("{player} would like to play {name}.", **names))
    before = sheet.model_copy(deep=True)
    sheet.owner, sheet.offered = play.actor.id, False
    sheet.on_edit(play, before)
    return Claimed(character=sheet.id, **names)


# The site performs the actions below itself. No client can name them.


class Founded(Result):
    player: str = ""
    name: str = ""

    def sentence(self) -> str:
        return _("{player} starts {name}.", player=self.player, name=self.name)


@action("found", _("Start the campaign"), role=Role.GM)
def found(play: Play, params: Params) -> Founded:
    for record in (play.campaign, play.get(Member, play.actor.id)):
        play.add(record)  # Their rows had to come first; the log should still show their making.
    play.add(Clock(since=play.now, minute_seconds=play.campaign.settings.minute_seconds))
    if play.game.set_up:
        play.game.set_up(play)
    for entry in play.game.starter_library():
        play.add(entry, in_brief=True)
    return Founded(player=play.actor.name, name=play.campaign.name)


class Joined(Result):
    player: str = ""
    role: Role | None = None  # none if they belonged already

    def sentence(self) -> str:
        if self.role is None:
            return ""
        return _("{player} joins as {role}.", player=self.player, role=self.role.label)


@action("join", _("Join"), role=Role.SPECTATOR)
def join(play: Play, params: Params) -> Joined:
    actor = play.actor
    if play.member(actor.id):
        return Joined()
    play.add(Member(id=actor.id, username=actor.name, role=actor.role))
    return Joined(player=actor.name, role=actor.role)


class SetPortrait(Params):
    character: CharacterId
    portrait: str | None


class PortraitSet(Result):
    name: str = ""  # none if nothing changed
    removed: bool = False

    def sentence(self) -> str:
        said = _("{name}'s portrait is gone.") if self.removed else _("{name} has a new portrait.")
        return said.format(name=self.name) if self.name else ""


@action("portrait", _("Change a portrait"))
def set_portrait(play: Play, params: SetPortrait) -> PortraitSet:
    sheet = play.own(Sheet, params.character)
    if sheet.portrait == params.portrait:
        return PortraitSet()
    sheet.portrait = params.portrait
    return PortraitSet(name=sheet.name, removed=not params.portrait)


set_portrait.builds_a_sheet = True
