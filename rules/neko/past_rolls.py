"""An earlier roll, and what has happened to it since, as read from the log."""

from dataclasses import dataclass

from rules.common.posts import post
from rules.errors import Refusal
from rules.log import LogEntry, target
from rules.neko.offer_and_consequence import player_sight
from rules.neko.pools import PoolRolled, roll
from rules.people import Sight
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _


@dataclass(frozen=True)
class PastRoll:
    entry: LogEntry
    rolled: PoolRolled
    followed_by: set[str]  # the names of the actions that have built on it

    @property
    def seq(self) -> int:
        return self.entry.seq

    @property
    def successes(self) -> int:
        desperate = "neko/desperate" in self.followed_by
        return self.rolled.successes + (self.rolled.fours if desperate else 0)


def past_roll(play: Play, seq: int) -> PastRoll:
    entry = play.entry(seq)
    rolled = _rolled_in(entry)
    if rolled is None:
        raise Refusal(_("Entry {seq} is not that kind of entry.", seq=seq))
    since = play.store.entries(about=[target(LogEntry.stored_as, entry.id)], after=seq)
    standing = {later.action for later in since if not later.undone_by}
    return PastRoll(entry, rolled, standing)


def _rolled_in(entry: LogEntry) -> PoolRolled | None:
    """Of a post's checks, the last: each roll lets the one before it stand."""
    if entry.action == roll.name:
        return PoolRolled.of(entry)
    checks = entry.open_passage.checks if entry.action == post.name else []
    return PoolRolled.model_validate(checks[-1].result, extra="ignore") if checks else None


def has_rolled_again(play: Play, sheet: Sheet, past: PastRoll) -> bool:
    """Against a roll that its player saw, only those that she knows of count."""
    about = [target(Sheet.stored_as, sheet.id)]
    since = [each for each in play.store.entries(about=about, after=past.seq) if _rolled_in(each)]
    if player_sight(play, sheet, past.entry) >= Sight.OPEN:
        since = [later for later in since if player_sight(play, sheet, later)]
    return any(not later.undone_by for later in since)
