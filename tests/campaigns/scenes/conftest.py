import pytest


@pytest.fixture
def house(group):
    """The group, with a character for each player and a kitchen in which both take part."""
    group.odile, group.wren = group.owner.character(), group.other.character(name="Wren")
    both = [group.odile, group.wren]
    group.kitchen = group.gm.do("start-scene", name="Kitchen", characters=both)["scene"]
    return group


@pytest.fixture
def cellar(house):
    return house.gm.do("start-scene", name="Oubliette", private=True, characters=[house.odile])[
        "scene"
    ]
