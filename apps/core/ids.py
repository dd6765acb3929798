"""Ids that cannot be guessed."""

import hmac
import secrets
from string import ascii_letters, digits

_ALPHABET, _LENGTH = ascii_letters + digits, 12


def generate_id() -> str:
    """Return twelve random letters and digits, which is 71 bits."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def derive_id(text: str, secret: str) -> str:
    """Return an id that is always the same for this text, and cannot be guessed without the secret."""
    digest = hmac.digest(f"id {secret}".encode(), text.encode(), "sha256")
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:_LENGTH])
