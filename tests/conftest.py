import pytest
from django.conf import settings

from tests.client import Client
from tests.server import Server


@pytest.fixture(scope="session")
def server():
    """Shared by most tests, and on this process's own settings. A test leaves it running."""
    with Server(settings.DATA_DIR) as server:
        yield server
    assert "Traceback" not in server.log.read_text(), server.log.read_text()


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    """For a module that kills processes or empties Redis."""
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture(scope="session")
def limited_server(tmp_path_factory):
    """Rate limits on, behind a proxy on loopback, so that each test can have an address of its own."""
    env = {"OPENFOUR_RATE_LIMITS": "on", "OPENFOUR_TRUSTED_PROXIES": "127.0.0.1"}
    with Server(tmp_path_factory.mktemp("data"), env) as server:
        yield server


@pytest.fixture
def inside(server, django_db_blocker):
    """Lets a test reach the shared server's Redis and database, to set up what would take days."""
    with django_db_blocker.unblock():
        yield


@pytest.fixture
def guest(server):
    return Client.guest(server)


@pytest.fixture
def nobody(server):
    return Client(server)
