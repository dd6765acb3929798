"""An API client that records each call's outcome, and fails over to another web process on an error."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any
from uuid import uuid4

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from benchmarks.faults.history import Call, History, Json, Outcome, Span
from benchmarks.load.clients import to_socket_url
from benchmarks.support.cluster import Account

GAME_TIMEOUT_SECONDS = 1.5  # This is short, because the player's clock runs while a call waits.
LOBBY_TIMEOUT_SECONDS = 5

_RETRY_SECONDS = 0.3


class Unavailable(Exception):
    """The server answered that it cannot serve the request now."""


class NotFound(Exception):
    """The server does not have what was asked for, or no longer knows the caller."""


# `TimeoutError` is a subclass of `OSError`.
_CONNECTION_ERRORS = (Unavailable, OSError, httpx.TransportError, WebSocketException)


class ApiClient:
    def __init__(self, account: Account, urls: Sequence[str], history: History) -> None:
        self.account, self.url_index = account, 0
        self._urls, self.history = urls, history
        self._headers = {"Authorization": f"Bearer {account.token}"}
        self.http = httpx.AsyncClient(headers=self._headers, trust_env=False, verify=False)

    @asynccontextmanager
    async def failover(self) -> AsyncIterator[None]:
        """Swallow a connection error raised in the block, and send later calls to the next web process."""
        url_index = self.url_index
        try:
            yield
        except _CONNECTION_ERRORS:
            self.url_index = (url_index + 1) % len(self._urls)
            await asyncio.sleep(_RETRY_SECONDS)

    @asynccontextmanager
    async def open_socket(self, path: str) -> AsyncIterator[ClientConnection]:
        url = to_socket_url(self._urls[self.url_index], path)
        async with connect(
            url,
            additional_headers=self._headers,
            proxy=None,
            compression=None,
            open_timeout=GAME_TIMEOUT_SECONDS,
            close_timeout=0.1,
        ) as socket:
            yield socket

    async def request(self, method: str, path: str, seconds: float, **options: Any) -> httpx.Response:
        url = f"{self._urls[self.url_index]}/api/v1{path}"
        return await self.http.request(method, url, timeout=seconds, **options)

    async def read(self, path: str, seconds: float, **query: float | str) -> Json:
        response = await self.request("GET", path, seconds, params=query)
        if response.status_code in (httpx.codes.NOT_FOUND, httpx.codes.UNAUTHORIZED):
            raise NotFound
        if response.status_code == httpx.codes.INTERNAL_SERVER_ERROR:
            self._record_outcome(self.new_call("read"), time.time(), response.status_code, None)
        if response.is_error:
            raise Unavailable
        reply: Json = response.json()
        return reply

    async def read_until_answered(self, path: str, **query: float | str) -> Json | None:
        """Return None if it is not found."""
        while True:
            async with self.failover():
                try:
                    return await self.read(path, LOBBY_TIMEOUT_SECONDS, **query)
                except NotFound:
                    return None

    async def post_until_answered(
        self, call: Call, path: str, body: Json, method: str = "POST"
    ) -> Json | None:
        """Repeat a request, with one idempotency key, until it succeeds or is refused."""
        key = uuid4().hex
        while True:
            async with self.failover():
                return await self.post(call, path, body, key, LOBBY_TIMEOUT_SECONDS, method)

    async def post_once(self, call: Call, path: str, body: Json, method: str = "POST") -> Json | None:
        async with self.failover():
            return await self.post(call, path, body, uuid4().hex, LOBBY_TIMEOUT_SECONDS, method)
        return None

    async def post(
        self, call: Call, path: str, body: Json, key: str, seconds: float, method: str = "POST"
    ) -> Json | None:
        """Send a request and record it.

        Return the response, or None if it was refused. Raise an error if its outcome is unknown.
        """
        sent_at = time.time()
        try:
            response = await self.request(method, path, seconds, json=body, headers={"Idempotency-Key": key})
        except (httpx.ConnectError, httpx.ConnectTimeout):
            self._record(replace(call, outcome=Outcome.FAILED), sent_at)
            raise
        except BaseException:
            self._record(call, sent_at)
            raise
        reply: Json = (
            response.json() if response.content and "json" in response.headers["content-type"] else {}
        )
        if call.kind == "start":
            call = replace(call, game_id=reply.get("id"))
        elif call.kind == "organise":
            call = replace(call, tournament_id=reply.get("id"))
        return reply if self._record_outcome(call, sent_at, response.status_code, reply.get("code")) else None

    async def send_command(
        self, call: Call, socket: ClientConnection, frame: Json, received: list[Json]
    ) -> None:
        """Send a command on a socket and record it.

        Frames that arrive before its answer go into `received`.
        """
        sent_at = time.time()
        try:
            await socket.send(json.dumps(frame | {"id": frame["key"]}))
            while (answer := await receive(socket)).get("id") != frame["key"]:
                received.append(answer)
        except BaseException:
            self._record(call, sent_at)
            raise
        self._record_outcome(call, sent_at, answer.get("status", 200), answer.get("code"))

    def new_call(self, kind: str, game_id: str | None = None, **details: Any) -> Call:
        return Call(self.account.id, kind, Outcome.UNKNOWN, game_id, **details)

    def _record(self, call: Call, sent_at: float) -> None:
        self.history.calls.append(replace(call, span=Span(sent_at, time.time())))

    def _record_outcome(self, call: Call, sent_at: float, status: int, code: str | None) -> bool:
        """Record the outcome.

        That of a 5xx is unknown, because Redis may have applied the write and not confirmed it.
        """
        outcome = Outcome.SUCCEEDED if status < 400 else Outcome.FAILED if status < 500 else Outcome.UNKNOWN
        code = "server_error" if status == httpx.codes.INTERNAL_SERVER_ERROR else code  # It may have no body.
        self._record(replace(call, outcome=outcome, code=code), sent_at)
        if outcome is Outcome.UNKNOWN:
            raise Unavailable
        return outcome is Outcome.SUCCEEDED


async def receive(socket: ClientConnection, seconds: float = GAME_TIMEOUT_SECONDS) -> Json:
    async with asyncio.timeout(seconds):
        frame: Json = json.loads(await socket.recv())
    return frame
