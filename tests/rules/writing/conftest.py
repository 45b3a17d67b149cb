import pytest

from rules.games import GAMES
from tests.rules.table import PLAYER, Table


@pytest.fixture
def table():
    return Table(GAMES["maid"])


@pytest.fixture
def odile(table):
    return table.character("maid", "Odile Marsh", owner=PLAYER.id, attributes={"skill": 3})


@pytest.fixture
def say(table):
    def say(text, *dice, by=PLAYER, **more):
        return table.do("post", by=by, dice=dice, text=text, **more)

    return say
