"""The base consumer of every WebSocket: its receive loop, its limits and its error frames."""

import asyncio
from collections.abc import Coroutine, Sequence
from contextlib import AsyncExitStack, suppress
from functools import cached_property
from typing import Annotated, Any
from urllib.parse import parse_qs

from channels.consumer import AsyncConsumer
from django.conf import settings
from django.utils import translation
from pydantic import ConfigDict, Field, StrictInt, StrictStr
from pydantic_core import to_json

from apps.core import logs, metrics
from apps.core.errors import to_problem
from apps.core.http.gateway import Message, Receive, scope_network
from apps.core.ids import generate_id
from apps.core.inputs import AnyCase, Input, parse_json_object
from apps.core.languages.choosing import choose_language
from apps.core.languages.rendering import localize_problem
from apps.core.problems import BadToken, Code, Problem
from apps.core.redis.idempotency import MAX_KEY_LENGTH
from apps.core.sockets import protocol
from apps.core.sockets.protocol import FRAME_LIMIT, FRAME_WINDOW_SECONDS, CloseCode, FrameCounter
from engine.text import Text

MAX_FRAME_BYTES = 4096
HEARTBEAT_SECONDS = 10
_MAX_UNSENT_BYTES = 64 * 1024
_BROADCAST_BATCH = 100
_DRAIN_SECONDS, _DRAIN_STEPS = 1.5, 30

_open_sockets: set["BaseConsumer"] = set()
# When thousands connect at once, only a few open in each turn of the event loop, so live games keep moving.
_opening_slots = asyncio.Semaphore(8)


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


class BaseConsumer(AsyncConsumer):
    """Has its own receive loop, because that of Channels waits for a shared thread before each message."""

    scope: Any
    _is_open = _is_closed = _is_handling = _is_draining = False

    async def open(self) -> None:
        """Send the first frames. A problem raised here closes the socket."""

    async def handle_frame(self, frame: Envelope) -> dict[str, Any]:
        """Carry out one frame, and return the fields of its `ack`."""
        raise Problem.for_field("type", Text("This socket takes no such frame.", code="unknown_frame"))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope = scope
        self._protocol: protocol.WebSocketProtocol = scope["extensions"][protocol.EXTENSION]["protocol"]
        self._frames = FrameCounter()
        self._held: list[str] = []
        self._tasks: set[asyncio.Task[None]] = set()
        logs.request_id.set(generate_id())
        await receive()
        with suppress(OSError):  # The client may leave at any moment.
            await send({"type": "websocket.accept"})
        async with AsyncExitStack() as self.cleanup:
            try:
                await self._receive_frames(receive)
            except Exception as error:
                self.fail(error)
            finally:
                self._is_closed = True
                _open_sockets.discard(self)
                for task in self._tasks:
                    task.cancel()

    @property
    def network(self) -> str:
        return scope_network(self.scope)

    @property
    def origin(self) -> str:
        """The server's public address, or else the one that this client used to reach it."""
        host = dict(self.scope["headers"]).get(b"host", b"").decode("latin-1")
        return str(settings.PUBLIC_URL or f"{self.scope['scheme'].replace('ws', 'http')}://{host}")

    @property
    def parameters(self) -> dict[str, list[str]]:
        """The query's parameters, but for `language`, which every socket takes."""
        return {name: values for name, values in self._parse_query().items() if name != "language"}

    @cached_property
    def language(self) -> str:
        """A browser cannot set a socket's headers, so the query's `language` replaces `Accept-Language`."""
        header = dict(self.scope["headers"]).get(b"accept-language", b"").decode("latin-1")
        return choose_language(",".join(self._parse_query().get("language", ())) or header)

    @property
    def lag_ms(self) -> int:
        return self._protocol.lag_ms

    def start_task(self, work: Coroutine[Any, Any, None]) -> None:
        """Run alongside the receive loop until the socket closes. If it raises, the socket closes."""
        if self._is_closed:
            work.close()
        else:
            self._tasks.add(task := asyncio.create_task(work))
            task.add_done_callback(self._on_task_done)

    def write(self, texts: Sequence[str]) -> None:
        """Never waits. A client that has stopped reading is dropped, and can catch up when it returns."""
        if self._protocol.unsent_bytes > _MAX_UNSENT_BYTES:
            self._close(CloseCode.TOO_FAST_OR_SLOW)
        elif self._is_handling:  # They go with the reply, which saves a system call.
            self._held += texts
        elif texts:
            self._protocol.write(texts)

    def write_frame(self, **fields: Any) -> None:
        self.write([to_json(fields, by_alias=True, inf_nan_mode="null").decode()])

    def fail(self, error: BaseException) -> None:
        """Send the error to the client as a problem, and close the socket."""
        if not self._is_closed:
            self._write_problem(problem := to_problem(error), None)
            self._close(_CLOSE_CODES.get(problem.code.status, CloseCode.FAILED))

    def drain(self) -> None:
        """Ask the client to reconnect, once any command under way has been answered."""
        self._is_draining = True
        if not self._is_handling:
            self._close(CloseCode.RECONNECT)

    async def _receive_frames(self, receive: Receive) -> None:
        if count_sockets() >= settings.MAX_SOCKETS:
            raise Problem(
                Code.UNAVAILABLE, Text("This process has all the sockets that it can hold."), retry_after=5
            )
        _open_sockets.add(self)
        async with _opening_slots:
            await asyncio.sleep(0)
        await self.open()
        self._is_open = True
        while (message := await receive())["type"] == "websocket.receive" and not self._is_closed:
            self._count_frame()
            self._is_handling = True
            await self._handle_message(message)
            self._is_handling = False
            self._send_held()
            if self._is_draining:
                self.drain()

    async def _handle_message(self, message: Message) -> None:
        fields: dict[str, Any] = {}
        try:
            fields = _parse_frame(message)
            reply = await self.handle_frame(Envelope.read(fields))
        except Exception as error:
            self._write_problem(to_problem(error), fields.get("id"))
            if isinstance(error, BadToken):
                self._close(CloseCode.BAD_TOKEN)
        else:
            self.write_frame(type="ack", id=fields.get("id"), **reply)

    def _count_frame(self) -> None:
        if self._frames.add(1) > FRAME_LIMIT and settings.RATE_LIMITS:
            detail = Text(
                "The limit is {limit} frames in {seconds} seconds.",
                limit=FRAME_LIMIT,
                seconds=FRAME_WINDOW_SECONDS,
            )
            raise Problem(Code.RATE_LIMITED, detail, retry_after=FRAME_WINDOW_SECONDS)

    def _write_problem(self, problem: Problem, frame_id: object) -> None:
        with translation.override(self.language):
            document = localize_problem(problem)
        self.write_frame(
            type="error", id=frame_id, **document.model_dump(exclude={"type"}, exclude_none=True)
        )

    def _parse_query(self) -> dict[str, list[str]]:
        return parse_qs(self.scope["query_string"].decode("latin-1"), keep_blank_values=True)

    def _send_held(self) -> None:
        self._protocol.write(self._held)
        self._held.clear()

    def _close(self, code: CloseCode) -> None:
        self._is_closed = True
        self._send_held()
        self._protocol.close_with(code)

    def _on_task_done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.fail(error)


def count_sockets() -> int:
    return len(_open_sockets)


metrics.SOCKETS.set_function(count_sockets)


async def broadcast(frame: str) -> None:
    """Send a frame to every socket that has opened, a few at a time, so that games keep moving."""
    for number, socket in enumerate(list(_open_sockets), start=1):
        if socket._is_open and not socket._is_closed:
            socket.write([frame])
        if number % _BROADCAST_BATCH == 0:
            await asyncio.sleep(0)


async def drain_sockets() -> None:
    """Ask every client to reconnect, a few at a time, so that the other processes are not flooded."""
    sockets = list(_open_sockets)
    step = max(100, len(sockets) // _DRAIN_STEPS)
    for start in range(0, len(sockets), step):
        for socket in sockets[start : start + step]:
            socket.drain()
        await asyncio.sleep(_DRAIN_SECONDS / _DRAIN_STEPS)
    with suppress(TimeoutError):
        async with asyncio.timeout(1):
            while any(socket._is_handling for socket in _open_sockets):  # noqa: ASYNC110
                await asyncio.sleep(0.01)


class NotFoundConsumer(BaseConsumer):
    async def open(self) -> None:
        raise Problem(Code.NOT_FOUND, Text("There is no socket at this address."))


def _parse_frame(message: Message) -> dict[str, Any]:
    data = message["bytes"] if message.get("text") is None else message["text"].encode()
    if len(data) > MAX_FRAME_BYTES:
        raise Problem(Code.TOO_LARGE, Text("A frame may be at most {limit} bytes.", limit=MAX_FRAME_BYTES))
    return parse_json_object(data, "frame")
