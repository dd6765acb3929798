"""Simulated people, who send what the reference client sends, and start another game when one ends."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

import aiohttp

from benchmarks.load.clients import Stats, WebSocketClient, to_socket_url
from benchmarks.load.scripts import Script, vary
from benchmarks.support.cluster import Account
from engine.rules import Board

_POINTS = list(map(str, Board().legal_moves))
_MAX_MOVES_AGAINST_COMPUTER = 40
_SECONDS_BETWEEN_GAMES = 1
_GAME_SECONDS = 1800  # A game that has not ended by then counts as an error.


class PlayError(Exception):
    """The server refused something, or closed a socket. The player who met it stops playing."""


@dataclass
class _Match:
    """What the two sides of one game share."""

    script: Script
    connected: asyncio.Barrier = field(default_factory=lambda: asyncio.Barrier(2))
    sent_at: float = 0.0


class Population:
    """Players who meet only one another. Black uses the first URL, and white the last."""

    def __init__(self, urls: Sequence[str], scripts: Sequence[Script], seconds_apart: float = 0) -> None:
        self.stats = Stats()

        self._urls, self._scripts, self._seconds_apart = urls, scripts, seconds_apart
        self._matches: dict[str, _Match] = {}
        self._rng = Random()
        self._http = aiohttp.ClientSession()

    async def aclose(self) -> None:
        await self._http.close()

    async def post(self, account: Account, path: str, **body: object) -> Any:
        headers = {"Authorization": f"Bearer {account.token}", "Idempotency-Key": secrets.token_hex(16)}
        async with self._http.post(
            f"{self._rng.choice(self._urls)}/api/v1{path}", json=body, headers=headers
        ) as reply:
            if not reply.ok:
                raise PlayError(f"{reply.status} from {path}: {(await reply.json())['detail']}")
            return await reply.json()

    async def seek_games(
        self, account: Account, terms: Mapping[str, object], goes_on: Callable[[], bool]
    ) -> None:
        """Seek and play for as long as `goes_on` says, which is asked before each seek."""
        async with self._online(account) as notices:
            while goes_on():
                await self.post(account, "/seeks", **terms)
                await self._play_next(account, notices)
                await asyncio.sleep(_SECONDS_BETWEEN_GAMES)

    async def play_arena(self, account: Account, tournament_id: str) -> None:
        async with self._online(account) as notices:
            await self.post(account, f"/tournaments/{tournament_id}/join")
            while True:
                await self._play_next(account, notices)

    async def play_computer(self, account: Account) -> None:
        async with self._online(account):
            while True:
                await self._play_against_computer(
                    account, (await self.post(account, "/games", level="hard"))["id"]
                )

    async def relay_game(self, game_id: str) -> None:
        """Play a game on a server that only passes frames on, and so has no players, state or result."""
        await asyncio.gather(*(self._play_side("", game_id, side) for side in (0, 1)))

    @asynccontextmanager
    async def _online(self, account: Account) -> AsyncIterator["_Notices"]:
        """Hold `/ws/v1/me`, and count an error that ends the block."""
        notices = _Notices()
        try:
            url = to_socket_url(self._rng.choice(self._urls), "/me")
            with closing(await WebSocketClient(url, account.token, notices.on_frame).open()):
                await notices.is_answered.wait()
                yield notices
        except (PlayError, OSError, aiohttp.ClientError) as error:
            self.stats.errors[f"{type(error).__name__}: {error}"] += 1

    async def _play_next(self, account: Account, notices: "_Notices") -> None:
        game = await notices.next_game()
        # The first games are of every length, so that a crowd's endings are spread out from the start.
        is_cut = bool(self._seconds_apart) and notices.count == 1
        await self._play_side(
            account.token, game["id"], int(game["white"]["id"] == account.id), is_cut=is_cut
        )

    async def _play_side(self, token: str, game_id: str, side: int, *, is_cut: bool = False) -> None:
        match = self._matches.get(game_id) or self._add_match(game_id, is_cut=is_cut)
        (moves, has_five), over = match.script, asyncio.get_running_loop().create_future()

        has_state = asyncio.Event()

        def act(ply: int) -> None:
            if ply < len(moves):
                match.sent_at = time.perf_counter()
                socket.command("move", point=moves[ply], ply=ply)
            elif not has_five:
                socket.command("resign")

        def on_frame(frame: Any) -> None:
            if frame["type"] == "move":
                ply = frame["ply"] + 1
                if frame["point"] != moves[ply - 1]:
                    self.stats.errors["a move that was not sent"] += 1
                if ply % 2 == side:
                    self.stats.seconds.append(time.perf_counter() - match.sent_at)
                if ply == len(moves) and not token:
                    over.set_result(None)
                elif ply % 2 == side:
                    self._after_thinking(act, ply)
            elif frame["type"] == "state":
                has_state.set()
            elif frame["type"] == "rated":
                over.set_result(None)
            elif frame["type"] == "error" or (frame["type"] == "end" and not frame["changes"].get("result")):
                _fail(over, frame)

        url = to_socket_url(self._urls[-side], f"/games/{game_id}")
        with closing(socket := await WebSocketClient(url, token, on_frame).open()):
            async with asyncio.timeout(_GAME_SECONDS):
                if token:  # A move made before the state is read would come in it, and not as an event.
                    await has_state.wait()
                await match.connected.wait()
                self._matches.pop(game_id, None)
                if side == 0:
                    self._after_thinking(act, 0)
                await over
        self.stats.games_ended += side

    def _add_match(self, game_id: str, *, is_cut: bool) -> _Match:
        # A game that is under way at a given moment is more likely to be a long one.
        weights = [len(each.moves) for each in self._scripts] if is_cut else None
        script = vary(self._rng.choices(self._scripts, weights)[0], self._rng)
        if is_cut:
            script = Script(script.moves[: self._rng.randrange(2, len(script.moves))], has_five=False)
        self._matches[game_id] = match = _Match(script)
        return match

    async def _play_against_computer(self, account: Account, game_id: str) -> None:
        """Play a script's points while they are free, and then any."""
        wanted = [*vary(self._rng.choice(self._scripts), self._rng).moves, *_POINTS]
        played: list[str] = []
        over = asyncio.get_running_loop().create_future()

        def act(ply: int) -> None:
            if ply < _MAX_MOVES_AGAINST_COMPUTER:
                socket.command("move", point=next(each for each in wanted if each not in played), ply=ply)
            else:
                socket.command("resign")

        def on_frame(frame: Any) -> None:
            if frame["type"] == "move":
                played.append(frame["point"])
                if len(played) % 2 == 0:
                    self._after_thinking(act, len(played))
            elif frame["type"] == "end":
                over.set_result(None)
            elif frame["type"] == "error":
                _fail(over, frame)

        url = to_socket_url(self._rng.choice(self._urls), f"/games/{game_id}")
        with closing(socket := await WebSocketClient(url, account.token, on_frame).open()):
            self._after_thinking(act, 0)
            async with asyncio.timeout(_GAME_SECONDS):
                await over

    def _after_thinking(self, act: Callable[[int], None], ply: int) -> None:
        if self._seconds_apart:
            asyncio.get_running_loop().call_later(self._seconds_apart * self._rng.uniform(0.5, 1.5), act, ply)
        else:
            act(ply)


class _Notices:
    """What a player's `/ws/v1/me` has told them."""

    def __init__(self) -> None:
        self.count = 0  # How many games they have been given.
        self.is_answered = asyncio.Event()  # Nobody asks for a game before their page has connected.
        self._frames = asyncio.Queue[Any]()

    def on_frame(self, frame: Any) -> None:
        if frame["type"] in ("ack", "error"):
            self.is_answered.set()
        if frame["type"] in ("game_started", "error"):
            self._frames.put_nowait(frame)

    async def next_game(self) -> Any:
        if (frame := await self._frames.get())["type"] == "error":
            raise PlayError(frame["code"])
        self.count += 1
        return frame["game"]


def _fail(over: asyncio.Future[None], frame: Any) -> None:
    with suppress(asyncio.InvalidStateError):
        over.set_exception(PlayError(frame.get("code") or f"aborted: {frame['changes']['abort_reason']}"))
