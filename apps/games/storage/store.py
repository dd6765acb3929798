"""Games in Redis. The scripts keep versions and indexes consistent, and know no rule of the game."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain
from typing import Any

from pydantic import ValidationError

from apps.accounts import fence, online
from apps.core.redis import idempotency, uptime
from apps.core.redis.client import Script, ScriptCall, get_redis
from apps.core.redis.idempotency import IdempotencyRecord
from apps.games.domain import clocks
from apps.games.domain.game import STORED_GAME, Game, SeatKind
from apps.games.domain.moment import Moment, parse_presence
from apps.games.domain.policies import GameKind
from apps.games.storage import indexes, live_positions
from apps.games.storage.indexes import DueSet

EVENTS_KEPT = 1000
LINGER_SECONDS = 600  # How long a game stays in Redis, with its events, once it is over and saved.
IDLE_SECONDS = 3600  # How long a game that may leave Redis stays once it is saved. Only its id is kept then.
# Moves are saved and announced in bulk, after this long. An ending is saved at once.
_BATCHING_MS = 2000
# A move that a stalled process commits late would start the opponent's clock in the past.
_MAX_DECISION_AGE_MS = 1000

_STATES_SUFFIX = ":states"

_LOAD = Script(f"""{uptime.READ}{idempotency.LUA_FUNCTIONS}
local presence = ARGV[1] == '' and {{}} or redis.call('ZRANGE', KEYS[2], 0, -1, 'WITHSCORES')
local record = KEYS[3] and find_record(KEYS[3]) or false
local state = redis.call('HGET', KEYS[1], 'state')
local is_idle = not state and redis.call('ZSCORE', '{DueSet.DEADLINES}', ARGV[2])
  and not redis.call('ZSCORE', '{DueSet.UNSAVED}', ARGV[2])
return {{now, downtime, presence, state, record, is_idle, redis.call('EXISTS', KEYS[1] .. ':hint')}}
""")

# This is a Lua function so that matchmaking can start a game and close its seeks in one script.
# It returns a value of `Commit`.
COMMIT_FUNCTION = f"""{uptime.READ}{idempotency.LUA_FUNCTIONS}{fence.LUA_FUNCTION}{online.LUA_FUNCTION}
{live_positions.LUA_FUNCTION}
local function commit(keys, arguments)
  local game, log, deadlines, computer_turns, unsaved, listings, record_key = unpack(keys)
  local id, expected, version, state, deadline, computer_to_move, listing = unpack(arguments)
  local record, game_limits, decided_at, known_downtime, fenced_players = unpack(arguments, 8, 12)
  local delay, attendees, positions = unpack(arguments, 13, 15)
  local first_player, first_event = 8, 16  -- Each player has two keys: live games, then unsaved endings.

  if is_fenced(fenced_players) then return 3 end
  if (redis.call('HGET', game, 'version') or '0') ~= expected then return 1 end
  if decided_at ~= '' then
    local age = now - decided_at
    -- In an outage that the decision knew of, downtime has grown by the decision's age at most.
    -- Any larger growth is a new outage, which the clocks must be refunded for first.
    if age < 0 or math.max(age, downtime - known_downtime) > {_MAX_DECISION_AGE_MS} then return 1 end
  end
  if record ~= '' and find_record(record_key) then return 1 end
  local player = first_player
  for limit in string.gmatch(game_limits, '%d+') do  -- 0 stands for no limit.
    if limit ~= '0' and redis.call('SCARD', keys[player]) >= tonumber(limit) then return 2 end
    player = player + 2
  end

  if record ~= '' then save_record(record_key, record, {idempotency.KEPT_SECONDS}) end
  if version == expected then return 0 end
  redis.call('HSET', game, 'version', version, 'state', state)
  if expected == '0' then redis.call('DEL', log) end
  for k = first_event, #arguments do
    local entry = string.format('%d-0', version - #arguments + k)
    redis.call('XADD', log, 'MAXLEN', '~', {EVENTS_KEPT}, entry, 'event', arguments[k])
  end

  if deadline ~= '' then  -- Only a live game has a deadline, and it always has one.
    redis.call('ZADD', deadlines, deadline, id)
    if listing ~= '' and keys[first_player] then redis.call('ZADD', listings, 0, listing) end
    for k = first_player, #keys, 2 do redis.call('SADD', keys[k], id) end
  else
    redis.call('ZREM', deadlines, id)
    redis.call('ZREM', listings, listing)
    for k = first_player, #keys, 2 do redis.call('SMOVE', keys[k], keys[k + 1], id) end
  end
  if listings ~= '{indexes.BETWEEN_PEOPLE}' or deadline == '' then  -- Any other game has no expiry.
    redis.call('PERSIST', game)
    redis.call('PERSIST', log)
  end
  if positions ~= '' or deadline == '' then set_live_positions(id, positions) end
  if computer_to_move ~= '' then redis.call('ZADD', computer_turns, now, id)
  elseif listing == '' then redis.call('ZREM', computer_turns, id) end
  if deadline == '' then redis.call('ZADD', unsaved, now, id)
  else redis.call('ZADD', unsaved, 'NX', now + delay, id) end

  -- Players who must attend a game follow it by socket, so it needs announcing only if one is offline.
  if listing ~= '' and (attendees == '*' or is_any_offline(attendees)) then
    redis.call('ZADD', '{DueSet.UNANNOUNCED}', now + delay, id)
  end

  if attendees ~= '*' then publish(game .. '{_STATES_SUFFIX}', state) end
  publish(game, table.concat({{version, unpack(arguments, first_event)}}, '\\n'))
  return 0
end
"""
_COMMIT = Script(f"{COMMIT_FUNCTION} return commit(KEYS, ARGV)")

_MARK_SAVED = Script(f"""{live_positions.LUA_FUNCTION}
local game, log, unsaved, finished = unpack(KEYS)
local id, version, is_live, seconds = unpack(ARGV)
if (redis.call('HGET', game, 'version') or version) ~= version then return end
local was_owed = redis.call('ZREM', unsaved, id) == 1
if seconds ~= '' then
  redis.call('EXPIRE', game, seconds)
  redis.call('EXPIRE', log, seconds)
end
if is_live == '' then
  if was_owed then
    redis.call('LPUSH', finished, id)
    redis.call('LTRIM', finished, 0, {indexes.MAX_FINISHED} - 1)
  end
  redis.call('DEL', game .. ':hint')
  set_live_positions(id, '')  -- A process of release 0.1.0 does not do this when it ends a game.
  for k = 5, #KEYS do redis.call('SREM', KEYS[k], id) end
end
""")

_READ_STATES = Script("""
local states = {}
for k, game in ipairs(KEYS) do states[k] = redis.call('HGET', game, 'state') end
return states
""")

_MARK_COPIED = Script("""
for k = 1, #KEYS - 1 do
  local id, version, seconds = unpack(ARGV, 3 * k - 2, 3 * k)
  if redis.call('HGET', KEYS[k], 'version') == version then
    redis.call('ZREM', KEYS[#KEYS], id)
    if seconds ~= '' then
      redis.call('EXPIRE', KEYS[k], seconds)
      redis.call('EXPIRE', KEYS[k] .. ':events', seconds)
    end
  end
end
""")

_READ_EVENTS = Script("""
local version, since = tonumber(redis.call('HGET', KEYS[1], 'version')), tonumber(ARGV[1])
if not version then return {false, false} end
local events = {}
if since < version then
  for k, entry in ipairs(redis.call('XRANGE', KEYS[2], string.format('%d-0', since + 1), '+')) do
    events[k] = entry[2][2]
  end
end
return {version, since + #events == version and events}
""")


class Commit(IntEnum):
    DONE = 0
    CONFLICT = 1
    TOO_MANY_GAMES = 2
    FENCED = 3


@dataclass(frozen=True, slots=True)
class Snapshot:
    moment: Moment
    game: Game | None
    stored_record: str | None
    is_idle: bool  # The game is live but has expired from Redis, and SQL has its latest version.

    def is_idle_for(self, saved: Game) -> bool:
        """Whether SQL's copy is current. A game that should have stayed in Redis has been lost instead."""
        return self.is_idle and not saved.policy.stays_in_redis


def game_key(game_id: str) -> str:
    """The game's key and its pub/sub channel. The braces keep all of its keys on one server."""
    return f"game:{{{game_id}}}"


def states_channel(game_id: str) -> str:
    """Each commit of a live game publishes the whole state here, just before its events."""
    return game_key(game_id) + _STATES_SUFFIX


def presence_key(game_id: str) -> str:
    return f"{game_key(game_id)}:presence"


def load(game_id: str, record: IdempotencyRecord | None = None, *, with_presence: bool = False) -> ScriptCall:
    keys = [game_key(game_id), presence_key(game_id), *([record.key] if record else [])]
    return _LOAD(keys, "yes" if with_presence else "", game_id)


def parse_snapshot(reply: Sequence[Any]) -> Snapshot:
    now_ms, downtime_ms, presence, state, stored_record, is_idle, has_hint = reply
    moment = Moment(now_ms, downtime_ms, parse_presence(presence, downtime_ms), has_hint=bool(has_hint))
    return Snapshot(moment, STORED_GAME.validate_json(state) if state else None, stored_record, bool(is_idle))


def read_moment() -> Moment:
    """Redis's time and the total downtime, for a game that does not exist yet."""
    return parse_snapshot(load("").run()).moment


def commit(
    game: Game,
    expected_version: int,
    events: Sequence[str] = (),
    record: IdempotencyRecord | None = None,
    game_limits: Mapping[str, int] | None = None,
    moment: Moment | None = None,
    sender_id: str | None = None,
    *,
    is_listed: bool = False,
) -> ScriptCall:
    """Store the game, append and publish its events, and update the indexes, atomically. Replies a `Commit`.

    The reply is CONFLICT unless Redis holds `expected_version`, which is 0 for a game that is not there.
    Given the `moment` of the decision, it is also CONFLICT if that is over 1 s old or an outage followed it.
    The reply is TOO_MANY_GAMES if a player already has as many live games as `game_limits` gives them.
    It is FENCED if the command's sender, or a player of a new game, is leaving: see `apps.accounts.fence`.
    `is_listed` says that the game stays live with the same players, so that their indexes need no change.
    """
    fenced = [fence.describe(sender_id)] if sender_id else []
    if (expected_version, game.version) == (0, 1):
        fenced += [fence.describe(seat.id, seat.kind) for seat in game.seats.values() if seat.id]
    kind = game.kind
    listings = indexes.BETWEEN_PEOPLE if kind is GameKind.LIVE else indexes.CORRESPONDENCE
    shared = [DueSet.DEADLINES, DueSet.COMPUTER_TURNS, DueSet.UNSAVED, listings]
    people = (seat.id or "" for seat in (game.black, game.white) if seat.kind is not SeatKind.BOT)
    players = [
        key
        for player in ([] if is_listed else game.player_ids)
        for key in (
            indexes.live_games_key(player, kind),
            indexes.unsaved_endings_key(player),
        )
    ]
    return _COMMIT(
        [game_key(game.id), _events_key(game.id), *shared, record.key if record else "", *players],
        game.id,
        expected_version,
        game.version,
        STORED_GAME.dump_json(game).decode(),
        clocks.find_deadline(game) or "",
        "yes" if game.computer_to_move else "",
        indexes.listing_member(game.created_at_ms, game.id) if game.is_between_people else "",
        record.value if record else "",
        " ".join(str(game_limits.get(player, 0)) for player in game.player_ids) if game_limits else "",
        *((moment.now_ms, moment.downtime_ms) if moment else ("", "")),
        " ".join(fenced),
        0 if kind is GameKind.CORRESPONDENCE else _BATCHING_MS,
        " ".join(people) if game.policy.needs_presence else "*",
        " ".join(map(str, game.fingerprints)),
        *events,
    )


def mark_saved(game: Game) -> ScriptCall:
    """Record that SQL has this version. It does nothing if Redis has a later one."""
    keys = [game_key(game.id), _events_key(game.id), DueSet.UNSAVED, indexes.FINISHED]
    keys += map(indexes.unsaved_endings_key, game.player_ids)
    live_seconds = "" if game.policy.stays_in_redis else IDLE_SECONDS
    arguments = ("yes", live_seconds) if game.is_live else ("", LINGER_SECONDS)
    return _MARK_SAVED(keys, game.id, game.version, *arguments)


def read_states(game_ids: Sequence[str]) -> ScriptCall:
    """The reply holds each game's JSON, or None for a game that is not in Redis."""
    return _READ_STATES(list(map(game_key, game_ids)))


def read_games(game_ids: Sequence[str]) -> dict[str, Game]:
    """Read games by their ids, leaving out any that is missing or unreadable."""
    games = {}
    for game_id, state in zip(game_ids, read_states(game_ids).run(), strict=True):
        with suppress(ValidationError):
            games[game_id] = STORED_GAME.validate_json(state or "")
    return games


def mark_copied(states: Sequence[Mapping[str, Any]], idle_seconds: int = IDLE_SECONDS) -> ScriptCall:
    """As `mark_saved`, for many live games, each of which is given as its parsed JSON."""

    def find_expiry(clock: Mapping[str, Any] | None) -> int | str:
        return "" if clock and not clock.get("days") else idle_seconds

    arguments = ((each["id"], each["version"], find_expiry(each["time_control"])) for each in states)
    return _MARK_COPIED([*(game_key(each["id"]) for each in states), DueSet.UNSAVED], *chain(*arguments))


def read_events(game_id: str, since: int) -> ScriptCall:
    """The reply is the version and the events after `since`. Either is None if Redis no longer has it."""
    return _READ_EVENTS([game_key(game_id), _events_key(game_id)], since)


def record_hint(game_id: str) -> None:
    """The game's next commit, which must come before it is aborted for idleness, marks it as assisted."""
    get_redis().set(_hint_key(game_id), 1, px=2 * clocks.IDLE_LIMIT_MS)


def has_unrecorded_hint(game_id: str) -> bool:
    return bool(get_redis().exists(_hint_key(game_id)))


def exists(game_id: str) -> bool:
    return bool(get_redis().exists(game_key(game_id)))


def erase(game_id: str, player_id: str) -> None:
    """Delete a game against the computer, and take it out of every index."""
    with get_redis().pipeline() as pipeline:
        pipeline.delete(game_key(game_id), _events_key(game_id), _hint_key(game_id), presence_key(game_id))
        for due_set in DueSet:
            pipeline.zrem(due_set, game_id)
        pipeline.srem(indexes.live_games_key(player_id, GameKind.COMPUTER), game_id)
        pipeline.srem(indexes.unsaved_endings_key(player_id), game_id).execute()


def _events_key(game_id: str) -> str:
    return f"{game_key(game_id)}:events"


def _hint_key(game_id: str) -> str:
    return f"{game_key(game_id)}:hint"
