import pytest

from tests.campaigns.notebook.writers import Writer


@pytest.fixture
def gm(group):
    return Writer(group.gm)


@pytest.fixture
def ada(group):
    """The player whose username is "owner"."""
    return Writer(group.owner)


@pytest.fixture
def bo(group):
    """The player whose username is "other"."""
    return Writer(group.other)
