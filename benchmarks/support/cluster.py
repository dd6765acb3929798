"""Runs Openfour's production roles as plain processes on loopback, with their own Redis and PostgreSQL."""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Self
from urllib.parse import quote

import psutil
import psycopg
import redis

from apps.core.runtime.embedded import redis_command
from apps.core.runtime.listener import responds_ok
from tests.support.server import signal_all, wait_for

ROOT = Path(__file__).parents[2]
OPENFOUR = (sys.executable, "-m", "config")
_START_SECONDS = 180  # The first worker on a machine compiles the engine.

# This shell script kills a node's process group when its stdin closes, which happens however this process
# exits. So no node outlives the benchmark.
_WATCHDOG = 'read -r _; kill -s KILL -- "-$0" 2>/dev/null'


class Role(StrEnum):
    POSTGRES = "postgres"
    REDIS = "redis"
    WEB = "web"
    WORKER = "worker"
    CLOCK = "clock"


class Account(NamedTuple):
    id: str
    name: str
    token: str


class Node:
    """One process of the cluster, with any children that it forks. It can be stopped and started again."""

    def __init__(
        self, role: Role, log: Path, command: Sequence[str], probe: Callable[["Node"], object], **options: Any
    ) -> None:
        self.role, self.name, self.log = role, log.stem, log
        self.options, self._command, self._probe = options, command, probe

    def start(self) -> None:
        with self.log.open("a") as log:
            streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.process = subprocess.Popen(self._command, start_new_session=True, **streams, **self.options)
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG, str(self.process.pid)], stdin=subprocess.PIPE, start_new_session=True
        )

    def await_ready(self) -> None:
        self.await_condition(lambda: self._probe(self))

    def await_condition(self, holds: Callable[[], object]) -> None:
        def check() -> bool:
            with suppress(OSError, psutil.Error, redis.RedisError, psycopg.OperationalError):
                if holds():
                    return True
            if self.process.poll() is not None:
                raise ChildProcessError
            return False

        try:
            wait_for(check, _START_SECONDS)
        except (ChildProcessError, TimeoutError):
            raise RuntimeError(f"{self.name} did not start:\n{self.log.read_text()[-4000:]}") from None

    def list_processes(self) -> list[psutil.Process]:
        """Return the node's process followed by its descendants, or nothing if it has exited."""
        if self.process.poll() is not None:
            return []
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def pause(self) -> None:
        # The parent is stopped first, so that it forks no more children.
        self.process.send_signal(signal.SIGSTOP)
        signal_all(self.list_processes(), signal.SIGSTOP)

    def resume(self) -> None:
        signal_all(self.list_processes(), signal.SIGCONT)

    def kill(self) -> None:
        """Send SIGKILL to every process, after stopping them all so that none sees another die."""
        self.pause()
        signal_all(self.list_processes(), signal.SIGKILL)
        self.process.wait()
        if self._watchdog.returncode is None:
            self._watchdog.communicate()

    def terminate(self, seconds: float = 10) -> bool:
        """Send SIGTERM, then SIGKILL after `seconds`, as Docker does. Return whether SIGTERM was enough."""
        # On SIGTERM PostgreSQL waits for every client to disconnect, so its Docker image uses SIGINT.
        self.process.send_signal(signal.SIGINT if self.role is Role.POSTGRES else signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)
        has_exited = self.process.returncode is not None
        self.kill()
        return has_exited


class Cluster:
    """A context manager that starts every node, waits until games can be played, and cleans up on exit."""

    def __init__(
        self,
        *,
        webs: int = 2,
        workers: int = 2,
        clocks: int = 2,
        env: Mapping[str, str] | None = None,
        worker_arguments: Sequence[str] = ("--concurrency", "1"),
    ) -> None:
        self._counts = {Role.WEB: webs, Role.WORKER: workers, Role.CLOCK: clocks}
        self._extra_env, self._worker_arguments = env or {}, worker_arguments
        self.source = ROOT  # The folder whose code the cluster runs.
        self.nodes: list[Node] = []
        self._ports: list[int] = []

    def __enter__(self) -> Self:
        # If start-up succeeds, `pop_all` below defers the clean-up to `__exit__`.
        with ExitStack() as self._cleanup:
            # The folder is under /tmp, because a unix socket's path is limited to about 100 bytes.
            self.home = Path(self._cleanup.enter_context(TemporaryDirectory("", "openfour-cluster-", "/tmp")))
            self.redis_url = f"unix://{self.home}/redis.sock"
            self.database_url = f"postgres://openfour@{quote(f'{self.home}/postgres', safe='')}/postgres"
            self.env = {name: value for name, value in os.environ.items() if not name.startswith("OPENFOUR_")}
            self.env |= {
                "DJANGO_SETTINGS_MODULE": "config.settings",
                "OPENFOUR_DATA": str(self.home / "data"),
                "OPENFOUR_SECRET_KEY": secrets.token_urlsafe(48),
                "OPENFOUR_RATE_LIMITS": "off",
                "REDIS_URL": self.redis_url,
                "DATABASE_URL": self.database_url,
                **self._extra_env,
            }
            self._start_redis()
            self._start_postgres()
            for node in self.nodes:
                node.await_ready()
            self.run(*OPENFOUR, "migrate", "--skip-checks")
            self._start_openfour()
            for node in self.nodes:
                node.await_ready()
            if self._ports:
                self.nodes[-1].await_condition(lambda: responds_ok("127.0.0.1", self._ports[-1], "/readyz"))
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    @property
    def urls(self) -> list[str]:
        """The base URL of each web process, in the order of `select(Role.WEB)`."""
        return [f"http://127.0.0.1:{port}" for port in self._ports]

    def select(self, role: Role) -> list[Node]:
        return [node for node in self.nodes if node.role is role]

    def list_pids(self, role: Role) -> list[int]:
        """Return the process ids of this role's nodes and of their children."""
        return [process.pid for node in self.select(role) for process in node.list_processes()]

    def list_processes(self) -> dict[str, list[psutil.Process]]:
        return {role: list(map(psutil.Process, self.list_pids(role))) for role in Role}

    def read_bytes(self, role: Role) -> int:
        """Add up the resident memory of this role's processes."""
        return sum(psutil.Process(pid).memory_info().rss for pid in self.list_pids(role))

    def create_accounts(self, count: int) -> list[Account]:
        rows = json.loads(self.run(sys.executable, "-m", "benchmarks.accounts", str(count)))
        return [Account(*row) for row in rows]

    def run(self, *command: str) -> str:
        """Run a program with the cluster's settings, and return what it prints."""
        return subprocess.check_output(command, env=self.env, cwd=self.source, text=True)

    def connect_to_redis(self) -> redis.Redis:
        return redis.Redis.from_url(self.redis_url, decode_responses=True, socket_timeout=10)

    def connect_to_postgres(self) -> psycopg.Connection[Any]:
        return psycopg.connect(self.database_url, autocommit=True, connect_timeout=10)

    def _add(
        self, role: Role, command: Sequence[str], probe: Callable[["Node"], object], **options: Any
    ) -> None:
        log = self.home / f"{role}-{len(self.select(role)) + 1}.log"
        self.nodes.append(self._start_node(role, log, command, probe, **options))

    def _start_node(
        self, role: Role, log: Path, command: Sequence[str], probe: Callable[["Node"], object], **options: Any
    ) -> Node:
        node = Node(role, log, command, probe, **{"env": self.env, "cwd": self.source} | options)
        node.start()
        self._cleanup.callback(node.kill)
        return node

    def _start_redis(self) -> None:
        program = redis_command.find_program(print)
        command = redis_command.prepare_command(program, self.home, self.home / "redis.sock")
        client = self._cleanup.enter_context(self.connect_to_redis())
        self._add(Role.REDIS, command, lambda _: client.ping())

    def _install_postgres(self, home: Path) -> dict[str, Any]:
        """Install its programs under `home`, and return the options for `subprocess` with which they run."""
        home.mkdir()
        fetch = [sys.executable, "-m", "apps.core.runtime.embedded.programs", "postgresql 18.*"]
        subprocess.run([*fetch, f"{home}/prefix"], cwd=ROOT, check=True)
        options: dict[str, Any] = {"cwd": home}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.home.chmod(0o711)
            shutil.chown(home, "nobody")
            options["user"] = "nobody"
        home.chmod(0o700)
        return options

    def _start_postgres(self) -> None:
        options = self._install_postgres(home := self.home / "postgres")
        initdb = [f"{home}/prefix/bin/initdb", "-A", "trust", "-U", "openfour", "-E", "UTF8", "--no-sync"]
        subprocess.run([*initdb, "data"], check=True, stdout=subprocess.DEVNULL, **options)
        command = [f"{home}/prefix/bin/postgres", "-D", "data", "-h", "", "-k", str(home)]

        def probe(node: Node) -> object:
            with self.connect_to_postgres() as connection:
                return connection.execute("SELECT 1").fetchone()

        self._add(Role.POSTGRES, command, probe, **options)

    def _start_openfour(self) -> None:
        for role, arguments in ((Role.WORKER, self._worker_arguments), (Role.CLOCK, ())):
            for _ in range(self._counts[role]):
                self._add(role, [*OPENFOUR, role, *arguments], _has_heartbeat)
        for _ in range(self._counts[Role.WEB]):
            self._add_web(find_free_port())

    def _add_web(self, port: int) -> None:
        self._add(
            Role.WEB,
            [*OPENFOUR, "web", "--port", str(port)],
            lambda _: responds_ok("127.0.0.1", port, "/healthz"),
        )
        self._ports.append(port)


def find_free_port() -> int:
    """Find a port below the ephemeral range, so that no client socket takes it while its server is down."""
    while True:
        with (
            suppress(OSError),
            socket.create_server(("127.0.0.1", port := 20_000 + secrets.randbelow(12_000))),
        ):
            return port


def _has_heartbeat(node: Node) -> bool:
    """Whether a clock or worker has started its heartbeat thread, which it does once it is ready.

    The heartbeat key in Redis cannot be used for this, because it does not say which process wrote it.
    """
    parent = psutil.Process(node.process.pid)
    candidates = parent.children() if node.role is Role.WORKER else [parent]
    return any(each.nice() == parent.nice() and each.num_threads() > 1 for each in candidates)
