"""Thousands of people who keep playing: most by seeks, some in an arena, and some against the computer."""

import asyncio
import statistics
import sys
import time
from collections.abc import Sequence
from contextlib import aclosing, suppress
from datetime import UTC, datetime, timedelta

import psutil
from pydantic import TypeAdapter

from benchmarks.load.baselines import OPENFOUR
from benchmarks.load.clients import Stats
from benchmarks.load.generator import ARRIVALS_PER_SECOND, Orders
from benchmarks.load.measurement import SECONDS_APART, Measurement, read_cpu_seconds, summarise
from benchmarks.load.players import Population
from benchmarks.load.priority import raise_priority
from benchmarks.load.scripts import Script
from benchmarks.support.cluster import Account, Cluster, Role

_MAX_P99_MS, _MIN_SHARE_PLAYING = 100, 0.95
_ARENA_PLAYERS, _GAMES_PER_COMPUTER_GAME = 200, 50
_GAMES_PER_GENERATOR, _SETTLE_SECONDS = 2000, 60
_MAX_REPORT_BYTES = 10**8
_STATS = TypeAdapter(Stats)


class Crowd:
    def __init__(self, cluster: Cluster, scripts: Sequence[Script]) -> None:
        self.cluster, self._scripts = cluster, list(scripts)
        self.game_count = 0  # How many games between people there would be if nobody were waiting.
        self.accounts: list[Account] = []
        self._generators: list[asyncio.subprocess.Process] = []
        for node in (*cluster.select(Role.WEB), *cluster.select(Role.REDIS)):
            raise_priority(node.process.pid)

    async def aclose(self) -> None:
        for generator in self._generators:
            generator.kill()
            await generator.wait()

    async def grow(self, game_count: int) -> None:
        """Add people until there are enough for this many games, and wait until they are playing."""
        while added := min(game_count - self.game_count, _GAMES_PER_GENERATOR):
            players = await self._add_generator(added)
            self.game_count += added
            await asyncio.sleep(players / ARRIVALS_PER_SECOND)
            with suppress(TimeoutError):  # `holds` then finds that too few are playing.
                async with asyncio.timeout(_SETTLE_SECONDS):
                    while self._count_live_games() < _MIN_SHARE_PLAYING * self.game_count:  # noqa: ASYNC110
                        await asyncio.sleep(1)
        await asyncio.sleep(SECONDS_APART)

    async def measure(self, seconds: float) -> Measurement:
        """Errors are counted since the last measurement, so none is missed while the crowd grows."""
        errors, live_games = (await self._collect()).errors, []
        before, began = self._read_cpu_seconds(), time.monotonic()
        while time.monotonic() < began + seconds:
            await asyncio.sleep(1)
            live_games.append(self._count_live_games())
        stats, after = await self._collect(), self._read_cpu_seconds()
        stats.errors += errors
        cores = {role: (after[role] - before[role]) / (time.monotonic() - began) for role in after}
        del after["generator"]
        live = round(statistics.mean(live_games))
        measurement = summarise(OPENFOUR, live, SECONDS_APART, stats, before, after)
        web_mb = self.cluster.read_bytes(Role.WEB) / 1e6
        print(
            f"  {stats.games_ended} games ended; {sum(cores.values()):.2f} cores, of which the generator had"
            f" {cores['generator']:.2f}; the web processes hold {web_mb:.0f} MB",
            flush=True,
        )
        return measurement

    def holds(self, measurement: Measurement) -> bool:
        """People who wait to be paired or rated make no moves, so too many of them is a failure too."""
        is_playing = measurement.game_count >= _MIN_SHARE_PLAYING * self.game_count
        return is_playing and measurement.p99_ms < _MAX_P99_MS and not measurement.errors

    async def _add_generator(self, game_count: int) -> int:
        """Return how many people it has. The first has the arena."""
        in_arena = 0 if self._generators else min(_ARENA_PLAYERS, game_count)
        count = 2 * game_count + game_count // _GAMES_PER_COMPUTER_GAME
        self.accounts += (accounts := await asyncio.to_thread(self.cluster.create_accounts, count))
        orders = Orders(
            urls=self.cluster.urls,
            scripts=self._scripts,
            in_arena=accounts[:in_arena],
            arena_id=await self._start_arena(accounts[0]) if in_arena else "",
            seekers=accounts[in_arena : 2 * game_count],
            clock_seconds=300 + len(self._generators),
            against_computer=accounts[2 * game_count :],
        )
        generator = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "benchmarks.load.generator"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            limit=_MAX_REPORT_BYTES,
            start_new_session=True,
        )
        raise_priority(generator.pid)  # Real clients do not wait for the server's cores.
        self._generators.append(generator)
        await _ask(generator, f"{orders.model_dump_json()}\n")
        return count

    async def _start_arena(self, organiser: Account) -> str:
        terms = {"format": "arena", "minutes": 120, "clock": {"initial": 300, "increment": 5}}
        starts_at = (datetime.now(UTC) + timedelta(seconds=2 * SECONDS_APART)).isoformat()
        async with aclosing(Population(self.cluster.urls, self._scripts)) as population:
            return str(
                (await population.post(organiser, "/tournaments", name="Open", starts_at=starts_at, **terms))[
                    "id"
                ]
            )

    async def _collect(self) -> Stats:
        total = Stats()
        for stats in await asyncio.gather(*map(_ask, self._generators)):
            total.seconds += stats.seconds
            total.errors += stats.errors
            total.games_ended += stats.games_ended
        return total

    def _count_live_games(self) -> int:
        with self.cluster.connect_to_redis() as redis:
            return int(redis.zcard("games:between-people"))

    def _read_cpu_seconds(self) -> dict[str, float]:
        generators = [psutil.Process(each.pid) for each in self._generators]
        return read_cpu_seconds(lambda: self.cluster.list_processes() | {"generator": generators})


async def _ask(generator: asyncio.subprocess.Process, orders: str = "") -> Stats:
    assert generator.stdin
    assert generator.stdout
    generator.stdin.write(f"{orders}\n".encode())
    return _STATS.validate_json(await generator.stdout.readline())
