"""The inputs to a decision besides the game and the command: such as the time and presence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

LEFT = "left"  # The source of the entry that records when a player's socket closed.
ONLINE_MS = 30_000


class PresenceEntry(NamedTuple):
    """When a player was last seen on one connection."""

    player_id: str
    source: str  # A socket's id, "http", or LEFT.
    at_ms: int  # Any later downtime has been added, so that an outage never counts as absence.


@dataclass(frozen=True)
class Moment:
    now_ms: int
    downtime_ms: int = 0  # The total for which the service has ever been down.
    presence: Sequence[PresenceEntry] = ()
    lag_ms: int = 0  # The round trip of the connection that sent the command.
    # A hint must not make the version that its player holds stale, so the game's next step records it.
    has_hint: bool = False
    even_strength: int | None = None  # The ladder's nearest to the sender, for a command that names none.

    def is_online(self, player_id: str | None) -> bool:
        return any(
            entry.player_id == player_id and entry.source != LEFT and self.now_ms - entry.at_ms < ONLINE_MS
            for entry in self.presence
        )


def parse_presence(members_and_scores: Sequence[str], downtime_ms: int) -> list[PresenceEntry]:
    """Parse a game's presence set, as `ZRANGE ... WITHSCORES` returns it."""
    pairs = zip(map(str.split, members_and_scores[::2]), members_and_scores[1::2], strict=True)
    return [PresenceEntry(player_id, source, int(at) + downtime_ms) for (player_id, source), at in pairs]
