"""Broadcasts a game to its sockets in this process, which share one subscription and one heartbeat."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Protocol

from pydantic_core import to_json

from apps.core.redis.pubsub import pubsub
from apps.core.sockets.heartbeats import Heartbeats
from apps.core.times import to_datetime
from apps.games.domain.game import STORED_GAME, Game
from apps.games.realtime.feed import parse_update
from apps.games.storage import presence, store
from apps.games.storage.loading import LoadedGame, load_game_async

# Spectators are written to in batches with a pause between, so that no player's move waits behind them.
_SPECTATOR_BATCH, _SPECTATOR_PAUSE_SECONDS = 32, 0.001


class Subscriber(Protocol):
    presence_member: str  # The socket's member in the game's presence set. It is empty for a spectator.

    def send_updates(self) -> None:
        """Send the client whatever the room holds and the client has not been sent."""

    def fail(self, error: BaseException) -> None: ...


class Room:
    """The latest that is known of a game. Subscribers compare it with what they sent, so nothing queues."""

    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self.version = 0
        self.game: Game | None = None  # As this process last loaded or changed it.
        self.events: Sequence[str] = ()  # The events up to `version` that some subscriber may still need.
        self.presence_frame = ""  # It is empty unless the game is between people.
        self.heartbeat_at = ""
        self.players: list[Subscriber] = []
        self.spectators: set[Subscriber] = set()
        self.subscription = ExitStack()
        self._published_state: str | None = None  # It is None until the room listens for states.
        self._is_only_in_sql = self._has_absent_player = False
        self._reloading: asyncio.Task[None] | None = None
        self._broadcasting: asyncio.Task[None] | None = None
        self._is_stale = self._has_updates = False

    def promote_to_player(self, subscriber: Subscriber) -> None:
        self.spectators.remove(subscriber)
        self.players.append(subscriber)

    def cached_game(self) -> Game | None:
        """The game, unless it is known to have changed since this process last held it.

        Once another process has changed it, the room listens for whole states, which saves loading each.
        """
        if self.game and self.game.version < self.version:
            if self._published_state is None:
                self._published_state = ""
                self.subscription.enter_context(
                    pubsub.listen(store.states_channel(self.game_id), self._on_state)
                )
            elif self._published_state:
                self.game = STORED_GAME.validate_json(self._published_state)
        return self.game if self.game and self.game.version >= self.version else None

    def on_message(self, message: str) -> None:
        if message in ("", presence.CHANGED):
            self._mark_stale()
        else:
            self.add_events(*parse_update(message))

    def add_events(self, version: int, events: Sequence[str]) -> None:
        """Broadcast the events that led to `version`, unless the room has already reached it."""
        if (new := version - self.version) <= 0:
            return
        self.events = [*self.events, *events[-new:]] if new <= len(events) else events
        self.version = version
        # Presence is shown by colour, so a change of seats alters it. So does a move while a player is
        # absent, since the time at which the win may be claimed can count from the start of the turn.
        if self._has_absent_player or (self.presence_frame and any('"black":{' in each for each in events)):
            self._mark_stale()
        self._broadcast()

    def set_game(self, loaded: LoadedGame) -> None:
        """Update the room from a game that has just been loaded with its presence."""
        game, previous_frame = loaded.game, self.presence_frame
        self.game = game
        self._is_only_in_sql = not loaded.in_redis
        if game.is_between_people and (game.is_live or previous_frame):
            shown = presence.serialize_presence(game, loaded.moment)
            self.presence_frame = to_json({"type": "presence", "presence": shown}).decode()
            self._has_absent_player = loaded.in_redis and not (shown.black.online and shown.white.online)
        if game.version > self.version:
            self.version, self.events = game.version, ()
        elif self.presence_frame == previous_frame:
            return
        self._broadcast()

    def on_heartbeat(self, now: str, version: int | None, online: int) -> None:
        """Reload if Redis differs. Pub/sub can lose a message, and sends none when presence expires."""
        self.heartbeat_at = now
        is_behind = version > self.version if version else not self._is_only_in_sql
        if is_behind or self._has_absent_player or (version and self.presence_frame and online < 2):
            self._mark_stale()
        else:
            self._broadcast()

    def fail(self, error: BaseException) -> None:
        for subscriber in (*self.players, *self.spectators):
            subscriber.fail(error)

    def _on_state(self, state: str) -> None:
        self._published_state = state

    def _mark_stale(self) -> None:
        self._is_stale = True
        self._reloading = self._reloading or asyncio.create_task(self._reload())

    async def _reload(self) -> None:
        try:
            while self._is_stale:
                self._is_stale = False
                self.set_game(await load_game_async(self.game_id, with_presence=True))
                self._broadcast()
        except Exception as error:
            self.fail(error)
        finally:
            self._reloading = None

    def _broadcast(self) -> None:
        for player in self.players:
            player.send_updates()
        if self.spectators:
            self._has_updates = True
            self._broadcasting = self._broadcasting or asyncio.create_task(self._broadcast_to_spectators())
        else:
            self.events = ()

    async def _broadcast_to_spectators(self) -> None:
        while self._has_updates:
            self._has_updates, version = False, self.version
            for count, spectator in enumerate(list(self.spectators), start=1):
                spectator.send_updates()
                if count % _SPECTATOR_BATCH == 0:
                    await asyncio.sleep(_SPECTATOR_PAUSE_SECONDS)
            # Every spectator has now reached `version`, so only later events are still needed.
            self.events = self.events[max(0, len(self.events) - (self.version - version)) :]
        self._broadcasting = None


_rooms: dict[str, Room] = {}


@contextmanager
def join_room(game_id: str, subscriber: Subscriber) -> Iterator[Room]:
    """Join as a spectator. The first to join opens the room, and the last to leave closes it."""
    if not (room := _rooms.get(game_id)):
        room = _rooms[game_id] = Room(game_id)
        room.subscription.enter_context(pubsub.listen(store.game_key(game_id), room.on_message))
        room.subscription.enter_context(_heartbeats.include(room))
    room.spectators.add(subscriber)
    try:
        yield room
    finally:
        (room.spectators if subscriber in room.spectators else room.players).remove(subscriber)
        if not (room.players or room.spectators):
            room.subscription.close()
            del _rooms[game_id]


async def _send_heartbeats(rooms: Sequence[Room]) -> None:
    """One call to Redis refreshes the players' presence and reads the version for all of these rooms."""
    members = {room.game_id: [player.presence_member for player in room.players] for room in rooms}
    now_ms, *replies = await presence.refresh_presence(members).run_async()
    now = to_json(to_datetime(now_ms)).decode()
    for room, (version, online) in zip(rooms, replies, strict=True):
        room.on_heartbeat(now, version, online)


_heartbeats = Heartbeats(_send_heartbeats)
