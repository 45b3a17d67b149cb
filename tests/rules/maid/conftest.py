import pytest

from tests.rules.maid.house import House


@pytest.fixture
def house():
    return House()


@pytest.fixture
def romantic():
    return House(romance=True)
