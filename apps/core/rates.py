"""Rate limits, counted atomically in Redis so that every web process shares them."""

import ipaddress
import math
from dataclasses import dataclass

from django.conf import settings

from apps.core.problems import Code, Problem
from apps.core.redis import Script, ScriptCall

_COUNT = Script("""
local count = redis.call('INCRBY', KEYS[1], ARGV[3])
if count == tonumber(ARGV[3]) then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
if count <= tonumber(ARGV[1]) then return 0 end
return math.max(1, redis.call('PTTL', KEYS[1]))
""")


@dataclass(frozen=True)
class Rate:
    """At most `count` of something in a window that opens with the first."""

    things: str
    count: int
    seconds: int = 60

    def spend(self, spender: str, amount: int = 1) -> None:
        if settings.RATE_LIMITS:
            self._judge(self._count(spender, amount).run())

    async def spend_async(self, spender: str) -> None:
        if settings.RATE_LIMITS:
            self._judge(await self._count(spender, 1).run_async())

    def _count(self, spender: str, amount: int) -> ScriptCall:
        key = f"rate:{self.things.replace(' ', '-')}:{spender}"
        return _COUNT([key], self.count, self.seconds * 1000, amount)

    def _judge(self, wait_ms: int) -> None:
        if wait_ms:
            detail = f"The limit is {self.count} {self.things} in {self.seconds} seconds."
            raise Problem(Code.RATE_LIMITED, detail, retry_after=math.ceil(wait_ms / 1000))


REQUESTS = Rate("requests", 1200)
DOWNLOADS = Rate("downloads of all your data or games", 12, 3600)


def name_network(address: str) -> str:
    """What an anonymous client is counted as. One IPv6 subscriber holds a whole /64."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
