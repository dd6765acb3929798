"""The socket that tells a player of their seeks, their challenges and their new games."""

import asyncio
from typing import Any

from apps.accounts.sockets import PlayerSocket
from apps.core.hub import Inbox, hub
from apps.core.inputs import Nothing
from apps.core.redis import get_async_redis, read_time_async
from apps.core.sockets import HEARTBEAT_SECONDS, Envelope
from apps.core.times import to_datetime
from apps.games import agenda
from apps.games.loading import find_game_async
from apps.games.shapes import show_game
from apps.matchmaking import proposals
from apps.matchmaking.challenges import show_challenge
from apps.matchmaking.proposals import Kind, Proposal
from apps.matchmaking.seeks import show_seek

_SHOW = {Kind.SEEK: show_seek, Kind.CHALLENGE: show_challenge}


class NoticeSocket(PlayerSocket):
    """On connecting, and after any gap, it tells what stands now, so that no notice can be missed."""

    async def open(self) -> None:
        await super().open()
        Nothing.read_query(self.parameters.items())
        self._inbox = Inbox()
        self._statuses: dict[str, str] = {}  # As last told.
        self._game_id = ""
        if self.visitor:
            self._follow()
        self.start_task(self._beat())

    async def obey(self, frame: Envelope) -> dict[str, Any]:
        was_known = self.visitor is not None
        reply = await super().obey(frame)
        if not was_known:
            self._follow()
        return reply

    def _follow(self) -> None:
        self.cleanup.enter_context(hub.listen(proposals.name_notices(self.caller.id), self._inbox))
        self._inbox.put("")
        self.start_task(self._relay())

    async def _relay(self) -> None:
        redis = get_async_redis()
        while True:
            notice = await self._inbox.get()
            if not notice:
                waiting = await redis.smembers(proposals.name_waiting(self.caller.id))
                for key in sorted(waiting | self._statuses.keys()):
                    await self._tell_proposal(key)
            if notice in ("", proposals.GAME_STARTED):
                await self._tell_game(
                    await redis.srandmember(agenda.name_live_games(self.caller.id, against_people=True))
                )
            else:
                await self._tell_proposal(notice)

    async def _tell_proposal(self, key: str) -> None:
        status, game_id, data = await get_async_redis().hmget(key, proposals.FIELDS)
        if status is None:
            self._statuses.pop(key, None)
        elif status != self._statuses.get(key):
            self._statuses[key] = status
            kind = Kind(key.partition(":")[0])
            await self.send_frame(
                type=kind, **{kind.value: _SHOW[kind](Proposal(key, status, game_id, data))}
            )

    async def _tell_game(self, game_id: str | None) -> None:
        if game_id and game_id != self._game_id:
            self._game_id = game_id
            await self.send_frame(type="game_started", game=show_game((await find_game_async(game_id)).game))

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self._inbox.put("")
            await self.send_frame(type="heartbeat", now=to_datetime(await read_time_async()))
