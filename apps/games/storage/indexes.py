"""The Redis indexes over all games: which have work due, and who is playing in which."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import cast

from apps.core.redis.client import Script, get_redis
from apps.core.redis.queues import Queue
from apps.core.work.backlog import Backlog
from apps.games.domain.policies import GameKind

# Sorted sets of the unfinished games between people, at each pace. Members sort as text, and begin with the
# creation time.
BETWEEN_PEOPLE, CORRESPONDENCE = "games:between-people", "games:correspondence"

_PLAYER_KEY_SUFFIXES = {
    GameKind.COMPUTER: "computer-games",
    GameKind.LIVE: "games",
    GameKind.CORRESPONDENCE: "correspondence-games",
}

# A list of recently archived games, newest first. Puzzle mining reads it.
FINISHED, MAX_FINISHED = "games:finished", 10_000


_LIST_LIVE_AND_UNSAVED = Script(
    "return {redis.call('SUNION', unpack(KEYS, 2)), redis.call('SMEMBERS', KEYS[1])}"
)


class DueSet(StrEnum):
    """The keys of sorted sets, in which each game's id is scored by the time at which its work is due."""

    DEADLINES = "games:deadlines"
    COMPUTER_TURNS = "games:computer-turns"
    UNSAVED = "games:unsaved"
    UNANNOUNCED = "games:unannounced"  # `apps.notifications` drains it.


DEADLINES = Backlog(DueSet.DEADLINES, handler="apps.games.services.periodic.meet_deadline", needs_uptime=True)
COMPUTER_TURNS = Backlog(DueSet.COMPUTER_TURNS, queues=(Queue.COMPUTER, Queue.MASTER))
UNSAVED = Backlog(
    DueSet.UNSAVED,
    queues=(Queue.ARCHIVE,),
    handler="apps.games.services.persistence.persist_game",
    batch_handler="apps.games.services.persistence.persist_games",
    batch_size=300,
)


def has_finished() -> bool:
    return bool(get_redis().exists(FINISHED))


def pop_finished() -> str | None:
    """The newest comes first, so that a miner which cannot keep up still finds wins that were just missed."""
    return cast(str | None, get_redis().lpop(FINISHED))


def return_finished(game_ids: Sequence[str]) -> None:
    """Put games back at the end of the list from which they were popped."""
    if game_ids:
        get_redis().lpush(FINISHED, *game_ids)


def live_games_key(player_id: str, kind: GameKind) -> str:
    """The key of the set of the player's unfinished games of one kind."""
    return f"player:{player_id}:{_PLAYER_KEY_SUFFIXES[kind]}"


def list_live_games(player_id: str, kinds: Iterable[GameKind] = GameKind) -> set[str]:
    return set(get_redis().sunion([live_games_key(player_id, kind) for kind in kinds]))


def count_live_games(player_ids: Sequence[str], kind: GameKind) -> dict[str, int]:
    with get_redis().pipeline(transaction=False) as pipeline:
        for player_id in player_ids:
            pipeline.scard(live_games_key(player_id, kind))
        return dict(zip(player_ids, pipeline.execute(), strict=True))


def find_unknown(game_ids: Sequence[str]) -> list[str]:
    """List those of the games that Redis does not know to be live. Every live game has a deadline."""
    deadlines = get_redis().zmscore(DueSet.DEADLINES, list(game_ids)) if game_ids else []
    return [game_id for game_id, deadline in zip(game_ids, deadlines, strict=True) if deadline is None]


def unsaved_endings_key(player_id: str) -> str:
    """The key of the set of the player's games whose ending has not reached SQL."""
    return f"player:{player_id}:unsaved-endings"


def list_live_and_unsaved(player_id: str) -> tuple[set[str], set[str]]:
    """List the player's live games, and those whose ending has not reached SQL, as of one instant."""
    keys = [unsaved_endings_key(player_id), *(live_games_key(player_id, kind) for kind in GameKind)]
    live, unsaved = _LIST_LIVE_AND_UNSAVED(keys).run()
    return set(live), set(unsaved)


def listing_member(created_at_ms: int, game_id: str) -> str:
    return f"{created_at_ms:015d} {game_id}"


def list_games_between_people(before: str | None = None, limit: int = -1) -> list[str]:
    """List their ids, newest first, starting after the member `before`."""
    members = get_redis().zrevrangebylex(BETWEEN_PEOPLE, f"({before}" if before else "+", "-", 0, limit)
    return [member.split()[1] for member in members]
