import gc
import os
import warnings
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from celery import current_app, signals
from celery.exceptions import SecurityWarning
from django.core.management import BaseCommand
from django.db import close_old_connections

from apps.core import pulses
from apps.core.queues import Queue
from engine.search.progress import on_first_compile


class Command(BaseCommand):
    help = "Run a Celery worker."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--queues",
            type=_read_queues,
            default=list(Queue),
            help=f"any of {','.join(Queue)} (default: all)",
        )
        parser.add_argument(
            "--concurrency", type=int, default=os.cpu_count(), help="processes (default: one a core)"
        )

    def handle(self, *args: Any, queues: list[Queue], concurrency: int, **options: Any) -> None:
        os.environ["CELERY_SKIP_CHECKS"] = "1"  # They would load every view.
        # Importing the tasks loads the engine. Doing so before the fork lets the children share it.
        with on_first_compile(lambda: print("Compiling the engine. This is done once...", flush=True)):
            current_app.loader.import_default_modules()
        gc.freeze()
        # Celery would close the whole pool after each task. This returns the connection to it instead.
        current_app.conf.CELERY_DB_REUSE_MAX = 10_000
        signals.task_postrun.connect(lambda **_: close_old_connections(), weak=False)
        signals.worker_ready.connect(lambda **_: pulses.start_pulse(queues), weak=False)
        warnings.simplefilter("ignore", SecurityWarning)  # Root in a container is the operator's choice.
        current_app.worker_main(
            [
                "--quiet",
                "worker",
                f"--queues={','.join(queues)}",
                f"--concurrency={concurrency}",
                "--without-gossip",
                "--without-mingle",
                "--without-heartbeat",
            ]
        )


def _read_queues(text: str) -> list[Queue]:
    try:
        return [Queue(name) for name in text.lower().replace(",", " ").split()] or list(Queue)
    except ValueError:
        raise ArgumentTypeError(f"the queues are {', '.join(Queue)}, not {text!r}") from None
