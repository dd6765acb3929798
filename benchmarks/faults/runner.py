"""Runs one fault test: starts the people, injects the faults, and waits for all that they began to end."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from random import Random

from benchmarks.faults.final_state import is_settled, read_final_state
from benchmarks.faults.history import Action, History
from benchmarks.faults.nemesis import injection
from benchmarks.faults.nemesis.cluster import FaultCluster
from benchmarks.faults.nemesis.plan import Fault
from benchmarks.faults.workload.correspondence import Correspondents
from benchmarks.faults.workload.deletions import Leavers
from benchmarks.faults.workload.lobby import SHORT_CLOCK_SECONDS, Lobby
from benchmarks.faults.workload.players import Player
from benchmarks.faults.workload.push_service import PushService
from benchmarks.faults.workload.tournaments import ARENAS, ROUNDS, Organiser
from benchmarks.support.cluster import Account

_MAX_CONCURRENT_FAULTS = 4
_LOOK_AHEAD = 6  # A fault whose target is busy lets one of this many after it go first.
_STALL_SECONDS = 90  # Waiting stops after this long, and the checker reports whatever is unfinished.


@dataclass(frozen=True, slots=True)
class People:
    """The accounts of a run, which must have no games yet. Any group but the players may be empty."""

    players: Sequence[Account]
    entrants: Sequence[Account] = ()  # They play Swiss events and round robins.
    arena_entrants: Sequence[Account] = ()
    correspondents: Sequence[Account] = ()
    leavers: Sequence[Account] = ()

    @classmethod
    def take(
        cls, take_accounts: Callable[[int], Sequence[Account]], *, players: int, leavers: int
    ) -> "People":
        sizes = (players, 4, 3, 2, 1 + leavers)  # The leavers need an opponent.
        accounts = iter(take_accounts(sum(sizes)))
        return cls(*(list(islice(accounts, size)) for size in sizes))

    @property
    def accounts(self) -> list[Account]:
        return [*self.players, *self.entrants, *self.arena_entrants, *self.correspondents, *self.leavers]


def run_workload(
    cluster: FaultCluster,
    people: People,
    faults: Sequence[Fault],
    *,
    games: int,
    seed: int,
    clock_seconds: int = SHORT_CLOCK_SECONDS,
    awaits_arenas: bool = False,
    report: Callable[[str], None] = lambda line: None,
) -> History:
    """Run the test. Any upgrade comes first, with only the players, whom an old release can serve."""
    history = History({node.name: node.role for node in cluster.nodes})
    upgrade = [fault for fault in faults if fault.action is Action.UPGRADE]
    others = [fault for fault in faults if fault.action is not Action.UPGRADE]

    async def play() -> None:
        async with PushService(history) as push_service, asyncio.TaskGroup() as tasks:
            lobby = Lobby(cluster.urls, history, tasks, clock_seconds, awaits_arenas=awaits_arenas)
            rng = Random(seed)
            players = [Player(account, lobby, Random(rng.random())) for account in people.players]
            player_tasks = [tasks.create_task(player.run()) for player in players]
            await _inject_faults(cluster, upgrade, len(upgrade), history, report)
            for account in (*people.entrants, *people.arena_entrants):
                entrant = Player(account, lobby, Random(rng.random()), finds_games=False)
                player_tasks.append(tasks.create_task(entrant.run()))
            await _start_others(people, lobby, push_service, rng)
            await _inject_faults(cluster, others, games, history, report)
            lobby.closed.set()
            await _await(lambda: not lobby.active_tasks and is_settled(cluster))
            for task in (*player_tasks, *lobby.active_tasks):
                task.cancel()
            if history.rebuilds:
                await asyncio.wait_for(
                    asyncio.gather(*(each.resign_forgotten_games() for each in players)), _STALL_SECONDS
                )
                await _await(lambda: is_settled(cluster))
        await lobby.disconnect_all()

    asyncio.run(play())
    for node in cluster.nodes:
        injection.check_alive(node)
    read_final_state(cluster, people.accounts, history)
    return history


async def _start_others(people: People, lobby: Lobby, push_service: PushService, rng: Random) -> None:
    if people.correspondents:
        correspondents = Correspondents(people.correspondents, lobby, Random(rng.random()))
        await asyncio.wait_for(correspondents.subscribe(push_service), _STALL_SECONDS)
        lobby.start(correspondents.run())
    for entrants, formats in ((people.entrants, ROUNDS), (people.arena_entrants, ARENAS)):
        if entrants:
            lobby.start(Organiser(entrants, formats, lobby, Random(rng.random())).run())
    if people.leavers:
        lobby.start(Leavers(people.leavers, lobby, push_service).run())


async def _inject_faults(
    cluster: FaultCluster,
    faults: Sequence[Fault],
    games: int,
    history: History,
    report: Callable[[str], None],
) -> None:
    """Inject the faults, letting those on different targets overlap.

    Each waits until its share of `games` new games has started, so that play goes on however dense they are.
    """
    waiting, earlier_games = list(faults), len(history.first_seen)
    running: dict[asyncio.Task[None], Fault] = {}
    async with asyncio.TaskGroup() as tasks:
        for number in range(1, len(faults) + 1):
            await _await_games(history, earlier_games + max(games * number // len(faults), 1))
            while not (fault := choose_next(waiting, list(running.values()))):
                await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.sleep(fault.gap_seconds)
            waiting.remove(fault)
            report(f"{number:4} {fault} for {fault.seconds:.1f} s, after {len(history.first_seen)} games")
            task = tasks.create_task(asyncio.to_thread(injection.inject, cluster, fault, history))
            running[task] = fault
            task.add_done_callback(running.pop)


def choose_next(waiting: Sequence[Fault], running: Sequence[Fault]) -> Fault | None:
    if not running:
        return waiting[0]
    if len(running) >= _MAX_CONCURRENT_FAULTS or any(fault.is_alone for fault in running):
        return None
    candidates = takewhile(lambda fault: not fault.is_alone, waiting[: 1 + _LOOK_AHEAD])
    busy = {fault.target for fault in running}
    return next((fault for fault in candidates if fault.target not in busy), None)


async def _await_games(history: History, count: int) -> None:
    async def await_more(than: int) -> None:
        if not await _await(lambda: len(history.first_seen) > than):
            raise TimeoutError(f"No game has started for {_STALL_SECONDS} s.")

    while (started := len(history.first_seen)) < count:
        await await_more(started)


async def _await(holds: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + _STALL_SECONDS
    while not holds():
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(0.1)
    return True
