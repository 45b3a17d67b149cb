"""Game time. It is worked out on reading, so no worker ticks it and a restart loses nothing."""

from datetime import datetime, timedelta

from rules.records import Record
from rules.text import _

# Whole ticks keep the sums exact: five minutes is never 4.999.
TICKS_A_MINUTE = 60_000
A_CENTURY = 100 * 365 * 24 * 60 * 60  # Dates have a ceiling.


class Clock(Record):
    stored_as = "clock"
    noun = _("clock")
    single = True
    narrated = False

    since: datetime
    ticks: int = 0  # its reading at `since`
    minute_seconds: int | None
    stopped_for: list[str] = []  # it runs again when every reason is gone

    @property
    def running(self) -> bool:
        return self.minute_seconds is not None and not self.stopped_for

    def read(self, now: datetime) -> int:
        """Ticks of game time since the campaign began."""
        if self.minute_seconds is None or self.stopped_for:
            return self.ticks
        passed = max(now - self.since, timedelta())
        return self.ticks + passed * TICKS_A_MINUTE // timedelta(seconds=self.minute_seconds)

    def when(self, ticks: int) -> datetime | None:
        """The real time at which it will show this reading, unless it is stopped."""
        if self.minute_seconds is None or self.stopped_for:
            return None
        seconds = (ticks - self.ticks) * self.minute_seconds / TICKS_A_MINUTE
        return self.since + timedelta(seconds=min(seconds, A_CENTURY))

    def stop(self, reason: str, now: datetime) -> None:
        if reason not in self.stopped_for:
            self._mark(now)
            self.stopped_for.append(reason)

    def resume(self, reason: str, now: datetime) -> None:
        if reason in self.stopped_for:
            self._mark(now)
            self.stopped_for.remove(reason)

    def set_pace(self, minute_seconds: int | None, now: datetime) -> None:
        if minute_seconds != self.minute_seconds:
            self._mark(now)
            self.minute_seconds = minute_seconds

    def skip(self, minutes: int) -> None:
        self.ticks += minutes * TICKS_A_MINUTE

    def _mark(self, now: datetime) -> None:
        self.ticks, self.since = self.read(now), now
