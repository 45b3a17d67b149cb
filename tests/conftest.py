import gc
import inspect
import os
import socket
import ssl
from datetime import timedelta

import hypothesis
import pytest
import trustme
from django.utils import timezone

from campaigns.cache import Cache
from tests.people import Group
from tests.push_service import PushService
from tests.receiver import Receiver
from tests.server import Server

# These are about PostgreSQL alone. `make test-postgres` runs them.
ONLY_POSTGRES = ["*/test_several_servers.py", "*/test_postgresql.py"]
collect_ignore_glob = [] if "TEST_POSTGRES" in os.environ else ONLY_POSTGRES

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(hypothesis.HealthCheck),
)
hypothesis.settings.load_profile("seeded")


def pytest_collection_finish():
    """What is imported by now is here to stay, and looking through it took a tenth of a run."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def every_entry_is_drawn_whole(request, caplog):
    """A bad entry shows as plain text, which would hide a broken template from a test."""
    yield
    if "caplog" not in inspect.signature(request.function).parameters:
        faults = [each for each in caplog.get_records("call") if each.levelname == "ERROR"]
        assert [each.getMessage() for each in faults if each.name.startswith("campaigns.")] == []


@pytest.fixture(autouse=True)
def nothing_is_kept_from_another_test():
    Cache.clear_all()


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
def elsewhere(tmp_path):
    """Another, with a folder and a database of its own."""
    server = Server(tmp_path / "elsewhere")
    yield server
    server.stop()


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """For a mock on localhost. Its authority is trusted through SSL_CERT_FILE, and no other way."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("localhost").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return context


@pytest.fixture
def unused_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def push_service(settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    service = PushService()
    yield service
    service.stop()


@pytest.fixture
def move_clock(monkeypatch):
    def move(**amount):
        then = timezone.now() + timedelta(**amount)
        monkeypatch.setattr(timezone, "now", lambda: then)

    return move


@pytest.fixture
def receiver(settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    receiver = Receiver()
    yield receiver
    receiver.stop()
