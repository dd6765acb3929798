"""The WebSocket that sends one game's events, and takes its players' commands."""

from contextlib import suppress
from functools import partial
from typing import Any

from redis import RedisError

from apps.accounts.scopes import Scope
from apps.accounts.sockets import PlayerConsumer
from apps.core import logs
from apps.core.db import run_sql
from apps.core.field_errors import quote_input
from apps.core.ids import generate_id
from apps.core.problems import Code, Problem
from apps.core.sockets.consumer import Envelope
from apps.games.domain.arrival import awaits_arrival
from apps.games.domain.commands import BY_FRAME_TYPE, Tick
from apps.games.realtime.feed import Feed, Since
from apps.games.realtime.rooms import join_room
from apps.games.services.computer_games import add_even_strength, needs_even_strength
from apps.games.services.execution import CommandRequest, execute_async, load_current
from apps.games.storage import presence
from apps.games.storage.loading import load_game_async
from engine.text import Text


class GameConsumer(PlayerConsumer):
    presence_member = ""
    _is_catching_up = True  # While it catches up from the event log, the consumer ignores its room's updates.

    async def open(self) -> None:
        game_id = self.scope["url_route"]["kwargs"]["game_id"]
        logs.game_id.set(game_id)
        await super().open()
        self._feed = Feed(game_id, Since.read_query(self.parameters.items()).since)
        # Subscribe first and read second, so that no move can fall between the two.
        self._room = self.cleanup.enter_context(join_room(game_id, self))
        self._sent_heartbeat, self._sent_presence = self._room.heartbeat_at, ""
        loaded = await load_current(game_id)
        self._player_ids, self._awaits_arrival = loaded.game.player_ids, awaits_arrival(loaded.game)
        await self._join_as_player()
        if self.presence_member:  # The first frame shows its own player as present.
            loaded = await load_game_async(game_id, with_presence=True)
        self._room.set_game(loaded)
        if not self._feed.version:
            self.write(self._feed.reset_to(loaded))
            self._sent_presence = self._room.presence_frame
        elif self._feed.version != loaded.game.version:
            self.write(await self._feed.catch_up())
        self._is_catching_up = False
        self.send_updates()

    async def handle_frame(self, frame: Envelope) -> dict[str, Any]:
        if frame.type == "auth":
            reply = await super().handle_frame(frame)
            await self._join_as_player()
            return reply
        if frame.type not in BY_FRAME_TYPE:
            cause = Text("The types are auth, {types}", code="unknown_frame", types=", ".join(BY_FRAME_TYPE))
            raise Problem.for_field("type", quote_input(cause, frame.type))
        player = self.require(Scope.PLAY)
        command = BY_FRAME_TYPE[frame.type].read(frame.body)
        request = CommandRequest(self._feed.game_id, command, player.id, frame.key, self.lag_ms)
        if needs_even_strength(request):
            request = await run_sql(partial(add_even_strength, request))
        change = await execute_async(request, self._room.cached_game())
        self._room.game = change.game
        version = change.game.version
        # The command's events are sent before its ack, without waiting for them to come back over pub/sub.
        self._room.add_events(version, change.events)
        if self._feed.version < version:
            self.write(await self._feed.catch_up())
        return {"version": version}

    def send_updates(self) -> None:
        if self._is_catching_up:
            return
        room = self._room
        frames = self._feed.take(room.version, room.events)
        if frames is None:
            self._is_catching_up = True
            self.start_task(self._catch_up())
            return
        if self._sent_presence != room.presence_frame:
            frames.append(room.presence_frame)
        if self._sent_heartbeat != room.heartbeat_at:
            frames.append(f'{{"type":"heartbeat","version":{self._feed.version},"now":{room.heartbeat_at}}}')
        self._sent_heartbeat, self._sent_presence = room.heartbeat_at, room.presence_frame
        self.write(frames)

    async def _catch_up(self) -> None:
        known = self._room.version
        self.write(await self._feed.catch_up())
        if self._feed.version < known:  # Redis has lost events that it had already published.
            raise Problem(Code.UNAVAILABLE, Text("The game is being restored."), retry_after=1)
        self._is_catching_up = False
        self.send_updates()

    async def _join_as_player(self) -> None:
        bearer = self.bearer
        if (
            bearer
            and bearer.id in self._player_ids
            and Scope.PLAY in bearer.scopes
            and not self.presence_member
        ):
            source = generate_id()
            self.presence_member = presence.presence_member(bearer.id, source)
            self._room.promote_to_player(self)
            self.cleanup.push_async_callback(self._leave, bearer.id, source)
            await presence.update_presence(self._feed.game_id, bearer.id, source).run_async()
            if self._awaits_arrival:
                await execute_async(CommandRequest(self._feed.game_id, Tick()))

    async def _leave(self, player_id: str, source: str) -> None:
        with suppress(RedisError):  # The presence entry then expires by itself.
            await presence.update_presence(self._feed.game_id, player_id, source, is_leaving=True).run_async()
