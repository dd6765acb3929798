"""Passes ASGI requests to Django's WSGI handler, which takes far less CPU than its ASGI handler."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context
from functools import partial
from io import BytesIO
from typing import Any, cast
from weakref import WeakValueDictionary

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from apps.core.http.cycles import breaking_cycles
from apps.core.redis.rate_limits import to_network

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

# Each kind of route has this many threads of its own, so that it never waits behind another kind.
# `/healthz` needs neither store, and the routes of a live game need Redis but not SQL.
# The routes that hash a password wait for one another, and for nothing else.
_THREADS = {
    r"/healthz/?": 2,
    settings.PROBE_PATTERN: 4,
    r"/api/v1/games/\w+(/(moves|choice|undo|draw|claim|resign|abort|events))?/?": 8,
    r"/api/v1/(accounts|auth/password|auth/recovery|me/password|me/recovery-code)/?": 2,
    r"(?s:.*)": 12,
}
_UPLOAD_SECONDS = 30
_BOUNDARY = re.compile(rb';\s*boundary=("[^";]*"|[^";]*)', re.IGNORECASE)


class _ThreadPool:
    """One network may use at most half of the threads. Its other requests wait on the event loop."""

    def __init__(self, handler: WSGIHandler, threads: int) -> None:
        self._handler, self._share = handler, threads // 2
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="request")
        self._slots: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def respond(self, scope: Any, body: Any, send: Send) -> None:
        loop = asyncio.get_running_loop()

        async def send_all(messages: list[Message]) -> None:
            for message in messages:
                await send(message)

        def send_from_thread(messages: list[Message]) -> None:
            asyncio.run_coroutine_threadsafe(send_all(messages), loop).result()

        async with self._slots.setdefault(scope_network(scope), asyncio.Semaphore(self._share)):
            run = partial(copy_context().run, self._run_django, build_environ(scope, body), send_from_thread)
            await send_all(await loop.run_in_executor(self._threads, run))
            await send({"type": "http.response.body"})  # This waits while the client is not reading.

    def _run_django(self, environ: Any, send: Callable[[list[Message]], None]) -> list[Message]:
        """Return the messages that are yet to be sent.

        Only a streamed response is sent from the thread, since each switch to the event loop is costly.
        """
        unsent: list[Message] = []

        def start_response(status: str, headers: list[tuple[str, str]], exc_info: object = None) -> Any:
            fields = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]
            unsent.append({"type": "http.response.start", "status": int(status[:3]), "headers": fields})

        with breaking_cycles(), closing(self._handler(environ, start_response)) as response:
            for chunk in cast(Iterable[bytes], response):
                unsent.append({"type": "http.response.body", "body": chunk, "more_body": True})
                if response.streaming:
                    send(unsent)
                    unsent.clear()
        return unsent


class Gateway:
    """Reads the whole body on the event loop, so that a slow sender never holds one of the threads."""

    def __init__(self) -> None:
        handler = WSGIHandler()
        self._pools = {re.compile(path): _ThreadPool(handler, threads) for path, threads in _THREADS.items()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = await _read_body(receive, body_limit_for(scope["path"]))
        if body is None:
            await send({"type": "http.response.start", "status": 408, "headers": [(b"connection", b"close")]})
            await send({"type": "http.response.body"})
            return

        pool = next(pool for path, pool in self._pools.items() if path.fullmatch(scope["path"]))
        await pool.respond(scope | {"headers": _headers_for_django(scope, len(body))}, BytesIO(body), send)


def body_limit_for(path: str) -> int:
    return int(settings.LARGER_BODIES.get(path.removesuffix("/"), settings.MAX_BODY_BYTES))


def scope_network(scope: Scope) -> str:
    """Return the network that the client's limits are counted against."""
    return to_network((scope.get("client") or ("",))[0])


def _headers_for_django(scope: Scope, body_bytes: int) -> list[tuple[bytes, bytes]]:
    # Django reads only as much as `Content-Length` says, and a chunked body comes without that header.
    headers = [(b"content-length", b"%d" % body_bytes)]
    for name, value in scope["headers"]:
        if name == b"content-type":
            # All text here is UTF-8, so only a form's boundary is kept of the parameters. Django would decode
            # the query with any codec that `charset` names, and raises on a parameter that it cannot parse.
            boundary = _BOUNDARY.search(value)
            headers.append((name, value.partition(b";")[0] + (boundary[0] if boundary else b"")))
        elif name == b"cookie":
            # None of our cookies has an escape, and before 3.11.10 Python takes quadratic time to undo them.
            headers.append((name, b";".join(cookie for cookie in value.split(b";") if b"\\" not in cookie)))
        elif name not in (b"content-length", b"accept"):  # Each route has one format, whatever is accepted.
            headers.append((name, value))
    return headers


async def _read_body(receive: Receive, limit: int) -> bytes | None:
    """Return None if the sender stalls. Reading stops past the limit, and the middleware then refuses."""
    body = bytearray()
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if not message.get("more_body") or len(body) > limit:
                    return bytes(body)
    except TimeoutError:
        pass
    return None
