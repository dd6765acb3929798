"""A finished request is freed at once, since the web process seldom runs a full garbage collection."""

import asyncio
import gc

import pytest
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.views import View
from rest_framework.request import Request

from apps.core.http.gateway import Gateway


async def send_request(gateway, method, path, token):
    messages = []
    headers = [(b"host", b"testserver"), (b"authorization", f"Bearer {token}".encode())]
    scope = {"method": method, "path": path, "query_string": b"", "http_version": "1.1", "headers": headers}

    async def receive():
        return {"type": "http.request"}

    async def send(message):
        messages.append(message)

    await gateway(scope, receive, send)
    return messages[0]["status"]


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/api/v1/me", 200),
        ("GET", "/api/v1/me/games/export.sgf", 200),
        ("POST", "/api/v1/seeks", 403),
        ("GET", "/api/v1/games/missing", 404),
        ("GET", "/api/v1/missing", 404),
    ],
)
def test_a_request_leaves_nothing_for_the_garbage_collector(
    guest, storage_access, settings, method, path, status
):
    settings.ALLOWED_HOSTS = ["testserver"]
    gateway = Gateway()
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        assert asyncio.run(send_request(gateway, method, path, guest.token)) == status
        gc.collect()
        kinds = {type(each) for each in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert not [kind for kind in kinds if issubclass(kind, HttpRequest | HttpResponseBase | Request | View)]
