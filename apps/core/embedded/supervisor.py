"""Child processes that are restarted when they die, and that never outlive their parent."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

# Remembers the last list of process groups that it was sent, and kills them when the pipe closes.
# That covers the one ending that the supervisor cannot handle itself: its own SIGKILL.
_WATCHDOG = (
    'while read -r line; do groups=$line; done; [ -z "$groups" ] || kill -s KILL -- $groups 2>/dev/null'
)

_RESTART_SECONDS = 1
_STOP_SECONDS = 5


@dataclass
class Child:
    name: str
    command: Sequence[str]
    inherits: Sequence[int]
    process: subprocess.Popen[bytes]
    started_at: float


class Supervisor:
    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._children: dict[str, Child] = {}

    def __enter__(self) -> Self:
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG], stdin=subprocess.PIPE, bufsize=0, start_new_session=True
        )
        return self

    def __exit__(self, *exception: object) -> None:
        """The first child started, which the others depend on, is the last to stop."""
        children = list(self._children.values())
        for batch in (children[1:], children[:1]):
            for child in batch:
                child.process.terminate()
            deadline = time.monotonic() + _STOP_SECONDS
            for child in batch:
                with suppress(subprocess.TimeoutExpired):
                    child.process.wait(deadline - time.monotonic())
                self._bury(child)
        self._watchdog.communicate()

    def start(self, name: str, command: Sequence[str], inherits: Sequence[int] = ()) -> None:
        # In a group of its own, so that Ctrl-C reaches only the supervisor, which stops them in order.
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, pass_fds=inherits, start_new_session=True
        )
        self._children[name] = Child(name, command, inherits, process, time.monotonic())
        self._brief_watchdog()

    def list_dead(self) -> list[Child]:
        return [child for child in self._children.values() if child.process.poll() is not None]

    def restart_dead(self) -> None:
        for child in self.list_dead():
            if time.monotonic() >= child.started_at + _RESTART_SECONDS:
                self._report(
                    f"The {child.name} process ended with status {child.process.returncode}; restarting it."
                )
                self._bury(child)
                self.start(child.name, child.command, child.inherits)

    def _bury(self, child: Child) -> None:
        """Its own children go with it."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.process.pid, signal.SIGKILL)
        child.process.wait()
        self._brief_watchdog()

    def _brief_watchdog(self) -> None:
        living = [child.process for child in self._children.values() if child.process.returncode is None]
        assert self._watchdog.stdin
        with suppress(BrokenPipeError):
            self._watchdog.stdin.write(" ".join(f"-{process.pid}" for process in living).encode() + b"\n")
