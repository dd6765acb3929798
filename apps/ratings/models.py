from django.db import models

from apps.accounts.identity import PlayerKind
from apps.accounts.models import Player
from apps.ratings.glicko import Skill


class Rating(models.Model):
    """A player's skill under one rule set, as their last game left it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    rules = models.CharField(max_length=16)
    # Its player's, which picks the leaderboard. It cannot change once they have played.
    kind = models.CharField(max_length=16, db_default=PlayerKind.ACCOUNT.value)
    rating = models.FloatField(default=Skill().rating)
    deviation = models.FloatField(default=Skill().deviation)
    volatility = models.FloatField(default=Skill().volatility)
    games = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField(null=True)
    is_listed = models.BooleanField(default=True)  # Its player is neither banned nor deleted.
    # Worked out ahead, and 0 if never, so that a rank is one comparison of integers for each row of an index.
    active_until_ms = models.BigIntegerField(default=0)
    ranked_until_ms = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "rules"], name="one_rating_a_rule_set")]
        indexes = [
            models.Index(
                fields=["rules", "kind", "-rating", "id", "ranked_until_ms", "active_until_ms"],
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
