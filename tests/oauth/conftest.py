import pytest

from tests.oauth.app import App


@pytest.fixture(scope="package")
def app(server, provider):
    """Shared, so a test leaves it as it is."""
    uris = (
        "http://127.0.0.1/callback",
        "https://five.example/callback?from=us",
        "com.example.five:/callback",
    )
    return App(provider.sign_up(server), *uris)
