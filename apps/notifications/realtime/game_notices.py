"""Follows one of a player's live games, to tell them of its start, of their turns and of its end."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

from pydantic_core import from_json

from apps.core.redis.pubsub import pubsub
from apps.core.sockets.consumer import BaseConsumer
from apps.games.realtime.feed import Feed, parse_update
from apps.games.storage import presence, store


class GameFollower:
    """It applies the events as a client would, so a move costs no further call to Redis."""

    def __init__(self, game_id: str, player_id: str, socket: BaseConsumer) -> None:
        self._player_id, self._socket = player_id, socket
        self._feed = Feed(game_id, 0)
        self._game: dict[str, Any] = {}
        self._announced_turn: int | None = None
        self._is_stale = self._is_catching_up = False
        self.is_following = True
        self._subscription = ExitStack()
        self._subscription.enter_context(pubsub.listen(store.game_key(game_id), self._on_message))
        self.catch_up()

    @property
    def version(self) -> int:
        return self._feed.version

    def catch_up(self) -> None:
        """Look for events that pub/sub has lost."""
        self._is_stale = True
        if not self._is_catching_up:
            self._is_catching_up = True
            self._socket.start_task(self._read_missed())

    def close(self) -> None:
        self.is_following = False
        self._subscription.close()

    def _on_message(self, message: str) -> None:
        if message == presence.CHANGED:
            return
        frames = self._feed.take(*parse_update(message)) if message and self._game else None
        self.catch_up() if frames is None else self._announce(frames)

    async def _read_missed(self) -> None:
        while self._is_stale and self.is_following:
            self._is_stale = False
            self._announce(await self._feed.catch_up())
        self._is_catching_up = False

    def _announce(self, frames: Sequence[str]) -> None:
        if not (frames and self.is_following):
            return
        is_new, game = not self._game, self._game
        for frame in frames:
            game = self._game = _apply(game, from_json(frame))
        if is_new:
            self._socket.write_frame(type="game_started", game=game)
        if game["status"] != "playing":
            self._socket.write_frame(type="game_ended", game=game)
            self.close()
            return
        # The opener of a swap places three stones in one turn, and is told of it once.
        turn = _count_actions(game) if game[game["turn"]]["id"] == self._player_id else None
        if turn is not None and self._announced_turn not in (turn, turn - 1):
            self._socket.write_frame(type="your_turn", game=game)
        self._announced_turn = turn


def _count_actions(game: dict[str, Any]) -> int:
    return len(game["moves"]) + len(game["choices"])


def _apply(game: dict[str, Any], frame: dict[str, Any]) -> dict[str, Any]:
    if frame["type"] == "state":
        return dict(frame["game"])
    moves = {"moves": [*game["moves"], frame["point"]]} if frame["type"] == "move" else {}
    return {**game, **moves, **frame["changes"], "version": frame["version"]}
