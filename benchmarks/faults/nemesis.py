"""Faults, planned from a seed and dealt to the cluster's own processes."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import product
from random import Random

from benchmarks.cluster import Cluster, Node, Role
from benchmarks.faults.history import Absence, Action, Span

_TWINNED = (Role.WEB, Role.WORKER, Role.CLOCK)
_CHANCE_OF_BOTH = 0.3
_CHANCE_OF_LONG = 0.12
_SHORT_SECONDS = (0.2, 2.5)
_LONG_SECONDS = (6.5, 7.5)  # Longer than any player's clock, and than PostgreSQL lets a lock be left idle.
_GAP_SECONDS = (0.2, 2.0)


@dataclass(frozen=True, slots=True)
class Fault:
    action: Action
    role: Role
    places: tuple[int, ...]  # Among the nodes of that role.
    seconds: float  # Until the victims are resumed, or started again.
    gap_seconds: float = 0  # Since the fault before began.
    is_alone: bool = False  # It waits until all before it are over.

    def __str__(self) -> str:
        return f"{self.action} {self.role} {'+'.join(str(place + 1) for place in self.places)}"


def plan_faults(seed: int, count: int) -> list[Fault]:
    """Each run of fifteen has every action on every role."""
    rng, faults = Random(seed), list[Fault]()
    kinds = list(product(Action, Role))
    while len(faults) < count:
        for action, role in rng.sample(kinds, len(kinds)):
            places: tuple[int, ...] = (0,)
            if role in _TWINNED:
                places = (0, 1) if rng.random() < _CHANCE_OF_BOTH else (rng.randrange(2),)
            seconds = rng.uniform(*_LONG_SECONDS if rng.random() < _CHANCE_OF_LONG else _SHORT_SECONDS)
            faults.append(Fault(action, role, places, seconds, rng.uniform(*_GAP_SECONDS)))
    return faults[:count]


def plan_rolling_restart() -> list[Fault]:
    """One node of each role at a time, and the next only once those are back."""
    return [
        Fault(Action.TERMINATE, role, (place,), 0, is_alone=role is _TWINNED[0])
        for place in range(2)
        for role in _TWINNED
    ]


def inflict(cluster: Cluster, fault: Fault) -> list[Absence]:
    """Returns once the victims are back at work."""
    victims = [cluster.select(fault.role)[place] for place in fault.places]
    with ThreadPoolExecutor() as threads:
        return list(threads.map(lambda node: _strike(node, fault), victims))


def _strike(node: Node, fault: Fault) -> Absence:
    if node.process.poll() is not None:
        raise RuntimeError(f"{node.name} died by itself:\n{node.log.read_text()[-4000:]}")
    began, was_forced = time.time(), False
    match fault.action:
        case Action.KILL:
            node.kill()
        case Action.PAUSE:
            node.pause()
        case Action.TERMINATE:
            was_forced = not node.terminate()
    gone = time.time()
    time.sleep(fault.seconds)
    returning = time.time()
    if fault.action is Action.PAUSE:
        node.resume()
    else:
        node.start()
    node.await_ready()
    certain, possible = Span(gone, returning), Span(began, time.time())
    return Absence(node.name, node.role, fault.action, certain, possible, was_forced)
