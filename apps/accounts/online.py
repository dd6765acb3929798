"""Who is online: a player with a socket open, or one who has just polled for their notices.

Each entry is a lease that a web process renews, so a dead process's players go offline by themselves.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress

from redis import RedisError

from apps.accounts.identity import Identity, PlayerKind
from apps.core.redis.client import Script, ScriptCall, get_redis, read_time
from apps.core.redis.pubsub import pubsub

# Two sorted sets, from a player's id to the time, in ms, until which they count as online.
_PEOPLE, _BOTS = "online:people", "online:bots"

_LEAVING = "online:leaving"  # The channel that names each player whose last socket in some process closes.

_LEASE_MS, _RENEWAL_SECONDS = 30_000, 10
_BATCH_SIZE = 1000

_RENEW = Script(f"""
for _, player in ipairs(ARGV) do redis.call('ZADD', KEYS[1], now + {_LEASE_MS}, player) end
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
redis.call('PEXPIRE', KEYS[1], {_LEASE_MS})
""")
_REMOVE = Script(f"redis.call('ZREM', KEYS[1], ARGV[1]) publish('{_LEAVING}', ARGV[1])")

# `is_any_offline` takes people's ids, separated by spaces.
LUA_FUNCTION = f"""
local function is_any_offline(people)
  for id in string.gmatch(people, '%S+') do
    if (tonumber(redis.call('ZSCORE', '{_PEOPLE}', id)) or 0) <= now then return true end
  end
end
"""

_sockets: dict[str, Counter[str]] = {_PEOPLE: Counter(), _BOTS: Counter()}  # This process's, by player id.


def mark_online(player: Identity) -> None:
    _renew(_key_for(player), [player.id]).run()


@asynccontextmanager
async def track_socket(player: Identity) -> AsyncIterator[None]:
    """Count one open socket of this player, for the length of the block.

    When the last one here closes, the player goes offline at once. If another process has one too, it
    hears of that and brings them back.
    """
    counts = _sockets[key := _key_for(player)]
    counts[player.id] += 1
    try:
        if counts[player.id] == 1:
            await _renew(key, [player.id]).run_async()
        yield
    finally:
        counts[player.id] -= 1
        if not counts[player.id]:
            del counts[player.id]
            with suppress(RedisError):
                await _REMOVE([key], player.id).run_async()


def list_connected_here() -> set[str]:
    """Return the ids of the people who have a socket open in this process. Bots are left out."""
    return set(_sockets[_PEOPLE])


async def renew_leases_forever() -> None:
    while True:
        await asyncio.sleep(_RENEWAL_SECONDS)
        for key, counts in _sockets.items():
            player_ids = list(counts)
            with suppress(RedisError):
                for start in range(0, len(player_ids), _BATCH_SIZE):
                    await _renew(
                        key, filter(counts.__contains__, player_ids[start : start + _BATCH_SIZE])
                    ).run_async()


async def restore_leases_forever() -> None:
    """Renew the lease of a player who has left another process, but still has a socket in this one."""
    leaving = asyncio.Queue[str]()
    with pubsub.listen(_LEAVING, leaving.put_nowait):
        while True:
            player_id = await leaving.get()
            for key, counts in _sockets.items():
                if player_id in counts:
                    with suppress(RedisError):
                        await _renew(key, [player_id]).run_async()


def count_people() -> int:
    return int(get_redis().zcount(_PEOPLE, read_time(), "+inf"))


def list_bot_ids(limit: int) -> list[str]:
    return list(get_redis().zrangebyscore(_BOTS, read_time(), "+inf", 0, limit))


def find_online(player_ids: Sequence[str]) -> set[str]:
    if not player_ids:
        return set()
    now_ms = read_time()
    return {
        player_id
        for key in (_PEOPLE, _BOTS)
        for player_id, until_ms in zip(player_ids, get_redis().zmscore(key, list(player_ids)), strict=True)
        if until_ms and until_ms > now_ms
    }


def _key_for(player: Identity) -> str:
    return _BOTS if player.kind is PlayerKind.BOT else _PEOPLE


def _renew(key: str, player_ids: Iterable[str]) -> ScriptCall:
    return _RENEW([key], *player_ids)
