from django.db import models
from django.utils import timezone

from apps.accounts.models import Player


class Absence(models.Model):
    """A guest whom every sweep since this instant has found away."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="absence")
    since = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.player_id} since {self.since:%Y-%m-%d}"
