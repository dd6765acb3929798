"""An organiser who holds one tournament after another, for players who play whatever game they are given."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import cycle
from random import Random

from benchmarks.faults.history import Json
from benchmarks.faults.workload.api_client import ApiClient
from benchmarks.faults.workload.lobby import Lobby
from benchmarks.support.cluster import Account

ARENAS: tuple[Json, ...] = ({"format": "arena", "minutes": 1},)
ROUNDS: tuple[Json, ...] = (
    {"format": "swiss", "rounds": 2},
    {"format": "round_robin"},
    {"format": "swiss", "rounds": 3},
)
_POLL_SECONDS = 0.7


class Organiser:
    def __init__(
        self, accounts: Sequence[Account], formats: Sequence[Json], lobby: Lobby, rng: Random
    ) -> None:
        """The first of the accounts organises, and plays too."""
        self._formats, self._lobby, self._rng = formats, lobby, rng
        self._clients = [lobby.connect(account) for account in accounts]
        self._organiser = self._clients[0]

    async def run(self) -> None:
        for format_ in cycle(self._formats):
            starts_at = (datetime.now(UTC) + timedelta(days=1)).isoformat()
            body = (
                self._lobby.terms
                | format_
                | {"name": "Club night", "starts_at": starts_at, "break_seconds": 0}
            )
            call = self._organiser.new_call("organise")
            tournament = await self._organiser.post_until_answered(call, "/tournaments", body)
            assert tournament, "A tournament was refused."
            # One of the players sometimes stays away, so that there are byes.
            await self._hold(tournament["id"], self._clients[: len(self._clients) - self._rng.randrange(2)])
            if not self._lobby.is_open:
                return

    async def _hold(self, tournament_id: str, entrants: Sequence[ApiClient]) -> None:
        """The entrants take turns to read it, so that each notices if they have been paused."""
        for client in cycle(entrants):
            tournament = await client.read_until_answered(f"/tournaments/{tournament_id}")
            if not tournament or tournament["status"] in ("finished", "cancelled"):
                return
            if tournament["status"] == "scheduled":
                for entrant in entrants:
                    await _post(entrant, tournament_id, "join")
                await _post(self._organiser, tournament_id, "start", kind="begin")
                self._lobby.tournament_id = tournament_id
            elif tournament["format"] == "arena" and not (self._lobby.is_open or self._lobby.awaits_arenas):
                await _post(self._organiser, tournament_id, "cancel")
            elif tournament["me"] and tournament["me"]["status"] == "paused":
                await _post(client, tournament_id, "join")
            await asyncio.sleep(_POLL_SECONDS)


async def _post(client: ApiClient, tournament_id: str, route: str, kind: str | None = None) -> None:
    call = client.new_call(kind or route, tournament_id=tournament_id)
    await client.post_until_answered(call, f"/tournaments/{tournament_id}/{route}", {})
