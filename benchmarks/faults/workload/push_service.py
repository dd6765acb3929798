"""A stand-in for a push service on loopback, which decrypts each push and records it."""

import json
import secrets
import time
from base64 import urlsafe_b64encode
from typing import Self

import http_ece
from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from benchmarks.faults.history import History, Push
from benchmarks.faults.workload.api_client import ApiClient


class PushService:
    def __init__(self, history: History) -> None:
        self._history, self._key = history, ec.generate_private_key(ec.SECP256R1())
        self._secrets: dict[str, bytes] = {}  # By the player's id, which is also their endpoint's path.

    async def __aenter__(self) -> Self:
        self._runner = web.ServerRunner(web.Server(self._receive, access_log=None), shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._runner.cleanup()

    async def subscribe(self, client: ApiClient) -> None:
        secret = self._secrets[client.account.id] = secrets.token_bytes(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        body = {
            "endpoint": f"http://127.0.0.1:{self._runner.addresses[0][1]}/{client.account.id}",
            "keys": {"p256dh": _encode(point), "auth": _encode(secret)},
        }
        reply = await client.post_until_answered(client.new_call("subscribe"), "/me/push-subscriptions", body)
        assert reply, "A push subscription was refused."

    async def _receive(self, request: web.BaseRequest) -> web.Response:
        player_id = request.path.removeprefix("/")
        if not (secret := self._secrets.get(player_id)):  # It is for an earlier service that had this port.
            return web.Response(status=410)
        try:
            body = await request.read()
        except ConnectionError:  # The sender was killed.
            return web.Response(status=400)
        notice = json.loads(http_ece.decrypt(body, private_key=self._key, auth_secret=secret))
        if notice["game"]:
            self._history.pushes.append(Push(player_id, notice["type"], notice["game"], time.time()))
        return web.Response(status=201)


def _encode(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")
