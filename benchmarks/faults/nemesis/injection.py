"""Injects one fault, and heals it."""

import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.faults.history import Action, Downtime, History, Span
from benchmarks.faults.nemesis import disks, failover
from benchmarks.faults.nemesis.cluster import FaultCluster
from benchmarks.faults.nemesis.plan import DISK_ACTIONS, FAILOVER_ACTIONS, Fault
from benchmarks.support.cluster import OPENFOUR, ROOT, Node, Role


def inject(cluster: FaultCluster, fault: Fault, history: History) -> None:
    """Inject the fault and record it, and return once its targets are ready again."""
    targets = [cluster.select(fault.role)[place] for place in fault.node_indexes]
    if not fault.store:  # A link can be disturbed while another fault has its process down.
        for node in targets:
            check_alive(node)
    if (fault.action, fault.role) == (Action.UPGRADE, Role.POSTGRES):
        cluster.source = ROOT
        cluster.run(*OPENFOUR, "migrate", "--skip-checks")
    elif fault.action in FAILOVER_ACTIONS:
        failover.fail_over(cluster, fault, history)
    elif fault.action in DISK_ACTIONS:
        history.downtimes.append(disks.inject(cluster, fault))
    else:
        inject_into = _disturb_link if fault.store else _stop_process
        with ThreadPoolExecutor() as threads:
            history.downtimes.extend(
                list(threads.map(lambda node: inject_into(cluster, node, fault), targets))
            )


def check_alive(node: Node) -> None:
    if node.process.poll() is not None:
        raise RuntimeError(f"{node.name} died by itself:\n{node.log.read_text()[-4000:]}")


def _stop_process(cluster: FaultCluster, node: Node, fault: Fault) -> Downtime:
    began, was_forced = time.time(), False
    match fault.action:
        case Action.KILL:
            node.kill()
        case Action.PAUSE:
            node.pause()
        case Action.TERMINATE | Action.UPGRADE:
            was_forced = not node.terminate()
    gone = time.time()
    time.sleep(fault.seconds)
    returning = time.time()
    if fault.action is Action.UPGRADE:
        cluster.upgrade(node)
    if fault.action is Action.PAUSE:
        node.resume()
    else:
        node.start()
    node.await_ready()
    certain, possible = Span(gone, returning), Span(began, time.time())
    return Downtime(node.name, node.role, fault.action, certain, possible, was_forced)


def _disturb_link(cluster: FaultCluster, node: Node, fault: Fault) -> Downtime:
    """A node is certainly out of service only while none of its requests can reach Redis."""
    assert fault.store
    link, began = cluster.links[node.name, fault.store], time.time()
    is_partition, drops_replies = fault.action is Action.PARTITION, fault.action is Action.DROP_REPLIES
    link.disturb(
        requests=is_partition, replies=is_partition or drops_replies, delay_seconds=fault.delay_seconds
    )
    gone = time.time()
    time.sleep(fault.seconds)
    returning = time.time()
    link.heal(reset=drops_replies)
    certain = Span(gone, returning if is_partition and fault.store is Role.REDIS else gone)
    return Downtime(node.name, node.role, fault.action, certain, Span(began, time.time()))
