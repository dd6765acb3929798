"""A cluster whose stores have volumes of their own, are reached through a proxy, and can be replaced."""

import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote

import psycopg
import redis

from apps.core.runtime.embedded import redis_command
from benchmarks.faults.nemesis.proxy import Link, Proxy
from benchmarks.faults.nemesis.volume import Volume
from benchmarks.support.cluster import ROOT, Cluster, Node, Role, find_free_port

STORES = (Role.REDIS, Role.POSTGRES)

_SOCKET_NAMES = {Role.REDIS: "redis.sock", Role.POSTGRES: ".s.PGSQL.5432"}
_VOLUME_MEGABYTES = 1024  # The file that holds a volume is sparse.
_WORKER_ARGUMENTS = ("--queues", "computer,archive,master", "--concurrency", "1")
# Small segments that are never reused make PostgreSQL need new space often, so that it meets a full disk.
_POSTGRES_SETTINGS = ("-c", "wal_recycle=off", "-c", "wal_keep_size=32MB", "-c", "max_wal_size=64MB")


@dataclass(frozen=True, slots=True)
class Server:
    """One instance of a store: its primary, or a replica that is about to take over."""

    node: Node
    folder: Path
    socket: Path
    port: int  # For PostgreSQL it only names the socket.

    def connect_to_redis(self) -> Any:
        return redis.Redis(unix_socket_path=str(self.socket), decode_responses=True, socket_timeout=30)

    def connect_to_postgres(self) -> psycopg.Connection[Any]:
        address = f"host={self.socket.parent} port={self.port} user=openfour dbname=postgres"
        return psycopg.connect(address, autocommit=True, connect_timeout=10)


class FaultCluster(Cluster):
    def __init__(self, *, has_volumes: bool, release: str | None = None) -> None:
        """Given a commit as `release`, it begins with that commit's code, on this checkout's dependencies."""
        super().__init__(env={"OPENFOUR_PUSH_HOSTS": "127.0.0.1"}, worker_arguments=_WORKER_ARGUMENTS)
        self._has_volumes, self._release, self._numbers = has_volumes, release, count(1)
        self.volumes: dict[Role, Volume] = {}
        self.primaries: dict[Role, Server] = {}
        self.links: dict[tuple[str, Role], Link] = {}  # By the name of a node, and the store that it reaches.

    def start_redis_server(self) -> Server:
        """Start an empty one. It listens on a loopback port too, since a replica cannot use a unix socket."""
        folder = self.home / "redis-volume" / str(number := next(self._numbers))
        folder.mkdir()
        socket, port = self.home / f"redis-{number}.sock", find_free_port()
        command = redis_command.prepare_command(redis_command.find_program(print), folder, socket)
        command += ["--port", str(port), "--bind", "127.0.0.1", "--logfile", ""]
        command += ["--repl-diskless-sync-delay", "0"]

        def probe(node: Node) -> object:
            with server.connect_to_redis() as client:
                return client.ping()

        node = self._start_node(Role.REDIS, self.home / "redis-1.log", command, probe)
        return (server := Server(node, folder, socket, port))

    def start_postgres_server(self, *make_data: str) -> Server:
        """Start one on the folder that this program of PostgreSQL's makes."""
        home, number = self.home / "postgres", next(self._numbers)
        folder, port = self.home / "postgres-volume" / str(number), 5432 + number
        program, *arguments = make_data
        command = [f"{home}/prefix/bin/{program}", *arguments, "--no-sync", "-D", str(folder)]
        subprocess.run(command, check=True, capture_output=True, **self._postgres_options)
        if self._has_volumes:  # One call is far quicker than the program's own sync of each file.
            subprocess.run(["sync", "--file-system", folder], check=True)
        command = [f"{home}/prefix/bin/postgres", "-D", str(folder), "-h", "", "-k", str(home)]
        command += ["-p", str(port), *_POSTGRES_SETTINGS]

        def probe(node: Node) -> object:
            with server.connect_to_postgres() as connection:
                return connection.execute("SELECT 1").fetchone()

        log = self.home / "postgres-1.log"
        node = self._start_node(Role.POSTGRES, log, command, probe, **self._postgres_options)
        return (server := Server(node, folder, home / f".s.PGSQL.{port}", port))

    def direct_to(self, server: Server) -> None:
        """Send new connections to this server, as an address that follows the primary does."""
        role = server.node.role
        (link := self.home / f"{role}.link").symlink_to(server.socket)
        link.replace(self._locate(role))
        if former := self.primaries.get(role):
            self.nodes[self.nodes.index(former.node)] = server.node
        else:
            self.nodes.append(server.node)
        self.primaries[role] = server

    def upgrade(self, node: Node) -> None:
        """Have the node run this checkout's code from its next start."""
        node.options["cwd"] = ROOT

    def _locate(self, store: Role) -> Path:
        return (self.home if store is Role.REDIS else self.home / "postgres") / _SOCKET_NAMES[store]

    def _make_storage(self, store: Role) -> Path:
        path = self.home / f"{store}-volume"
        if self._has_volumes:
            self.volumes[store] = self._cleanup.enter_context(Volume(path, _VOLUME_MEGABYTES))
        else:
            path.mkdir()
        return path

    def _start_redis(self) -> None:
        self._make_storage(Role.REDIS)
        self.direct_to(self.start_redis_server())

    def _start_postgres(self) -> None:
        self._postgres_options = self._install_postgres(self.home / "postgres")
        storage = self._make_storage(Role.POSTGRES)
        if os.geteuid() == 0:
            shutil.chown(storage, "nobody")
        initdb = ("initdb", "-A", "trust", "-U", "openfour", "-E", "UTF8", "--wal-segsize", "1")
        self.direct_to(self.start_postgres_server(*initdb))
        self._proxy = self._cleanup.enter_context(Proxy())
        if self._release:
            self.source = _export(self._release, self.home / "release")

    def _add(
        self, role: Role, command: Sequence[str], probe: Callable[[Node], object], **options: Any
    ) -> None:
        """Give each of Openfour's processes a link of its own to each store."""
        name = f"{role}-{len(self.select(role)) + 1}"
        (folder := self.home / name).mkdir()
        for store in STORES:
            self.links[name, store] = self._proxy.add_link(folder / _SOCKET_NAMES[store], self._locate(store))
        addresses = {
            "REDIS_URL": f"unix://{folder}/redis.sock",
            "DATABASE_URL": f"postgres://openfour@{quote(str(folder), safe='')}/postgres",
        }
        super()._add(role, command, probe, env=self.env | addresses, **options)


def _export(commit: str, folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise RuntimeError(f"Commit {commit} cannot be read: {archive.stderr.decode().strip()}")
    folder.mkdir()
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder
