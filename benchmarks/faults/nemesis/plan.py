"""Plans faults from a seed."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import NamedTuple

from benchmarks.faults.history import Action
from benchmarks.faults.nemesis.cluster import STORES
from benchmarks.support.cluster import Role

PROCESS_ACTIONS = (Action.KILL, Action.PAUSE, Action.TERMINATE)
NETWORK_ACTIONS = (Action.PARTITION, Action.DROP_REPLIES, Action.DELAY)
DISK_ACTIONS = (Action.POWER_LOSS, Action.TORN_WRITE, Action.FULL_DISK)
FAILOVER_ACTIONS = (Action.FAILOVER, Action.LOSSY_FAILOVER)
ACTIONS = (*PROCESS_ACTIONS, *NETWORK_ACTIONS, *DISK_ACTIONS, *FAILOVER_ACTIONS)

_REPLICATED_ROLES = (Role.WEB, Role.WORKER, Role.CLOCK)
_CHANCE_OF_BOTH = 0.3
_CHANCE_OF_LONG = 0.08
_SHORT_SECONDS = (0.2, 2.5)
_LONG_SECONDS = (6.5, 7.5)  # This outlasts a player's clock, and PostgreSQL's idle transaction timeout.
_GAP_SECONDS = (0.0, 0.6)
_DELAY_SECONDS = (0.02, 0.9)  # In each direction. A round trip at the most outlasts Redis's timeout.
_MIXED_SECONDS = (0.5, 3.0)  # How long each mixture of old and new processes runs in an upgrade.
_BLOCKS_TO_A_RECOVERY = 3


class Kind(NamedTuple):
    action: Action
    role: Role
    store: Role | None = None  # For a fault of the network, the store at the link's other end.


# The database's lossy failover needs the whole server stopped and `openfour recover`.
RECOVERY = Kind(Action.LOSSY_FAILOVER, Role.POSTGRES)
KINDS = [
    *(Kind(*each) for each in product(PROCESS_ACTIONS, Role)),
    *(Kind(*each) for each in product(NETWORK_ACTIONS, _REPLICATED_ROLES, STORES)),
    *(Kind(*each) for each in product((Action.POWER_LOSS, Action.FULL_DISK, *FAILOVER_ACTIONS), STORES)),
    Kind(Action.TORN_WRITE, Role.REDIS),
]


@dataclass(frozen=True, slots=True)
class Fault:
    action: Action
    role: Role
    node_indexes: tuple[int, ...] = (0,)  # The targets, as indexes into `cluster.select(role)`.
    seconds: float = 0  # How long until it is healed or, in a lossy failover, how far the replica is behind.
    gap_seconds: float = 0  # How long to wait once it could begin.
    is_alone: bool = False  # If true, it waits until all earlier faults are over, and later ones wait for it.
    store: Role | None = None
    delay_seconds: float = 0

    @property
    def target(self) -> tuple[Role, Role | None]:
        """A role's processes, or their links to one store. Two faults of one target never overlap."""
        return self.role, self.store

    def __str__(self) -> str:
        nodes = "+".join(str(place + 1) for place in self.node_indexes)
        return f"{self.action} {self.role} {nodes}{f' to {self.store}' if self.store else ''}"


def plan_faults(seed: int, count: int, actions: Collection[Action] = ACTIONS) -> list[Fault]:
    """Plan faults in shuffled blocks of about 80. The first block has every kind."""
    rng, faults, blocks = Random(seed), list[Fault](), 0
    while len(faults) < count:
        kinds = [kind for kind in KINDS if kind.action in actions for _ in range(_count_in(blocks, kind))]
        faults += [_plan_fault(kind, rng) for kind in rng.sample(kinds, len(kinds))]
        blocks += 1
    return faults[:count]


def plan_rolling_restart() -> list[Fault]:
    """Restart the first web, worker and clock node, and the second of each once its first is back."""
    return [Fault(Action.TERMINATE, role, (place,)) for place in range(2) for role in _REPLICATED_ROLES]


def plan_upgrade(seed: int) -> list[Fault]:
    """Migrate, and then replace one process at a time, in any order that has workers before clocks."""
    rng = Random(seed)
    nodes = list(product((Role.WORKER, Role.CLOCK), range(2)))
    for place in range(2):
        nodes.insert(rng.randrange(len(nodes) + 1), (Role.WEB, place))
    return [
        Fault(Action.UPGRADE, role, (place,), gap_seconds=rng.uniform(*_MIXED_SECONDS), is_alone=True)
        for role, place in [(Role.POSTGRES, 0), *nodes]
    ]


def _count_in(block: int, kind: Kind) -> int:
    """Starting a Python process takes seconds of CPU time, so the faults that need that are the rarest."""
    if kind == RECOVERY:
        return int(block % _BLOCKS_TO_A_RECOVERY == 0)
    return 1 if kind.action in (Action.KILL, Action.TERMINATE) and kind.role in _REPLICATED_ROLES else 2


def _plan_fault(kind: Kind, rng: Random) -> Fault:
    node_indexes: tuple[int, ...] = (0,)
    if kind.role in _REPLICATED_ROLES:
        node_indexes = (0, 1) if rng.random() < _CHANCE_OF_BOTH else (rng.randrange(2),)
    seconds = rng.uniform(*_LONG_SECONDS if rng.random() < _CHANCE_OF_LONG else _SHORT_SECONDS)
    return Fault(
        kind.action,
        kind.role,
        node_indexes,
        seconds,
        gap_seconds=rng.uniform(*_GAP_SECONDS),
        is_alone=kind == RECOVERY,
        store=kind.store,
        delay_seconds=rng.uniform(*_DELAY_SECONDS) if kind.action is Action.DELAY else 0,
    )
