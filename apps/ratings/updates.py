"""Writes ratings. Each function runs inside its caller's transaction, and is safe to repeat.

Ratings are always locked in the order of their own ids, so that no two transactions can deadlock.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from operator import attrgetter
from typing import NamedTuple

from django.db.models import QuerySet

from apps.accounts.models import Player
from apps.core.times import to_ms
from apps.ratings.glicko import Skill, rate_pair
from apps.ratings.models import Rating, RatingChange

ACTIVE_FOR = timedelta(days=30)

_RATING_FIELDS = [
    "rating",
    "deviation",
    "volatility",
    "games",
    "played_at",
    "is_listed",
    "active_until_ms",
    "ranked_until_ms",
]


class RatedGame(NamedTuple):
    id: str
    pool: str
    scores: Mapping[str, float]  # By player id.
    finished_at: datetime


RatingChanges = dict[str, dict[str, float]]  # By game id, and then by player id.


def rate_games(games: Sequence[RatedGame]) -> RatingChanges:
    """Rate finished games in the order given. A game that is rated already keeps its changes."""
    changes = _read_changes(games)
    if not (games := [game for game in games if game.id not in changes]):
        return changes
    ratings = _create_and_lock({(player_id, game.pool) for game in games for player_id in game.scores})
    changes |= _read_changes(games)  # A concurrent call may have rated some while this one waited.
    rows = [row for game in games if game.id not in changes for row in _rate(game, ratings)]
    save_ratings(list(ratings.values()))
    for row in RatingChange.objects.bulk_create(rows):
        changes.setdefault(row.game_id, {})[row.player_id] = row.change
    return changes


def update_listing(player: Player) -> None:
    """Hide a banned, barred or deleted player from the leaderboards, or show them again."""
    for rating in lock_ratings(player.ratings.exclude(is_listed=player.is_listed)):
        rating.is_listed = player.is_listed
        set_skill(rating, rating.skill, rating.games)
        save_ratings([rating])


def _read_changes(games: Sequence[RatedGame]) -> RatingChanges:
    changes: RatingChanges = {}
    rows = RatingChange.objects.filter(game_id__in=[game.id for game in games])
    for game_id, player_id, change in rows.values_list("game_id", "player", "change"):
        changes.setdefault(game_id, {})[player_id] = change
    return changes


def _create_and_lock(keys: set[tuple[str, str]]) -> dict[tuple[str, str], Rating]:
    """Each key is a player's id and a pool.

    An insert waits for a concurrent insert of the same row. To avoid deadlocks, missing rows are inserted
    before any is locked, and in order of key.
    """
    player_ids, pools = map(set, zip(*keys, strict=True))
    rows = Rating.objects.filter(player__in=player_ids, pool__in=pools)
    if missing := sorted(keys - set(rows.values_list("player", "pool"))):
        players = Player.objects.in_bulk([player_id for player_id, _ in missing])
        newcomers = ((players[player_id], pool) for player_id, pool in missing)
        Rating.objects.bulk_create(
            (
                Rating(player=each, pool=pool, kind=each.kind, is_listed=each.is_listed)
                for each, pool in newcomers
            ),
            ignore_conflicts=True,
        )
    return {(rating.player_id, rating.pool): rating for rating in lock_ratings(rows)}


def _rate(game: RatedGame, locked: Mapping[tuple[str, str], Rating]) -> Iterator[RatingChange]:
    """Update the two ratings, and yield their changes, without saving either."""
    first, second = ratings = sorted((locked[each, game.pool] for each in game.scores), key=attrgetter("id"))
    skills = rate_pair(first.skill, second.skill, game.scores[first.player_id], game.finished_at)
    for rating, skill in zip(ratings, skills, strict=True):
        row = RatingChange(game_id=game.id, player_id=rating.player_id, pool=game.pool)
        row.score, row.created_at = game.scores[rating.player_id], game.finished_at
        yield fill_change(row, rating.skill, skill)
        set_skill(rating, skill, rating.games + 1)


def lock_ratings(ratings: QuerySet[Rating]) -> list[Rating]:
    return list(ratings.select_for_update().order_by("id"))


def fill_change(row: RatingChange, before: Skill, after: Skill) -> RatingChange:
    row.change = after.rating - before.rating
    row.rating, row.deviation, row.volatility = after.rating, after.deviation, after.volatility
    return row


def set_skill(rating: Rating, skill: Skill, games: int) -> None:
    """Set the skill and the leaderboard's columns that follow from it, without saving the row."""
    rating.rating, rating.deviation, rating.volatility = skill.rating, skill.deviation, skill.volatility
    rating.games, rating.played_at = games, skill.played_at
    rating.active_until_ms = rating.ranked_until_ms = 0
    if skill.played_at and rating.is_listed:
        rating.active_until_ms = to_ms(skill.played_at + ACTIVE_FOR)
        if not skill.is_provisional:
            rating.ranked_until_ms = to_ms(skill.played_at + min(ACTIVE_FOR, skill.time_until_provisional()))


def save_ratings(ratings: list[Rating]) -> None:
    """Update locked rows in one statement. An upsert is several times cheaper than `bulk_update`."""
    Rating.objects.bulk_create(
        ratings, update_conflicts=True, unique_fields=["id"], update_fields=_RATING_FIELDS
    )
