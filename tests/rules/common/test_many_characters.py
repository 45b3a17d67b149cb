"""One action on many characters costs in step with their number, and so does undoing it."""

import pytest

from rules.games import GAMES
from rules.imports.cast import enrol
from tests.calls import calls_made
from tests.rules.table import GM, PLAYER, Table

FEW, MANY = 20, 200


def enrolled(table, size, **values):
    kind = next(iter(table.game.kinds))
    cast = [
        {"line": n, "values": {"kind": kind, "name": f"Guest {n}", **values}, "player": PLAYER.id}
        for n in range(size)
    ]
    return table.run(enrol, {"cast": cast}, GM)


def costs(table, work):
    """Of the work, and of undoing it."""
    doing = calls_made(work)
    return doing, calls_made(lambda: table.do("undo", entry=len(table.store.log)))


def assert_in_step(measure):
    measure(1)  # What is worked out once would flatter the larger one.
    few, many = measure(FEW), measure(MANY)
    growth = [round(large / small, 1) for small, large in zip(few, many, strict=True)]
    assert max(growth) <= 1.1 * MANY / FEW, growth


@pytest.mark.parametrize(
    ("game", "values"),
    [
        ("maid", {}),
        ("maid", {"attributes": {"will": 1}, "stress": 30}),
        ("maid", {"favor": -1}),
        ("d20", {}),
        ("neko", {}),
    ],
)
def test_importing_a_cast(game, values):
    def measure(size):
        table = Table(GAMES[game])
        return costs(table, lambda: enrolled(table, size, **values))

    assert_in_step(measure)


@pytest.mark.parametrize(
    ("game", "action", "params"),
    [
        ("maid", "maid/favor", {"amount": "3"}),
        ("maid", "maid/favor", {"amount": "50", "dock": True}),
        ("maid", "maid/hold-favor", {}),
        ("maid", "maid/stress-several", {"amount": "50"}),
        ("maid", "request-roll", {"action": "maid/check", "params": {"attribute": "skill"}}),
        ("d20", "d20/rest", {"length": "long"}),
    ],
)
def test_acting_on_many(game, action, params):
    def measure(size):
        table = Table(GAMES[game])
        made = [c.id for c in enrolled(table, size).changes if c.path == ["exists"]]
        return costs(table, lambda: table.do(action, dice=None, characters=made, **params))

    assert_in_step(measure)
