"""Uvicorn's HTTP protocol, with bounds on the memory and the time that one connection can take.

Uvicorn itself accepts headers of any size, parses every pipelined request as soon as it arrives, and waits
for ever for a client that neither sends nor reads. It also drops the body of a request that offers to switch
to a protocol that it does not speak.
"""

import asyncio
from typing import Any

import httptools
from uvicorn.protocols.http.flow_control import FlowControl
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol, RequestResponseCycle

MAX_HEAD_BYTES = 64 * 1024  # The request line and the headers together.
MAX_HEADERS = 200
HEAD_SECONDS = 20
STALL_SECONDS = 10

# Input is parsed in slices of this size, so that parsing can stop soon after a limit or a pipelined request.
_SLICE_BYTES = 4096
_SLICES_A_TURN = 16

_TOO_LARGE = STATUS_LINE[431] + b"content-length: 0\r\nconnection: close\r\n\r\n"


class _Timer:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._handle: asyncio.TimerHandle | None = None

    def abort_after(self, seconds: float, transport: asyncio.Transport) -> None:
        """It aborts, because closing would wait for ever for a client that does not read."""
        self.cancel()
        self._handle = self._loop.call_later(seconds, transport.abort)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()
            self._handle = None


class _BufferedFlowControl(FlowControl):
    """Holds the input that is yet to be parsed. Reading stops while there is any, or while uvicorn asks."""

    def __init__(self, transport: asyncio.Transport) -> None:
        super().__init__(transport)
        self.unparsed = bytearray()
        self._is_pause_requested = False

    def pause_reading(self) -> None:
        self._is_pause_requested = True
        self.update()

    def resume_reading(self) -> None:
        self._is_pause_requested = False
        self.update()

    def update(self) -> None:
        if self._is_pause_requested or self.unparsed:
            super().pause_reading()
        else:
            super().resume_reading()


class HttpProtocol(HttpToolsProtocol):
    flow: _BufferedFlowControl
    _head_bytes = 0  # Those parsed since the last request ended, or since the last byte of a body.
    _is_idle = False
    _running: RequestResponseCycle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self.flow = _BufferedFlowControl(transport)
        self._read_timer, self._write_timer = _Timer(self.loop), _Timer(self.loop)
        self._read_timer.abort_after(HEAD_SECONDS, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._release()
        # Uvicorn tells only the last pipelined request, and the one that is running would go on writing.
        if self._running and not self._running.response_complete:
            self._running.disconnected = True
            self._running.message_event.set()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._is_idle:
            self._is_idle = False
            self._read_timer.abort_after(HEAD_SECONDS, self.transport)
        self.flow.unparsed += data
        self._parse()

    def on_headers_complete(self) -> None:
        self._is_idle = False
        if not (self._has_too_large_a_head() or self._offers_other_protocol()):
            self._read_timer.cancel()  # The gateway limits the time that a body may take.
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        if not self._has_too_large_a_head():
            self._head_bytes = 0
            super().on_body(body)

    def on_message_complete(self) -> None:
        if not (self._has_too_large_a_head() or self._offers_other_protocol()):
            self._head_bytes = 0
            super().on_message_complete()

    def on_response_complete(self) -> None:
        self._is_idle = not self.pipeline
        super().on_response_complete()
        if self._is_idle:
            self._read_timer.abort_after(self.timeout_keep_alive, self.transport)
        if self.flow.unparsed:
            self._parse()

    def handle_websocket_upgrade(self) -> None:
        if self._has_too_large_a_head():
            return
        if self._running and not self._running.response_complete:  # Its response would corrupt the frames.
            self.transport.abort()
            return
        self._release()
        self.flow.resume_reading()
        super().handle_websocket_upgrade()
        del self.parser  # It refers back to this protocol, which would then wait for a garbage collection.

    def pause_writing(self) -> None:
        """A client that stops reading a streamed response would otherwise hold one of Django's threads."""
        super().pause_writing()
        self._write_timer.abort_after(STALL_SECONDS, self.transport)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._write_timer.cancel()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._running = cycle
        super()._start_asgi_task(cycle, app)

    def _parse(self) -> None:
        """Parse until a request has to wait behind another. The end of a response resumes the parsing."""
        unparsed = self.flow.unparsed
        for _ in range(_SLICES_A_TURN):
            if not unparsed or self.pipeline or self.transport.is_closing():
                break
            data = bytes(unparsed[:_SLICE_BYTES])
            del unparsed[:_SLICE_BYTES]
            self._head_bytes += len(data)
            self._feed(data)
            if self._has_too_large_a_head():
                self.transport.write(_TOO_LARGE)
                self.transport.close()
        else:
            self.loop.call_soon(self._parse)  # Other connections have their turn first.
        self.flow.update()

    def _feed(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserError:
            self.send_400_response("Invalid HTTP request received.")
        except httptools.HttpParserUpgrade as upgrade:
            if self._should_upgrade():
                self.handle_websocket_upgrade()
            elif self._offers_other_protocol() and not self._has_too_large_a_head():
                self._parse_again_without_upgrade(data[upgrade.args[0] :])

    def _offers_other_protocol(self) -> bool:
        """Java's client and `curl --http2` offer `h2c`, which a server may ignore (RFC 9110, section 7.8)."""
        if not self.parser.should_upgrade() or self._should_upgrade():
            return False
        return any(name == b"upgrade" for name, _ in self.headers)

    def _parse_again_without_upgrade(self, rest: bytes) -> None:
        """The parser takes what follows the head of such a request for the new protocol, not for a body."""
        version = self.parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, version)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        self.flow.unparsed[:0] = b"\r\n".join([*lines, b"", rest])
        self.parser, self._head_bytes = httptools.HttpRequestParser(self), 0
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # As uvicorn's own parser has.

    def _has_too_large_a_head(self) -> bool:
        # The count includes the whole of the present slice, which may reach past the head.
        return self._head_bytes > MAX_HEAD_BYTES + _SLICE_BYTES or len(self.headers or ()) > MAX_HEADERS

    def _release(self) -> None:
        self._read_timer.cancel()
        self._write_timer.cancel()
        self.flow.unparsed.clear()
