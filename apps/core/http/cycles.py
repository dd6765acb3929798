"""Breaks a finished request's reference cycles, so that it is freed at once.

Django's and DRF's requests, views and responses all refer to one another. A request that is running during a
garbage collection counts as old from then on, and would stay in memory until a full collection.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_tracked: ContextVar[list[object]] = ContextVar("tracked")


@contextmanager
def breaking_cycles() -> Iterator[None]:
    """Delete every attribute of the objects that `track` is given during the block, once it ends."""
    objects: list[object] = []
    _tracked.set(objects)
    try:
        yield
    finally:
        for each in objects:
            vars(each).clear()


def track(*objects: object) -> None:
    _tracked.get([]).extend(objects)
