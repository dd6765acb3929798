"""People who each begin games of every kind, and then delete their account in the middle of them."""

import asyncio
from collections.abc import Sequence

from benchmarks.faults.workload import correspondence
from benchmarks.faults.workload.api_client import ApiClient
from benchmarks.faults.workload.lobby import Lobby
from benchmarks.faults.workload.push_service import PushService
from benchmarks.support.cluster import Account

_PAUSE_SECONDS = 2
_SEEK = {"clock": {"days": 14}}  # Nobody else seeks these terms.


class Leavers:
    def __init__(self, accounts: Sequence[Account], lobby: Lobby, push_service: PushService) -> None:
        """The first of the accounts stays, as the opponent of all the others."""
        self._lobby, self._push_service = lobby, push_service
        self._opponent, self._accounts = lobby.connect(accounts[0]), accounts[1:]

    async def run(self) -> None:
        clients = []
        for account in self._accounts:
            clients.append(client := self._lobby.connect(account))
            await self._leave(client, await self._settle_in(client))
            if not self._lobby.is_open:
                break
            await asyncio.sleep(_PAUSE_SECONDS)
        await self._lobby.closed.wait()
        for client in clients:  # A lossy failover may have brought them back, with their games.
            if await client.read_until_answered("/me"):
                await self._leave(client, None)

    async def _settle_in(self, client: ApiClient) -> str | None:
        """Return the id of a correspondence game in which it is their turn."""
        await self._push_service.subscribe(client)
        await client.post_until_answered(
            client.new_call("start"), "/games", {"level": "easy", "color": "black"}
        )
        await client.post_until_answered(client.new_call("seek"), "/seeks", _SEEK)
        if game_id := await correspondence.start_game(client, self._opponent, correspondence.TERMS):
            await _move(client, game_id, 0, "h8")
            await _move(self._opponent, game_id, 1, "h9")
        await correspondence.start_game(client, self._opponent, self._lobby.terms)
        if tournament_id := self._lobby.tournament_id:
            call = client.new_call("join", tournament_id=tournament_id)
            await client.post_once(call, f"/tournaments/{tournament_id}/join", {})
        return game_id

    async def _leave(self, client: ApiClient, game_id: str | None) -> None:
        """Another device of theirs, on another web process, plays during the deletion and after it."""
        device = self._lobby.connect(client.account)
        device.url_index = (client.url_index + 1) % len(self._lobby.urls)
        await asyncio.gather(
            client.post_until_answered(client.new_call("delete"), "/me", {}, "DELETE"),
            device.post_once(device.new_call("seek"), "/seeks", {"clock": {"days": 13}}),
            *([_move(device, game_id, 2, "h10")] if game_id else []),
        )
        await device.post_until_answered(device.new_call("seek"), "/seeks", _SEEK)


async def _move(client: ApiClient, game_id: str, ply: int, point: str) -> None:
    call = client.new_call("move", game_id, ply=ply, point=point)
    await client.post_until_answered(call, f"/games/{game_id}/moves", {"ply": ply, "point": point})
