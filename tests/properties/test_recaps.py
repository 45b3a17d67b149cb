"""A recap's net changes are the difference between the sheets at its two ends."""

from random import Random

import pytest

from rules.common.sessions import latest_session
from rules.fields import Mark
from rules.games import GAMES
from rules.paths import ABSENT, differences
from rules.redaction import marks_at
from tests.properties.world import SEEDS, Move, World, random_move
from tests.rules.table import GM, OTHER, PLAYER

READERS = (GM, PLAYER, OTHER)
OF_SESSIONS = ("start-session", "end-session", "undo", "claim")
MOVES = 250


def sheets(world, reader):
    return world.records(reader, [key for key in world.store.rows if key.startswith("character:")])


def net_changes(world, reader):
    play = world.play(reader)
    return {
        (f"character:{record.id}", change.field): (change.old, change.new)
        for record in latest_session(play).recap(play).changed
        for change in record.changes
        if record.kind == "character"
    }


def check_recap(world, starts):
    for reader, start in starts.items():
        end, told = sheets(world, reader), net_changes(world, reader)
        true, untold = {}, []
        # Those that she could read as much of at both ends.
        kept = [key for key in start if key in end and start[key].keys() == end[key].keys()]
        for key in kept:
            model = world.game.model("character", end[key])
            for path, old, new in differences(start[key], end[key]):
                if path[0] in model.model_fields and Mark.QUIET not in marks_at(model, path[:1]):
                    untold.append((key, ".".join(path)))
                true[key, ".".join(path)] = tuple(None if v is ABSENT else v for v in (old, new))
        told = {place: values for place, values in told.items() if place[0] in kept}
        assert told == {place: true.get(place) for place in told}
        assert [place for place in untold if place not in told] == []
        assert told


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_a_recap_is_the_difference_between_its_ends(game, seed):
    random, world = Random(seed), World(game)
    world.attempt(Move(GM.id, "end-session"))
    first = world.make(Move(GM.id, "start-session")).seq
    starts = {reader: sheets(world, reader) for reader in READERS}
    for _move in range(MOVES):
        world.attempt(random_move(world, random, without=OF_SESSIONS))
        if random.random() < 0.1:
            world.attempt(Move(GM.id, "undo", {"entry": max(first + 1, len(world.store.log) - 2)}))
        world.wait(seconds=random.choice([0, 5, 200]))
    check_recap(world, starts)
    world.make(Move(GM.id, "end-session"))
    check_recap(world, starts)
