"""Following a link to one entry, as a notice or the home page gives."""

from campaigns.play.access import Seat
from rules.common.scene_history import is_shared
from rules.fields import Json
from rules.log import Audience, LogEntry
from rules.writing.citing import mention_topic


def arrival_at(seat: Seat, seq: int | None) -> Json:
    entry = seat.play.find(LogEntry, str(seq)) if seq else None
    if entry is None or not entry.sight(seat.actor) or entry.by == seat.actor.id:
        return {}
    is_whisper = entry.action in ("post", "show-page") and entry.is_secret and not is_shared(entry)
    return {
        "is_for_me": mention_topic(seat.actor.id) in entry.about,
        # The composer's audiences, of which it takes the first that it offers.
        "answer_for": [f"to:{entry.by}", Audience.GM.value] if is_whisper else [],
    }
