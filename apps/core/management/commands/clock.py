import gc
import logging
import signal
import threading
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import close_old_connections
from django.utils.module_loading import import_string

from apps.core import pulses
from apps.core.faults import OUTAGES

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Run the clock process, which meets deadlines and sends owed work again. Any number may run."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        stopping = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stopping.set())
        # A thread each, so that a job stuck on SQL never delays a deadline.
        for path, seconds in settings.CLOCK_JOBS.items():
            threading.Thread(target=_repeat, args=[import_string(path), seconds, stopping], name=path).start()
        gc.freeze()  # Or the collector walks all of Django in the middle of a large pairing pass.
        pulses.start_pulse([pulses.CLOCK])
        stopping.wait()


def _repeat(job: Callable[[], None], seconds: float, stopping: threading.Event) -> None:
    healthy = True
    while not stopping.is_set():
        try:
            job()
            healthy = True
        except Exception as error:
            if healthy:  # Once for each spell of failure.
                logger.error("%s failed: %s", job.__name__, error, exc_info=not isinstance(error, OUTAGES))
            healthy = False
        close_old_connections()
        stopping.wait(seconds)
