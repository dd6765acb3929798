"""Two people who play by correspondence. Neither acts until a push has called them."""

import asyncio
import math
import time
from collections.abc import Sequence
from random import Random
from string import ascii_lowercase

from benchmarks.faults.history import Json, PushWait, Span, Subscription
from benchmarks.faults.workload.api_client import ApiClient
from benchmarks.faults.workload.game_client import GamePlan
from benchmarks.faults.workload.lobby import Lobby
from benchmarks.faults.workload.push_service import PushService
from benchmarks.support.cluster import Account

TERMS = {"rated": True, "clock": {"days": 3}}

_CHANCE_OF_PLANNING = 0.35
_POLL_SECONDS = 0.4
# By ply. No other move is made on this row, so a player's own move cannot pass for a conditional one.
_REPLIES = [f"{column}15" for column in ascii_lowercase[:15]]


class Correspondents:
    def __init__(self, accounts: Sequence[Account], lobby: Lobby, rng: Random) -> None:
        self._lobby, self._history, self._rng = lobby, lobby.history, rng
        self._clients = {account.id: lobby.connect(account) for account in accounts}
        self._first, self._second = self._clients.values()
        self._acted_at: dict[str, float] = {}  # When the last move or resignation in each game was sent.

    async def subscribe(self, push_service: PushService) -> None:
        for client in self._clients.values():
            await push_service.subscribe(client)

    async def run(self) -> None:
        """Play until the lobby closes. Their list of games also shows any that a failover has revived."""
        while True:
            page = await self._first.read_until_answered("/me/games", status="playing")
            assert page
            for game in page["results"]:
                await self._play(game)
            if not page["results"]:
                if not self._lobby.is_open:
                    return
                await start_game(self._first, self._second, TERMS)

    async def _play(self, game: Json | None) -> None:
        assert game
        subscription, plan = self._history.subscribe(game), GamePlan(game, may_time_out=False)
        while game:
            seen = game
            game = await self._await_pushes(subscription, game)
            if not game or _describe_stage(game) != _describe_stage(seen):
                continue
            if game["status"] != "playing":
                return
            await self._act(game, plan)
            game = await self._read(subscription)

    async def _await_pushes(self, subscription: Subscription, seen: Json) -> Json | None:
        """Wait until those who are owed a push have had one, or the game moves on. Return the game."""
        types: tuple[str, ...]
        if seen["status"] == "playing":
            player_ids, types = [seen[seen["turn"]]["id"]], ("your_turn", "game_started")
        else:
            player_ids, types = list(self._clients), ("game_ended",)
        owed = Span(self._acted_at.get(seen["id"], 0), math.inf)
        waits = [PushWait(player_id, types, seen["id"], owed) for player_id in player_ids]
        try:
            while not all(any(map(wait.is_met_by, reversed(self._history.pushes))) for wait in waits):
                await asyncio.sleep(_POLL_SECONDS)
                game = await self._read(subscription)
                if not game or _describe_stage(game) != _describe_stage(seen):
                    waits = []
                    return game
            return seen
        finally:
            self._history.push_waits += [wait._replace(span=Span(owed.start, time.time())) for wait in waits]

    async def _act(self, game: Json, plan: GamePlan) -> None:
        path, ply, point = f"/games/{game['id']}", len(game["moves"]), plan.choose_point(game)
        mover = self._clients[game[game["turn"]]["id"]]
        waiter = self._second if mover is self._first else self._first
        if plan.resign_at is not None and ply >= plan.resign_at:
            call, route, body = mover.new_call("resign", game["id"]), "resign", {}
        else:
            call, route = mover.new_call("move", game["id"], ply=ply, point=point), "moves"
            body = {"ply": ply, "point": point}
            if ply < len(_REPLIES) and self._rng.random() < _CHANCE_OF_PLANNING:
                planning = waiter.new_call(
                    "plan", game["id"], ply=ply + 1, point=_REPLIES[ply], trigger=point
                )
                lines = {"ply": ply, "lines": [[point, _REPLIES[ply]]]}
                await waiter.post_until_answered(planning, f"{path}/conditional-moves", lines, "PUT")
        sent_at = time.time()
        if await mover.post_until_answered(call, f"{path}/{route}", body):
            self._acted_at[game["id"]] = sent_at

    async def _read(self, subscription: Subscription) -> Json | None:
        game = await self._first.read_until_answered(f"/games/{subscription.game_id}")
        if game and game["version"] != subscription.frames[-1]["version"]:
            self._history.receive_state(subscription, game)
        return game


async def start_game(challenger: ApiClient, opponent: ApiClient, terms: Json) -> str | None:
    """Return the id of the game, in which the challenger has black, or None if either step was refused."""
    body = terms | {"to": opponent.account.name, "color": "black"}
    if not (
        challenge := await challenger.post_until_answered(
            challenger.new_call("challenge"), "/challenges", body
        )
    ):
        return None
    reply = await opponent.post_until_answered(
        opponent.new_call("accept"), f"/challenges/{challenge['id']}/accept", {}
    )
    return reply["game"] if reply else None


def _describe_stage(game: Json) -> tuple[str, int]:
    return game["status"], len(game["moves"])
