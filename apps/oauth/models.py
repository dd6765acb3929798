from django.db import models
from django.utils import timezone

from apps.accounts.models import Token


class Connection(models.Model):
    """One sign-in of a player to an app, kept going by refreshing.

    It hangs from its newest access token, so whatever revokes that ends the refreshing too.
    """

    family = models.UUIDField(primary_key=True)
    token = models.OneToOneField(Token, models.CASCADE, related_name="+")
    app = models.ForeignKey("oauth2_provider.Application", models.CASCADE, related_name="connections")
    scope = models.CharField(max_length=64)  # As the player allowed it. A refresh may ask for less.
    proof_digest = models.CharField(max_length=64, unique=True)  # Of the code and verifier that began it.
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.family)
