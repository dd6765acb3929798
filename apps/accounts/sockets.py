"""A socket that knows who is on it, from a header or an `auth` frame, and closes if that stops being so."""

from contextlib import suppress
from typing import Any

from django.db import DatabaseError
from pydantic import StrictStr

from apps.accounts import attendance, tokens
from apps.accounts.identity import Identity
from apps.core.hub import Inbox, hub
from apps.core.inputs import Input
from apps.core.problems import BadToken, Code, Problem
from apps.core.rates import REQUESTS
from apps.core.sockets import Envelope, Socket


class Auth(Input):
    token: StrictStr


class PlayerSocket(Socket):
    visitor: Identity | None = None
    _digest = ""

    async def open(self) -> None:
        try:
            if header := dict(self.scope["headers"]).get(b"authorization"):
                await self._authenticate(tokens.read_bearer(header.decode("latin-1")))
        except BadToken:
            await REQUESTS.spend_async(self.network)
            raise
        await REQUESTS.spend_async(self.visitor.id if self.visitor else self.network)

    async def obey(self, frame: Envelope) -> dict[str, Any]:
        if frame.type != "auth":
            return await super().obey(frame)
        await self._authenticate(tokens.digest_token(Auth.read(frame.body).token.strip()))
        return {"player": self.visitor}

    @property
    def caller(self) -> Identity:
        if self.visitor is None:
            raise Problem(Code.UNAUTHENTICATED, 'First send {"type": "auth", "token": "..."}.')
        return self.visitor

    async def _authenticate(self, digest: str) -> None:
        visitor = (await tokens.identify_async(digest)).identity
        if self._digest == digest:
            return
        if self._digest:
            raise Problem(Code.NOT_ALLOWED, "This socket already has a token. Open a new one for another.")
        self.visitor, self._digest = visitor, digest
        inbox = Inbox()
        self.cleanup.enter_context(hub.listen(tokens.name_token(digest), inbox))
        self.cleanup.enter_context(attendance.hold_socket(visitor.id))
        self.start_task(self._watch_token(inbox))

    async def _watch_token(self, inbox: Inbox) -> None:
        while True:
            await inbox.get()
            with suppress(DatabaseError):  # With the database down, nothing can have been revoked.
                self.visitor = (await tokens.identify_async(self._digest)).identity
