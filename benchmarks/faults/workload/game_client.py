"""A client that follows one game to its end, over a socket or REST, as a player or a spectator."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import Random
from string import ascii_lowercase

from websockets.asyncio.client import ClientConnection

from benchmarks.faults.history import VERSION_JUMP, Call, Json
from benchmarks.faults.workload.api_client import GAME_TIMEOUT_SECONDS, ApiClient, NotFound, receive

Command = tuple[Call, Json]

_THINKING_SECONDS = (0.05, 0.45)
_POLL_SECONDS = 0.5
_MAX_STALENESS_SECONDS = 10  # A paused web process can pass on a state as old as the longest fault.
_CHANCE_OF_RESIGNING, _CHANCE_OF_TIMING_OUT = 0.3, 0.04
_SCATTERED = [f"{column}{row}" for column in ascii_lowercase[:15] for row in range(1, 7)]
_LINES = {"black": [f"{column}10" for column in "cdefg"], "white": [f"{column}13" for column in "cdefg"]}


class GamePlan:
    """The moves and the ending planned for a game. It is seeded by the game's id, so both players agree."""

    def __init__(self, game: Json, *, may_time_out: bool) -> None:
        rng = Random(game["id"])
        self.scattered_plies = rng.randrange(2, 9)
        # At this ply both players resign at once, so that two endings race.
        self.resign_at = rng.randrange(2, 12) if rng.random() < _CHANCE_OF_RESIGNING else None
        # At this ply the player to move runs out of time, so that the clock process ends some games.
        self.time_out_at = (
            rng.randrange(2, 8) if rng.random() < _CHANCE_OF_TIMING_OUT and may_time_out else None
        )
        if not game["clock"]:
            self.resign_at, self.time_out_at = rng.randrange(4, 12), None

    def choose_point(self, game: Json) -> str:
        """Choose a move. It depends only on the position, because a retry must send the same move."""
        ply = len(game["moves"])
        line = [point for point in _LINES[game["turn"]] if point not in game["moves"]]
        if line and ply >= self.scattered_plies:
            return line[0]
        return Random(f"{game['id']} {ply}").choice(
            [each for each in _SCATTERED if each not in game["moves"]]
        )


class GameClient:
    def __init__(self, client: ApiClient, game: Json, plan: GamePlan | None, *, by_socket: bool) -> None:
        """With no plan, the client is a spectator, and it stays until the game has been rated."""
        self._client, self._plan, self._by_socket = client, plan, by_socket
        self._path, self.game = f"/games/{game['id']}", game
        self._subscription, self._joined_at = client.history.subscribe(game), time.time()

    async def follow(self) -> None:
        """Stop early if the server has lost the game. The checker decides whether it was allowed to."""
        with suppress(NotFound):
            await self._follow()

    async def _follow(self) -> None:
        while not self._is_done():
            async with self._client.failover():
                if self._by_socket and self._may_have_gone_back():
                    await self._client.read(self._path, GAME_TIMEOUT_SECONDS)
                if self._by_socket:
                    async with self._client.open_socket(
                        f"{self._path}?since={self.game['version']}"
                    ) as socket:
                        await self._play_until_done(
                            lambda each: self._send_frame(socket, each), lambda: self._receive(socket)
                        )
                else:
                    await self._play_until_done(self._post, self._poll)

    async def _play_until_done(
        self, send: Callable[[Command], Awaitable[None]], listen: Callable[[], Awaitable[None]]
    ) -> None:
        while not self._is_done():
            version = self.game["version"]
            if command := self._decide():
                await asyncio.sleep(Random(command[1]["key"]).uniform(*_THINKING_SECONDS))
                await send(command)
            while self.game["version"] == version:
                await listen()

    def _decide(self) -> Command | None:
        if not (plan := self._plan):
            return None
        game, ply = self.game, len(self.game["moves"])
        is_to_move = game[game["turn"]]["id"] == self._client.account.id
        # Against the computer, resign only on our own turn, or a stuck computer turn would go unnoticed.
        if plan.resign_at is not None and ply >= plan.resign_at and (is_to_move or game["clock"]):
            return self._client.new_call("resign", game["id"]), {"key": f"{game['id']} resign"}
        if not is_to_move or ply == plan.time_out_at:
            return None
        # Every third move leaves out `ply`, so that only its idempotency key makes a retry safe. But if the
        # game has gone back, such a move would rightly be played at an earlier ply.
        has_ply = bool(ply % 3) or self._may_have_gone_back()
        point, key = (
            plan.choose_point(game),
            f"{game['id']} {game['version'] // VERSION_JUMP} {ply} {has_ply}",
        )
        body = {"key": key, "point": point} | ({"ply": ply} if has_ply else {})
        return self._client.new_call("move", game["id"], ply=ply, point=point), body

    def _may_have_gone_back(self) -> bool:
        since = self._joined_at - _MAX_STALENESS_SECONDS
        return any(rebuild.span.end > since for rebuild in self._client.history.rebuilds)

    async def _send_frame(self, socket: ClientConnection, command: Command) -> None:
        call, body = command
        received: list[Json] = []
        try:
            await self._client.send_command(call, socket, body | {"type": call.kind}, received)
        finally:
            self._apply(received)

    async def _receive(self, socket: ClientConnection) -> None:
        self._apply([await receive(socket)])

    async def _post(self, command: Command) -> None:
        call, body = command
        path = f"{self._path}/{'moves' if call.kind == 'move' else call.kind}"
        fields = {name: value for name, value in body.items() if name != "key"}
        await self._client.post(call, path, fields, body["key"], GAME_TIMEOUT_SECONDS)

    async def _poll(self) -> None:
        path, seconds = f"{self._path}/events", GAME_TIMEOUT_SECONDS + _POLL_SECONDS
        self._apply(
            (await self._client.read(path, seconds, since=self.game["version"], wait=_POLL_SECONDS))["events"]
        )

    def _apply(self, frames: list[Json]) -> None:
        for frame in frames:
            if frame["type"] == "state":
                self.game = frame["game"]
            elif "changes" in frame:
                moves = {"moves": [*self.game["moves"], frame["point"]]} if frame["type"] == "move" else {}
                self.game = self.game | moves | frame["changes"] | {"version": frame["version"]}
            else:
                continue
            self._client.history.receive(self._subscription, frame)

    def _is_done(self) -> bool:
        game = self.game
        awaits_rating = (
            game["status"] == "finished" and game["rated"] and "rating_change" not in game["black"]
        )
        return game["status"] != "playing" and bool(self._plan or not awaits_rating)
