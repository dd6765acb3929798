"""Schedules the web process's garbage collection, which stops every game while it runs.

A full collection visits every object, which takes a second with 10,000 sockets. A closed socket or a
finished request is freed without one, so it is run only when memory has grown by more than the open sockets
explain. Young collections are frequent, so that each is short.
"""

import asyncio
import gc
import sys
import time
from typing import Any

from apps.core import metrics
from apps.core.sockets.consumer import count_sockets

_NEVER = 2**31 - 1
_SECONDS_BETWEEN_COLLECTIONS, _COLLECTIONS_BETWEEN_COUNTS = 0.5, 120
# A block is about one object. The first is an upper bound, which covers a socket's game too.
_BLOCKS_PER_SOCKET, _TOLERATED_BLOCKS = 1000, 1_000_000


async def collect_garbage_forever() -> None:
    gc.set_threshold(5000, 2, _NEVER)
    gc.callbacks.append(timer := _PauseTimer())
    metrics.LONGEST_COLLECTION.set_function(lambda: timer.longest_seconds)
    expected = _count_surplus_blocks()
    while True:
        # Python counts allocations minus frees, so while sockets replace one another it may start none.
        for _ in range(_COLLECTIONS_BETWEEN_COUNTS):
            await asyncio.sleep(_SECONDS_BETWEEN_COLLECTIONS)
            gc.collect(1)
        if _count_surplus_blocks() > expected + _TOLERATED_BLOCKS:
            gc.collect()
            expected = sys.getallocatedblocks()


def _count_surplus_blocks() -> int:
    return sys.getallocatedblocks() - _BLOCKS_PER_SOCKET * count_sockets()


class _PauseTimer:
    """It sets no gauge itself, since a collection can begin while the gauge's lock is held."""

    _began = longest_seconds = 0.0

    def __call__(self, phase: str, info: dict[str, Any]) -> None:
        if phase == "start":
            self._began = time.perf_counter()
        else:
            self.longest_seconds = max(self.longest_seconds, time.perf_counter() - self._began)
