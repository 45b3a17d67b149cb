"""Bringing back what was deleted. The site performs these itself; no client can name them."""

from contextlib import suppress

from rules.actions import Params, Result, action
from rules.campaign import CampaignState
from rules.common import editing
from rules.common.undo import Undo, undo
from rules.errors import Problem, Unknown
from rules.fields import CharacterId
from rules.log import EXISTS, LogEntry, target
from rules.people import Role
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _


class BroughtBack(Result):
    name: str = ""
    player: str = ""  # named only for a campaign

    def sentence(self) -> str:
        said = _("{player} brings {name} back.") if self.player else _("{name} is back.")
        return said.format(player=self.player, name=self.name)


@action("restore-campaign", _("Bring the campaign back"), role=Role.GM)
def restore_campaign(play: Play, params: Params) -> BroughtBack:
    name = play.campaign.name
    play.held[target(CampaignState.stored_as, play.campaign.id)].exists = True
    return BroughtBack(player=play.actor.name, name=name)


class Restore(Params):
    character: CharacterId


@action("restore-character", _("Bring a character back"))
def restore_character(play: Play, params: Restore) -> BroughtBack:
    held = play.hold(Sheet.stored_as, params.character)
    if not (held and may_restore(play, params.character)):
        raise Unknown(_("There is no such deleted character."))
    deletion = _deletion(play, params.character)
    if deletion and _can_undo(play, deletion):
        undo.rule(play, Undo(entry=deletion.seq))  # This mends its bonds and its party too.
    held.exists = True
    sheet = play.get(Sheet, params.character)
    before = sheet.model_copy(deep=True)
    if not play.member(sheet.owner):
        sheet.owner = None
    sheet.on_edit(play, before)
    return BroughtBack(name=sheet.name)


def may_restore(play: Play, character_id: str) -> bool:
    """A player may take back their own deletion, but not the GM's."""
    held = play.hold(Sheet.stored_as, character_id)
    if held is None or held.exists or not held.record.may_edit(play.actor):
        return False
    if play.actor.is_gm:
        return True
    deletion = _deletion(play, character_id)
    return deletion is not None and deletion.by == play.actor.id


def _deletion(play: Play, character_id: str) -> LogEntry | None:
    about = target(Sheet.stored_as, character_id)
    for entry in play.store.entries(about=[about], action=editing.delete.name, last=1):
        if not entry.undone_by and any(
            change.target == about and change.path == [EXISTS] for change in entry.changes
        ):
            return entry
    return None


def _can_undo(play: Play, entry: LogEntry) -> bool:
    with suppress(Problem):
        undo.rule(play.fork(), Undo(entry=entry.seq))
        return True
    return False
