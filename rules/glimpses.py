"""What people get of a secret entry that touches them. A sheet never changes unannounced."""

from rules.log import Audience, Change, Glimpse, LogEntry
from rules.people import Actor, Role, Sight
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _, listed
from rules.visibility import ROLLED_BLIND


def glimpses_of(play: Play, entry: LogEntry, *, rolled: bool) -> dict[str, Glimpse]:
    if not entry.is_secret:
        return {}
    changed = _changes_by_player(play, entry.changes)
    found = {}
    for account in sorted({*changed, *play.draft.told, *filter(None, [entry.by])}):
        if entry.sight(Actor(account, "", Role.PLAYER)) >= Sight.OPEN:
            continue
        own, said = changed.get(account, []), play.draft.told.get(account, [])
        if account == entry.by and entry.audience is Audience.BLIND:
            said = [_(ROLLED_BLIND) if rolled else _("Sent blind: only the GM sees it."), *said]
        characters = list(dict.fromkeys(change.id for change in own))
        found[account] = Glimpse(text=" ".join(said) or _news(own), characters=characters)
    return found


def _changes_by_player(play: Play, changes: list[Change]) -> dict[str, list[Change]]:
    found: dict[str, list[Change]] = {}
    for change in changes:
        if change.kind == Sheet.stored_as and change.line and change.is_news:
            owners = {play.held[change.target].record.owner_id}
            if change.path == ["owner"]:
                owners.add(change.old)
            for owner in filter(None, owners):
                if change.seen_by(Actor(owner, "", Role.PLAYER)):
                    found.setdefault(owner, []).append(change)
    return found


def _news(changes: list[Change]) -> str:
    names = dict.fromkeys(change.subject for change in changes if not change.by_clock)
    if not names:
        return _("Time passes.")
    return _("Something has changed for {names}. Its cause is secret.", names=listed(names))
