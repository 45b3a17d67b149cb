import pytest

from rules.games import GAMES
from tests.rules.table import Table


@pytest.fixture
def table():
    return Table(GAMES["maid"])
