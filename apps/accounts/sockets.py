"""A socket that knows who is on it, from a header or from an `auth` frame."""

from typing import Any

from pydantic import StrictStr

from apps.accounts import tokens
from apps.accounts.identity import Identity
from apps.core.inputs import Input
from apps.core.problems import BadToken, Code, Problem
from apps.core.rates import REQUESTS
from apps.core.sockets import Envelope, Socket


class Auth(Input):
    token: StrictStr


class PlayerSocket(Socket):
    visitor: Identity | None = None

    async def open(self) -> None:
        try:
            if header := dict(self.scope["headers"]).get(b"authorization"):
                self.visitor = await tokens.identify_async(tokens.read_bearer(header.decode("latin-1")))
        except BadToken:
            await REQUESTS.spend_async(self.network)
            raise
        await REQUESTS.spend_async(self.visitor.id if self.visitor else self.network)

    async def obey(self, frame: Envelope) -> dict[str, Any]:
        if frame.type != "auth":
            return await super().obey(frame)
        visitor = await tokens.identify_async(Auth.read(frame.body).token.strip())
        if self.visitor and self.visitor.id != visitor.id:
            raise Problem(Code.NOT_ALLOWED, "This socket is another player's. Open a new one.")
        self.visitor = visitor
        return {"player": visitor}

    @property
    def caller(self) -> Identity:
        if self.visitor is None:
            raise Problem(Code.UNAUTHENTICATED, 'First send {"type": "auth", "token": "..."}.')
        return self.visitor
