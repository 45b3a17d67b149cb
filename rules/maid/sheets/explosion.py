"""Stress Explosions. The sheet stores when one will end; the Stress left follows from the clock."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, Self

from pydantic import Field, PrivateAttr, computed_field

from rules.clock import TICKS_A_MINUTE, Clock
from rules.errors import Invalid
from rules.fields import Line, Mark
from rules.maid.sheets.inhabitant import Inhabitant, Status
from rules.play import Play
from rules.text import _


@dataclass(frozen=True)
class Countdown:
    ends: datetime
    left_ms: int
    minute_ms: int


class Explosive(Inhabitant):
    noun = _("maid or Master")

    explosion: Line = Field("", title=_("Stress Explosion"))
    calm_tick: Annotated[int | None, Mark.BY_PLAY, Mark.QUIET] = Field(
        None, description="The reading of the campaign's clock at which the explosion ends."
    )
    _countdown: Countdown | None = PrivateAttr(None)

    @property
    def countdown(self) -> Countdown | None:
        """None unless an explosion is on and the clock is running."""
        return self._countdown

    @computed_field(description="Null while the clock is stopped.")  # type: ignore[prop-decorator]
    @property
    def explosion_ends(self) -> datetime | None:
        return self._countdown.ends if self._countdown else None

    def overwhelm(self, play: Play) -> None:
        self._start_explosion(play)
        if self.explosion:
            said = _("{name} has a Stress Explosion: “{doing}”")
            self.remark(play, said, doing=self.explosion)
        else:
            self.remark(play, _("{name} has a Stress Explosion!"))

    def take_stress(self, play: Play, amount: int) -> None:
        had = self.stress
        if self.calm_tick is None:
            super().take_stress(play, amount)
        else:
            self.stress = max(0, had + amount)
            self._move_the_end(play, self.stress - had)

    def catch_up(self, play: Play) -> bool:
        if self.calm_tick is None:
            return False
        clock, was = play.one(Clock), (self.stress, self.status)
        # Rounded up: a point goes only when its whole minute has passed.
        self.stress = max(0, -((clock.read(play.now) - self.calm_tick) // TICKS_A_MINUTE))
        self.status = Status.EXPLODING
        if not self.stress:
            self._end_explosion()
        elif clock.minute_seconds and (ends := clock.when(self.calm_tick)):
            left_ms = (ends - play.now) // timedelta(milliseconds=1)
            self._countdown = Countdown(ends, left_ms, clock.minute_seconds * 1000)
        return self.calm_tick is None or was != (self.stress, self.status)

    def on_clock_moved(self, ticks: int) -> None:
        if self.calm_tick is not None:
            self.calm_tick += ticks

    def follow_status(self, play: Play, before: Self | None) -> None:
        if self.status is not Status.EXPLODING:
            self.calm_tick = None
        elif before and self.calm_tick is not None:
            self._move_the_end(play, self.stress - before.stress)
        elif self.stress:
            self._start_explosion(play)
        else:
            raise Invalid(_("With no Stress there is nothing to explode over."), field="status")

    def _start_explosion(self, play: Play) -> None:
        self.status = Status.EXPLODING
        self.calm_tick = play.one(Clock).read(play.now) + self.stress * TICKS_A_MINUTE

    def _move_the_end(self, play: Play, minutes: int) -> None:
        assert self.calm_tick is not None
        self.calm_tick += minutes * TICKS_A_MINUTE
        if not self.stress:
            self._end_explosion()
            self.remark(play, _("{name}'s Stress Explosion is over."))

    def _end_explosion(self) -> None:
        self.status, self.calm_tick, self._countdown = Status.ACTIVE, None, None
