"""One follower's place in a game's events: each once, in order, with no gaps."""

from collections.abc import Sequence

from pydantic import Field

from apps.core.inputs import Input
from apps.core.times import to_datetime
from apps.games import presence, store
from apps.games.loading import Found, find_game_async
from apps.games.shapes import Presence, StateFrame, show_game


class Since(Input):
    since: int = Field(
        0, ge=0, lt=2**53, description="The version that the client holds. Without it, a `state`."
    )


def show_state(found: Found) -> StateFrame:
    """The game must have been found with its presence."""
    return StateFrame(
        type="state",
        version=found.game.version,
        game=show_game(found.game),
        presence=presence.show_presence(found.game, found.moment),
        now=to_datetime(found.moment.now_ms),
    )


class Feed:
    def __init__(self, game_id: str, version: int) -> None:
        self.game_id = game_id
        self.version = version  # 0 for a follower who holds nothing.
        self.presence: Presence | None = None  # As the follower last saw it.
        self._is_archived = False

    async def hear(self, message: str) -> Sequence[str]:
        """Return the frames that the follower has yet to see, and count them as seen.

        A message is the version reached and the events that reached it, a line each, or else is empty.
        """
        if not message:
            return await self._catch_up()
        if message == presence.CHANGED:
            return []
        version, *events = message.split("\n")
        missing = int(version) - self.version
        if missing <= 0:
            return []
        if missing > len(events):
            return await self._catch_up()
        self.version += missing
        return events[-missing:]

    async def _catch_up(self) -> Sequence[str]:
        """Read the log, which unlike pub/sub misses nothing."""
        version, events = await store.read_log(self.game_id, self.version).run_async()
        if events is not None:
            self.version = version
            return list(events)
        if version is None and self._is_archived:
            return []
        found = await find_game_async(self.game_id, with_presence=True)
        self._is_archived = not found.in_redis
        if found.game.version == self.version:
            return []
        state = show_state(found)
        self.version, self.presence = state.version, state.presence
        return [state.model_dump_json()]
