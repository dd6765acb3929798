"""All that a trial saw. Times are seconds since the epoch, on the one clock that the cluster shares."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from benchmarks.cluster import Role

Json = dict[str, Any]


class Outcome(StrEnum):
    SUCCEEDED = "succeeded"
    FAILED = "failed"  # It certainly changed nothing.
    UNKNOWN = "unknown"  # It may have acted, or may yet.


class Action(StrEnum):
    KILL = "kill"
    PAUSE = "pause"
    TERMINATE = "terminate"


@dataclass(frozen=True, slots=True)
class Call:
    player_id: str
    kind: str
    outcome: Outcome
    game_id: str | None = None
    ply: int | None = None
    point: str | None = None
    code: str | None = None  # The problem's, if one came back.


@dataclass(frozen=True, slots=True)
class Watch:
    """The states and events that one client received, in order, over however many connections."""

    game_id: str
    frames: list[Json]


class Span(NamedTuple):
    start: float
    end: float


@dataclass(frozen=True, slots=True)
class Absence:
    """What one fault did to one node."""

    node: str
    role: Role
    action: Action
    certain: Span  # It did nothing in this time.
    possible: Span  # It was at work outside this time.
    was_forced: bool = False  # SIGTERM was not enough.


class RatingChange(NamedTuple):
    game_id: str
    player_id: str
    change: float


class Rating(NamedTuple):
    rating: float
    games: int


@dataclass(slots=True)
class History:
    nodes: dict[str, Role]
    calls: list[Call] = field(default_factory=list)
    watches: list[Watch] = field(default_factory=list)
    absences: list[Absence] = field(default_factory=list)
    first_seen: dict[str, float] = field(default_factory=dict)  # When a player first heard of each game.
    # The rest is read once the faults are over.
    ended_at: float = 0
    games: dict[str, Json] = field(default_factory=dict)  # As the API shows them.
    archived: dict[str, Json] = field(default_factory=dict)  # As SQL holds them.
    rating_changes: list[RatingChange] = field(default_factory=list)
    ratings: dict[str, Rating] = field(default_factory=dict)
