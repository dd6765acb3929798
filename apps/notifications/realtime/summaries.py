"""Reads, for many players at once, just enough to tell whether their sockets have missed a notice."""

from collections.abc import Sequence
from typing import NamedTuple

from apps.core.redis.client import Script
from apps.games.domain.policies import GameKind
from apps.games.storage import indexes, store
from apps.matchmaking import proposals

_READ = Script(f"""
local replies = {{now}}
for k = 1, #KEYS, 2 do
  local versions = {{}}
  for n, id in ipairs(redis.call('SMEMBERS', KEYS[k + 1])) do
    local game = string.format('{store.game_key("%s")}', id)
    versions[n] = {{id, tonumber(redis.call('HGET', game, 'version')) or 0}}
  end
  table.insert(replies, {{redis.call('SMEMBERS', KEYS[k]), versions}})
end
return replies
""")


class Summary(NamedTuple):
    waiting: list[str]  # The keys of the player's waiting seeks and challenges.
    versions: dict[str, int]  # Those of their live games, by id.


async def read_summaries(player_ids: Sequence[str]) -> tuple[int, list[Summary]]:
    """Return Redis's time too."""
    keys = [
        key
        for player_id in player_ids
        for key in (proposals.waiting_key(player_id), indexes.live_games_key(player_id, GameKind.LIVE))
    ]
    now_ms, *replies = await _READ(keys).run_async()
    return now_ms, [Summary(waiting, dict(versions)) for waiting, versions in replies]
