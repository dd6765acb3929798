"""Stores proposals, which are seeks and challenges, in Redis.

Each change of status is one Lua script, so a cancel, an accept, an expiry and a pairing cannot race.
"""

import json
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeVar

from pydantic import BaseModel

from apps.accounts import fence, keepalive
from apps.accounts.identity import Identity
from apps.core.problems import Code, Problem
from apps.core.redis.client import Script, ScriptCall, get_redis, run_all
from apps.games.domain.game import Game
from apps.games.domain.policies import POLICIES, GameKind
from apps.games.storage import indexes, store
from apps.games.storage.store import Commit
from engine.text import Text

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
Document = TypeVar("Document", bound=BaseModel)

# How many may wait for one player: those that they made, and those together with the ones that they received.
MAX_OWN_PROPOSALS, MAX_PROPOSALS = 20, 100
GAME_STARTED = "game"  # A message on a player's notices channel is either this or a proposal's key.

# For each pace, a hash from each waiting seek's key to its `pairing.Seeker`, as JSON.
POOL, CORRESPONDENCE_POOL = "seeks", "seeks:correspondence"
POOLS = {GameKind.LIVE: POOL, GameKind.CORRESPONDENCE: CORRESPONDENCE_POOL}
UNANNOUNCED = "challenges:unannounced"  # The keys of new challenges by name. `apps.notifications` drains it.
_EXPIRIES = "challenges:expiries"
_KEPT_SECONDS = 3600

# A Lua expression for the next time, in ms, at which there are seekers to pair or proposals to expire.
DUE_AT = f"""math.min(
  when(redis.call('HLEN', '{POOL}') > 1), earliest('{keepalive.KEY}'), earliest('{_EXPIRIES}'))"""


class Kind(StrEnum):
    SEEK = "seek"
    CHALLENGE = "challenge"


def notices_channel(player_id: str) -> str:
    return f"player:{player_id}:notices"


def waiting_key(player_id: str) -> str:
    return f"player:{player_id}:proposals"


def _closed_key(player_id: str) -> str:
    """The key of a sorted set of the player's closed proposals, scored by when they leave Redis."""
    return f"player:{player_id}:closed-proposals"


def _lua_key(template: str) -> str:
    """Turn a key with `*` for the player's id into a Lua expression that uses the variable `player`."""
    return "'" + template.replace("*", "' .. player .. '") + "'"


_NOTICES, _WAITING = _lua_key(notices_channel("*")), _lua_key(waiting_key("*"))
_CLOSED = _lua_key(_closed_key("*"))

_CLOSE_FUNCTIONS = f"""
local function close(key, status, game_id)
  local old_status, parties, slot = unpack(redis.call('HMGET', key, 'status', 'parties', 'slot'))
  redis.call('HDEL', '{POOL}', key)
  redis.call('HDEL', '{CORRESPONDENCE_POOL}', key)
  redis.call('ZREM', '{_EXPIRIES}', key)
  if old_status ~= 'waiting' then return end
  redis.call('HSET', key, 'status', status, 'game', game_id)
  redis.call('EXPIRE', key, {_KEPT_SECONDS})
  if slot then redis.call('DEL', slot) end
  for player in string.gmatch(parties or '', '%S+') do
    redis.call('SREM', {_WAITING}, key)
    redis.call('ZREMRANGEBYSCORE', {_CLOSED}, '-inf', now)
    redis.call('ZADD', {_CLOSED}, now + 1000 * {_KEPT_SECONDS}, key)
    redis.call('EXPIRE', {_CLOSED}, {_KEPT_SECONDS})
    publish({_NOTICES}, key)
  end
end

local function close_seeks(player, pool, status)
  for _, key in ipairs(redis.call('SMEMBERS', {_WAITING})) do
    if redis.call('HEXISTS', pool, key) == 1 then close(key, status, '') end
    if redis.call('EXISTS', key) == 0 then redis.call('SREM', {_WAITING}, key) end
  end
  if pool == '{POOL}' then redis.call('ZREM', '{keepalive.KEY}', player) end
end
"""

_OPEN = Script(f"""{fence.LUA_FUNCTION}
local key, slot, pool, games = unpack(KEYS)
local data, player, other, pool_entry, expires_at, game_limit, fenced_players = unpack(ARGV)
if is_fenced(fenced_players) then return 'fenced' end
if redis.call('SCARD', games) >= tonumber(game_limit) then return 'playing' end
if expires_at == '' then redis.call('ZADD', '{keepalive.KEY}', 'GT', now + {keepalive.POLL_MS}, player) end
local existing = redis.call('GET', slot)
if existing and redis.call('HGET', existing, 'status') == 'waiting' then return existing end

local made = 0
for _, waiting in ipairs(redis.call('SMEMBERS', {_WAITING})) do
  if redis.call('HGET', waiting, 'owner') == player then made = made + 1 end
end
if made >= {MAX_OWN_PROPOSALS} then return 'made' end
local owner, parties = player, player .. ' ' .. other
player = other
if redis.call('SCARD', {_WAITING}) >= {MAX_PROPOSALS} then return 'received' end

redis.call('HSET', key, 'status', 'waiting', 'game', '', 'data', data)
redis.call('HSET', key, 'owner', owner, 'parties', parties, 'slot', slot)
redis.call('SET', slot, key)
if pool_entry ~= '' then redis.call('HSET', pool, key, pool_entry) end
if other ~= '' then redis.call('ZADD', '{UNANNOUNCED}', now, key) end
if expires_at ~= '' then redis.call('ZADD', '{_EXPIRIES}', expires_at, key) end
for player in string.gmatch(parties, '%S+') do
  redis.call('SADD', {_WAITING}, key)
  publish({_NOTICES}, key)
end
return key
""")

_CLOSE = Script(f"""{_CLOSE_FUNCTIONS}
local is_waiting = redis.call('HGET', KEYS[1], 'status') == 'waiting'
if is_waiting and (ARGV[2] or '') ~= '' then redis.call('HSET', KEYS[1], 'reason', ARGV[2]) end
close(KEYS[1], ARGV[1], '')
""")

_DISCARD = Script(f"{_CLOSE_FUNCTIONS} close(KEYS[1], 'expired', '') redis.call('DEL', KEYS[1])")

_UPDATE_POOL_ENTRY = Script("""
if redis.call('HEXISTS', KEYS[2], KEYS[1]) == 1 then redis.call('HSET', KEYS[2], KEYS[1], ARGV[1]) end
""")

_READ_FIELDS = Script("""
local replies = {}
for k, key in ipairs(KEYS) do replies[k] = redis.call('HMGET', key, unpack(ARGV)) end
return replies
""")

_REPLACE_DATA = Script("""
if redis.call('HGET', KEYS[1], 'data') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'data', ARGV[2])
return 1
""")

_EXPIRE = Script(f"""{_CLOSE_FUNCTIONS}
for _, player in ipairs(redis.call('ZRANGEBYSCORE', '{keepalive.KEY}', '-inf', now)) do
  close_seeks(player, '{POOL}', 'expired')
end
for _, key in ipairs(redis.call('ZRANGEBYSCORE', '{_EXPIRIES}', '-inf', now)) do close(key, 'expired', '') end
""")

_START = Script(f"""{_CLOSE_FUNCTIONS}{store.COMMIT_FUNCTION}
local start = cjson.decode(ARGV[1])
for _, key in ipairs(start.keys) do
  if redis.call('HGET', key, 'status') ~= 'waiting' then return {Commit.CONFLICT} end
end
local result = commit(KEYS, {{unpack(ARGV, 2)}})
if result == {Commit.DONE} then
  for _, key in ipairs(start.keys) do close(key, start.status, start.game) end
end
for player, games in pairs(start.players) do
  local count = redis.call('SCARD', games)
  if count >= start.limit then close_seeks(player, start.pool, 'cancelled') end
  if count > 0 then publish({_NOTICES}, '{GAME_STARTED}') end
end
return result
""")

_LIMIT_ERRORS = {
    "made": (
        Code.NOT_ALLOWED,
        Text("You have {limit} seeks and challenges waiting, which is the limit.", limit=MAX_OWN_PROPOSALS),
    ),
    "received": (Code.NOT_ALLOWED, Text("That player has too many challenges waiting.")),
}

FIELDS = ("status", "game", "data", "reason")


class ProposalNotFound(Problem):
    """The proposal does not exist, is not the caller's to see, or is stored in a form that cannot be read."""

    def __init__(self, key: str) -> None:
        is_seek = key.startswith(Kind.SEEK)
        detail = Text("There is no such seek.") if is_seek else Text("There is no such challenge.")
        super().__init__(Code.NOT_FOUND, detail)


@dataclass(frozen=True, slots=True)
class Proposal:
    key: str
    status: str
    game_id: str
    data: str
    reason: str | None = None  # Why a challenge was declined.

    def read(self, schema: type[Document]) -> Document:
        """Parse the stored JSON. Fields that a later release has added are ignored."""
        try:
            return schema.model_validate_json(self.data, extra="ignore")
        except ValueError:
            raise ProposalNotFound(self.key) from None


class Start(NamedTuple):
    game: Game
    keys: Sequence[str] = ()  # Of the proposals that it comes from.
    status: str = ""  # What they are closed with.


def proposal_key(kind: Kind, proposal_id: str) -> str:
    return f"{kind}:{proposal_id}"


def open_proposal(
    key: str,
    document: BaseModel,
    slot: str,
    owner: Identity,
    kind: GameKind,
    *,
    to: Identity | None = None,
    pool_entry: str = "",
    expires_ms: int = 0,
) -> Proposal:
    """Store a new proposal. If one with the same `slot` is already waiting, return that one instead.

    Without `expires_ms`, it waits for as long as its owner is present.
    """
    parties = " ".join(fence.describe(party.id, party.kind) for party in (owner, to) if party)
    keys = [key, f"slot:{slot}", POOLS[kind], indexes.live_games_key(owner.id, kind)]
    data = document.model_dump_json()
    arguments = (data, owner.id, to.id if to else "", pool_entry, expires_ms or "")
    answer = _OPEN(keys, *arguments, POLICIES[kind].limit_for(owner.kind), parties).run()
    if answer == "fenced":
        raise fenced_error()
    if answer == "playing":
        raise _game_limit_error(owner, kind)
    if answer in _LIMIT_ERRORS:
        raise Problem(*_LIMIT_ERRORS[answer])
    if answer == key:
        return Proposal(key, "waiting", "", data)
    try:
        (proposal := fetch_proposal(answer)).read(type(document))
    except ProposalNotFound:
        discard(answer)  # The proposal in the slot is unreadable, so the new one takes its place.
        return open_proposal(
            key, document, slot, owner, kind, to=to, pool_entry=pool_entry, expires_ms=expires_ms
        )
    return proposal


def fetch_proposal(key: str) -> Proposal:
    return parse_proposal(key, get_redis().hmget(key, FIELDS))


def fetch_fields(keys: Sequence[str]) -> list[list[str | None]]:
    """Read many proposals in one call, for `parse_proposal`."""
    return list(_READ_FIELDS(keys, *FIELDS).run())


def parse_proposal(key: str, values: Sequence[str | None]) -> Proposal:
    """`values` is Redis's reply to an HMGET of `FIELDS`."""
    status, game_id, data, reason = values
    if not (status and data):
        raise ProposalNotFound(key)
    return Proposal(key, status, game_id or "", data, reason)


def fenced_error() -> Problem:
    return Problem(
        Code.NOT_ALLOWED, Text("One of the players has just become a bot, or has left. Ask again.")
    )


def list_waiting(player_id: str, kind: Kind, read: Callable[[Proposal], Item]) -> list[Item]:
    """Apply `read` to each of the player's waiting proposals of this kind, leaving out unreadable ones."""
    items = []
    for key in get_redis().smembers(waiting_key(player_id)):
        with suppress(ProposalNotFound):
            if key.startswith(kind) and (proposal := fetch_proposal(key)).status == "waiting":
                items.append(read(proposal))
    return items


def list_keys(player_id: str) -> list[str]:
    """Return the keys of all the player's proposals, waiting or closed."""
    with get_redis().pipeline() as pipeline:
        waiting, closed = (
            pipeline.smembers(waiting_key(player_id)).zrange(_closed_key(player_id), 0, -1).execute()
        )
    return [*waiting, *closed]


def close_proposal(key: str, status: str, reason: str = "") -> Proposal:
    """Give the proposal this status if it is still waiting, and return it as it then is."""
    _CLOSE([key], status, reason).run()
    return fetch_proposal(key)


def discard(key: str) -> None:
    """Delete a proposal that cannot be read, so that it holds up nothing else."""
    logger.warning("Discarding %s, which cannot be read.", key)
    _DISCARD([key]).run()


def cancel_all(player_id: str) -> None:
    for key in get_redis().smembers(waiting_key(player_id)):
        _CLOSE([key], "cancelled").run()


def replace_data(proposal: Proposal, data: str) -> bool:
    """Replace the proposal's JSON. Return False, changing nothing, if it has changed since it was fetched."""
    return bool(_REPLACE_DATA([proposal.key], proposal.data, data).run())


def check_game_limit(player: Identity, kind: GameKind) -> None:
    if get_redis().scard(indexes.live_games_key(player.id, kind)) >= POLICIES[kind].limit_for(player.kind):
        raise _game_limit_error(player, kind)


def update_pool_entry(key: str, kind: GameKind, pool_entry: str) -> None:
    _UPDATE_POOL_ENTRY([key, POOLS[kind]], pool_entry).run()


def expire_proposals() -> None:
    _EXPIRE([]).run()


def start_game(game: Game, keys: Sequence[str], status: str) -> Commit:
    """Atomically start the game, close the proposals in `keys`, and cancel seeks it leaves no room for."""
    return Commit(_prepare_start(game, keys, status).run())


def start_games(starts: Sequence[Start]) -> list[Commit]:
    """As `start_game`, in one round trip."""
    return list(map(Commit, run_all([_prepare_start(*start) for start in starts])))


def _prepare_start(game: Game, keys: Sequence[str], status: str) -> ScriptCall:
    commit = store.commit(game, expected_version=0, game_limits=game.game_limits)
    players = {player_id: indexes.live_games_key(player_id, game.kind) for player_id in game.player_ids}
    start: dict[str, object] = {"keys": keys, "status": status, "game": game.id, "players": players}
    start |= {"pool": POOLS[game.kind], "limit": game.policy.max_games}
    return _START(commit.keys, json.dumps(start), *commit.arguments)


def _game_limit_error(player: Identity, kind: GameKind) -> Problem:
    if (limit := POLICIES[kind].limit_for(player.kind)) == 1:
        return Problem(Code.ALREADY_PLAYING, Text("Finish your game first."))
    text = (
        Text("You have {limit} correspondence games, which is the limit.")
        if kind is GameKind.CORRESPONDENCE
        else Text("You have {limit} live games, which is the limit.")
    )
    return Problem(Code.TOO_MANY_GAMES, text.fill(limit=limit))
