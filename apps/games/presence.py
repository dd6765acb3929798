"""Whether each player is there. It lies outside the game's versions, so it costs no event."""

from apps.core import uptime
from apps.core.redis import Script, ScriptCall
from apps.core.times import to_datetime
from apps.games import clocks, store
from apps.games.game import Game
from apps.games.moment import LEFT, Moment
from apps.games.shapes import Presence, SeatPresence
from engine.rules import Color

CHANGED = "presence"  # Published on the game's channel.
ONLINE_MS = 30_000

_KEPT_SECONDS = 600

# A sorted set from each way that a player is connected to when it was last seen, less all downtime.
_VISIT = Script(f"""{uptime.READ}
local player, way, is_leaving = unpack(ARGV)
local member, at = player .. ' ' .. way, now - downtime
local last = tonumber(redis.call('ZSCORE', KEYS[1], member))
if is_leaving ~= '' then
  redis.call('ZREM', KEYS[1], member)
  member = player .. ' {LEFT}'
end
redis.call('ZADD', KEYS[1], at, member)
redis.call('EXPIRE', KEYS[1], {_KEPT_SECONDS})
if is_leaving ~= '' or not last or at - last >= {ONLINE_MS} then
  redis.call('PUBLISH', KEYS[2], '{CHANGED}')
end
""")


def visit(game_id: str, player_id: str, way: str, *, is_leaving: bool = False) -> ScriptCall:
    keys = [store.name_presence(game_id), store.name_game(game_id)]
    return _VISIT(keys, player_id, way, "yes" if is_leaving else "")


def note_visit(game: Game, visitor_id: str | None) -> None:
    """For a request, from a player or from anyone else."""
    if visitor_id and visitor_id in game.player_ids:
        visit(game.id, visitor_id, "http").run()


def show_presence(game: Game, moment: Moment) -> Presence:
    online = {
        sighting.player_id
        for sighting in moment.sightings
        if sighting.way != LEFT and moment.now_ms - sighting.at_ms < ONLINE_MS
    }

    def show_seat(color: Color) -> SeatPresence:
        if game.seats[color].level or game.seats[color].id in online:
            return SeatPresence(online=True, claim_at=None)
        claim_ms = clocks.find_claim_time(game, color, moment)
        return SeatPresence(online=False, claim_at=to_datetime(claim_ms) if claim_ms else None)

    return Presence(black=show_seat(Color.BLACK), white=show_seat(Color.WHITE))
