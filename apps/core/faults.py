"""What a client is told when a request raises, over either transport."""

import logging

from django.db import InterfaceError, OperationalError
from redis import exceptions as redis

from apps.core.problems import Code, Problem

logger = logging.getLogger(__name__)

OUTAGES = (
    redis.ConnectionError,
    redis.TimeoutError,
    redis.OutOfMemoryError,
    redis.ReadOnlyError,
    OperationalError,
    InterfaceError,
)


def explain(error: BaseException) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, OUTAGES):
        logger.warning("Storage is unavailable: %s", error)
        store = "Redis" if isinstance(error, redis.RedisError) else "its database"
        return Problem(
            Code.UNAVAILABLE, f"The server cannot reach {store}. Try again shortly.", retry_after=1
        )
    logger.error("Unexpected error", exc_info=error)
    return Problem(Code.SERVER_ERROR, "The server failed. The fault has been logged.")
