"""Time the pairing of a large Swiss and a large arena, and the moves of other games meanwhile.

It starts its own cluster on loopback, and ends by itself after about seven minutes.
"""

import argparse
import asyncio
import gc
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random
from typing import Any

import uvloop

from benchmarks.load.clients import WebSocketClient, to_socket_url
from benchmarks.load.measurement import run_concurrently
from benchmarks.load.workload import Workload
from benchmarks.support.cluster import Account, Cluster
from benchmarks.support.timings import summarise

_CLOCK = {"initial": 3000, "increment": 0}
_CONCURRENCY = 4
_SWISS_ROUNDS = 5
_ARENA_GAME_SECONDS = (20, 60)
_TIMEOUT_SECONDS = 120


class Field:
    """The players of one tournament. Each has a socket open, on which they hear of their games."""

    def __init__(self, workload: Workload, accounts: Sequence[Account]) -> None:
        self._workload, self._accounts = workload, {account.id: account for account in accounts}
        self._sockets: list[WebSocketClient] = []
        self._organiser = accounts[0].id
        # Each item is a player's id, their game, and when they heard of it.
        self.starts = asyncio.Queue[tuple[str, Any, float]]()

    async def post(self, player_id: str, path: str, **body: object) -> Any:
        response = await self._workload.post(self._accounts[player_id].token, path, **body)
        return response.raise_for_status().json()

    async def enter(self, **terms: object) -> None:
        starts_at = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
        created = await self.post(
            self._organiser, "/tournaments", name="Open", starts_at=starts_at, clock=_CLOCK, **terms
        )
        self._path = f"/tournaments/{created['id']}"
        await run_concurrently(self._join, self._accounts, _CONCURRENCY)

    async def command(self, name: str) -> None:
        await self.post(self._organiser, f"{self._path}/{name}")

    async def resign(self, game: Any, color: str) -> None:
        """Each side moves first, so that the game is one that was played, and is rated."""
        for mover, point in (("black", "h8"), ("white", "i9")):
            await self.post(game[mover]["id"], f"/games/{game['id']}/moves", point=point)
        await self.post(game[color]["id"], f"/games/{game['id']}/resign")

    def disconnect(self) -> None:
        for socket in self._sockets:
            socket.close()

    async def _join(self, player_id: str) -> None:
        url = to_socket_url(self._workload.cluster.urls[0], "/me")
        socket = WebSocketClient(url, self._accounts[player_id].token, partial(self._on_frame, player_id))
        self._sockets.append(await socket.open())
        await self.post(player_id, f"{self._path}/join")

    def _on_frame(self, player_id: str, frame: Any) -> None:
        if frame["type"] == "game_started":
            self.starts.put_nowait((player_id, frame["game"], time.perf_counter()))


@contextmanager
def reporting_other_games(workload: Workload) -> Iterator[None]:
    workload.stats.seconds.clear()
    yield
    print(
        f"  a move in another game: {summarise(workload.stats.seconds)}",
        dict(workload.stats.errors) or "",
        flush=True,
    )


async def time_swiss(workload: Workload, players: int) -> None:
    """A round is timed from the start, or the last result before it, until all know their games."""
    field, rng = Field(workload, workload.cluster.create_accounts(players)), Random(1)
    await field.enter(format="swiss", rounds=_SWISS_ROUNDS, break_seconds=0)
    print(f"A Swiss of {players}:")
    with reporting_other_games(workload):
        began = time.perf_counter()
        await field.command("start")
        for number in range(1, _SWISS_ROUNDS + 1):
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                starts = [await field.starts.get() for _ in range(players - players % 2)]
            print(f"  round {number} was paired and started in {starts[-1][2] - began:.1f} s", flush=True)
            for game in {game["id"]: game for _, game, _ in starts}.values():
                await asyncio.sleep(0.04)
                began = time.perf_counter()
                await field.resign(game, rng.choice(["black", "white"]))
    field.disconnect()


async def time_arena(workload: Workload, players: int, seconds: float) -> None:
    field, rng = Field(workload, workload.cluster.create_accounts(players)), Random(1)
    await field.enter(format="arena", minutes=60)
    free_since, first_waits, waits = dict[str, float](), list[float](), list[float]()
    began, resigning = time.perf_counter(), set()

    async def resign_later(game: Any) -> None:
        await asyncio.sleep(rng.uniform(*_ARENA_GAME_SECONDS))
        free_since.update({game[color]["id"]: time.perf_counter() for color in ("black", "white")})
        await field.resign(game, rng.choice(["black", "white"]))

    print(f"An arena of {players}:")
    with reporting_other_games(workload):
        await field.command("start")
        while time.perf_counter() < began + seconds:
            player_id, game, at = await asyncio.wait_for(field.starts.get(), _TIMEOUT_SECONDS)
            (waits if player_id in free_since else first_waits).append(at - free_since.pop(player_id, began))
            if player_id == game["black"]["id"]:
                resigning.add(asyncio.create_task(resign_later(game)))
        # A player who is still waiting counts too, with their wait so far.
        waits += [time.perf_counter() - since for since in free_since.values()]
        print(f"  from the start to a first game: {summarise(first_waits)}")
        print(f"  from a game's end to the next: {summarise(waits)}")
    for task in resigning:
        task.cancel()
    field.disconnect()


async def run(options: argparse.Namespace) -> None:
    with Cluster(webs=1, workers=1, clocks=1) as cluster:
        workload = Workload(cluster, options.other_games)
        await workload.add_games(options.other_games)
        print("No tournament:")
        with reporting_other_games(workload):
            await asyncio.sleep(15)
        await time_swiss(workload, options.swiss)
        await time_arena(workload, options.arena, options.seconds)
        for game in workload.games:
            game.disconnect()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--swiss", type=int, default=500, help="players")
    parser.add_argument("--arena", type=int, default=1000, help="players")
    parser.add_argument("--seconds", type=int, default=100, help="for which the arena is played")
    parser.add_argument("--other-games", type=int, default=200)
    gc.disable()  # The load generator's own pauses would be measured as the server's latency.
    uvloop.run(run(parser.parse_args()))


if __name__ == "__main__":
    main()
