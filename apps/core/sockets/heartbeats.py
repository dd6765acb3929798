"""Schedules heartbeats in batches, so that many sockets share one timer and one call to Redis."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import Context
from itertools import islice
from typing import Generic, Protocol, TypeVar

from apps.core.sockets.consumer import HEARTBEAT_SECONDS


class _CanFail(Protocol):
    def fail(self, error: BaseException) -> None: ...


Member = TypeVar("Member", bound=_CanFail)

_BATCH, _POLL_SECONDS = 50, 0.2


class Heartbeats(Generic[Member]):
    def __init__(self, send: Callable[[Sequence[Member]], Awaitable[None]]) -> None:
        """`send` is given the members that are due. If it raises, they all fail."""
        self._send = send
        self._due_at: OrderedDict[Member, float] = OrderedDict()  # The one that is due soonest comes first.
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def include(self, member: Member) -> Iterator[None]:
        self._task = self._task or asyncio.create_task(self._send_forever(), context=Context())
        self._due_at[member] = time.monotonic() + HEARTBEAT_SECONDS
        try:
            yield
        finally:
            del self._due_at[member]

    async def _send_forever(self) -> None:
        while True:
            now = time.monotonic()
            due = [member for member, due_at in islice(self._due_at.items(), _BATCH) if due_at <= now]
            for member in due:
                self._due_at[member] = now + HEARTBEAT_SECONDS
                self._due_at.move_to_end(member)
            try:
                if due:
                    await self._send(due)
            except Exception as error:
                for member in due:
                    member.fail(error)
            if len(due) < _BATCH:
                await asyncio.sleep(_POLL_SECONDS)
