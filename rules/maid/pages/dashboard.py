"""The GM's dashboard: the staff ranked by Favor, and each one's Favor over time."""

from dataclasses import dataclass
from datetime import datetime

from rules.alphabet import alphabetical
from rules.fields import Json
from rules.log import LogEntry
from rules.maid.sheets.kinds import Inhabitant, Master, Servant
from rules.people import Sight
from rules.play import Play
from rules.visibility import Seen

MOST_CHANGES = 120
MOST_LINES = 8
WIDTH, HEIGHT = 1000, 100  # of the chart's own coordinates


@dataclass(frozen=True)
class Place:
    rank: int
    sheet: Seen
    line: int | None = None  # which of the chart's strokes is theirs
    points: str = ""


@dataclass(frozen=True)
class Chart:
    low: int
    high: int
    zero: str  # the height of 0 Favor
    since: datetime
    changes: int


def dashboard(play: Play) -> Json:
    with play.reading_only(Inhabitant, "kind", "owner"):
        unplayed = [each for each in play.visible(Inhabitant) if each.player(play) is None]
        filled = play.visible(Master) and not all(isinstance(each, Master) for each in unplayed)
    return {"moving_in": not filled}


def standing(play: Play) -> Json:
    staff = [sheet for sheet in play.visible(Servant) if sheet.in_play]
    staff.sort(key=lambda sheet: (-sheet.favor, alphabetical(sheet.name)))
    # Players' characters get a line first.
    drawn = sorted(staff, key=lambda sheet: sheet.player(play) is None)[:MOST_LINES]
    entries = _favor_entries(play, drawn)
    histories = {sheet.id: favor_history(sheet, entries) for sheet in drawn}
    values = [0, *(favor for history in histories.values() for favor in history)]
    low, high = min(values), max(*values, 1)

    def height(favor: int) -> str:
        return f"{HEIGHT * (high - favor) / (high - low):.1f}"

    # By age, so that a line keeps its look as the ranks change.
    lines = [sheet.id for sheet in play.all(Servant) if entries and sheet.id in histories]
    places = []
    for sheet in staff:
        rank, seen = 1 + sum(other.favor > sheet.favor for other in staff), play.show(sheet)
        if sheet.id in lines:
            points = _points([height(favor) for favor in histories[sheet.id]])
            places.append(Place(rank, seen, lines.index(sheet.id), points))
        else:
            places.append(Place(rank, seen))
    return {
        "places": places,
        "chart": Chart(low, high, height(0), entries[0].at, len(entries)) if entries else None,
        "masters": [play.show(master) for master in play.visible(Master)],
    }


def _favor_entries(play: Play, staff: list[Servant]) -> list[LogEntry]:
    if not staff:
        return []
    filed = play.store.entries(about=[sheet.favor_topic for sheet in staff], last=MOST_CHANGES)
    return [
        entry
        for entry in filed
        if not entry.undone_by
        and entry.sight(play.actor) >= Sight.OPEN
        and any(c.path == ["favor"] and c.old is not None for c in entry.changes)
    ]


def favor_history(sheet: Servant, entries: list[LogEntry]) -> list[int]:
    """Favor before each of these entries, and then as it is now."""
    history = [sheet.favor]
    for entry in reversed(entries):
        before = (c.old for c in entry.changes if (c.id, c.path) == (sheet.id, ["favor"]))
        history.append(next((old for old in before if old is not None), history[-1]))
    return history[::-1]


def _points(heights: list[str]) -> str:
    steps = len(heights) - 1
    return " ".join(f"{WIDTH * step // steps},{height}" for step, height in enumerate(heights))
