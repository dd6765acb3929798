from django.db import models

from apps.accounts.models import Player
from apps.ratings.glicko import Skill


class Rating(models.Model):
    """A player's skill under one rule set, as their last game left it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    rules = models.CharField(max_length=16)
    rating = models.FloatField(default=Skill().rating)
    deviation = models.FloatField(default=Skill().deviation)
    volatility = models.FloatField(default=Skill().volatility)
    games = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField(null=True)
    # Worked out ahead, so that the leaderboard and a rank are read from one index alone.
    is_listed = models.BooleanField(default=True)
    active_until = models.DateTimeField(null=True)
    ranked_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "rules"], name="one_rating_a_rule_set")]
        indexes = [
            models.Index(
                fields=["rules", "-rating", "id", "is_listed", "ranked_until", "active_until"],
                name="leaderboard",
            )
        ]

    def __str__(self) -> str:
        return f"{self.rating:.0f} in {self.rules}"

    @property
    def skill(self) -> Skill:
        return Skill(self.rating, self.deviation, self.volatility, self.played_at)


class RatingChange(models.Model):
    """One player's side of one rated game. In the order of their ids, these rows give every rating again."""

    game_id = models.CharField(max_length=32)
    player = models.ForeignKey(Player, models.CASCADE, related_name="rating_changes", db_index=False)
    rules = models.CharField(max_length=16)
    score = models.FloatField()
    change = models.FloatField()
    rating = models.FloatField()
    deviation = models.FloatField()
    volatility = models.FloatField()
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game_id", "player"], name="one_change_a_game")]
        indexes = [models.Index(fields=["player", "rules", "-created_at", "-id"], name="rating_history")]

    def __str__(self) -> str:
        return f"{self.change:+.2f} in {self.game_id}"
