"""WebSocket clients that play games with as little CPU as possible, since they share the server's machine."""

import asyncio
import secrets
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

from pydantic_core import from_json, to_json
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from engine.rules import Point

_SIZE = 15
_ATTEMPTS = 20


@dataclass
class Stats:
    # For each move, the time from sending it until the opponent received it.
    seconds: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)
    games_ended: int = 0


def to_socket_url(url: str, path: str) -> str:
    return f"{url.replace('http', 'ws', 1)}/ws/v1{path}"


class WebSocketClient(asyncio.Protocol):
    """One WebSocket connection, which passes each JSON frame that it receives to `on_frame`.

    It authenticates as a browser must, with its first frame.
    """

    def __init__(self, url: str, token: str, on_frame: Callable[[Any], None]) -> None:
        self._protocol, self._token, self.on_frame = ClientProtocol(parse_uri(url)), token, on_frame
        self._opened = asyncio.get_running_loop().create_future()

    async def open(self) -> "WebSocketClient":
        uri = self._protocol.uri
        await asyncio.get_running_loop().create_connection(lambda: self, uri.host, uri.port)
        await self._opened
        if self._token:
            self.send(type="auth", id="auth", token=self._token)
        return self

    def send(self, **fields: Any) -> None:
        self._protocol.send_text(to_json(fields))
        self._flush()

    def command(self, kind: str, **fields: Any) -> None:
        """Send a game's command with an idempotency key. Once the socket is closed, it does nothing."""
        if not self.transport.is_closing():
            self.send(**fields, type=kind, id=(key := secrets.token_hex(20)), key=key)

    def close(self) -> None:
        self.on_frame = lambda frame: None
        self.transport.abort()

    def connection_made(self, transport: Any) -> None:
        self.transport: asyncio.Transport = transport
        self._protocol.send_request(self._protocol.connect())
        self._flush()

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if not isinstance(event, Frame):
                self._opened.set_result(None)
            elif event.opcode is Opcode.TEXT:
                self.on_frame(from_json(bytes(event.data)))
        self._flush()

    def connection_lost(self, error: Exception | None) -> None:
        if not self._opened.done():
            self._opened.set_exception(ConnectionError("The socket closed before it opened."))
        else:
            self.on_frame({"type": "error", "code": f"closed with {self._protocol.close_rcvd}"})

    def _flush(self) -> None:
        if data := b"".join(self._protocol.data_to_send()):
            self.transport.write(data)


class SimulatedGame:
    """One game, with a socket for each player. It plays at a steady pace, and never makes a winning move."""

    def __init__(
        self, urls: Sequence[str], game_id: str, tokens: Sequence[str], stats: Stats, rng: Random
    ) -> None:
        """Black connects to the first URL, and white to the last."""
        self.game_id, self.tokens, self.stats = game_id, tokens, stats
        self.urls = [to_socket_url(url, f"/games/{game_id}") for url in (urls[0], urls[-1])]
        self.moves = _plan_moves(rng)
        self.sent = self.acknowledged = 0
        self._seen = [0, 0]  # How many moves each player has received.
        # For each player, the game's version before the last move that they received.
        self._versions = [0, 0]
        self._sockets: Sequence[WebSocketClient] = ()
        self._sent_at = 0.0
        self._in_sync = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_in_sync(self) -> bool:
        return self._seen == [self.sent, self.sent]

    async def connect(self) -> None:
        self._sockets = await asyncio.gather(self._connect(0), self._connect(1))

    def disconnect(self) -> None:
        """Drop both sockets and forget the last move, so that reconnecting has to replay it."""
        self.pause()
        self._seen, self._sent_at = [max(0, self.sent - 1)] * 2, 0
        for socket in self._sockets:
            socket.close()

    def play(self, seconds_apart: float, delay: float) -> None:
        loop = asyncio.get_running_loop()

        def move(due: float) -> None:
            self._timer = loop.call_at(due + seconds_apart, move, due + seconds_apart)
            if not self.is_in_sync:
                self.stats.errors["the last move had not arrived when the next was due"] += 1
            elif self.sent < len(self.moves):
                self._move()

        self._timer = loop.call_later(delay, move, loop.time() + delay)

    async def play_burst(self, count: int) -> None:
        """Make each move as soon as both sides have seen the last."""
        for _ in range(count):
            self._in_sync.clear()
            self._move()
            await self._in_sync.wait()

    def pause(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _move(self) -> None:
        self._sent_at = time.perf_counter()
        self._sockets[self.sent % 2].command("move", point=self.moves[self.sent], ply=self.sent)
        self.sent += 1

    async def _connect(self, side: int) -> WebSocketClient:
        url = self.urls[side] + (f"?since={self._versions[side]}" if self._versions[side] else "")
        for _ in range(_ATTEMPTS - 1):
            try:
                return await WebSocketClient(url, self.tokens[side], partial(self._on_frame, side)).open()
            except ConnectionError:
                self.stats.errors["a connection had to be tried again"] += 1
                await asyncio.sleep(1)
        return await WebSocketClient(url, self.tokens[side], partial(self._on_frame, side)).open()

    def _on_frame(self, side: int, frame: Any) -> None:
        if frame["type"] == "move":
            if (frame["ply"], frame["point"]) != (ply := self._seen[side], self.moves[ply]):
                self.stats.errors["a move out of order"] += 1
            elif side != ply % 2 and self._sent_at:
                self.stats.seconds.append(time.perf_counter() - self._sent_at)
            self._seen[side], self._versions[side] = frame["ply"] + 1, frame.get("version", 1) - 1
            if self.is_in_sync:
                self._in_sync.set()
        elif frame["type"] == "state":
            self._seen[side] = len(frame["game"]["moves"])
        elif frame["type"] == "ack" and frame["id"] != "auth":
            self.acknowledged += 1
        elif frame["type"] in ("error", "end"):
            self.stats.errors[frame.get("code", "a game ended")] += 1


def _plan_moves(rng: Random) -> list[str]:
    """Plan a game that nobody wins: each colour plays only on points that never form three in a row."""
    points = [Point(column, row) for column in range(_SIZE) for row in range(_SIZE)]
    rng.shuffle(points)
    black, white = ([str(at) for at in points if (at.column // 2 + at.row) % 2 == side] for side in (0, 1))
    return [point for pair in zip(black, white, strict=False) for point in pair]
