from datetime import timedelta

from rules.clock import TICKS_A_MINUTE, Clock
from rules.games import GAMES
from tests.rules.table import Table


def test_a_change_of_pace_keeps_the_time_that_has_passed():
    table = Table(GAMES["neko"])
    table.wait(minutes=5)
    table.edit("campaign", settings={"minute_seconds": 3600})
    table.wait(hours=2)
    table.edit("campaign", settings={"minute_seconds": None})
    table.wait(days=9)
    assert table.play().one(Clock).read(table.now) == 7 * TICKS_A_MINUTE


def test_the_clock_runs_again_when_every_reason_to_stop_is_gone():
    start = Table(GAMES["neko"]).now
    clock, minute = Clock(since=start, minute_seconds=60), timedelta(minutes=1)
    clock.stop("break", start + minute)
    clock.stop("pause", start + 2 * minute)
    clock.resume("break", start + 3 * minute)
    assert clock.when(2 * TICKS_A_MINUTE) is None
    clock.resume("pause", start + 4 * minute)
    assert clock.when(2 * TICKS_A_MINUTE) == start + 5 * minute
