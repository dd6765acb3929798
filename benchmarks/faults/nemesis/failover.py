"""Replaces a store's primary with a replica, which is made for the purpose while play goes on."""

import shutil
import time
from typing import Any

from benchmarks.faults.history import Action, Downtime, History, Rebuild, Span
from benchmarks.faults.nemesis.cluster import STORES, FaultCluster, Server
from benchmarks.faults.nemesis.plan import Fault
from benchmarks.support.cluster import OPENFOUR, Role
from tests.support.server import wait_for

_REPLAYED = "SELECT pg_last_wal_replay_lsn() >= %s::pg_lsn"


def fail_over(cluster: FaultCluster, fault: Fault, history: History) -> None:
    former, is_lossy = cluster.primaries[fault.role], fault.action is Action.LOSSY_FAILOVER
    if fault.role is Role.REDIS:
        replica = _replicate_redis(cluster, former)
        switch = _lose_redis if is_lossy else _demote_redis
    else:
        replica = _replicate_postgres(cluster, former)
        switch = _lose_postgres if is_lossy else _promote_postgres
    began = time.time()
    certain = switch(cluster, replica, fault, history)
    possible = Span(began, time.time())
    history.downtimes.append(Downtime(former.node.name, fault.role, fault.action, certain, possible))
    former.node.kill()
    shutil.rmtree(former.folder)


def _replicate_redis(cluster: FaultCluster, primary: Server) -> Server:
    """Return a replica that has the data in its own log, which it writes after its first sync."""
    (replica := cluster.start_redis_server()).node.await_ready()
    with replica.connect_to_redis() as client:
        client.replicaof("127.0.0.1", primary.port)

        def is_durable() -> bool:
            info = client.info()
            is_rewriting = info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]
            return bool(info["master_link_status"] == "up" and info["aof_enabled"] and not is_rewriting)

        replica.node.await_condition(is_durable)
    return replica


def _demote_redis(cluster: FaultCluster, replica: Server, fault: Fault, history: History) -> Span:
    """`FAILOVER` holds writes until the replica has caught up. The old primary then keeps its clients."""
    history.rebuilds.append(rebuild := Rebuild.begin(Role.REDIS, time.time()))
    with cluster.primaries[Role.REDIS].connect_to_redis() as primary, replica.connect_to_redis() as client:
        wait_for(lambda: primary.info("replication").get("slave0", {}).get("state") == "online")
        primary.execute_command("FAILOVER")
        wait_for(lambda: client.info("replication")["role"] == "master")
    gone = time.time()
    time.sleep(fault.seconds)
    return _direct_to_redis(cluster, replica, rebuild, gone)


def _lose_redis(cluster: FaultCluster, replica: Server, fault: Fault, history: History) -> Span:
    """The replica stops following, the primary goes on taking writes for a while, and then it dies."""
    primary, caught_up = cluster.primaries[Role.REDIS], time.time()
    history.rebuilds.append(rebuild := Rebuild.begin(Role.REDIS, caught_up))
    with primary.connect_to_redis() as source, replica.connect_to_redis() as client:
        offset = source.info("replication")["master_repl_offset"]
        wait_for(lambda: client.info("replication")["slave_repl_offset"] >= offset)
        client.replicaof("NO", "ONE")
    time.sleep(fault.seconds)
    primary.node.kill()
    rebuild.unreplicated = Span(caught_up, gone := time.time())
    return _direct_to_redis(cluster, replica, rebuild, gone)


def _direct_to_redis(cluster: FaultCluster, replica: Server, rebuild: Rebuild, gone: float) -> Span:
    returning = time.time()
    cluster.direct_to(replica)
    with replica.connect_to_redis() as client:
        run_id = client.info("server")["run_id"]
        replica.node.await_condition(lambda: _is_refilled(client, run_id))
    rebuild.span = Span(rebuild.span.start, time.time())
    return Span(gone, returning)


def _is_refilled(client: Any, run_id: str = "") -> bool:
    return bool((client.hget("checkpoint", "checked") or "").startswith(run_id) and client.exists("format"))


def _replicate_postgres(cluster: FaultCluster, primary: Server) -> Server:
    source = ("-h", str(primary.socket.parent), "-p", str(primary.port), "-U", "openfour")
    options = ("--write-recovery-conf", "--checkpoint=fast", "--no-manifest")
    (standby := cluster.start_postgres_server("pg_basebackup", *source, *options)).node.await_ready()
    return standby


def _catch_up(primary: Server, standby: Server) -> None:
    """Wait until the standby has every transaction that has been committed so far."""
    with primary.connect_to_postgres() as source, standby.connect_to_postgres() as copy:
        position = source.execute("SELECT pg_current_wal_flush_lsn()").fetchall()[0]
        wait_for(lambda: copy.execute(_REPLAYED, position).fetchall()[0][0])


def _configure(server: Server, name: str, value: str) -> None:
    with server.connect_to_postgres() as connection:
        connection.execute(f"ALTER SYSTEM SET {name} = '{value}'")
        connection.execute("SELECT pg_reload_conf()")


def _await_row(server: Server, query: str) -> None:
    with server.connect_to_postgres() as connection:
        wait_for(lambda: connection.execute(query).fetchall())


def _promote(standby: Server) -> None:
    with standby.connect_to_postgres() as connection:
        connection.execute("SELECT pg_promote()")


def _promote_postgres(cluster: FaultCluster, replica: Server, fault: Fault, history: History) -> Span:
    """The standby is synchronous. Clients reach it before it is promoted, and find it read-only."""
    primary = cluster.primaries[Role.POSTGRES]
    _configure(primary, "synchronous_standby_names", "*")
    _await_row(primary, "SELECT FROM pg_stat_replication WHERE sync_state = 'sync'")
    # Commits wait for the standby only once the checkpointer has read the setting, which this forces.
    with primary.connect_to_postgres() as connection:
        connection.execute("CHECKPOINT")
    _catch_up(primary, replica)
    primary.node.kill()
    gone = time.time()
    cluster.direct_to(replica)
    time.sleep(fault.seconds)
    returning = time.time()
    _promote(replica)
    return Span(gone, returning)


def _lose_postgres(cluster: FaultCluster, replica: Server, fault: Fault, history: History) -> Span:
    """The standby falls behind, and the primary dies. Then do as the manual says: stop, recover and start."""
    primary, caught_up = cluster.primaries[Role.POSTGRES], time.time()
    history.rebuilds.append(rebuild := Rebuild.begin(Role.POSTGRES, caught_up))
    _catch_up(primary, replica)
    _configure(replica, "primary_conninfo", "")
    time.sleep(fault.seconds)
    primary.node.kill()
    rebuild.unreplicated = Span(caught_up, gone := time.time())
    nodes = [node for node in cluster.nodes if node.role not in STORES]
    for node in nodes:
        node.kill()
    stopped = time.time()
    _promote(replica)
    cluster.direct_to(replica)
    with cluster.connect_to_redis() as client:
        cluster.run(*OPENFOUR, "recover")
        returning = time.time()
        for node in nodes:
            node.start()
        for node in nodes:
            node.await_ready()
        wait_for(lambda: _is_refilled(client))
    certain, possible = Span(stopped, returning), Span(gone, time.time())
    history.downtimes += [Downtime(node.name, node.role, Action.KILL, certain, possible) for node in nodes]
    rebuild.span = Span(caught_up, possible.end)
    return certain
