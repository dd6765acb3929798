"""The WebSocket `/ws/v1/me`, which notifies a player of their seeks, challenges and games against people."""

from collections import deque
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import datetime
from typing import Any

from pydantic import StrictBool

from apps.accounts.scopes import Bearer, Scope
from apps.accounts.sockets import PlayerConsumer
from apps.core.inputs import Input, Nothing
from apps.core.redis.async_client import async_redis
from apps.core.redis.pubsub import Inbox, pubsub
from apps.core.sockets.consumer import Envelope
from apps.core.sockets.heartbeats import Heartbeats
from apps.core.times import to_datetime
from apps.games.domain.policies import GameKind
from apps.games.storage import indexes
from apps.matchmaking import proposals
from apps.matchmaking.challenge_schemas import serialize_challenge
from apps.matchmaking.proposals import Kind, ProposalNotFound
from apps.matchmaking.seeks import serialize_seek
from apps.notifications.realtime import channels
from apps.notifications.realtime.game_notices import GameFollower
from apps.notifications.realtime.summaries import read_summaries


class Visibility(Input):
    visible: StrictBool


class NoticeConsumer(PlayerConsumer):
    """Sends the current state on connecting and after any gap in pub/sub, so that no notice is missed.

    Correspondence games are the exception. A player may have many, so each is told of only as it changes.
    """

    async def open(self) -> None:
        await super().open()
        Nothing.read_query(self.parameters.items())
        self._inbox = Inbox()
        # These record what the client has been sent, so that no notice is sent twice.
        self._waiting: set[str] = set()
        self._settled: deque[str] = deque(maxlen=proposals.MAX_PROPOSALS)
        self._games: dict[str, GameFollower] = {}
        self.cleanup.callback(self._stop_following)
        self._looking = self.cleanup.enter_context(ExitStack())
        if self.optional_caller:
            self._subscribe()
        self.cleanup.enter_context(_heartbeats.include(self))

    def check_access(self, bearer: Bearer) -> None:
        bearer.require(Scope.READ)

    async def handle_frame(self, frame: Envelope) -> dict[str, Any]:
        if frame.type == "visibility":
            self._set_visible(Visibility.read(frame.body).visible)
            return {}
        was_authenticated = self.optional_caller is not None
        reply = await super().handle_frame(frame)
        if not was_authenticated:
            self._subscribe()
        return reply

    def on_heartbeat(self, now: datetime, waiting: list[str], versions: dict[str, int]) -> None:
        """Read everything again if Redis differs from what was sent, since pub/sub can lose a message."""
        followed = {game_id: each.version for game_id, each in self._games.items() if each.is_following}
        if set(waiting) != self._waiting or versions != followed:
            self._inbox.put("")
        self.write_frame(type="heartbeat", now=now)

    def _subscribe(self) -> None:
        self.cleanup.enter_context(pubsub.listen(proposals.notices_channel(self.caller.id), self._inbox.put))
        self.cleanup.enter_context(pubsub.listen(channels.frames_channel(self.caller.id), self._relay_frame))
        self._set_visible(True)
        self._inbox.put("")
        self.start_task(self._relay_notices())

    def _set_visible(self, is_visible: bool) -> None:
        """An app that can only read is no place to answer a notice, so it does not hold back pushes."""
        bearer = self.require(Scope.READ)
        self._looking.close()
        if is_visible and Scope.PLAY in bearer.scopes:
            self._looking.enter_context(pubsub.listen(channels.looking_channel(bearer.id), lambda _: None))

    def _relay_frame(self, frame: str) -> None:
        if frame:
            self.write([channels.choose_frame(frame, self.language)])

    async def _relay_notices(self) -> None:
        while True:
            notice = await self._inbox.get()
            if not notice:  # An empty notice asks for everything to be read again.
                waiting = set(await async_redis.call("SMEMBERS", proposals.waiting_key(self.caller.id)))
                for key in sorted(waiting | self._waiting):
                    await self._send_proposal(key)
            if notice in ("", proposals.GAME_STARTED):
                key = indexes.live_games_key(self.caller.id, GameKind.LIVE)
                self._follow_games(set(await async_redis.call("SMEMBERS", key)))
            else:
                await self._send_proposal(notice)

    async def _send_proposal(self, key: str) -> None:
        kind = Kind(key.partition(":")[0])
        try:
            proposal = proposals.parse_proposal(key, await async_redis.call("HMGET", key, *proposals.FIELDS))
            status = proposal.status
            body = (
                serialize_seek(proposal) if kind is Kind.SEEK else serialize_challenge(proposal, self.origin)
            )
        except ProposalNotFound:
            self._waiting.discard(key)
            return
        if key in (self._waiting if status == "waiting" else self._settled):
            return
        if status == "waiting":
            self._waiting.add(key)
        else:
            self._waiting.discard(key)
            self._settled.append(key)
        self.write_frame(type=kind, **{kind.value: body})

    def _follow_games(self, live_ids: set[str]) -> None:
        for game_id, follower in list(self._games.items()):
            if follower.is_following:
                follower.catch_up()
            elif game_id not in live_ids:
                del self._games[game_id]
        for game_id in sorted(live_ids - self._games.keys()):
            self._games[game_id] = GameFollower(game_id, self.caller.id, self)

    def _stop_following(self) -> None:
        for follower in self._games.values():
            follower.close()


async def _send_heartbeats(sockets: Sequence[NoticeConsumer]) -> None:
    now_ms, summaries = await read_summaries([each.bearer.id if each.bearer else "" for each in sockets])
    now = to_datetime(now_ms)
    for socket, summary in zip(sockets, summaries, strict=True):
        socket.on_heartbeat(now, *summary)


_heartbeats = Heartbeats(_send_heartbeats)
