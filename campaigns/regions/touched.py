"""Names for what an entry touches. A region notes the same names for what it reads.

character:3f9k   that record               about:character:3f9k   the entries about it
character        any record of that kind   action:post            the entries of that action
character.name   that field of any one     in:7hq2                the entries in that scene
log              every entry
"""

from collections.abc import Iterable
from functools import cache, partial

from campaigns.cache import Cache
from campaigns.models import Entry
from rules.log import LogEntry, target

LOG = "log"
NOW = "now"  # No entry touches it, but what reads it can't be kept.
FURTHEST_BACK = 100  # entries: past that, drawing afresh is quicker than reading them

Names = frozenset[str]
BYTES_A_NAME = 100

_by_entry = Cache[Names](4, lambda names: BYTES_A_NAME * (len(names) + 4))


def field_of(stored_as: str, field: str) -> str:
    return f"{stored_as}.{field}"


def entries_about(topic: str) -> str:
    return f"about:{topic}"


def entries_of(action: str) -> str:
    return f"action:{action}"


def entries_in(scene_id: str) -> str:
    return f"in:{scene_id}"


def is_of_new_entries(name: str) -> bool:
    return name == LOG or name.startswith((entries_about(""), entries_of(""), entries_in("")))


def note_entry(campaign_id: str, entry: LogEntry) -> None:
    """So that it needn't be read again."""
    changes = ((change.kind, change.id, change.path[0]) for change in entry.changes)
    _by_entry.keep(
        (campaign_id, entry.seq), _names(entry.action, entry.scene, entry.about, changes)
    )


class Touched:
    """What a campaign's entries touched, up to the last that is given."""

    def __init__(self, campaign_id: str, last: int) -> None:
        self._after = cache(partial(_between, campaign_id, last=last))

    def touches(self, after: int, names: Names) -> bool:
        touched = self._after(after)
        return touched is None or not touched.isdisjoint(names)


def _between(campaign_id: str, after: int, last: int) -> Names | None:
    """None if that can't be told, so that anything may have changed."""
    if last - after > FURTHEST_BACK:
        return None
    found = {seq: _by_entry.get((campaign_id, seq)) for seq in range(after + 1, last + 1)}
    if missing := [seq for seq, names in found.items() if names is None]:
        found |= _read(campaign_id, missing)
    known = [names for names in found.values() if names is not None]
    return frozenset().union(*known) if len(known) == len(found) else None


def _read(campaign_id: str, seqs: list[int]) -> dict[int, Names]:
    rows = Entry.objects.filter(campaign=campaign_id, seq__in=seqs)
    found = {}
    columns = rows.values_list("seq", "action", "scene", "about", "changes")
    for seq, action, scene, about, changes in columns:
        try:
            changed = ((c["kind"], c["id"], c["path"][0]) for c in changes)
            names = _names(action, scene, about, changed)
        except (LookupError, TypeError):  # Whoever reads the damaged entry reports it.
            continue
        found[seq] = _by_entry.keep((campaign_id, seq), names)
    return found


def _names(
    action: str, scene: str | None, about: list[str], changes: Iterable[tuple[str, str, str]]
) -> Names:
    names = {LOG, entries_of(action), entries_in(scene or ""), *map(entries_about, about)}
    for stored_as, record_id, field in changes:
        names |= {stored_as, target(stored_as, record_id), field_of(stored_as, field)}
    return frozenset(names)
