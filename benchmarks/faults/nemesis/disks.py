"""Faults of a store's volume: the loss of its power, and the lack of space."""

import time
from contextlib import suppress
from pathlib import Path
from random import Random

import psycopg

from benchmarks.faults.history import Action, Downtime, Span
from benchmarks.faults.nemesis.cluster import FaultCluster, Server
from benchmarks.faults.nemesis.plan import Fault
from benchmarks.faults.nemesis.volume import Volume, take_free_space
from benchmarks.support.cluster import Role
from tests.support.server import is_running, wait_for

_REFILL_SECONDS = 0.05
_EXIT_SECONDS = 0.2  # A store that failed just before the space came back takes a moment to exit.
_TRANSACTION = b"*1\r\n$5\r\nMULTI\r\n"


def inject(cluster: FaultCluster, fault: Fault) -> Downtime:
    server, volume, began = cluster.primaries[fault.role], cluster.volumes[fault.role], time.time()
    certain = (_fill if fault.action is Action.FULL_DISK else _cut_power)(server, volume, fault)
    return Downtime(server.node.name, fault.role, fault.action, certain, Span(began, time.time()))


def _cut_power(server: Server, volume: Volume, fault: Fault) -> Span:
    server.node.pause()
    processes = server.node.list_processes()
    volume.cut_power()
    server.node.kill()
    gone = time.time()
    wait_for(lambda: not any(map(is_running, processes)))
    time.sleep(fault.seconds)
    volume.restore_power()
    if fault.action is Action.TORN_WRITE:
        tear_log(
            max(server.folder.rglob("*.aof"), key=lambda path: path.stat().st_mtime), Random(fault.seconds)
        )
    returning = time.time()
    server.node.start()
    server.node.await_ready()
    return Span(gone, returning)


def tear_log(path: Path, rng: Random) -> None:
    """Append part of a transaction, as a write leaves if the power fails before its sync.

    With a sync after every write, a real power loss would seldom fall in the middle of one.
    """
    log = path.read_bytes()
    start = log.rfind(_TRANSACTION, 0, max(0, log.rfind(b"EXEC\r\n")))
    # A log that has just been rewritten may have no transaction to copy.
    write = log[start : log.index(b"EXEC\r\n", start)] if start >= 0 else _TRANSACTION
    with path.open("ab") as file:
        file.write(write[: rng.randrange(1, len(write))])


def _fill(server: Server, volume: Volume, fault: Fault) -> Span:
    """Redis exits when it cannot write its log, and PostgreSQL may. It is then started again."""
    node, gone = server.node, None
    with volume.fill() as filler:
        ends = time.time() + fault.seconds
        while (now := time.time()) < ends:
            time.sleep(_REFILL_SECONDS)
            take_free_space(filler)
            if node.role is Role.POSTGRES and ends - now < fault.seconds / 2:
                _start_wal_segment(server)
            if not gone and node.process.poll() is not None:
                gone = time.time()
    returning = time.time()
    time.sleep(_EXIT_SECONDS)
    try:
        node.await_ready()
    except RuntimeError:
        node.kill()
        node.start()
        node.await_ready()
    return Span(gone or returning, returning)


def _start_wal_segment(server: Server) -> None:
    """A light load would seldom fill a segment while the disk is full, and so never need the next."""
    with suppress(psycopg.OperationalError), server.connect_to_postgres() as connection:
        connection.execute("SELECT pg_switch_wal()")
