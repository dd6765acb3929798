"""Simulated players, who seek and challenge at the same time so that the two race, and play their games."""

from random import Random

from benchmarks.faults.history import Json
from benchmarks.faults.workload.api_client import ApiClient, receive
from benchmarks.faults.workload.game_client import GameClient, GamePlan
from benchmarks.faults.workload.lobby import Lobby
from benchmarks.support.cluster import Account

_CHANCE_OF_SOCKET = 0.7
_CHANCE_OF_COMPUTER = 0.12
_CHANCE_OF_SEEK, _CHANCE_OF_CHALLENGE = 0.75, 0.5
_QUIET_SECONDS = 2


class Player:
    def __init__(self, account: Account, lobby: Lobby, rng: Random, *, finds_games: bool = True) -> None:
        """One who does not find games of their own only plays those that a tournament starts."""
        self._lobby, self._rng, self._name, self._finds_games = lobby, rng, account.name, finds_games
        self._lobby_client, self._playing_client, self._spectator_client = (
            lobby.connect(account) for _ in range(3)
        )
        self._lobby_client.url_index = rng.randrange(len(lobby.urls))

    async def run(self) -> None:
        """Play until cancelled.

        Once the lobby closes, ask for no more games, but play any that still start.
        """
        while True:
            if self._lobby.is_open and self._finds_games and self._rng.random() < _CHANCE_OF_COMPUTER:
                await self._lobby.start(self._play_computer())
            game = None
            while not game:
                async with self._lobby_client.failover():
                    game = await self._wait_in_lobby()
            await self._lobby.start(self._play(game))

    async def resign_forgotten_games(self) -> None:
        """A failover can undo the end of a game against the computer, and nobody is called back to one."""
        client = self._lobby_client
        page = await client.read_until_answered("/me/games", status="playing", opponent="computer")
        for game in page["results"] if page else ():
            await client.post_until_answered(
                client.new_call("resign", game["id"]), f"/games/{game['id']}/resign", {}
            )

    async def _wait_in_lobby(self) -> Json:
        if self._finds_games:
            self._lobby.waiting.add(self._name)
        try:
            async with self._lobby_client.open_socket("/me") as socket:
                self._seek_and_challenge()
                while (notice := await receive(socket, _QUIET_SECONDS))["type"] != "game_started":
                    self._answer(notice)
                game: Json = notice["game"]
                return game
        finally:
            self._lobby.waiting.discard(self._name)

    def _seek_and_challenge(self) -> None:
        if not (self._lobby.is_open and self._finds_games):
            return
        if self._rng.random() < _CHANCE_OF_SEEK:
            self._lobby.start(self._try("seek", "/seeks", self._lobby.terms))
        others = sorted(self._lobby.waiting - {self._name})
        if others and self._rng.random() < _CHANCE_OF_CHALLENGE:
            challenge = self._lobby.terms | {"to": self._rng.choice(others)}
            self._lobby.start(self._try("challenge", "/challenges", challenge))

    def _answer(self, notice: Json) -> None:
        match notice:
            case {"seek": {"status": "waiting", "id": seek_id}} if not self._lobby.is_open:
                self._lobby.start(self._try("cancel", f"/seeks/{seek_id}", {}, "DELETE"))
            case {"challenge": {"status": "waiting", "id": challenge_id, "to": {"name": self._name}}}:
                self._lobby.start(self._answer_challenge(f"/challenges/{challenge_id}"))

    async def _answer_challenge(self, path: str) -> None:
        if not (self._lobby.is_open and await self._try("accept", f"{path}/accept", {})):
            await self._try("decline", f"{path}/decline", {})

    async def _try(self, kind: str, path: str, body: Json, method: str = "POST") -> Json | None:
        return await self._lobby_client.post_once(self._lobby_client.new_call(kind), path, body, method)

    async def _play_computer(self) -> None:
        terms = {"level": "easy", "color": self._rng.choice(["black", "white"])}
        game = await self._playing_client.post_until_answered(
            self._playing_client.new_call("start"), "/games", terms
        )
        assert game, "A game against the computer was refused."
        await self._play(game)

    async def _play(self, game: Json) -> None:
        is_black = game["black"]["id"] == self._playing_client.account.id
        self._playing_client.url_index = int(is_black)  # The opponents use different web processes.
        if is_black or not game["clock"]:
            self._lobby.start(self._follow_game(self._spectator_client, game, None))
        await self._follow_game(
            self._playing_client, game, GamePlan(game, may_time_out=self._lobby.allows_timeouts)
        )

    async def _follow_game(self, client: ApiClient, game: Json, plan: GamePlan | None) -> None:
        await GameClient(client, game, plan, by_socket=self._rng.random() < _CHANCE_OF_SOCKET).follow()
