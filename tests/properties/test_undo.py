"""An undo changes nothing that its entry didn't, at once or as time passes."""

from random import Random

import pytest

from rules.clock import Clock
from rules.games import GAMES
from rules.paths import differences, overlap
from tests.properties.world import SEEDS, Move, World, random_move
from tests.rules.table import GM

MOVES = 200
LATER = (0, 7, 600)  # minutes
# A reading of the clock, and what follows from it. `stress` and `status` show what they come to.
TIMERS = {"calm_tick", "explosion_ends"}
# These move Maid's clock, or start its timers, more often than chance would.
OF_TIME = [
    lambda random, who: Move(GM.id, "maid/pass-time", {"minutes": random.choice([3, 50])}),
    lambda random, who: Move(GM.id, "maid/stress", {"character": who, "amount": 25}),
    lambda random, who: Move(GM.id, "maid/stress", {"character": who, "amount": 45}),
    lambda random, who: Move(GM.id, random.choice(["break-session", "resume-session"])),
]


def state(world, minutes):
    world = world.branch()
    world.wait(minutes=minutes)
    keys = [key for key, row in world.store.rows.items() if row.stored_as not in ("clock", "table")]
    return {
        key: {name: value for name, value in record.items() if name not in TIMERS}
        for key, record in world.records(GM, keys).items()
    }


def next_move(world, random):
    if world.game.key == "maid" and random.random() < 0.3:
        return random.choice(OF_TIME)(random, random.choice(world.play().player_characters).id)
    return random_move(world, random)


def undone(world, entry):
    branch = world.branch()
    return branch if branch.attempt(Move(GM.id, "undo", {"entry": entry.seq})) else None


def paths_changed(entry):
    paths = [(c.target, *c.path) for c in entry.changes if not c.by_clock]
    paths += [path[:1] for path in paths if path[1] == "exists"]
    timed = [path[0] for path in paths if path[1:] in (("stress",), ("calm_tick",))]
    return paths + [(key, name) for key in timed for name in ("stress", "status")]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_an_undo_at_once_leaves_the_world_as_if_nothing_had_happened(game, seed):
    random, world, checked = Random(seed), World(game), 0
    for _move in range(MOVES):
        world.wait(seconds=random.choice([0, 90]))
        before = world.branch()
        entry = world.attempt(next_move(world, random))
        if entry and entry.changes and (after := undone(world, entry)):
            checked += 1
            minutes = random.choice(LATER)
            assert state(after, minutes) == state(before, minutes), entry.action
    assert checked > MOVES / 20


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_a_late_undo_leaves_all_else_as_it_would_have_gone(game, seed):
    random, world, checked, entries = Random(seed), World(game), 0, []
    for _move in range(MOVES):
        world.wait(seconds=random.choice([0, 90, 900]))
        made = world.attempt(next_move(world, random))
        if not (made and made.changes):
            continue
        entries.append(made)
        entry = random.choice(entries[-6:])
        if after := undone(world, entry):
            checked += 1
            own = paths_changed(entry)
            paces = [each.play().one(Clock).running for each in (world, after)]
            for minutes in (0, random.choice(LATER[1:])) if paces[0] == paces[1] else (0,):
                for path, old, new in differences(state(world, minutes), state(after, minutes)):
                    derived = path[1:] and path[1] not in world.store.rows[path[0]].data
                    assert derived or any(overlap(path, each) for each in own), (entry, old, new)
            world = random.choice([world, world, after])
    assert checked > MOVES / 20
