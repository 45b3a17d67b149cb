"""A few emoji on any entry. A reaction's own entry is no line in the story."""

from pydantic import Field

from rules.actions import Params, Result, action
from rules.errors import Refusal
from rules.fields import Seq
from rules.log import REACT, Emoji, LogEntry, target
from rules.play import Play
from rules.quiet import QUIET
from rules.text import _


class React(Params):
    entry: Seq = Field(title=_("Entry"))
    emoji: Emoji = Field(title=_("Reaction"))
    on: bool | None = Field(
        None, title=_("Add it"), description=_("Left out, it adds yours or takes it back.")
    )


class Reacted(Result):
    entry: int
    emoji: Emoji
    on: bool
    changed: bool = Field(True, exclude=True)

    def sentence(self) -> str:
        if not self.changed:
            return ""
        said = _("A reaction: {emoji}") if self.on else _("A reaction is taken back: {emoji}")
        return said.format(emoji=self.emoji.label)

    def finish(self, entry: LogEntry) -> None:
        """It doesn't build on what it reacts to, so it stands in the way of no undo."""
        entry.about = []


@action(REACT, _("React"))
def react(play: Play, params: React) -> Reacted:
    """Add your reaction to an entry, or take it back. Whoever reads the entry sees it."""
    entry = play.entry(params.entry)
    if entry.action in QUIET or entry.deleted:
        raise Refusal(_("There is nothing there to react to."))
    if not entry.is_secret:
        play.refuse_secrecy(_("Everyone who reads an entry sees its reactions."))
    key = target(params.emoji, play.actor.id)
    had = key in entry.reactions
    on = not had if params.on is None else params.on
    if on:
        entry.reactions.setdefault(key, play.actor.name)
    else:
        entry.reactions.pop(key, None)
    return Reacted(entry=entry.seq, emoji=params.emoji, on=on, changed=on != had)
