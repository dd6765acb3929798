"""Games in Redis. The scripts keep versions and lists straight, and know no rule of the game."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from apps.core.redis import Script, ScriptCall
from apps.games.agenda import PATIENCE_MS, Agenda, name_live_games
from apps.games.game import STORED_GAME, Game

EVENTS_KEPT = 1000
RECEIPT_SECONDS = 24 * 3600
_LINGER_SECONDS = 600  # How long a game that is over and saved can still be replayed.
_SAVE_DELAY_MS = 2000

_LOAD = Script("""
return {now, redis.call('HGET', KEYS[1], 'state'), KEYS[2] and redis.call('GET', KEYS[2])}
""")

_COMMIT = Script(f"""
local game, log, deadlines, computer_turns, unsaved, receipt_key = unpack(KEYS)
local id, expected, version, state, deadline, computer_owes, is_live, receipt, most_games = unpack(ARGV)
local first_player, first_event = 7, 10

if (redis.call('HGET', game, 'version') or '0') ~= expected then return 1 end
if receipt ~= '' and redis.call('EXISTS', receipt_key) == 1 then return 1 end
for k = first_player, #KEYS do
  if most_games ~= '' and redis.call('SCARD', KEYS[k]) >= tonumber(most_games) then return 2 end
end

if receipt ~= '' then redis.call('SET', receipt_key, receipt, 'EX', {RECEIPT_SECONDS}) end
if version == expected then return 0 end
redis.call('HSET', game, 'version', version, 'state', state)
if expected == '0' then redis.call('DEL', log) end
for k = first_event, #ARGV do
  local entry = string.format('%d-0', version - #ARGV + k)
  redis.call('XADD', log, 'MAXLEN', '~', {EVENTS_KEPT}, entry, 'event', ARGV[k])
end

if deadline == '' then redis.call('ZREM', deadlines, id) else redis.call('ZADD', deadlines, deadline, id) end
if computer_owes == '' then redis.call('ZREM', computer_turns, id)
else redis.call('ZADD', computer_turns, now + {PATIENCE_MS}, id) end
redis.call('ZADD', unsaved, 'NX', now + {_SAVE_DELAY_MS}, id)
if is_live == '' then
  redis.call('PERSIST', game)
  redis.call('PERSIST', log)
  for k = first_player, #KEYS do redis.call('SREM', KEYS[k], id) end
elseif expected == '0' then
  for k = first_player, #KEYS do redis.call('SADD', KEYS[k], id) end
end

redis.call('PUBLISH', game, table.concat({{version, unpack(ARGV, first_event)}}, '\\n'))
return 0
""")

_NOTE_SAVED = Script(f"""
local game, log, unsaved = unpack(KEYS)
local id, version, is_live = unpack(ARGV)
if (redis.call('HGET', game, 'version') or version) ~= version then return end
redis.call('ZREM', unsaved, id)
if is_live == '' then
  redis.call('EXPIRE', game, {_LINGER_SECONDS})
  redis.call('EXPIRE', log, {_LINGER_SECONDS})
end
""")

_READ_LOG = Script("""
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
    OVERTAKEN = 1
    TOO_MANY_GAMES = 2


@dataclass(frozen=True, slots=True)
class Receipt:
    """Proof that a request with an idempotency key has acted."""

    key: str
    fingerprint: str
    game_id: str

    @classmethod
    def write(cls, player_id: str, key: str, request: str, game_id: str) -> "Receipt":
        return cls(f"receipt:{player_id}:{_digest(key)}", _digest(request), game_id)


@dataclass(frozen=True, slots=True)
class Loaded:
    now_ms: int
    game: Game | None
    receipt: Receipt | None


def name_game(game_id: str) -> str:
    """The game's key and its pub/sub channel. The braces keep all of its keys on one server."""
    return f"game:{{{game_id}}}"


def load(game_id: str, receipt: Receipt | None = None) -> ScriptCall:
    return _LOAD([name_game(game_id), *([receipt.key] if receipt else [])])


def read_loaded(reply: Sequence[Any], receipt: Receipt | None = None) -> Loaded:
    now_ms, state, *receipts = reply
    found = Receipt(receipt.key, *receipts[0].split()) if receipt and receipts[0] else None
    return Loaded(now_ms, STORED_GAME.validate_json(state) if state else None, found)


def commit(
    game: Game,
    expected_version: int,
    events: Sequence[str] = (),
    receipt: Receipt | None = None,
    most_games: int | None = None,
) -> ScriptCall:
    """`expected_version` is 0 for a game that is not in Redis. The reply is a `Commit`."""
    agendas = [Agenda.DEADLINES, Agenda.COMPUTER_TURNS, Agenda.UNSAVED]
    players = map(name_live_games, game.player_ids)
    return _COMMIT(
        [name_game(game.id), _name_log(game.id), *agendas, receipt.key if receipt else "", *players],
        game.id,
        expected_version,
        game.version,
        STORED_GAME.dump_json(game).decode(),
        game.deadline_ms or "",
        game.level_to_move or "",
        "yes" if game.is_live else "",
        f"{receipt.fingerprint} {receipt.game_id}" if receipt else "",
        most_games or "",
        *events,
    )


def note_saved(game: Game) -> ScriptCall:
    """Does nothing if the game has moved on since it was read."""
    keys = [name_game(game.id), _name_log(game.id), Agenda.UNSAVED]
    return _NOTE_SAVED(keys, game.id, game.version, "yes" if game.is_live else "")


def read_log(game_id: str, since: int) -> ScriptCall:
    """The version, if the game is in Redis, and the events after `since`, if all are kept."""
    return _READ_LOG([name_game(game_id), _name_log(game_id)], since)


def _name_log(game_id: str) -> str:
    return f"{name_game(game_id)}:events"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
