"""Measures one web process with many spectators of one game, and with all of its sockets cut at once."""

import asyncio
import sys

from benchmarks.load.baselines import OPENFOUR
from benchmarks.load.measurement import measure, time_reconnection
from benchmarks.load.workload import Workload
from benchmarks.support.cluster import Role


async def measure_reconnection(workload: Workload, game_count: int) -> None:
    await workload.add_games(game_count)
    seconds = await time_reconnection(workload.games)
    errors = dict(workload.stats.errors) or "none"
    print(
        f"All {2 * game_count} sockets were back and had caught up in {seconds:.1f} s; errors: {errors}",
        flush=True,
    )


async def measure_spectators(workload: Workload, count: int, seconds: float) -> None:
    """Play one game quickly with many spectators, for long enough that the server drops those not reading."""
    processes = workload.cluster.list_processes
    [game], web = workload.games, processes()[Role.WEB][0]
    await measure(f"{OPENFOUR} unwatched", [game], processes, seconds / 6, 0.4)
    files = web.num_fds()
    spectators = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "benchmarks.load.spectators", game.urls[0], str(count)),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    assert spectators.stdout
    await spectators.stdout.readline()
    memory = workload.cluster.read_bytes(Role.WEB)
    await measure(f"{OPENFOUR} with {count} spectators", [game], processes, seconds / 2, 0.4)
    await asyncio.sleep(1)
    growth, left = workload.cluster.read_bytes(Role.WEB) - memory, web.num_fds() - files
    held = (await spectators.communicate(b"\n"))[0].decode().strip()
    print(f"Memory grew by {growth / 1e6:.1f} MB; {left} are left; readers hold {held} of {game.sent} moves")
