"""The waiting half of `GET /games/{id}/events`, which must not hold one of Django's few threads.

The view checks the request and answers at once. When it has no events and the client asked
to wait, it sets a private header, and this middleware holds the response until an event comes.
"""

from collections.abc import Sequence
from contextlib import suppress

from apps.core.errors import OUTAGE_ERRORS
from apps.core.http.gateway import Application, Message, Receive, Scope, Send
from apps.core.http.waiting import watch_channel
from apps.core.problems import Problem
from apps.core.redis.pubsub import pubsub
from apps.games.realtime.feed import Feed
from apps.games.storage import store

HOLD_HEADER = "x-openfour-hold"  # Holds the game's id, its version and the seconds to wait.


class LongPoll:
    def __init__(self, gateway: Application) -> None:
        self._gateway = gateway

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        held: Message = {}

        async def intercept(message: Message) -> None:
            if any(name == HOLD_HEADER.encode() for name, _ in message.get("headers", ())):
                held.update(message)
            if not held:
                await send(message)

        await self._gateway(scope, receive, intercept)
        if not held:
            return
        headers = dict(held["headers"])
        game_id, version, seconds = headers.pop(HOLD_HEADER.encode()).decode().split()
        feed = Feed(game_id, int(version))
        events = await _wait_for_events(feed, float(seconds), receive)
        body = f'{{"events":[{",".join(events)}],"version":{feed.version}}}\n'.encode()
        headers[b"content-length"] = b"%d" % len(body)
        await send(held | {"headers": list(headers.items())})
        await send({"type": "http.response.body", "body": body})


async def _wait_for_events(feed: Feed, seconds: float, receive: Receive) -> Sequence[str]:
    # An outage, or a game that has been deleted or lost meanwhile, is left for the next poll to report.
    with (
        watch_channel(store.game_key(feed.game_id), seconds, receive) as (inbox, is_over),
        suppress(Problem, *OUTAGE_ERRORS),
    ):
        while not pubsub.closing:
            events = await feed.on_message(await inbox.get())
            if events or is_over():
                return events
    return []
