import ipaddress
import sys
from argparse import ArgumentParser
from contextlib import suppress
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from apps.core.redis import liveness
from apps.core.runtime.listener import add_address_arguments, listen
from apps.core.runtime.loading import loading_for_good
from apps.core.runtime.server import Server
from apps.core.runtime.startup import check_redis, log_start

_LOOPBACK_NAMES = [".localhost", "127.0.0.1", "[::1]"]


class Command(BaseCommand):
    help = "Run the HTTP and socket server."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        check_redis()
        listener = listen(host, port)
        address = listener.getsockname()[0]
        if not settings.ALLOWED_HOSTS:
            settings.ALLOWED_HOSTS = [address if ipaddress.ip_address(address).is_loopback else "*"]
        settings.ALLOWED_HOSTS += _LOOPBACK_NAMES  # Health checks call the process by these.
        with loading_for_good():
            server = Server()
            import_module(settings.ROOT_URLCONF)
        # The event loop would wait the default 5 ms for each busy request thread.
        sys.setswitchinterval(0.001)
        liveness.start_heartbeat([liveness.WEB])
        log_start("web")
        with suppress(KeyboardInterrupt):
            server.run([listener])
