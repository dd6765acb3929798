"""Instants are whole milliseconds since 1970 inside the server, and datetimes at its edges."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache

_EPOCH = datetime.fromtimestamp(0, UTC)


@lru_cache(maxsize=64)  # One move converts the same few instants several times.
def to_datetime(instant_ms: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=instant_ms)


def to_ms(instant: datetime) -> int:
    return (instant - _EPOCH) // timedelta(milliseconds=1)
