"""Measures the CPU that a whole rated game costs, from the seeks until its background work has stopped."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from contextlib import aclosing

from benchmarks.load.baselines import OPENFOUR, RELAY, Baseline
from benchmarks.load.measurement import Processes, read_cpu_seconds, run_concurrently
from benchmarks.load.players import Population
from benchmarks.load.scripts import Script
from benchmarks.support.cluster import Account, Cluster

_PLAYERS, _WARM_UP_GAMES = 400, 200
# Fair play's screening, which is the last work that a game causes, is queued every 30 s.
_SETTLE_SECONDS, _QUIET_CORES = 32, 0.1


async def measure_rated_games(cluster: Cluster, scripts: Sequence[Script], count: int) -> float:
    """Return the ms of CPU for a game."""
    accounts = cluster.create_accounts(_PLAYERS)
    await _play_rated_games(cluster, scripts, accounts, _WARM_UP_GAMES)
    await _await_quiet(cluster.list_processes)
    before = read_cpu_seconds(cluster.list_processes)
    population = await _play_rated_games(cluster, scripts, accounts, count)
    await asyncio.sleep(_SETTLE_SECONDS)
    await _await_quiet(cluster.list_processes)
    return _report(OPENFOUR, population, before, read_cpu_seconds(cluster.list_processes))


async def measure_relayed_games(relay: Baseline, scripts: Sequence[Script], count: int) -> float:
    for name, games in (("warm", _WARM_UP_GAMES), ("game", count)):
        before = read_cpu_seconds(relay.list_processes)
        async with aclosing(Population(relay.urls, scripts)) as population:
            ids = [f"{name}{number}" for number in range(games)]
            await run_concurrently(population.relay_game, ids, _PLAYERS // 2)
    return _report(RELAY, population, before, read_cpu_seconds(relay.list_processes))


async def _play_rated_games(
    cluster: Cluster, scripts: Sequence[Script], accounts: Sequence[Account], count: int
) -> Population:
    seeks = iter(range(1, 2 * count + 1))
    async with aclosing(Population(cluster.urls, scripts)) as population:
        await asyncio.gather(
            *(population.seek_games(each, {}, lambda: bool(next(seeks, 0))) for each in accounts)
        )
    return population


async def _await_quiet(processes: Processes) -> None:
    spent = float("inf")
    while spent > _QUIET_CORES:
        before, started = sum(read_cpu_seconds(processes).values()), time.monotonic()
        await asyncio.sleep(2)
        spent = (sum(read_cpu_seconds(processes).values()) - before) / (time.monotonic() - started)


def _report(
    server: str, population: Population, before: Mapping[str, float], after: Mapping[str, float]
) -> float:
    count, stats = population.stats.games_ended, population.stats
    costs = {role: 1000 * (after[role] - before[role]) / count for role in after}
    roles = ", ".join(f"{role} {ms:.1f}" for role, ms in costs.items())
    print(
        f"{server}, {count} whole games of {len(stats.seconds) / count:.0f} moves:"
        f" {sum(costs.values()):.1f} ms of CPU each ({roles}); errors: {dict(stats.errors) or 'none'}",
        flush=True,
    )
    return sum(costs.values())
