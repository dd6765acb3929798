"""The base of every view under /api/v1: it knows who is calling, and counts their requests."""

from typing import ClassVar

from rest_framework.request import Request

from apps.accounts import tokens
from apps.accounts.identity import Identity
from apps.core.api import JsonView, find_network
from apps.core.problems import BadToken, Code, Problem
from apps.core.rates import REQUESTS

READING = ("GET", "HEAD")

_MAX_KEY_LENGTH = 255


class ApiView(JsonView):
    open_methods: ClassVar[tuple[str, ...]] = ()  # Those that need no token.
    visitor: Identity | None = None

    def admit(self, request: Request) -> None:
        try:
            if header := request.headers.get("Authorization"):
                self.visitor = tokens.identify(tokens.read_bearer(header))
        except BadToken:
            REQUESTS.spend(find_network(request))
            raise
        REQUESTS.spend(self.visitor.id if self.visitor else find_network(request))
        if not self.visitor and request.method in set(self.allowed_methods) - {"OPTIONS", *self.open_methods}:
            raise Problem(
                Code.UNAUTHENTICATED, "Send Authorization: Bearer TOKEN. POST /api/v1/guests gives one."
            )

    @property
    def caller(self) -> Identity:
        assert self.visitor, "Only an open method is reached without a token."
        return self.visitor

    @property
    def idempotency_key(self) -> str | None:
        key = self.request.headers.get("Idempotency-Key", "")
        if len(key) > _MAX_KEY_LENGTH:
            raise Problem.blame("Idempotency-Key", f"At most {_MAX_KEY_LENGTH} characters.")
        return key or None
