"""Ids that cannot be guessed."""

import secrets
from string import ascii_letters, digits


def generate_id() -> str:
    """Return twelve random letters and digits, which is 71 bits."""
    return "".join(secrets.choice(ascii_letters + digits) for _ in range(12))


def encode_id(digest: bytes) -> str:
    """Return an id that is always the same for this digest."""
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:_LENGTH])
