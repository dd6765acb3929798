"""Limits the CPU time of optional background work, over all workers."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from apps.core.redis.client import Script, get_redis

_SPEND = Script("redis.call('SET', KEYS[1], 1, 'PX', math.max(0, redis.call('PTTL', KEYS[1])) + ARGV[1])")


@dataclass(frozen=True)
class CpuBudget:
    """A leaky bucket. Its key expires when the time that has been spent has been earned."""

    key: str
    seconds_an_hour: float
    burst_seconds: int = 60  # Work may run this far ahead of what has been earned.

    def has_room(self) -> bool:
        return bool(self.seconds_an_hour) and get_redis().pttl(self.key) < 1000 * self.burst_seconds

    @contextmanager
    def spending(self) -> Iterator[None]:
        started = time.thread_time()
        try:
            yield
        finally:
            hours = (time.thread_time() - started) / self.seconds_an_hour
            _SPEND([self.key], 1 + int(3_600_000 * hours)).run()
