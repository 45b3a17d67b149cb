import pytest

from tests.rules.maid.house import House
from tests.rules.table import OTHER, PLAYER


@pytest.fixture
def house():
    return House()


@pytest.fixture
def romantic():
    return House(romance=True)


@pytest.fixture
def odile(house):
    return house.hire(of=PLAYER, athletics=3, skill=4, favor=5)


@pytest.fixture
def bryony(house):
    return house.hire(name="Bryony", of=OTHER, cunning=2, luck=3, favor=5)


@pytest.fixture
def hana(house):
    return house.hire(name="Hana", of=PLAYER, luck=3)
