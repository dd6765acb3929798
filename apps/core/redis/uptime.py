"""Counts how long the service has been down, so that no player's clock is charged for it.

Every web process regularly records the time in Redis. A long gap between two records counts as downtime,
whether the web processes or Redis caused it.
"""

import asyncio
import math
import time
from contextlib import suppress

from redis import RedisError

from apps.core.redis.client import Script

KEY = "service"

_MAX_GAP_MS = 1500
_WRITE_INTERVAL_MS = 500
_MAX_SLEEP_MS, _MIN_SLEEP_MS = 200, 20
_LATE_MS, _TOO_LATE_MS = 100, 1000

# Lua that sets `last_up`, when the service was last known to be up, and `downtime`, the total in ms.
# `downtime` includes an outage that is still going on, and `stored_downtime` does not.
READ = f"""
local service = redis.call('HMGET', '{KEY}', 'vouched', 'downtime')
local last_up, stored_downtime = tonumber(service[1]) or now, tonumber(service[2]) or 0
local downtime = stored_downtime
if now - last_up > {_MAX_GAP_MS} then downtime = downtime + now - last_up end
"""

# A record that Redis reads late shows only that its sender was up when it was sent, so it stores that time.
# During an outage that would make `downtime` fall, so it stores the present. A very late one is ignored.
# Each write costs a disk sync, so one is made early only if a deadline has passed since the last.
# The reply is the time, and how long to sleep in order to wake just after the next deadline.
_RECORD = Script(f"""{READ}
local sent = tonumber(ARGV[1]) or now
if now - sent > {_TOO_LATE_MS} then return {{now, 0}} end
local up_at = now - sent > {_LATE_MS} and downtime == stored_downtime and math.max(sent, last_up) or now
local has_passed_deadline = redis.call('ZCOUNT', KEYS[1], last_up + 1, now) > 0
if has_passed_deadline or not service[1] or now - last_up >= {_WRITE_INTERVAL_MS} then
  redis.call('HSET', '{KEY}', 'vouched', up_at, 'downtime', downtime)
end
local soon = redis.call('ZRANGEBYSCORE', KEYS[1], now + 1, now + {_MAX_SLEEP_MS}, 'WITHSCORES', 'LIMIT', 0, 1)
return {{now, soon[2] and soon[2] - now + 1 or {_MAX_SLEEP_MS}}}
""")

_offset_ms = -math.inf  # Redis's clock minus this process's monotonic clock.


def estimate_time() -> int | None:
    """Estimate Redis's time without asking it. Only a web process can, and it errs early by a round trip."""
    return int(1000 * time.monotonic() + _offset_ms) if math.isfinite(_offset_ms) else None


async def record_uptime_forever(deadlines: str) -> None:
    """Record that the service is up: regularly, and just after each time in the sorted set `deadlines`."""
    global _offset_ms
    while True:
        wait_ms = _MAX_SLEEP_MS
        with suppress(RedisError):
            now_ms, wait_ms = await _RECORD([deadlines], estimate_time() or "").run_async()
            # The largest offset came from the quickest reply. It decays, since the two clocks may drift.
            _offset_ms = max(now_ms - 1000 * time.monotonic(), _offset_ms - 1)
        await asyncio.sleep(max(wait_ms, _MIN_SLEEP_MS) / 1000)
