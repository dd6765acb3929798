"""Uvicorn, taught to measure lag, to run background work, and to let long polls answer before it stops."""

import socket
from typing import Any

import uvicorn
from django.conf import settings
from django.utils.module_loading import import_string
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from apps.core.crew import Crew
from apps.core.hub import hub
from apps.core.sockets import HEARTBEAT_SECONDS, LAG_EXTENSION


class MeasuredSocket(WebSocketsSansIOProtocol):
    """Every client answers the protocol's own pings, so lag is measured without asking anything of it."""

    def start_keepalive(self) -> None:
        self.send_keepalive_ping()

    async def run_asgi(self) -> None:
        extensions: Any = self.scope["extensions"]
        extensions[LAG_EXTENSION] = {"read_seconds": lambda: self.last_ping_rtt}
        await super().run_asgi()


class Server(uvicorn.Server):
    def __init__(self) -> None:
        config = uvicorn.Config(
            import_string(settings.ASGI_APPLICATION),
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            ws=MeasuredSocket,
            # Well past a frame's own limit, so that a client that is merely over it is told why.
            ws_max_size=64 * 1024,
            ws_per_message_deflate=False,  # It would double the memory of an idle socket.
            ws_ping_interval=HEARTBEAT_SECONDS,
            ws_ping_timeout=40,
            timeout_keep_alive=75,  # Longer than the proxies in front keep theirs.
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    async def main_loop(self) -> None:
        async with Crew() as crew:
            for path in settings.WEB_LOOPS:
                crew.start(import_string(path)())
            await super().main_loop()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close()
        await super().shutdown(sockets)
