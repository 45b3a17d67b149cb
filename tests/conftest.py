import os
import socket

import hypothesis
import pytest

from tests.people import Group
from tests.receiver import Receiver
from tests.server import Server

# Only PostgreSQL can be shared by several servers. `make test-postgres` runs those tests.
collect_ignore_glob = [] if "TEST_POSTGRES" in os.environ else ["*/test_several_servers.py"]

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(hypothesis.HealthCheck),
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture
def group(db):
    """A Maid campaign with a GM, two players and a spectator, and an outsider."""
    return Group()


@pytest.fixture
def odile(group):
    return group.owner.character(attributes={"skill": 3, "will": 2, "affection": 2})


@pytest.fixture
def own_server(tmp_path):
    """A real server on an empty data folder, not yet started."""
    server = Server(tmp_path / "data")
    yield server
    server.stop()


@pytest.fixture
def unused_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def receiver(settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    receiver = Receiver()
    yield receiver
    receiver.stop()
