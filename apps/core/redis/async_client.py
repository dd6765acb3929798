"""One connection to Redis that the whole event loop shares, with many commands in flight.

A call through redis-py's pool costs more CPU than deciding a move does. So redis-py only opens the
connection, with whatever TLS, password and database the URL asks for, and this module pipelines on it.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, Self

import hiredis
import redis
from django.conf import settings

from apps.core.redis.connections import WRITE_PROBE, Parser, demotions, opening_connection
from apps.core.redis.gate import gate
from apps.core.redis.url import make_async_connection

# Redis counts as hung after this many checks without a reply. Counting checks rather than seconds means that
# a stall of this process is not mistaken for one of Redis.
_CHECK_SECONDS, _MAX_SILENT_CHECKS = 0.5, 3


class PipelinedConnection(asyncio.Protocol):
    """Replies come in the order of their commands. Pub/sub messages, which nobody awaits, go to `on_push`."""

    def __init__(self, connection: Any, on_push: Callable[[Any], None], demotions_seen: int) -> None:
        self._connection = connection  # redis-py closes the transport when this is garbage collected.
        self._transport: asyncio.Transport = connection._writer.transport
        self._on_push = on_push
        self._demotions_seen = demotions_seen
        self._reader = hiredis.Reader(encoding="utf-8", replyError=Parser.parse_error)
        self._waiting: deque[asyncio.Future[Any]] = deque()
        self._unsent: list[bytes] = []
        self._silent_checks = 0
        self._loop = asyncio.get_running_loop()
        self.lost = asyncio.Event()
        self._transport.set_protocol(self)
        self._check_health()

    @classmethod
    async def open(cls, on_push: Callable[[Any], None] = lambda reply: None) -> Self:
        timeouts, demotions_seen = {"socket_connect_timeout": 1, "socket_timeout": 1}, demotions.count
        connection = make_async_connection(timeouts | settings.REDIS_OPTIONS)
        try:
            with opening_connection():
                await connection.connect()
                await connection.send_command(*WRITE_PROBE)
                await connection.read_response()
                await connection.send_command(*gate.handshake())
                gate.check_handshake(await connection.read_response())
        except redis.RedisError:
            await connection.disconnect(nowait=True)
            raise
        return cls(connection, on_push, demotions_seen)

    @property
    def is_open(self) -> bool:
        return not self._transport.is_closing()

    def close(self) -> None:
        self._transport.abort()

    def send(self, *command: str | float) -> None:
        """The commands of one turn of the event loop go in one write."""
        if not self._unsent:
            self._loop.call_soon(self._flush)
        words: Any = tuple(map(str, command))
        self._unsent.append(hiredis.pack_command(words))

    def call(self, *command: str | float) -> asyncio.Future[Any]:
        self.send(*command)
        self._waiting.append(reply := self._loop.create_future())
        return reply

    def data_received(self, data: bytes) -> None:
        self._silent_checks = 0
        self._reader.feed(data)
        while (reply := self._reader.gets()) is not False:
            if self._waiting:
                self._resolve(reply)
            else:
                self._on_push(reply)

    def connection_lost(self, error: Exception | None) -> None:
        self.lost.set()
        while self._waiting:
            self._resolve(redis.ConnectionError("Redis has closed the connection, or does not answer."))

    def _flush(self) -> None:
        unsent, self._unsent = self._unsent, []
        if self.is_open:
            self._transport.write(b"".join(unsent))

    def _resolve(self, reply: object) -> None:
        waiter = self._waiting.popleft()
        if not waiter.cancelled():
            waiter.set_exception(reply) if isinstance(reply, Exception) else waiter.set_result(reply)

    def _check_health(self) -> None:
        self._silent_checks = self._silent_checks + 1 if self._waiting else 0
        if self._silent_checks > _MAX_SILENT_CHECKS or self._demotions_seen != demotions.count:
            self.close()
        elif self.is_open:
            self._loop.call_later(_CHECK_SECONDS, self._check_health)


class AsyncClient:
    """Connects when it is first needed, and again if the connection is lost. It never resends a command."""

    def __init__(self) -> None:
        self._connection: PipelinedConnection | None = None
        self._opening: asyncio.Task[PipelinedConnection] | None = None

    async def call(self, *command: str | float) -> Any:
        gate.check_open()
        if not (self._connection and self._connection.is_open):
            if not self._opening or self._opening.done():
                self._opening = asyncio.create_task(PipelinedConnection.open())
            self._connection = await asyncio.shield(self._opening)
            if not self._connection.is_open:
                raise redis.ConnectionError("Redis has closed the connection.")
        return await self._connection.call(*command)


async_redis = AsyncClient()
