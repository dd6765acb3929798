"""Bearer tokens. SQL holds their digests; Redis caches those in use, so that live play needs no SQL."""

import hashlib
import secrets

from apps.accounts.identity import Identity
from apps.accounts.models import Player, Token
from apps.core.problems import BadToken, Code
from apps.core.redis import get_async_redis, get_redis
from apps.core.sql import run_sql

_CACHE_SECONDS = 24 * 3600


def issue_token(player: Player, secret: str | None = None) -> str:
    secret = secret or secrets.token_urlsafe(32)
    Token.objects.create(digest=digest_token(secret), player=player)
    return secret


def digest_token(secret: str) -> str:
    """A token has 256 random bits, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


def read_bearer(header: str) -> str:
    match header.split():
        case [scheme, secret] if scheme.lower() == "bearer":
            return secret
    raise BadToken(Code.UNAUTHENTICATED, "The Authorization header must be: Bearer TOKEN.")


def identify(secret: str) -> Identity:
    digest = digest_token(secret)
    cached = get_redis().get(_key(digest))
    return Identity.model_validate_json(cached) if cached else _look_up(digest)


async def identify_async(secret: str) -> Identity:
    digest = digest_token(secret)
    cached = await get_async_redis().get(_key(digest))
    return Identity.model_validate_json(cached) if cached else await run_sql(_look_up, digest)


def _look_up(digest: str) -> Identity:
    player = Player.objects.filter(tokens__digest=digest).first()
    if player is None:
        raise BadToken(Code.UNAUTHENTICATED, "This token is not valid. POST /api/v1/guests gives a new one.")
    get_redis().set(_key(digest), player.identity.model_dump_json(), ex=_CACHE_SECONDS)
    return player.identity


def _key(digest: str) -> str:
    return f"token:{digest}"
