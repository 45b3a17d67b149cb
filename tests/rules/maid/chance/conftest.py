from dataclasses import replace

import pytest

from rules.games import GAMES
from rules.maid import chance
from tests.rules.table import Table


@pytest.fixture
def table():
    game = GAMES["maid"]
    if chance.ACTIONS[0] not in game.actions:
        plain = game.set_up
        game = replace(
            game,
            actions=game.actions + chance.ACTIONS,
            records=game.records + chance.RECORDS,
            set_up=lambda play: (plain(play), chance.set_up(play)),
        )
    return Table(game)
