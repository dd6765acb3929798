"""Seeks. A player waits in a pool, and the clock process pairs them with one who wants the same terms."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import chain
from math import isfinite
from operator import attrgetter
from random import Random

from pydantic import BaseModel, TypeAdapter
from pydantic_core import from_json

from apps.accounts import keepalive
from apps.accounts.identity import Identity, PlayerKind
from apps.accounts.models import Block
from apps.core.compiled_query import CompiledQuery
from apps.core.ids import generate_id
from apps.core.problems import Code, Problem
from apps.core.redis import uptime
from apps.core.redis.client import Script, get_redis, read_time
from apps.core.redis.rate_limits import RateLimit
from apps.core.runtime.scheduler import due_when
from apps.core.times import to_datetime, to_ms
from apps.games.domain.new_games import set_up_game_between_people
from apps.games.domain.policies import GameKind
from apps.games.domain.terms import AgreedTerms, Entrant, Terms
from apps.games.services import capacity
from apps.games.storage import store
from apps.games.storage.indexes import UNSAVED
from apps.matchmaking import past_games, proposals
from apps.matchmaking.entrants import check_may_be_rated, make_entrant
from apps.matchmaking.pairing import Pair, Seeker, pair_up
from apps.matchmaking.proposals import Kind, Proposal, ProposalNotFound, Start
from engine.text import Text

NEW_SEEKS = RateLimit(Text("new seeks"), 60)

CORRESPONDENCE_LIFETIME = timedelta(days=14)

_SEEKER = TypeAdapter(Seeker)
_BLOCKED = CompiledQuery(lambda player_id: Block.objects.filter(blocker=player_id).values_list("blocked"))
_STARTED_AT_ONCE = 50

# Correspondence seeks wait for days, so they are compared only while this key exists. It holds the time of
# the last change, and is deleted once the rating gap that any seeker accepts has grown past every real one.
_POOL_CHANGED, _WIDENING_MS = "seeks:correspondence:changed", 90_000
_SET_CHANGED = Script("redis.call('SET', KEYS[1], now)")
_CLEAR_CHANGED = Script(f"""
if (redis.call('GET', KEYS[1]) or 0) + {_WIDENING_MS} < tonumber(ARGV[1]) then redis.call('DEL', KEYS[1]) end
""")


class SeekStatus(StrEnum):
    WAITING = "waiting"
    PAIRED = "paired"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


class StoredSeek(BaseModel):
    id: str
    terms: Terms
    entrant: Entrant
    created_at: datetime


class Seek(AgreedTerms):
    id: str
    status: SeekStatus
    game: str | None
    created_at: datetime


def serialize_seek(proposal: Proposal) -> Seek:
    seek = proposal.read(StoredSeek)
    status, game_id = SeekStatus(proposal.status), proposal.game_id or None
    return Seek(**seek.terms.describe(), id=seek.id, status=status, game=game_id, created_at=seek.created_at)


def open_seek(terms: Terms, player: Identity) -> Proposal:
    """Create a seek. If the player already has one waiting on the same terms, return that one."""
    if player.kind is PlayerKind.BOT:
        raise Problem(Code.NOT_ALLOWED, Text("A bot is never paired. It plays by challenge."))
    NEW_SEEKS.consume(player.id)
    capacity.check_people_capacity(terms.kind)
    check_may_be_rated(player, terms)
    entrant = make_entrant(player, terms)  # This saves their pending games, which the cooldown counts.
    past_games.check_cooldown(player.id)
    seek = StoredSeek(
        id=generate_id(),
        terms=terms,
        entrant=entrant,
        created_at=to_datetime(uptime.estimate_time() or read_time()),
    )
    key, slot = proposals.proposal_key(Kind.SEEK, seek.id), f"{player.id} {terms.canonical_text()}"
    is_live = terms.kind is GameKind.LIVE
    expires_ms = 0 if is_live else to_ms(seek.created_at + CORRESPONDENCE_LIFETIME)
    _note_change(terms.kind)
    return proposals.open_proposal(
        key, seek, slot, player, terms.kind, pool_entry=_make_pool_entry(seek), expires_ms=expires_ms
    )


def poll_seek(seek_id: str, player_id: str) -> Proposal:
    proposal = proposals.fetch_proposal(proposals.proposal_key(Kind.SEEK, seek_id))
    if proposal.read(StoredSeek).entrant.player.id != player_id:
        raise ProposalNotFound(proposal.key)
    keepalive.extend_for_poll(player_id)
    return proposal


def list_seeks(player_id: str) -> list[StoredSeek]:
    return proposals.list_waiting(player_id, Kind.SEEK, lambda proposal: proposal.read(StoredSeek))


def refresh_blocks(player_id: str) -> None:
    """Copy the player's current blocks into the pool entries of their waiting seeks."""
    for seek in list_seeks(player_id):
        _note_change(kind := seek.terms.kind)
        proposals.update_pool_entry(proposals.proposal_key(Kind.SEEK, seek.id), kind, _make_pool_entry(seek))


def read_pool(kind: GameKind) -> list[Seeker]:
    """Read the waiting seekers. An entry that cannot be read is discarded, with its seek."""
    seekers = []
    for key, entry in get_redis().hgetall(proposals.POOLS[kind]).items():
        if seeker := _parse_pool_entry(key, entry):
            seekers.append(seeker)
        else:
            proposals.discard(key)
    return seekers


def find_pairs(kind: GameKind = GameKind.LIVE) -> list[Pair]:
    return pair_up(read_pool(kind), read_time(), Random())


@due_when(proposals.DUE_AT)
def pair_seekers() -> None:
    """Expire old proposals and start a game for each pair. Several clock processes may run this at once."""
    proposals.expire_proposals()
    if pairs := find_pairs():
        _start_games(pairs[: capacity.count_free_slots()], attrgetter("entrant"))


@due_when(f"when(redis.call('EXISTS', '{_POOL_CHANGED}') == 1)")
def pair_correspondence_seekers() -> None:
    began_ms, pairs = read_time(), find_pairs(GameKind.CORRESPONDENCE)
    # In the days that a seek has waited, its owner's rating and vacation may have changed.
    _start_games(pairs, lambda seek: make_entrant(seek.entrant.player, seek.terms))
    if not pairs:
        _CLEAR_CHANGED([_POOL_CHANGED], began_ms).run()


def _start_games(pairs: Sequence[Pair], find_entrant: Callable[[StoredSeek], Entrant]) -> None:
    for first in range(0, len(pairs), _STARTED_AT_ONCE):
        seekers = chain(*pairs[first : first + _STARTED_AT_ONCE])
        keys = [proposals.proposal_key(Kind.SEEK, seeker.seek_id) for seeker in seekers]
        found, moment = list(map(_read_or_discard, keys, proposals.fetch_fields(keys))), store.read_moment()
        starts = [
            Start(
                set_up_game_between_people(black.terms, find_entrant(black), find_entrant(white), moment),
                [proposals.proposal_key(Kind.SEEK, seek.id) for seek in (black, white)],
                SeekStatus.PAIRED,
            )
            for black, white in zip(found[::2], found[1::2], strict=True)
            if black and white
        ]
        proposals.start_games(starts)
        UNSAVED.make_due([start.game.id for start in starts])


def _note_change(kind: GameKind) -> None:
    if kind is GameKind.CORRESPONDENCE:
        _SET_CHANGED([_POOL_CHANGED]).run()


def _parse_pool_entry(key: str, entry: str) -> Seeker | None:
    """An entry is a JSON array. Values that a later release has appended to it are ignored."""
    try:
        values = from_json(entry)
        seeker = _SEEKER.validate_python(values[: len(Seeker._fields)] if isinstance(values, list) else None)
    except ValueError:
        return None
    is_sound = key == proposals.proposal_key(Kind.SEEK, seeker.seek_id) and isfinite(seeker.rating)
    return seeker if is_sound else None


def _read_or_discard(key: str, fields: Sequence[str | None]) -> StoredSeek | None:
    """Left in the pool, an unreadable seek would be offered to the same opponent for ever."""
    try:
        return proposals.parse_proposal(key, fields).read(StoredSeek)
    except ProposalNotFound:
        proposals.discard(key)
        return None


def _make_pool_entry(seek: StoredSeek) -> str:
    player_id = seek.entrant.player.id
    seeker = Seeker(
        seek_id=seek.id,
        player_id=player_id,
        terms=seek.terms.canonical_text(),
        rating=seek.entrant.rating,
        since_ms=to_ms(seek.created_at),
        black_surplus=past_games.count_black_surplus(player_id),
        blocks=tuple(blocked for (blocked,) in _BLOCKED(player_id)),
    )
    return _SEEKER.dump_json(seeker).decode()
