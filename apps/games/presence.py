"""Whether each player is there. It lies outside the game's versions, so it costs no event."""

from apps.core.redis import Script, ScriptCall
from apps.games.game import Game
from apps.games.shapes import Presence, SeatPresence
from apps.games.store import name_game

ONLINE_MS = 30_000
_KEPT_SECONDS = 600

# A sorted set from each way that a player is connected to when it was last seen.
_VISIT = Script(f"""
local player, way, leaving = unpack(ARGV)
if player ~= '' then
  if leaving ~= '' then redis.call('ZREM', KEYS[1], player .. ' ' .. way) way = 'left' end
  redis.call('ZADD', KEYS[1], now, player .. ' ' .. way)
  redis.call('EXPIRE', KEYS[1], {_KEPT_SECONDS})
end
return {{now, redis.call('ZRANGE', KEYS[1], 0, -1, 'WITHSCORES')}}
""")

Sightings = tuple[int, list[str]]


def visit(game: Game, visitor_id: str | None, way: str = "http", *, leaving: bool = False) -> ScriptCall:
    """Note the visitor, if they are a player. The reply is `Sightings`."""
    player_id = visitor_id if visitor_id and game.find_color(visitor_id) else ""
    return _VISIT([f"{name_game(game.id)}:presence"], player_id, way, "yes" if leaving else "")


def show_presence(game: Game, sightings: Sightings) -> Presence:
    now_ms, flat = sightings
    online: set[str | None] = {None}  # The computer.
    for member, seen_ms in zip(flat[::2], flat[1::2], strict=True):
        player_id, way = member.split()
        if way != "left" and now_ms - int(seen_ms) < ONLINE_MS:
            online.add(player_id)
    return Presence(
        black=SeatPresence(online=game.black.id in online, claim_at=None),
        white=SeatPresence(online=game.white.id in online, claim_at=None),
    )
