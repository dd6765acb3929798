from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from apps.accounts.identity import Identity, PlayerKind
from apps.core.ids import generate_id


class Player(AbstractBaseUser):
    id = models.CharField(primary_key=True, max_length=32, default=generate_id, editable=False)
    kind = models.CharField(max_length=16, choices=[(kind.value, kind.value) for kind in PlayerKind])
    name = models.CharField(max_length=32)
    # The name in lower case, for those whose name is theirs alone. Guests have none.
    handle = models.CharField(max_length=32, unique=True, null=True, blank=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects = BaseUserManager["Player"]()

    USERNAME_FIELD = "handle"

    def __str__(self) -> str:
        return self.name

    @property
    def identity(self) -> Identity:
        return Identity(id=self.id, kind=PlayerKind(self.kind), name=self.name)


class Token(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=generate_id, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.id
