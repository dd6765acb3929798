"""One pub/sub connection for the whole web process, shared by every socket and long poll.

A message is only a hint. Whenever one may have been missed, because a subscription has just
taken effect or been renewed, listeners hear an empty one and must look at the truth themselves.
"""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from redis import RedisError

from apps.core.crew import Crew
from apps.core.redis import get_async_redis

logger = logging.getLogger(__name__)

_RECONNECT_SECONDS = 0.25
_INBOX_SIZE = 64


class Inbox:
    """What one listener has yet to hear. A listener that falls behind hears one empty message instead."""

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


class Hub:
    def __init__(self) -> None:
        self.closing = False
        self._inboxes: dict[str, set[Inbox]] = {}
        self._changed: set[str] = set()
        self._has_changes = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def listen(self, channel: str, inbox: Inbox) -> Iterator[None]:
        self._task = self._task or asyncio.create_task(self._stay_connected())
        if channel not in self._inboxes:
            self._inboxes[channel] = set()
            self._note_change(channel)
        self._inboxes[channel].add(inbox)
        try:
            yield
        finally:
            self._inboxes[channel].discard(inbox)
            if not self._inboxes[channel]:
                del self._inboxes[channel]
                self._note_change(channel)

    def close(self) -> None:
        """Wake every listener, so that long polls can answer before the process stops."""
        self.closing = True
        for channel in self._inboxes:
            self._deliver(channel, "")

    def _note_change(self, channel: str) -> None:
        self._changed.add(channel)
        self._has_changes.set()

    def _deliver(self, channel: str, message: str) -> None:
        for inbox in self._inboxes.get(channel, ()):
            inbox.put(message)

    async def _stay_connected(self) -> None:
        while True:
            try:
                async with get_async_redis().pubsub() as pubsub, Crew() as crew:
                    await pubsub.connect()
                    crew.start(self._subscribe(pubsub.connection))
                    crew.start(self._relay(pubsub.connection))
                    raise await crew.await_failure()
            except (RedisError, OSError):
                pass  # Requests report the outage.
            except Exception:
                logger.exception("The pub/sub connection failed")
            await asyncio.sleep(_RECONNECT_SECONDS)

    async def _subscribe(self, connection: Any) -> None:
        self._changed = set(self._inboxes)
        while True:
            changed, self._changed = self._changed, set()
            self._has_changes.clear()
            wanted = changed & self._inboxes.keys()
            for command, channels in (("SUBSCRIBE", wanted), ("UNSUBSCRIBE", changed - wanted)):
                if channels:
                    await connection.send_command(command, *channels)
            await self._has_changes.wait()

    async def _relay(self, connection: Any) -> None:
        while True:
            kind, channel, data = await connection.read_response(timeout=math.inf)
            if kind != "unsubscribe":
                self._deliver(channel, data if kind == "message" else "")


hub = Hub()
