"""A player's games and record, from SQL, and never behind what the player has just seen."""

from collections.abc import Iterable

from django.db.models import Count, QuerySet
from pydantic import BaseModel

from apps.core.redis import get_redis
from apps.games import archive
from apps.games.agenda import name_live_games
from apps.games.game import Game, Status
from apps.games.loading import find_game
from apps.games.models import Participation
from engine.levels import Level


class Tally(BaseModel):
    wins: int
    draws: int
    losses: int


def select_games(player_id: str, status: Status | None) -> QuerySet[Participation]:
    _save_endings(player_id)
    rows = Participation.objects.filter(player=player_id).select_related("game")
    return rows.filter(status=status) if status else rows


def read_games(rows: Iterable[Participation]) -> list[Game]:
    return [
        find_game(row.game_id).game if row.status == Status.PLAYING else archive.read_row(row.game)
        for row in rows
    ]


def tally_record(player_id: str) -> dict[Level, Tally]:
    """Every finished game against the computer counts, under the level that it ended on."""
    rows = (
        select_games(player_id, Status.FINISHED)
        .values_list("opponent_level", "outcome")
        .annotate(Count("id"))
    )
    counts = {(level, outcome): count for level, outcome, count in rows}
    return {
        level: Tally(
            wins=counts.get((level, Participation.Outcome.WIN), 0),
            draws=counts.get((level, Participation.Outcome.DRAW), 0),
            losses=counts.get((level, Participation.Outcome.LOSS), 0),
        )
        for level in Level
    }


def _save_endings(player_id: str) -> None:
    """Do now what a worker is about to: archive the games that SQL and Redis disagree on."""
    in_sql = Participation.objects.filter(player=player_id, status=Status.PLAYING).values_list(
        "game", flat=True
    )
    archive.save_games(set(in_sql) ^ get_redis().smembers(name_live_games(player_id)))
