"""The socket that follows one game."""

import asyncio
from contextlib import suppress
from typing import Any

from redis import RedisError

from apps.accounts.sockets import PlayerSocket
from apps.core.hub import Inbox, hub
from apps.core.ids import generate_id
from apps.core.inputs import quote
from apps.core.problems import Problem
from apps.core.redis import read_time_async
from apps.core.sockets import HEARTBEAT_SECONDS, Envelope
from apps.core.times import to_datetime
from apps.games import presence, store
from apps.games.actions import Order, execute_async
from apps.games.commands import BY_FRAME_TYPE, Tick
from apps.games.feed import Feed, Since
from apps.games.loading import find_game_async


class GameSocket(PlayerSocket):
    async def open(self) -> None:
        await super().open()
        game_id = self.scope["url_route"]["kwargs"]["game_id"]
        since = Since.read_query(self.parameters.items()).since
        self._feed = Feed(game_id, since)
        self._in_order = asyncio.Lock()
        self._way = generate_id()
        # Subscribe first and read second, so that no move can fall between the two.
        inbox = Inbox()
        self.cleanup.enter_context(hub.listen(store.name_game(game_id), inbox))
        game = (await execute_async(Order(game_id, Tick()))).game
        self._player_ids = game.player_ids
        self._tells_presence = game.is_live and game.is_between_people
        await self._visit()
        self.cleanup.push_async_callback(self._leave)
        await self._forward("")
        await self._tell_presence()
        self.start_task(self._relay(inbox))
        self.start_task(self._beat())

    async def obey(self, frame: Envelope) -> dict[str, Any]:
        if frame.type == "auth":
            reply = await super().obey(frame)
            await self._visit()
            return reply
        if frame.type not in BY_FRAME_TYPE:
            raise Problem.blame(
                "type", f"The types are auth, {', '.join(BY_FRAME_TYPE)} (got {quote(frame.type)})."
            )
        command = BY_FRAME_TYPE[frame.type].read(frame.body)
        change = await execute_async(
            Order(self._feed.game_id, command, self.caller.id, frame.key, self.lag_ms)
        )
        # The ack follows the events that it speaks of, however slow pub/sub is.
        await self._forward("\n".join([str(change.game.version), *change.events]))
        return {"version": change.game.version}

    async def _forward(self, message: str) -> None:
        async with self._in_order:
            for frame in await self._feed.hear(message):
                await self.send_text(frame)

    async def _relay(self, inbox: Inbox) -> None:
        while True:
            await self._forward(message := await inbox.get())
            # Presence goes by colour, so it changes when the seats do.
            if message in ("", presence.CHANGED) or '"black":{' in message:
                await self._tell_presence()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self._visit()
            await self._forward("")
            await self._tell_presence()
            now_ms = await read_time_async()
            async with self._in_order:
                await self.send_frame(type="heartbeat", version=self._feed.version, now=to_datetime(now_ms))

    async def _tell_presence(self) -> None:
        if not self._tells_presence:
            return
        async with self._in_order:
            found = await find_game_async(self._feed.game_id, with_presence=True)
            self._tells_presence = found.in_redis
            current = presence.show_presence(found.game, found.moment)
            if current != self._feed.presence:
                self._feed.presence = current
                await self.send_frame(type="presence", presence=current)

    async def _visit(self, *, is_leaving: bool = False) -> None:
        if self.visitor and self.visitor.id in self._player_ids:
            await presence.visit(
                self._feed.game_id, self.visitor.id, self._way, is_leaving=is_leaving
            ).run_async()

    async def _leave(self) -> None:
        with suppress(RedisError):  # The sighting then lapses by itself.
            await self._visit(is_leaving=True)
