"""What pairing needs from a player's past games: their colour balance, and their cooldown for aborting.

Both read SQL, so the caller first saves the player's pending games.
"""

import math
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from apps.core.compiled_query import CompiledQuery
from apps.core.problems import Code, Problem
from apps.games.domain.game import Status
from apps.games.models import Participation
from engine.rules import Color
from engine.text import Text

FREE_ABORTS = 2
ABORT_WINDOW = timedelta(days=1)
MIN_COOLDOWN, MAX_COOLDOWN = timedelta(seconds=30), timedelta(hours=1)

GAMES_COUNTED = 100  # Only a player's latest are read, so that a long history makes a seek no slower.


def _select_latest(player_id: str) -> QuerySet[Participation]:
    return Participation.objects.filter(player=player_id, opponent_level="").order_by("-created_at", "-id")


_ABORTS = CompiledQuery(
    lambda player_id: (
        _select_latest(player_id)
        .filter(status=Status.ABORTED, outcome=Participation.Outcome.ABORT)
        .values_list("created_at", "game__finished_at")[:GAMES_COUNTED]
    )
)
_COLORS = CompiledQuery(
    lambda player_id: _select_latest(player_id).values_list("color", "status", "outcome")[:GAMES_COUNTED]
)


def cooldown_after(aborts: int) -> timedelta:
    """Return how long a player must wait to seek. It doubles with each abort beyond `FREE_ABORTS`."""
    if aborts <= FREE_ABORTS:
        return timedelta()
    return min(MIN_COOLDOWN * (1 << min(aborts - FREE_ABORTS - 1, 16)), MAX_COOLDOWN)


def check_cooldown(player_id: str) -> None:
    now = timezone.now()
    times = [ended for began, ended in _ABORTS(player_id) if ended and began > now - ABORT_WINDOW]
    if (cooldown := cooldown_after(len(times))) and (
        seconds := math.ceil((max(times) + cooldown - now).total_seconds())
    ) > 0:
        detail = Text(
            "You have aborted {count} game in a day. You can seek again in {seconds} seconds.",
            "You have aborted {count} games in a day. You can seek again in {seconds} seconds.",
            count=len(times),
            seconds=seconds,
        )
        raise Problem(Code.RATE_LIMITED, detail, retry_after=seconds)


def count_black_surplus(player_id: str) -> int:
    """Of the player's latest games, return those as black minus those as white.

    A game that they aborted as white counts as a black, so aborting cannot be used to get black.
    """
    surplus = 0
    for color, status, outcome in _COLORS(player_id):
        if status == Status.FINISHED:
            surplus += 1 if color == Color.BLACK else -1
        elif outcome == Participation.Outcome.ABORT and color == Color.WHITE:
            surplus += 1
    return surplus
