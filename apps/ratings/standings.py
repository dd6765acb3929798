"""Reading ratings as they stand now."""

from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone
from pydantic import BaseModel, Field

from apps.core.times import to_ms
from apps.ratings.glicko import Skill
from apps.ratings.models import Rating
from engine.rules import Rules


class Standing(BaseModel):
    rating: float
    deviation: float
    provisional: bool
    display: str = Field(examples=["1500?"])
    games: int
    rank: int | None = Field(description="The place on the leaderboard, or null if not on it.")


def fetch_skill(player_id: str, rules: Rules) -> Skill:
    rating = Rating.objects.filter(player=player_id, rules=rules).first()
    return rating.skill.age(timezone.now()) if rating else Skill()


def show_standing(rating: Rating, rank: int | None, now: datetime) -> Standing:
    skill = rating.skill.age(now)
    return Standing(
        rating=round(skill.rating, 2),
        deviation=round(skill.deviation, 2),
        provisional=skill.is_provisional,
        display=f"{skill.rating:.0f}{'?' if skill.is_provisional else ''}",
        games=rating.games,
        rank=rank,
    )


def fetch_standings(player_id: str) -> dict[Rules, Standing]:
    now = timezone.now()
    held = {rating.rules: rating for rating in Rating.objects.filter(player=player_id)}
    ratings = {rules: held.get(rules) or Rating(rules=rules) for rules in Rules}
    return {rules: show_standing(rating, _find_rank(rating, now), now) for rules, rating in ratings.items()}


def select_leaders(rules: str, now: datetime, *, provisional: bool = False) -> QuerySet[Rating]:
    qualified = Q(active_until_ms__gt=to_ms(now)) if provisional else Q(ranked_until_ms__gt=to_ms(now))
    return Rating.objects.filter(qualified, rules=rules).order_by("-rating", "id")


def _find_rank(rating: Rating, now: datetime) -> int | None:
    if rating.ranked_until_ms <= to_ms(now):
        return None
    leaders = select_leaders(rating.rules, now)
    # Two counts, since the long one is much faster with no condition about ties.
    return (
        leaders.filter(rating__gt=rating.rating).count()
        + leaders.filter(rating=rating.rating, id__lte=rating.id).count()
    )
