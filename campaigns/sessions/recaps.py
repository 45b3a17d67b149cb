"""Keeps recaps part-way, so that a new entry costs the same however long the session is.

Nothing has to tell this cache of a change. Each use reads on from the log, which also says what
was amended, so it holds on any number of servers.
"""

from operator import attrgetter
from threading import Lock
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from rules.common.recap import READ_AT_ONCE, Recap, RunningRecap
from rules.common.sessions import Session
from rules.people import Role
from rules.play import Play

MOST_BYTES = 64 * 2**20  # roughly, for all campaigns together


class _Key(NamedTuple):
    campaign: str
    first: int
    last: int | None
    role: Role
    account: str  # none for a GM, since they all see everything


_kept: LRUCache[_Key, RunningRecap] = LRUCache(MOST_BYTES, getsizeof=attrgetter("size"))
_turns: WeakValueDictionary[_Key, Lock] = WeakValueDictionary()
_lock = Lock()  # guards both


def kept_recap(play: Play, session: Session) -> Recap:
    """The same as `session.recap(play)`."""
    reader, first, last = play.actor, session.first_seq, session.last_seq
    key = _Key(play.store.campaign_id, first, last, reader.role, "" if reader.is_gm else reader.id)
    with _lock:
        turn = _turns.setdefault(key, Lock())
    with turn:
        with _lock:  # It is out while it is worked on, so that a fault leaves none half done.
            running = _kept.pop(key, None)
        if running is None or _is_far_behind(running, play):
            running = RunningRecap(first, last)
        recap = running.up_to_date(play)
        if running.size <= MOST_BYTES:
            with _lock:
                _kept[key] = running
    return recap


def _is_far_behind(running: RunningRecap, play: Play) -> bool:
    """An old session is quicker to read again than all that has been played since."""
    if running.last is None:
        return False
    return play.seq - running.place > max(READ_AT_ONCE, running.last - running.first)
