"""Owed work, kept in Redis until it is done, with retries, backoff and a place for items that keep failing.

A backlog is a sorted set of ids, each scored by the time in ms at which it is due. Claiming an item moves
its score into the future, which is both the lease and the backoff: unless the handler removes or
reschedules the item, it comes due again. An item that keeps failing is set aside with a score of infinity.
It stays in the set until an operator retries it, or something gives it a new score.

To add one, define a `Backlog` and name it in `settings.BACKLOGS`.
"""

import logging
import time
from collections.abc import Callable, Sequence
from contextvars import Context
from dataclasses import dataclass
from functools import partial
from itertools import compress

from django.utils.module_loading import import_string

from apps.core import logs
from apps.core.errors import OUTAGE_ERRORS
from apps.core.redis import queues, uptime
from apps.core.redis.client import Script, get_redis
from apps.core.redis.queues import Queue
from apps.core.work import watchdog
from apps.core.work.failures import count_failure
from apps.core.work.leases import renewing, retry_through_outage

logger = logging.getLogger(__name__)

# The wait after an attempt doubles each time, so an item is set aside after about six minutes.
MAX_ATTEMPTS = 7
_FIRST_WAIT_MS = 3000
_ATTEMPTS_KEPT_SECONDS = 7 * 24 * 3600
_MAX_ERROR_LENGTH = 300
_TURN_SECONDS = 0.5  # After this long, the rest of a batch is put back, so that other backlogs get a turn.

# An attempt is counted when it starts, so that an item which kills its worker is set aside too.
# An item that has failed before is claimed alone, so that it cannot take the same batch down twice.
_CLAIM = Script(f"""{uptime.READ}
local backlog, prefix, limit, only, needs_uptime = KEYS[1], unpack(ARGV)
local horizon = needs_uptime == '' and now or last_up
local due = {{}}
if only == '' then due = redis.call('ZRANGEBYSCORE', backlog, '-inf', horizon, 'LIMIT', 0, limit)
elseif (tonumber(redis.call('ZSCORE', backlog, only)) or math.huge) <= horizon then due = {{only}} end

local claimed, set_aside, attempt, lease = {{}}, {{}}, 0, 0
for _, item in ipairs(due) do
  local attempts = tonumber(redis.call('HGET', prefix .. item, 'count')) or 0
  if attempts >= {MAX_ATTEMPTS} then
    redis.call('ZADD', backlog, 'inf', item)
    redis.call('HDEL', prefix .. item, 'count')
    table.insert(set_aside, item)
  elseif attempt == 0 or (attempt == 1 and attempts == 0) then
    attempt, lease = attempts + 1, now + {_FIRST_WAIT_MS} * 2 ^ attempts
    redis.call('ZADD', backlog, lease, item)
    redis.call('HSET', prefix .. item, 'count', attempt)
    redis.call('EXPIRE', prefix .. item, {_ATTEMPTS_KEPT_SECONDS})
    table.insert(claimed, item)
  end
end
return {{claimed, attempt, lease, set_aside, #due > #claimed or #due == tonumber(limit)}}
""")

# An item whose score is no longer the lease has been rescheduled or claimed by another, and is left alone.
_RENEW = Script(f"""
local old = tonumber(ARGV[1])
local new = math.max(old, now + {_FIRST_WAIT_MS})
for k = 2, #ARGV do
  local score = tonumber(redis.call('ZSCORE', KEYS[1], ARGV[k]))
  if score == old then redis.call('ZADD', KEYS[1], new, ARGV[k]) end
end
return new
""")

_ADD = Script("redis.call('ZADD', KEYS[1], now, ARGV[1])")
_ADD_MISSING = Script("for _, item in ipairs(ARGV) do redis.call('ZADD', KEYS[1], 'NX', now, item) end")
_SCHEDULE = Script("for k = 2, #ARGV do redis.call('ZADD', KEYS[1], now + ARGV[1], ARGV[k]) end")
_RESCHEDULE = Script("for k = 2, #ARGV do redis.call('ZADD', KEYS[1], 'XX', now + ARGV[1], ARGV[k]) end")
_COUNT_DUE = Script("""
local counts = {}
for k, backlog in ipairs(KEYS) do counts[k] = redis.call('ZCOUNT', backlog, '-inf', now) end
return counts
""")
_LIST_DUE = Script(
    "return redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', now, 'WITHSCORES', 'LIMIT', 0, ARGV[1])"
)


@dataclass(frozen=True)
class Backlog:
    key: str
    # The Celery queues whose workers do the work. With none, a job of the clock process sees to it.
    queues: tuple[Queue, ...] = ()
    # The dotted path of the function that does one item. It must be safe to run twice, even at once, and it
    # must remove or reschedule the item. Without it, a fair scheduler runs the items through `run_item`.
    handler: str = ""
    # The dotted path of a function that does many items at once, and returns those that still need `handler`.
    batch_handler: str = ""
    batch_size: int = 100
    # Whether an item is due only once the service is known to have been up at its time.
    needs_uptime: bool = False

    def add(self, item: str) -> None:
        """Record that the item is owed now, and tell a worker."""
        _ADD([self.key], item).run()
        self.notify(item)

    def add_missing(self, items: Sequence[str]) -> None:
        """Add work that is recorded in SQL. An item that is already here keeps its lease or its backoff."""
        if items:
            _ADD_MISSING([self.key], *items).run()

    def schedule(self, items: Sequence[str], delay_ms: int) -> None:
        """Make the items due after this delay, whether or not they are in the backlog already."""
        _SCHEDULE([self.key], delay_ms, *items).run()

    def notify(self, item: str = "") -> None:
        """Tell the workers that something is due. If the message is lost, the clock process sends another."""
        for queue in self.queues:
            queues.notify(queue, item)

    def remove(self, item: str) -> None:
        get_redis().zrem(self.key, item)

    def make_due(self, items: Sequence[str]) -> None:
        """Make items due now, even if they were set aside. Any that is not in the backlog is ignored."""
        _RESCHEDULE([self.key], 0, *items).run()
        self.notify()

    def postpone(self, item: str, delay_ms: int) -> None:
        """Make the item due after this delay, unless it has left the backlog."""
        _RESCHEDULE([self.key], delay_ms, item).run()

    def list_due(self, limit: int = -1) -> list[tuple[str, float]]:
        """Return each item that is due, oldest first, with its due time in ms."""
        reply = _LIST_DUE([self.key], limit).run()
        return list(zip(reply[::2], map(float, reply[1::2]), strict=True))

    def list_set_aside(self) -> list[str]:
        return list(get_redis().zrangebyscore(self.key, "inf", "inf"))

    def count_set_aside(self) -> int:
        return int(get_redis().zcount(self.key, "inf", "inf"))

    def read_error(self, item: str) -> str | None:
        """Return the item's last error, if it has raised one since it last succeeded."""
        error: str | None = get_redis().hget(self._attempts_key(item), "error")
        return error

    def run_batch(self) -> bool:
        """Claim and handle one batch of the items that are due. Return whether more may be due."""
        # The handler is imported only once there is an item, so an unused backlog costs no memory.
        return self._claim_and_run(lambda item: import_string(self.handler)(item), only="")

    def run_item(self, item: str, handle: Callable[[str], None]) -> None:
        """Claim and handle one item. Nothing happens if it is not due, as when another worker has it."""
        self._claim_and_run(handle, only=item)

    def _claim_and_run(self, handle: Callable[[str], None], only: str) -> bool:
        arguments = self._attempts_key(""), self.batch_size, only, "yes" if self.needs_uptime else ""
        items, attempt, lease, set_aside, has_more = _CLAIM([self.key], *arguments).run()
        for item in set_aside:
            logger.error("Set aside %s in %s. `openfour backlog` lists and retries it.", item, self.key)

        def renew() -> None:
            nonlocal lease
            lease = _RENEW([self.key], lease, *items).run()

        if not items:
            return bool(has_more)
        started = time.monotonic()
        with renewing(renew):
            left = self._run_claimed(items, attempt, handle, started + _TURN_SECONDS)
        if left:  # They go back ahead of whatever has come due since they were claimed.
            _RESCHEDULE([self.key], -int(1000 * (time.monotonic() - started)), *left).run()
        return bool(has_more or left)

    def _run_claimed(
        self, items: list[str], attempt: int, handle: Callable[[str], None], deadline: float
    ) -> list[str]:
        """Return the items that the deadline left. They get their attempt back, as they do in an outage."""
        unfinished, failed = items, set()
        try:
            unfinished = self._run_in_bulk(items) if self.batch_handler and attempt == 1 else items
            while unfinished:
                watchdog.reset()
                # A fresh context keeps one item's ids out of the next item's log lines.
                if not Context().run(self._try_item, unfinished[0], handle):
                    failed.add(unfinished[0])
                unfinished = unfinished[1:]
                if self.queues and time.monotonic() > deadline:
                    break
        finally:
            succeeded = set(items) - failed - set(unfinished)
            retry_through_outage(partial(self._record_attempts, succeeded, unfinished, attempt))
        return unfinished

    def _run_in_bulk(self, items: list[str]) -> list[str]:
        try:
            return list(import_string(self.batch_handler)(items))
        except OUTAGE_ERRORS:
            raise
        except Exception as error:
            logger.warning(
                "A batch of %s failed (%s), so its items run singly.", self.key, type(error).__name__
            )
            return items

    def _try_item(self, item: str, handle: Callable[[str], None]) -> bool:
        queues.restore_log_context(item)
        try:
            handle(item)
        except OUTAGE_ERRORS:
            raise
        except Exception as error:
            text = logs.hide_secrets(" ".join(f"{type(error).__name__}: {error}".split()))
            with get_redis().pipeline() as pipeline:
                pipeline.hset(self._attempts_key(item), "error", text[:_MAX_ERROR_LENGTH])
                is_first, _ = pipeline.expire(self._attempts_key(item), _ATTEMPTS_KEPT_SECONDS).execute()
            count_failure(self.key)
            if is_first:
                logger.exception("%s in %s failed, and will be retried.", item, self.key)
            return False
        return True

    def _record_attempts(self, succeeded: set[str], interrupted: Sequence[str], attempt: int) -> None:
        with get_redis().pipeline() as pipeline:
            if succeeded:
                pipeline.delete(*map(self._attempts_key, succeeded))
            for key in map(self._attempts_key, interrupted):
                pipeline.hset(key, "count", attempt - 1).expire(key, _ATTEMPTS_KEPT_SECONDS)
            pipeline.execute()

    def _attempts_key(self, item: str) -> str:
        return f"attempts:{self.key}:{item}"


def select_due(backlogs: Sequence[Backlog]) -> list[Backlog]:
    """Return those that have an item due."""
    return list(compress(backlogs, _COUNT_DUE([backlog.key for backlog in backlogs]).run()))
