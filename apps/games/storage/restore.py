"""Puts games back into Redis, from SQL, after Redis has lost them."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from apps.core.models import Checkpoint
from apps.core.redis import saved_uptime
from apps.core.redis.client import run_all
from apps.core.times import to_datetime
from apps.games.domain.game import VERSION_JUMP, AbortReason, Game, Status
from apps.games.domain.policies import GameKind
from apps.games.domain.steps import abort_game
from apps.games.models import Participation, SavedGame
from apps.games.storage import archive, indexes, store
from apps.games.storage.rows import to_state, write_rows
from apps.games.storage.store import Commit


@transaction.atomic
def restore_game(game_id: str) -> None:
    # The row lock makes a second process wait here, and then find that the game is back in Redis.
    SavedGame.objects.select_for_update().get(id=game_id)
    game = archive.read_games([game_id])[game_id]
    saved_uptime.resume()
    snapshot = store.parse_snapshot(store.load(game_id).run())
    if not game.is_live or snapshot.game or snapshot.is_idle_for(game):
        return
    game, moment = _raise_version(game, Checkpoint.load()), snapshot.moment
    if game.kind is not GameKind.CORRESPONDENCE:
        # The turn starts again, since nobody can say how much of it was spent in the outage.
        game = replace(game, turn_started_ms=moment.now_ms, downtime_ms=moment.downtime_ms)
    write_rows([to_state(game)])
    # A player who may have only one game, and has another, must have finished this one.
    limits = {player_id: limit for player_id, limit in game.game_limits.items() if limit == 1}
    if (
        _has_later_game(list(limits), game)
        or store.commit(game, expected_version=0, game_limits=limits).run() == Commit.TOO_MANY_GAMES
    ):
        # The result was lost with Redis, so the game is aborted and counts against nobody.
        aborted = abort_game(game, AbortReason.SERVER, moment.now_ms).game
        archive.save_game(replace(aborted, version=game.version + 1))


def restore_correspondence_games(game_ids: Sequence[str]) -> None:
    """As `restore_game`, in bulk. The games are left idle, so that Redis needs no more memory than before."""
    with transaction.atomic():
        rows = SavedGame.objects.select_for_update().filter(id__in=game_ids, status=Status.PLAYING)
        unknown = indexes.find_unknown(list(rows.order_by("id").values_list("id", flat=True)))
        lost = set(unknown) - store.read_games(unknown).keys()
        if not lost:
            return
        saved_uptime.resume()
        checkpoint = Checkpoint.load()
        games = [_raise_version(game, checkpoint) for game in archive.read_games(lost).values()]
        write_rows(states := list(map(to_state, games)))
        run_all([store.commit(game, expected_version=0) for game in games])
    # Other processes may read the games from SQL only now that it has their new versions.
    store.mark_copied(states, idle_seconds=0).run()


def restore_ending(game_id: str) -> None:
    """Put back a game that is over, so that a worker saves it again and adds what it has yet to show."""
    for game in archive.read_games([game_id]).values():
        store.commit(_raise_version(game, Checkpoint.load()), expected_version=0).run()


def _raise_version(game: Game, checkpoint: Checkpoint) -> Game:
    return replace(game, version=max(game.version + VERSION_JUMP, checkpoint.version_floor))


def _has_later_game(player_ids: list[str], game: Game) -> bool:
    live = Participation.objects.filter(status=Status.PLAYING, opponent_level="", is_correspondence=False)
    return live.filter(player__in=player_ids, created_at__gt=to_datetime(game.created_at_ms)).exists()
