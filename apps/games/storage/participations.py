"""Keeps each game's `Participation` rows in step with its state."""

from collections.abc import Sequence
from typing import NamedTuple

from apps.core.times import to_datetime
from apps.games.domain.game import Game
from apps.games.domain.policies import GameKind
from apps.games.models import Participation
from engine.rules import Color

_FIXED_FIELDS = ("id", "game", "player", "created_at")
_CHANGING_FIELDS = [each.name for each in Participation._meta.fields if each.name not in _FIXED_FIELDS]


class Side(NamedTuple):
    player_id: str
    color: Color
    status: str
    outcome: Participation.Outcome | None


def list_sides(game: Game) -> list[Side]:
    """A game's rows need saving only when this changes. The computer has no row."""
    return [
        Side(seat.id, color, game.status, _outcome_for(game, color))
        for color, seat in game.seats.items()
        if seat.id
    ]


def save_participations(games: Sequence[Game]) -> None:
    rows = [_build_row(game, side) for game in games for side in list_sides(game)]
    Participation.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["game", "player"], update_fields=_CHANGING_FIELDS
    )


def delete_former_players(game: Game) -> None:
    Participation.objects.filter(game=game.id).exclude(player__in=game.player_ids).delete()


def _build_row(game: Game, side: Side) -> Participation:
    difficulty = game.counted_difficulty
    practiced_ms = game.finished_at_ms if side.outcome and game.is_practice else None
    return Participation(
        game_id=game.id,
        player_id=side.player_id,
        color=side.color,
        status=side.status,
        outcome=side.outcome or "",
        opponent_level=difficulty.level if difficulty else "",
        opponent_strength=difficulty.strength if difficulty else None,
        is_correspondence=game.kind is GameKind.CORRESPONDENCE,
        is_set_up=game.is_set_up,
        is_assisted=game.assisted,
        practice_rules=game.rules if practiced_ms else "",
        practiced_at=to_datetime(practiced_ms) if practiced_ms else None,
        created_at=to_datetime(game.created_at_ms),
    )


def _outcome_for(game: Game, color: Color) -> Participation.Outcome | None:
    if game.aborted_by is color and not game.excuses_aborts:
        return Participation.Outcome.ABORT
    if game.result is None or game.voided:
        return None
    if game.result.winner is None:
        return Participation.Outcome.DRAW
    return Participation.Outcome.WIN if game.result.winner is color else Participation.Outcome.LOSS
