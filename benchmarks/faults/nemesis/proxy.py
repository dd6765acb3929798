"""A proxy between two unix sockets, which can hold back or delay what passes through it."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self, cast

import uvloop


class Link:
    """The route from one process to one store. Any thread may call its public methods."""

    def __init__(self, loop: asyncio.AbstractEventLoop, target: Path) -> None:
        self.loop, self.target = loop, target
        self.holds_requests = self.holds_replies = False
        self.delay_seconds = 0.0
        self.ends: set[_End] = set()

    def disturb(self, *, requests: bool = False, replies: bool = False, delay_seconds: float = 0) -> None:
        """Hold back the named directions, as TCP does while packets are lost, or delay both of them."""

        def apply() -> None:
            self.holds_requests, self.holds_replies, self.delay_seconds = requests, replies, delay_seconds
            for end in list(self.ends):
                end.forward()

        self._call(apply)

    def heal(self, *, reset: bool = False) -> None:
        """Deliver what was held back. With `reset`, drop it and close every connection instead."""

        def close_all() -> None:
            for end in list(self.ends):
                end.abort()

        if reset:
            self._call(close_all)
        self.disturb()

    def _call(self, function: Callable[[], None]) -> None:
        async def run() -> None:
            function()

        asyncio.run_coroutine_threadsafe(run(), self.loop).result()


class _End(asyncio.Protocol):
    """One of a connection's two sockets. It queues what it reads, until that may be written to the other."""

    def __init__(self, link: Link, peer: "_End | None" = None) -> None:
        self._link, self._peer, self._is_client = link, peer, peer is None
        self._queue: list[
            tuple[float, bytes]
        ] = []  # Each chunk with its due time. An empty one is the close.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._link.ends.add(self)
        if self._is_client:
            self._connecting = self._link.loop.create_task(self._connect())

    def data_received(self, data: bytes) -> None:
        self._queue.append((self._link.loop.time() + self._link.delay_seconds, data))
        self.forward()

    def connection_lost(self, error: Exception | None) -> None:
        self.data_received(b"")

    def forward(self) -> None:
        link = self._link
        if not self._peer or (link.holds_requests if self._is_client else link.holds_replies):
            return
        while self._queue:
            if (wait_seconds := self._queue[0][0] - link.loop.time()) > 0.001:
                link.loop.call_later(wait_seconds, self.forward)
                return
            if not (data := self._queue.pop(0)[1]):
                link.ends.discard(self)
                self._peer.transport.close()
            elif not self._peer.transport.is_closing():
                self._peer.transport.write(data)

    def abort(self) -> None:
        self._queue.clear()
        self._link.ends.discard(self)
        self.transport.abort()

    async def _connect(self) -> None:
        link = self._link
        with suppress(OSError):
            _, self._peer = await link.loop.create_unix_connection(lambda: _End(link, self), str(link.target))
        if self._peer:
            self.forward()
        else:
            self.abort()


class Proxy:
    """A context manager that serves any number of links on a thread of its own."""

    def __enter__(self) -> Self:
        self._loop = uvloop.new_event_loop()
        self._links: dict[Link, asyncio.AbstractServer] = {}
        self._thread = threading.Thread(target=self._loop.run_forever, name="proxy", daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        for link, server in self._links.items():
            self._loop.call_soon_threadsafe(server.close)
            link.heal(reset=True)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def add_link(self, path: Path, target: Path) -> Link:
        """Listen at `path`. Each new connection goes to wherever `target`, which may be a symlink, leads."""
        link = Link(self._loop, target)

        async def listen() -> asyncio.AbstractServer:
            return await self._loop.create_unix_server(lambda: _End(link), str(path))

        self._links[link] = asyncio.run_coroutine_threadsafe(listen(), self._loop).result()
        return link
