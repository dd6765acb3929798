"""Rated games on a real Openfour, begun and ended through its public API."""

import asyncio
from random import Random
from typing import Any

import httpx

from benchmarks.load.clients import SimulatedGame, Stats
from benchmarks.load.measurement import SECONDS_APART, await_in_sync, run_concurrently, set_pace
from benchmarks.support.cluster import Cluster

_CLOCK = {"initial": 1800, "increment": 3}
_CONCURRENCY = 4
_RATED = """
SELECT id, state->'moves' FROM games_savedgame WHERE id = ANY(%s) AND state->'black'->>'rating_change' <> ''
"""


class Workload:
    def __init__(self, cluster: Cluster, game_count: int) -> None:
        self.cluster, self.stats = cluster, Stats()
        self.games: list[SimulatedGame] = []
        self.accounts = cluster.create_accounts(2 * game_count + 1)
        self.http = httpx.AsyncClient(base_url=f"{cluster.urls[0]}/api/v1", timeout=60, trust_env=False)
        self._rng = Random(0)

    async def post(self, token: str, path: str, **body: object) -> httpx.Response:
        return await self.http.post(path, json=body, headers={"Authorization": f"Bearer {token}"})

    async def add_games(self, count: int) -> None:
        """Start games until there are `count`. The existing games keep playing meanwhile."""
        set_pace(self.games, SECONDS_APART)
        await run_concurrently(self._start_game, range(len(self.games), count), _CONCURRENCY)

    async def finish_games(self) -> None:
        """Resign every game, and check that each is rated and holds just the moves that were sent."""
        await await_in_sync(self.games)
        for game in self.games:
            game.disconnect()
        await run_concurrently(self._resign, self.games, _CONCURRENCY)
        ids = [game.game_id for game in self.games]
        with self.cluster.connect_to_postgres() as database:
            async with asyncio.timeout(300):
                while len(saved := dict(database.execute(_RATED, [ids]).fetchall())) < len(self.games):  # noqa: ASYNC110
                    await asyncio.sleep(3)
        assert saved == {game.game_id: game.moves[: game.sent] for game in self.games}
        assert all(game.acknowledged == game.sent for game in self.games)

    async def _start_game(self, number: int) -> None:
        black, white = self.accounts[2 * number : 2 * number + 2]
        challenge = _read(
            await self.post(black.token, "/challenges", to=white.name, color="black", clock=_CLOCK)
        )
        game_id = _read(await self.post(white.token, f"/challenges/{challenge['id']}/accept"))["game"]
        self.games.append(
            game := SimulatedGame(
                self.cluster.urls, game_id, [black.token, white.token], self.stats, self._rng
            )
        )
        await game.connect()
        game.play(SECONDS_APART, self._rng.uniform(0, SECONDS_APART))

    async def _resign(self, game: SimulatedGame) -> None:
        _read(await self.post(game.tokens[0], f"/games/{game.game_id}/resign"))


def _read(response: httpx.Response) -> Any:
    assert response.is_success, response.text
    return response.json()
