"""The base of every socket: its receive loop, its limits and its error frames."""

import asyncio
import time
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress
from enum import IntEnum
from typing import Annotated, Any
from urllib.parse import parse_qs

from channels.consumer import AsyncConsumer
from django.conf import settings
from pydantic import ConfigDict, Field, StrictInt, StrictStr
from pydantic_core import to_json

from apps.core.crew import Crew
from apps.core.faults import explain
from apps.core.gateway import Message, Receive, Send
from apps.core.inputs import AnyCase, Input, read_json_object
from apps.core.problems import BadToken, Code, Problem
from apps.core.rates import name_network
from apps.core.receipts import MAX_KEY_LENGTH

MAX_FRAME_BYTES = 4096
HEARTBEAT_SECONDS = 10
LAG_EXTENSION = "openfour.lag"
_FRAME_LIMIT, _FRAME_WINDOW_SECONDS = 500, 10
_SEND_SECONDS = 10


class CloseCode(IntEnum):
    FAILED = 1011
    RECONNECT = 1012
    BAD_REQUEST = 4400
    BAD_TOKEN = 4401
    NOT_FOUND = 4404
    TOO_FAST_OR_SLOW = 4429


_CLOSE_CODES = {
    400: CloseCode.BAD_REQUEST,
    401: CloseCode.BAD_TOKEN,
    403: CloseCode.BAD_TOKEN,
    404: CloseCode.NOT_FOUND,
    429: CloseCode.TOO_FAST_OR_SLOW,
    503: CloseCode.RECONNECT,
}


class Envelope(Input):
    """What every frame from a client has. Its other fields are the command's."""

    model_config = ConfigDict(extra="allow")

    type: Annotated[StrictStr, AnyCase]
    id: StrictStr | StrictInt | None = None
    key: Annotated[StrictStr, Field(min_length=1, max_length=MAX_KEY_LENGTH)] | None = None

    @property
    def body(self) -> dict[str, Any]:
        return self.model_extra or {}


class Hangup(Exception):
    """Ends the socket: with a close code, or with none if the client has already left."""

    def __init__(self, code: CloseCode | None = None) -> None:
        self.code = code


class Socket(AsyncConsumer):
    """Channels' own loop visits a shared thread before each message; this one stays on the event loop."""

    scope: Any

    async def open(self) -> None:
        """Greet the client. A problem raised here closes the socket."""

    async def obey(self, frame: Envelope) -> dict[str, Any]:
        """Carry out one frame, and return the fields of its `ack`."""
        raise Problem.blame("type", "This socket takes no such frame.")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope = scope
        self._send: Send = send
        self._window_end, self._frames_left = 0.0, 0
        await receive()
        with suppress(Hangup, OSError, RuntimeError):  # The client may leave at any moment.
            await send({"type": "websocket.accept"})
            async with AsyncExitStack() as self.cleanup, Crew() as self._crew:
                self.start_task(self._converse(receive))
                error = await self._crew.await_failure()
            await self._close(error)

    @property
    def network(self) -> str:
        return name_network((self.scope.get("client") or ("",))[0])

    @property
    def parameters(self) -> dict[str, list[str]]:
        return parse_qs(self.scope["query_string"].decode("latin-1"), keep_blank_values=True)

    @property
    def lag_ms(self) -> int:
        """The round trip of the last ping that the client answered."""
        return round(1000 * float(self.scope["extensions"][LAG_EXTENSION]["read_seconds"]()))

    def start_task(self, work: Coroutine[Any, Any, None]) -> None:
        """Run alongside the receive loop until the socket closes. If it raises, the socket closes."""
        self._crew.start(work)

    async def send_text(self, text: str) -> None:
        try:
            async with asyncio.timeout(_SEND_SECONDS):
                await self._send({"type": "websocket.send", "text": text})
        except TimeoutError:
            raise Hangup(CloseCode.TOO_FAST_OR_SLOW) from None
        except (OSError, RuntimeError):  # Uvicorn raises the second once it has closed the socket itself.
            raise Hangup from None

    async def send_frame(self, **fields: Any) -> None:
        await self.send_text(to_json(fields, by_alias=True).decode())

    async def _converse(self, receive: Receive) -> None:
        await self.open()
        while (message := await receive())["type"] == "websocket.receive":
            self._count_frame()
            await self._answer(message)
        raise Hangup

    async def _answer(self, message: Message) -> None:
        fields: dict[str, Any] = {}
        try:
            fields = _read_frame(message)
            reply = await self.obey(Envelope.read(fields))
        except Hangup:
            raise
        except Exception as error:
            problem = explain(error)
            await self._send_problem(problem, fields.get("id"))
            if isinstance(error, BadToken):
                raise Hangup(CloseCode.BAD_TOKEN) from None
        else:
            await self.send_frame(type="ack", id=fields.get("id"), **reply)

    def _count_frame(self) -> None:
        if (now := time.monotonic()) >= self._window_end:
            self._window_end, self._frames_left = now + _FRAME_WINDOW_SECONDS, _FRAME_LIMIT
        self._frames_left -= 1
        if self._frames_left < 0 and settings.RATE_LIMITS:
            detail = f"The limit is {_FRAME_LIMIT} frames in {_FRAME_WINDOW_SECONDS} seconds."
            raise Problem(Code.RATE_LIMITED, detail, retry_after=_FRAME_WINDOW_SECONDS)

    async def _send_problem(self, problem: Problem, frame_id: object) -> None:
        await self.send_frame(type="error", id=frame_id, **problem.document.model_dump(exclude_none=True))

    async def _close(self, error: BaseException) -> None:
        if isinstance(error, Hangup):
            code = error.code
        else:
            problem = explain(error)
            code = _CLOSE_CODES.get(problem.code.status, CloseCode.FAILED)
            await self._send_problem(problem, None)
        if code:
            async with asyncio.timeout(_SEND_SECONDS):
                await self._send({"type": "websocket.close", "code": code})


class NoSuchSocket(Socket):
    async def open(self) -> None:
        raise Problem(Code.NOT_FOUND, "There is no socket at this address.")


def _read_frame(message: Message) -> dict[str, Any]:
    data = message["bytes"] if message.get("text") is None else message["text"].encode()
    if len(data) > MAX_FRAME_BYTES:
        raise Problem(Code.TOO_LARGE, f"A frame may be at most {MAX_FRAME_BYTES} bytes.")
    return read_json_object(data, "frame")
