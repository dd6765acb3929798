"""Which background roles are alive, for the readiness check."""

import threading
import time
from collections.abc import Iterable
from contextlib import suppress

from redis import RedisError

from apps.core.queues import Queue
from apps.core.redis import get_redis

CLOCK = "clock"
NEEDED: dict[str, str] = {
    CLOCK: "clock process",
    Queue.COMPUTER: "worker on the computer queue",
    Queue.MASTER: "worker on the master queue",
}

_SECONDS_APART, _SECONDS_VALID = 1, 5


def start_pulse(roles: Iterable[str]) -> None:
    """Vouch for these roles for as long as this process lives."""
    threading.Thread(target=_beat, args=[list(roles)], name="pulse", daemon=True).start()


def list_missing() -> list[str]:
    alive = get_redis().mget(map(_key, NEEDED))
    return [name for name, pulse in zip(NEEDED.values(), alive, strict=True) if not pulse]


def forget_pulses() -> None:
    get_redis().delete(*map(_key, NEEDED))


def _beat(roles: list[str]) -> None:
    while True:
        with suppress(RedisError):
            for role in roles:
                get_redis().set(_key(role), 1, ex=_SECONDS_VALID)
        time.sleep(_SECONDS_APART)


def _key(role: str) -> str:
    return f"pulse:{role}"
