"""How long there is for a move, and how much of that an engine gets."""

from dataclasses import dataclass
from datetime import datetime

from bot.api import Json

_MOVES_TO_GO = 20
_SPARE_MS = 300  # For the move to reach the server.
_GRACE_MS = 5000
_LEAST_PATIENCE_MS = 2000  # A clock that seems to have run out may be owed an outage.


@dataclass(frozen=True)
class Allowance:
    match_ms: int
    left_ms: int  # On the clock.
    turn_ms: int  # What the engine is asked to keep within.
    patience_ms: int  # After which it has hung. This leaves time to start it again.


def read_instant(text: str) -> float:
    return datetime.fromisoformat(text).timestamp()


def allow_time(game: Json, now: float, longest_ms: int) -> Allowance:
    """For the seat to move, at the server's time `now`."""
    clock = game["clock"]
    left_ms = clock[f"{game['turn']}_ms"] - _SPARE_MS
    if clock["running"]:
        left_ms -= 1000 * (now - read_instant(clock["at"]))
    # Until the clocks run, it is the game's abort that must be beaten.
    deadline_ms = 1000 * (read_instant(game["abort_at"]) - now) if game["abort_at"] else left_ms
    turn_ms = min(left_ms / _MOVES_TO_GO + 1000 * clock["increment"], deadline_ms / 3, longest_ms)
    patience_ms = max(min(2 * turn_ms + _GRACE_MS, 2 * deadline_ms / 3), _LEAST_PATIENCE_MS)
    # An engine may take 0 to mean that there is no limit.
    return Allowance(1000 * clock["initial"], *(max(1, int(ms)) for ms in (left_ms, turn_ms, patience_ms)))
