"""A real `openfour serve`, for tests and benchmarks."""

import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Self, TypeVar

import psutil
import redis

from apps.core.runtime.embedded import data_folder
from tests.support import database_templates, postgres, server_logs

Value = TypeVar("Value")

OPENFOUR = (str(Path(sys.executable).with_name("openfour")),)

_NOT_INHERITED = ("DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE")


def wait_for(find: Callable[[], Value | None], seconds: float = 60) -> Value:
    """Return the first true value that `find` gives."""
    started = time.monotonic()
    while not (value := find()):
        if (waited := time.monotonic() - started) > seconds:
            raise TimeoutError(f"The condition did not hold within {seconds} s.")
        time.sleep(min(0.01 + waited / 4, 0.1))  # Frequent polling would slow the server down.
    return value


def is_running(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Server:
    def __init__(
        self, data: Path, env: Mapping[str, str] | None = None, command: Sequence[str] = OPENFOUR
    ) -> None:
        self.data, self.command, self.port = data, command, 0
        inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
        self.env = inherited | {"OPENFOUR_DATA": str(data), "OPENFOUR_RATE_LIMITS": "off"}
        self.env["OPENFOUR_PUSH_HOSTS"] = "127.0.0.1"  # Where `push_service` listens.
        # No test waits for a budget of CPU.
        self.env["OPENFOUR_MINING_SECONDS"] = self.env["OPENFOUR_FAIR_PLAY_SECONDS"] = "360000"
        if server_url := os.environ.get(postgres.VARIABLE):
            self.env["DATABASE_URL"] = postgres.create_database(server_url, data)
        self.env |= env or {}
        self.log = data_folder.create(data) / "serve.log"

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def start(self) -> Self:
        """Returns once it is ready. A restart takes the same port."""
        if self.command == OPENFOUR:  # Any other command is being tested on a first start, so it migrates.
            database_templates.copy_template(self.env)
        self.log.unlink(missing_ok=True)  # Emptying it would hide an earlier run's tracebacks.
        with self.log.open("w") as log:
            server_logs.watch(self.log)
            command = [*self.command, "serve", "--port", str(self.port)]
            self.process = subprocess.Popen(command, env=self.env, cwd=self.data, stdout=log, stderr=log)

        def find_url() -> re.Match[str] | None:
            assert self.process.poll() is None, self.log.read_text()
            return re.search(r"ready at (http://\S+:(\d+))", self.log.read_text())

        try:
            ready = wait_for(find_url, 180)
        except TimeoutError:
            self.kill()
            raise
        self.url, self.port = ready[1], int(ready[2])
        return self

    def stop(self) -> None:
        self.process.send_signal(signal.SIGINT)
        self.process.wait(60)

    def kill(self) -> None:
        """SIGKILL every process, with none given the chance to notice."""
        processes = self.list_processes()
        for number in (signal.SIGSTOP, signal.SIGKILL):
            signal_all(processes, number)
        self.process.wait()
        wait_for(lambda: not any(map(is_running, processes)))

    def list_processes(self, role: str | None = None) -> list[psutil.Process]:
        """All of them, or those of `web`, `worker`, `clock` or `redis`, parents first."""
        top = psutil.Process(self.process.pid)
        if role is None:
            return [top, *top.children(recursive=True)]
        for child in top.children():
            with suppress(psutil.NoSuchProcess):
                if child.name().endswith("-server" if role == "redis" else f"-{role}"):
                    return [child, *child.children(recursive=True)]
        return []

    @contextmanager
    def pause(self, role: str) -> Iterator[None]:
        processes = self.list_processes(role)
        assert processes

        def stop_between_transactions() -> bool:
            """A process stopped inside a transaction would keep its locks, and block the web process."""
            signal_all(processes, signal.SIGSTOP)
            wait_for(lambda: all(process.status() == psutil.STATUS_STOPPED for process in processes))
            if role == "redis" or not self._has_open_transaction():
                return True
            signal_all(processes, signal.SIGCONT)
            return False

        try:
            wait_for(stop_between_transactions)
            yield
        finally:
            signal_all(processes, signal.SIGCONT)

    def _has_open_transaction(self) -> bool:
        if url := self.env.get("DATABASE_URL"):
            return postgres.has_open_transaction(url)
        with closing(sqlite3.connect(self.data / "openfour.sqlite3", timeout=0)) as database:
            try:
                database.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                return True
        return False

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        """Run another `openfour` command with this server's settings."""
        return subprocess.run(
            [*self.command, *arguments], env=self.env, capture_output=True, text=True, timeout=180
        )

    def connect_to_redis(self) -> redis.Redis:
        socket = data_folder.redis_socket_path(self.data.resolve(), data_folder.load_secret_key(self.data))
        return redis.Redis(unix_socket_path=str(socket), decode_responses=True)


def signal_all(processes: Sequence[psutil.Process], number: int) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)
