"""Tracks one client's position in a game's events, so that it gets each once, in order, with no gaps."""

from collections.abc import Sequence

from pydantic import Field

from apps.core.inputs import Input
from apps.core.times import to_datetime
from apps.games.schemas.game import StateFrame, serialize_game
from apps.games.storage import presence, store
from apps.games.storage.loading import LoadedGame, load_game_async


class Since(Input):
    since: int = Field(
        0, ge=0, lt=2**53, description="The version that the client holds. Without it, a `state`."
    )


def serialize_state(loaded: LoadedGame) -> StateFrame:
    """The game must have been loaded with its presence."""
    return StateFrame(
        type="state",
        version=loaded.game.version,
        game=serialize_game(loaded.game),
        presence=presence.serialize_presence(loaded.game, loaded.moment),
        now=to_datetime(loaded.moment.now_ms),
    )


def parse_update(message: str) -> tuple[int, list[str]]:
    """Parse what a commit publishes: the new version, and then the events that led to it, one a line."""
    version, *events = message.split("\n")
    return int(version), events


class Feed:
    def __init__(self, game_id: str, version: int) -> None:
        self.game_id = game_id
        self.version = version  # The last version that the client was sent, or 0 if it has none.

    def take(self, version: int, events: Sequence[str]) -> list[str] | None:
        """Advance to `version`, and return the events that are new. None means that some are missing."""
        missing = max(0, version - self.version)
        if missing > len(events):
            return None
        self.version += missing
        return list(events[len(events) - missing :])

    async def on_message(self, message: str) -> list[str]:
        """Return the frames to send for a message on the game's pub/sub channel."""
        if message == presence.CHANGED:
            return []
        frames = self.take(*parse_update(message)) if message else None
        return await self.catch_up() if frames is None else frames

    async def catch_up(self) -> list[str]:
        """Read the missed events from the log, or else the whole state. The feed may advance meanwhile."""
        if since := self.version:
            version, events = await store.read_events(self.game_id, since).run_async()
            if events is not None:
                return self.take(version, events) or []
        loaded = await load_game_async(self.game_id, with_presence=True)
        if loaded.game.version == self.version or since < self.version > loaded.game.version:
            return []
        return self.reset_to(loaded)

    def reset_to(self, loaded: LoadedGame) -> list[str]:
        self.version = loaded.game.version
        return [serialize_state(loaded).model_dump_json()]
