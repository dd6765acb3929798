import ipaddress
import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand
from django.utils.module_loading import import_string

from apps.core.hub import hub
from apps.core.listening import add_address_arguments, listen

_LOOPBACK_NAMES = [".localhost", "127.0.0.1", "[::1]"]


class Command(BaseCommand):
    help = "Run the HTTP and socket server."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        listener = listen(host, port)
        address = listener.getsockname()[0]
        if not settings.ALLOWED_HOSTS:
            settings.ALLOWED_HOSTS = [address if ipaddress.ip_address(address).is_loopback else "*"]
        settings.ALLOWED_HOSTS += _LOOPBACK_NAMES  # For health checks.
        config = uvicorn.Config(
            import_string(settings.ASGI_APPLICATION),
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            # Well past a frame's own limit, so that a client that is merely over it is told why.
            ws_max_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            ws_per_message_deflate=False,  # It would double the memory of an idle socket.
            timeout_keep_alive=75,  # Longer than the proxies in front keep theirs.
            timeout_graceful_shutdown=3,
        )
        with suppress(KeyboardInterrupt):
            _Server(config).run([listener])


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close()
        await super().shutdown(sockets)
