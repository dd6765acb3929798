"""Measure what a move and a whole game cost, and how many games the machine holds, beside two baselines."""

import argparse
import gc
import sys
from collections.abc import Sequence
from contextlib import aclosing
from importlib import import_module
from pathlib import Path
from random import Random

import uvloop
from pydantic_core import to_json

from benchmarks.load.baselines import OPENFOUR, RELAY, TEXTBOOK, Baseline, run_baseline
from benchmarks.load.clients import SimulatedGame, Stats
from benchmarks.load.crowd import Crowd
from benchmarks.load.measurement import Measurement, measure, measure_max_throughput, raise_file_limit
from benchmarks.load.scripts import Script, write_scripts
from benchmarks.load.sockets import measure_reconnection, measure_spectators
from benchmarks.load.whole_games import measure_rated_games, measure_relayed_games
from benchmarks.load.workload import Workload
from benchmarks.support.cluster import Cluster, Role

_PARTS = ["cost", "crowd", "sockets", "redis"]
_FLAT_OUT_GAMES, _FLAT_OUT_MOVES, _TEXTBOOK_GAMES = 500, 10_000, 500
_SPECTATORS, _RECONNECTING_GAMES = 2000, 2500


async def compare_costs(scripts: Sequence[Script], webs: int, game_count: int) -> None:
    print(f"With {webs} web process{'es' * (webs > 1)}:")
    async with run_baseline(RELAY, webs) as relay:
        relay_game_ms = await measure_relayed_games(relay, scripts, game_count)
        games = await _connect(relay, [], _FLAT_OUT_GAMES)
        relay_move = await measure_max_throughput(RELAY, games, relay.list_processes, _FLAT_OUT_MOVES)
    with Cluster(webs=webs, workers=1, clocks=1) as cluster:
        game_ms = await measure_rated_games(cluster, scripts, game_count)
        await (workload := Workload(cluster, _FLAT_OUT_GAMES)).add_games(_FLAT_OUT_GAMES)
        move = await measure_max_throughput(OPENFOUR, workload.games, cluster.list_processes, _FLAT_OUT_MOVES)
        await workload.finish_games()
    ratios = game_ms / relay_game_ms, move.total_us / relay_move.total_us
    print("A game costs {:.1f} times the relay's, and a move {:.1f} times.".format(*ratios), flush=True)


async def grow_crowd(scripts: Sequence[Script], counts: Sequence[int], seconds: float) -> list[Measurement]:
    """Stop at the first count that does not hold."""
    measurements = []
    with Cluster(webs=2, workers=1, clocks=1, env={"OPENFOUR_MAX_GAMES": str(2 * counts[-1])}) as cluster:
        async with aclosing(Crowd(cluster, scripts)) as crowd:
            for count in counts:
                await crowd.grow(count)
                measurements.append(await crowd.measure(seconds))
                if not crowd.holds(measurements[-1]):
                    print(f"{count} games do not hold.")
                    break
    return measurements


async def measure_baseline(name: str, webs: int, counts: Sequence[int], seconds: float) -> list[Measurement]:
    games: list[SimulatedGame] = []
    measurements = []
    async with run_baseline(name, webs) as server:
        for count in counts:
            await _connect(server, games, count)
            measurements.append(await measure(name, games, server.list_processes, seconds))
        for game in games:
            game.disconnect()
    return measurements


async def _connect(server: Baseline, games: list[SimulatedGame], count: int) -> list[SimulatedGame]:
    stats = games[0].stats if games else Stats()
    for number in range(len(games), count):
        games.append(SimulatedGame(server.urls, f"g{number}", ["", ""], stats, Random(number)))
        await games[-1].connect()
    return games


async def run(options: argparse.Namespace) -> None:
    scripts, seconds = write_scripts(), options.seconds
    if "cost" in options.parts:
        for webs in (1, 2):
            await compare_costs(scripts, webs, options.whole_games)
    if "crowd" in options.parts:
        counts = range(options.step, options.games + 1, options.step)
        measurements = await grow_crowd(scripts, counts, seconds)
        measurements += await measure_baseline(RELAY, 2, counts[: len(measurements)], seconds / 4)
        measurements += await measure_baseline(TEXTBOOK, 1, [_TEXTBOOK_GAMES], seconds / 4)
        if options.plot:
            import_module("benchmarks.load.plot").draw(measurements, options.plot)
    if "sockets" in options.parts:
        with Cluster(webs=1, workers=1, clocks=1) as cluster:
            await (workload := Workload(cluster, _RECONNECTING_GAMES)).add_games(1)
            await measure_spectators(workload, _SPECTATORS, seconds)
            await measure_reconnection(workload, _RECONNECTING_GAMES)
    if "redis" in options.parts:
        with Cluster(webs=0, workers=0, clocks=0) as cluster:
            arguments = to_json(scripts).decode(), str(cluster.list_pids(Role.REDIS)[0])
            print(cluster.run(sys.executable, "-m", "benchmarks.load.redis_capacity", *arguments), end="")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--whole-games", type=int, default=1000, help="to cost (default: %(default)s)")
    parser.add_argument("--games", type=int, default=10_000, help="the largest crowd (default: %(default)s)")
    parser.add_argument("--step", type=int, default=500, help="by which it grows (default: %(default)s)")
    parser.add_argument("--seconds", type=float, default=60, help="at each size (default: %(default)s)")
    parser.add_argument("--plot", type=Path, help="a PNG file to write")
    options = parser.parse_args()
    raise_file_limit()
    gc.disable()  # The load generator's garbage collection pauses would be measured as server latency.
    uvloop.run(run(options))


if __name__ == "__main__":
    main()
