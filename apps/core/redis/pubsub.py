"""One pub/sub connection for the whole web process, shared by every socket and long poll.

Pub/sub can lose messages. Whenever one may have been missed, because a subscription has just been made
or renewed, its listeners are sent an empty message, and must read the stored state for themselves.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import Context
from typing import Any

from redis import RedisError

from apps.core.redis.async_client import PipelinedConnection
from apps.core.redis.client import read_channel_prefix

Listener = Callable[[str], None]

_RECONNECT_SECONDS = 0.25
_PREFIX_CHECK_SECONDS = 0.5
_INBOX_SIZE = 64


class Inbox:
    """A bounded queue of one listener's messages. On overflow, one empty message replaces them all."""

    def __init__(self) -> None:
        self._messages: deque[str] = deque()
        self._filled = asyncio.Event()

    def put(self, message: str) -> None:
        if len(self._messages) == _INBOX_SIZE:
            self._messages.clear()
            message = ""
        self._messages.append(message)
        self._filled.set()

    async def get(self) -> str:
        while not self._messages:
            self._filled.clear()
            await self._filled.wait()
        return self._messages.popleft()


class PubSub:
    def __init__(self) -> None:
        self.closing = False
        self.polls: set[Inbox] = set()
        self._listeners: dict[str, set[Listener]] = {}
        self._connection: PipelinedConnection | None = None
        self._prefix = ""
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def listen(self, channel: str, listener: Listener) -> Iterator[None]:
        self._task = self._task or asyncio.create_task(self._stay_connected(), context=Context())
        if channel not in self._listeners:
            self._listeners[channel] = set()
            self._send("SUBSCRIBE", channel)
        self._listeners[channel].add(listener)
        try:
            yield
        finally:
            self._listeners[channel].discard(listener)
            if not self._listeners[channel]:
                del self._listeners[channel]
                self._send("UNSUBSCRIBE", channel)

    def close(self) -> None:
        """Make every long poll answer now, since the process is about to stop."""
        self.closing = True
        for inbox in self.polls:
            inbox.put("")

    def _send(self, command: str, *channels: str) -> None:
        if channels and self._connection and self._connection.is_open:
            self._connection.send(command, *(self._prefix + channel for channel in channels))

    def _dispatch(self, reply: Any) -> None:
        if isinstance(reply, RedisError):  # A subscription was refused, so all are made again.
            assert self._connection
            self._connection.close()
            return
        kind, channel, data = reply
        if kind != "unsubscribe":
            # A listener may stop listening while it is called.
            for listener in tuple(self._listeners.get(channel.removeprefix(self._prefix), ())):
                listener(data if kind == "message" else "")

    async def _stay_connected(self) -> None:
        while True:
            with suppress(RedisError):  # The outage is logged by the requests that meet it.
                self._prefix = await read_channel_prefix()
                self._connection = await PipelinedConnection.open(self._dispatch)
                self._send("SUBSCRIBE", *self._listeners)
                await self._wait_until_outdated(self._connection)
                self._connection.close()
            await asyncio.sleep(_RECONNECT_SECONDS)

    async def _wait_until_outdated(self, connection: PipelinedConnection) -> None:
        """Return once the connection is lost, or the channels' prefix changes, as after an upgrade."""
        while connection.is_open:
            with suppress(TimeoutError):
                await asyncio.wait_for(connection.lost.wait(), _PREFIX_CHECK_SECONDS)
            with suppress(RedisError):
                if await read_channel_prefix() != self._prefix:
                    return


pubsub = PubSub()
