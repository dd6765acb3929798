"""The keys that games share: what is due when, and who is playing what.

Each agenda is a sorted set from a game's id to the instant at which to act on it.
"""

from enum import StrEnum

from apps.core.redis import Script

# How long a prompted worker has before the clock process prompts again.
PATIENCE_MS = 3000

_CLAIM = Script("""
local ids = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', now, 'LIMIT', 0, ARGV[1])
for _, id in ipairs(ids) do redis.call('ZADD', KEYS[1], now + ARGV[2], id) end
return ids
""")


class Agenda(StrEnum):
    DEADLINES = "games:deadlines"
    COMPUTER_TURNS = "games:computer-turns"
    UNSAVED = "games:unsaved"


def claim_due(agenda: Agenda, most: int) -> list[str]:
    """The games stay listed, and come due again unless the work gets done."""
    ids: list[str] = _CLAIM([agenda], most, PATIENCE_MS).run()
    return ids


def name_live_games(player_id: str) -> str:
    """A set of the ids of the player's live games against the computer."""
    return f"player:{player_id}:computer-games"
