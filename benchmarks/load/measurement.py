"""Holds a load steady, and measures its CPU cost and latency."""

import asyncio
import resource
import statistics
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

import psutil

from benchmarks.load.clients import SimulatedGame, Stats

SECONDS_APART = 5.0
_BURST = 20

Item = TypeVar("Item")
Processes = Callable[[], Mapping[str, Sequence[psutil.Process]]]


@dataclass(frozen=True)
class Measurement:
    server: str
    game_count: int
    seconds_apart: float  # The time between a game's moves, or 0 if they were played without a pause.
    moves: int
    cpu_us: Mapping[str, float]  # The CPU time per move, for each role.
    median_ms: float
    p99_ms: float
    max_ms: float
    errors: Mapping[str, int]

    @property
    def total_us(self) -> float:
        return sum(self.cpu_us.values())

    @property
    def pace(self) -> str:
        return f"a move each {self.seconds_apart:g} s" if self.seconds_apart else "flat out"

    def __str__(self) -> str:
        roles = ", ".join(f"{role} {us:.0f}" for role, us in self.cpu_us.items())
        return (
            f"{self.server}, {self.game_count} games, {self.pace}: {self.moves} moves;"
            f" {self.total_us:.0f} µs of CPU each ({roles}); median {self.median_ms:.1f} ms,"
            f" p99 {self.p99_ms:.1f} ms, max {self.max_ms:.0f} ms; errors: {self.errors or 'none'}"
        )


def raise_file_limit() -> None:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


def read_cpu_seconds(processes: Processes) -> dict[str, float]:
    """Return each role's user and system CPU time, including that of children which have exited."""
    return {role: sum(sum(each.cpu_times()[:4]) for each in group) for role, group in processes().items()}


def set_pace(games: Sequence[SimulatedGame], seconds_apart: float) -> None:
    rng = Random(0)
    for game in games:
        game.pause()
        game.play(seconds_apart, rng.uniform(0, seconds_apart))


async def await_in_sync(games: Sequence[SimulatedGame], seconds: float = 120) -> None:
    """Stop playing, and wait until both sides of every game have seen its last move."""
    for game in games:
        game.pause()
    async with asyncio.timeout(seconds):
        for game in games:
            while not game.is_in_sync:  # noqa: ASYNC110
                await asyncio.sleep(0.02)


async def measure(
    server: str,
    games: Sequence[SimulatedGame],
    processes: Processes,
    seconds: float,
    seconds_apart: float = SECONDS_APART,
) -> Measurement:
    await await_in_sync(games)
    set_pace(games, seconds_apart)
    await asyncio.sleep(min(seconds, SECONDS_APART))
    return await _read(server, games, processes, seconds_apart, asyncio.sleep(seconds))


async def measure_max_throughput(
    server: str, games: Sequence[SimulatedGame], processes: Processes, moves: int
) -> Measurement:
    """Twenty games at a time make twenty moves each with no pause, so that the server never idles."""
    await await_in_sync(games)
    newest = games[-(moves // _BURST) :]
    return await _read(
        server, games, processes, 0, run_concurrently(lambda game: game.play_burst(_BURST), newest, _BURST)
    )


async def run_concurrently(
    work: Callable[[Item], Awaitable[None]], items: Iterable[Item], concurrency: int
) -> None:
    async def consume() -> None:
        for item in remaining:
            await work(item)

    remaining = iter(items)
    await asyncio.gather(*(consume() for _ in range(concurrency)))


async def _read(
    server: str,
    games: Sequence[SimulatedGame],
    processes: Processes,
    seconds_apart: float,
    play: Awaitable[None],
) -> Measurement:
    """Measure while `play` runs.

    Errors are counted since the last measurement, so none in ramp-up is missed.
    """
    stats: Stats = games[0].stats
    before = read_cpu_seconds(processes)
    stats.seconds.clear()
    await play
    measured, after = replace(stats, seconds=list(stats.seconds)), read_cpu_seconds(processes)
    await await_in_sync(games)
    measurement = summarise(server, len(games), seconds_apart, measured, before, after)
    stats.errors.clear()
    return measurement


def summarise(
    server: str,
    game_count: int,
    seconds_apart: float,
    stats: Stats,
    before: Mapping[str, float],
    after: Mapping[str, float],
) -> Measurement:
    """Print the measurement too. `before` and `after` hold each role's CPU time."""
    delays = [1000 * each for each in stats.seconds]
    percentiles = statistics.quantiles(delays, n=100, method="inclusive")
    cpu_us = {role: 1e6 * (after[role] - before[role]) / len(delays) for role in after}
    latencies = percentiles[49], percentiles[98], max(delays)
    measurement = Measurement(
        server, game_count, seconds_apart, len(delays), cpu_us, *latencies, dict(stats.errors)
    )
    print(measurement, flush=True)
    return measurement


async def time_reconnection(games: Sequence[SimulatedGame]) -> float:
    """Drop every socket at once, and time how long until all have reconnected and caught up."""
    await await_in_sync(games)
    started = time.perf_counter()
    for game in games:
        game.disconnect()
    await asyncio.gather(*(game.connect() for game in games))
    await await_in_sync(games)
    return time.perf_counter() - started
