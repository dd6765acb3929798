"""Reads a player's current ratings and ranks, with each deviation increased for their idle time."""

from collections.abc import Collection
from datetime import datetime

from django.utils import timezone
from pydantic import BaseModel, Field

from apps.core.compiled_query import CompiledQuery
from apps.ratings.glicko import Skill
from apps.ratings.models import Rating
from apps.ratings.pools import Pace, pool_name
from apps.ratings.ranks import find_rank
from engine.rules import Rules


class Standing(BaseModel):
    rating: float
    deviation: float
    provisional: bool
    display: str = Field(examples=["1500?"])
    games: int
    rank: int | None = Field(
        description="The place on the leaderboard, a bot's on that of bots, or null if not on it."
    )


_SKILL = CompiledQuery(
    lambda player_id, pool: Rating.objects.filter(player=player_id, pool=pool).values_list(
        "rating", "deviation", "volatility", "played_at"
    )
)


def fetch_skill(player_id: str, pool: str) -> Skill:
    rows = _SKILL(player_id, pool)
    return Skill(*rows[0]).age(timezone.now()) if rows else Skill()


def fetch_skills(player_ids: Collection[str], pool: str) -> dict[str, Skill]:
    now, rows = timezone.now(), Rating.objects.filter(player__in=player_ids, pool=pool)
    return dict.fromkeys(player_ids, Skill()) | {row.player_id: row.skill.age(now) for row in rows}


def serialize_standing(rating: Rating, rank: int | None, now: datetime) -> Standing:
    skill = rating.skill.age(now)
    return Standing(
        rating=round(skill.rating, 2),
        deviation=round(skill.deviation, 2),
        provisional=skill.is_provisional,
        display=f"{skill.rating:.0f}{'?' if skill.is_provisional else ''}",
        games=rating.games,
        rank=rank,
    )


def fetch_standings(player_id: str, pace: Pace = Pace.LIVE) -> dict[Rules, Standing]:
    now = timezone.now()
    saved = {rating.pool: rating for rating in Rating.objects.filter(player=player_id)}
    ratings = {rules: saved.get(pool_name(rules, pace)) or Rating() for rules in Rules}
    return {
        rules: serialize_standing(rating, find_rank(rating, now), now) for rules, rating in ratings.items()
    }
