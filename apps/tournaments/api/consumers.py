"""The WebSocket `/ws/v1/tournaments/{id}`, which sends a tournament's state whenever it has changed."""

import asyncio
from collections.abc import Sequence

from apps.accounts.sockets import PlayerConsumer
from apps.core.db import run_sql
from apps.core.inputs import Nothing
from apps.core.redis.client import read_time_async
from apps.core.redis.pubsub import Inbox, pubsub
from apps.core.sockets.heartbeats import Heartbeats
from apps.core.times import to_datetime
from apps.tournaments.services import reading

# The reading of each tournament that is under way. Sockets that open together share it.
_readings: dict[str, "asyncio.Task[str]"] = {}


class TournamentConsumer(PlayerConsumer):
    async def open(self) -> None:
        await super().open()
        Nothing.read_query(self.parameters.items())
        self._tournament_id: str = self.scope["url_route"]["kwargs"]["tournament_id"]
        self._inbox, self._version = Inbox(), 0
        self.cleanup.enter_context(
            pubsub.listen(reading.frames_channel(self._tournament_id), self._inbox.put)
        )
        await self._relay("")
        self.start_task(self._relay_forever())
        self.cleanup.enter_context(_heartbeats.include(self))

    async def _relay_forever(self) -> None:
        while True:
            await self._relay(await self._inbox.get())

    async def _relay(self, message: str) -> None:
        """An empty message means that one may have been missed."""
        version, _, frame = (message or await _share_reading(self._tournament_id)).partition(" ")
        if int(version) > self._version:
            self._version = int(version)
            self.write([frame])


async def _send_heartbeats(sockets: Sequence[TournamentConsumer]) -> None:
    now = to_datetime(await read_time_async())
    for socket in sockets:
        socket.write_frame(type="heartbeat", now=now)


_heartbeats = Heartbeats(_send_heartbeats)


async def _share_reading(tournament_id: str) -> str:
    """A reading that is already under way may predate the caller's subscription, so it waits for the next."""
    if earlier := _readings.get(tournament_id):
        await asyncio.wait([earlier])
    if tournament_id not in _readings:
        _readings[tournament_id] = task = asyncio.create_task(run_sql(reading.read_message, tournament_id))
        task.add_done_callback(lambda _: _readings.pop(tournament_id))
    return await asyncio.shield(_readings[tournament_id])
