"""Games in SQL: copied there as they go, kept there once over, and brought back if Redis loses them."""

from collections.abc import Iterable
from dataclasses import replace

from django.db import transaction

from apps.core.problems import Code, Problem
from apps.core.redis import get_redis
from apps.core.times import to_datetime
from apps.games import store
from apps.games.agenda import Agenda
from apps.games.game import STORED_GAME, Game
from apps.games.models import Participation, SavedGame
from engine.rules import Color

# Clients may have seen versions that never reached SQL, and a version must never fall.
_RESTORE_JUMP = 1_000_000


def save_games(game_ids: Iterable[str]) -> None:
    """Bring SQL level with Redis. Safe to repeat, and to run twice at once."""
    for game_id in game_ids:
        if game := store.read_loaded(store.load(game_id).run()).game:
            save_game(game)
        else:
            get_redis().zrem(Agenda.UNSAVED, game_id)


def save_game(game: Game) -> None:
    with transaction.atomic():
        columns = _fill_columns(game)
        row, created = SavedGame.objects.select_for_update().get_or_create(id=game.id, defaults=columns)
        if created or row.version < game.version:
            if not created:
                SavedGame.objects.filter(id=game.id).update(**columns)
            if created or not game.is_live:
                _save_participations(game)
    store.note_saved(game).run()


def read_row(row: SavedGame) -> Game:
    return STORED_GAME.validate_python(row.state)


def fetch_game(game_id: str) -> Game | None:
    """For a game that is not in Redis. One that is still live goes back there, and None is returned."""
    row = SavedGame.objects.filter(id=game_id).first()
    if row is None:
        raise Problem(Code.NOT_FOUND, "There is no such game.")
    game = read_row(row)
    if not game.is_live:
        return game
    _restore(game_id)
    return None


@transaction.atomic
def _restore(game_id: str) -> None:
    # The lock makes a second restorer wait, and then find the game back in Redis.
    game = read_row(SavedGame.objects.select_for_update().get(id=game_id))
    if game.is_live and not get_redis().exists(store.name_game(game_id)):
        game = replace(game, version=game.version + _RESTORE_JUMP)
        SavedGame.objects.filter(id=game_id).update(**_fill_columns(game))
        store.commit(game, expected_version=0).run()


def _fill_columns(game: Game) -> dict[str, object]:
    return {
        "version": game.version,
        "status": game.status,
        "state": STORED_GAME.dump_python(game, mode="json"),
        "created_at": to_datetime(game.created_at_ms),
    }


def _save_participations(game: Game) -> None:
    rows = [
        Participation(
            game_id=game.id,
            player_id=seat.id,
            color=color,
            status=game.status,
            outcome=_judge(game, color),
            opponent_level=game.seats[color.opponent].level or "",
            created_at=to_datetime(game.created_at_ms),
        )
        for color, seat in game.seats.items()
        if seat.id
    ]
    changing = ["color", "status", "outcome", "opponent_level"]
    Participation.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["game", "player"], update_fields=changing
    )


def _judge(game: Game, color: Color) -> str:
    if game.result is None:
        return ""
    if game.result.winner is None:
        return Participation.Outcome.DRAW
    return Participation.Outcome.WIN if game.result.winner is color else Participation.Outcome.LOSS
