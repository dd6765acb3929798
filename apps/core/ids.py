"""Ids that cannot be guessed."""

import secrets
from string import ascii_letters, digits

from django.utils.crypto import salted_hmac

_ALPHABET, _LENGTH = ascii_letters + digits, 12


def generate_id() -> str:
    """Return twelve random letters and digits, which is 71 bits."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def derive_id(text: str) -> str:
    """Return an id that is always the same for this text, and cannot be guessed without the secret key."""
    digest = salted_hmac("id", text, algorithm="sha256").digest()
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:_LENGTH])
