"""Reads a player's games from SQL, after saving any that have only just started or ended."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from django.db.models import QuerySet

from apps.core.compiled_query import CompiledQuery
from apps.core.errors import OUTAGE_ERRORS
from apps.games.domain.commands import Tick
from apps.games.domain.game import Game, Status
from apps.games.domain.policies import GameKind
from apps.games.models import Participation
from apps.games.services.execution import CommandRequest, execute
from apps.games.services.persistence import persist_game
from apps.games.storage import archive, store
from apps.games.storage.indexes import find_unknown, list_live_and_unsaved

_BATCH = 200
_NOTICEABLE_OUTAGE_MS = 60_000  # A restart is too short to be worth a commit for every listed game.


_LIVE_GAMES = CompiledQuery(
    lambda player_id: Participation.objects.filter(player=player_id, status=Status.PLAYING).values_list(
        "game"
    )
)


def save_pending(player_id: str, *, strict: bool = False) -> None:
    """A game that cannot be saved is left as SQL last had it. With `strict`, it raises its error instead."""
    for game_id in _list_pending(player_id):
        with nullcontext() if strict else _falling_back_to_sql():
            persist_game(game_id)


def select_games(
    player_id: str, status: Status | None = None, *, strict: bool = False
) -> QuerySet[Participation]:
    save_pending(player_id, strict=strict)
    rows = Participation.objects.filter(player=player_id)
    return rows.filter(status=status) if status else rows


def read_games(game_ids: Sequence[str]) -> list[Game]:
    """Read games as they are now, in the order given."""
    games = archive.read_games(game_ids)
    if live := [game.id for game in games.values() if game.is_live]:
        games |= store.read_games(live)
        lost, downtime_ms = set(find_unknown(live)), store.read_moment().downtime_ms
        for game_id in live:
            if game_id in lost or _is_owed_refund(games[game_id], downtime_ms):
                with _falling_back_to_sql():
                    games[game_id] = execute(CommandRequest(game_id, Tick())).game
    return [games[game_id] for game_id in game_ids if game_id in games]


def _is_owed_refund(game: Game, downtime_ms: int) -> bool:
    return game.kind is GameKind.CORRESPONDENCE and downtime_ms - game.downtime_ms > _NOTICEABLE_OUTAGE_MS


def stream_games(player_id: str) -> Iterator[Game]:
    """Yield all of a player's games, newest first."""
    return stream_selected(select_games(player_id))


def stream_selected(rows: QuerySet[Participation]) -> Iterator[Game]:
    """Yield the rows' games, newest first, holding only a batch in memory."""
    ids = list(rows.order_by("-created_at", "-id").values_list("game", flat=True))
    for start in range(0, len(ids), _BATCH):
        yield from read_games(ids[start : start + _BATCH])


def _list_pending(player_id: str) -> set[str]:
    """The games that are live in only one of SQL and Redis, or whose ending has not been saved."""
    in_sql = {game_id for (game_id,) in _LIVE_GAMES(player_id)}
    live, unsaved_endings = list_live_and_unsaved(player_id)
    # A game that began and ended before any worker saved it is only among the unsaved endings.
    return (in_sql ^ live) | unsaved_endings


@contextmanager
def _falling_back_to_sql() -> Iterator[None]:
    """Ignore one game's fault, but not an outage. The backlog that meets the same fault logs it, once."""
    try:
        yield
    except OUTAGE_ERRORS:
        raise
    except Exception:
        return
