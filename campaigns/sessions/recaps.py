"""Keeps recaps part-way, so that a new entry costs the same however long the session is.

Nothing has to tell this cache of a change. Each use reads on from the log, which also says what
was amended, so it holds on any number of servers.
"""

from operator import attrgetter
from threading import Lock
from typing import NamedTuple
from weakref import WeakValueDictionary

from campaigns.cache import Cache
from rules.common.recap import READ_AT_ONCE, Recap, RunningRecap
from rules.common.sessions import Session
from rules.people import Role
from rules.play import Play


class _Key(NamedTuple):
    campaign: str
    first: int
    last: int | None
    role: Role
    account: str  # none for a GM, since they all see everything


_kept = Cache[RunningRecap](32, attrgetter("size"))
_turns: WeakValueDictionary[_Key, Lock] = WeakValueDictionary()
_lock = Lock()  # guards `_turns`


def kept_recap(play: Play, session: Session) -> Recap:
    """The same as `session.recap(play)`."""
    reader, first, last = play.actor, session.first_seq, session.last_seq
    key = _Key(play.store.campaign_id, first, last, reader.role, "" if reader.is_gm else reader.id)
    with _lock:
        turn = _turns.setdefault(key, Lock())
    with turn:
        # It is out while it is worked on, so that a fault leaves none half done.
        running = _kept.take(key)
        if running is None or _is_far_behind(running, play):
            running = RunningRecap(first, last)
        recap = running.up_to_date(play)
        _kept.keep(key, running)
    return recap


def _is_far_behind(running: RunningRecap, play: Play) -> bool:
    """An old session is quicker to read again than all that has been played since."""
    if running.last is None:
        return False
    return play.seq - running.place > max(READ_AT_ONCE, running.last - running.first)
