"""The record of one run. Times are seconds since the epoch, on the system clock that all nodes share."""

import math
import time
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from benchmarks.support.cluster import Role

Json = dict[str, Any]

VERSION_JUMP = 1_000_000  # What a game's version gains, at least, when Redis is refilled from the database.


def read_time(text: str) -> float:
    return datetime.fromisoformat(text).timestamp()


class Outcome(StrEnum):
    SUCCEEDED = "succeeded"
    FAILED = "failed"  # The call certainly changed nothing.
    UNKNOWN = "unknown"  # The call may have taken effect, or may still do so.


class Action(StrEnum):
    KILL = "kill"
    PAUSE = "pause"
    TERMINATE = "terminate"
    UPGRADE = "upgrade"
    PARTITION = "partition"  # Nothing passes between a process and a store, and it all arrives afterwards.
    DROP_REPLIES = "drop replies"  # Requests pass but replies do not, and then the connections are reset.
    DELAY = "delay"
    POWER_LOSS = "power loss"
    TORN_WRITE = "torn write"  # A power loss that leaves part of a command at the end of Redis's log.
    FULL_DISK = "full disk"
    FAILOVER = "failover"  # To a replica that has every acknowledged write.
    LOSSY_FAILOVER = "lossy failover"  # To a replica that has fallen behind.


class Span(NamedTuple):
    start: float
    end: float

    def overlaps(self, other: "Span") -> bool:
        return self.start <= other.end and other.start <= self.end


_UNSENT = Span(0, 0)


@dataclass(frozen=True, slots=True)
class Call:
    player_id: str
    kind: str
    outcome: Outcome
    game_id: str | None = None
    ply: int | None = None
    point: str | None = None
    code: str | None = None  # The problem code, if the server responded with one.
    tournament_id: str | None = None
    trigger: str | None = None  # For a conditional move, the opponent's move that it answers.
    span: Span = _UNSENT  # From when it was sent until it was answered or given up.


@dataclass(frozen=True, slots=True)
class Subscription:
    """The states and events that one client received, in order, over however many connections."""

    game_id: str
    frames: list[Json]


@dataclass(frozen=True, slots=True)
class Downtime:
    """The time for which one fault took one node out of service."""

    node: str
    role: Role
    action: Action
    certain: Span  # The node was certainly down for all of this span.
    possible: Span  # The node was certainly up outside this span.
    was_forced: bool = False  # True if the node did not exit on SIGTERM and had to be killed.


@dataclass(slots=True)
class Rebuild:
    """A failover after which Redis is emptied and refilled. It is recorded as it begins."""

    store: Role
    span: Span
    # From when the replica last had everything until the primary died, if the replica was behind.
    unreplicated: Span | None = None

    @classmethod
    def begin(cls, store: Role, now: float) -> "Rebuild":
        return cls(store, Span(now, math.inf))


class Push(NamedTuple):
    player_id: str
    type: str
    game_id: str
    received_at: float


class PushWait(NamedTuple):
    """A time in which an absent player was owed a push of one of these types, and did nothing but wait."""

    player_id: str
    types: tuple[str, ...]
    game_id: str
    span: Span

    def is_met_by(self, push: Push) -> bool:
        is_same = (push.player_id, push.game_id) == (self.player_id, self.game_id) and push.type in self.types
        return is_same and self.span.start <= push.received_at <= self.span.end


class RatingChange(NamedTuple):
    game_id: str
    player_id: str
    change: float


class Rating(NamedTuple):
    rating: float
    games: int


class Pairing(NamedTuple):
    round: int
    first: str
    second: str | None
    game_id: str | None  # It is None if no game was started.
    result: str


@dataclass(slots=True)
class Tournament:
    format: str
    status: str
    scores_until: float  # A game that ends after this does not score.
    scores: dict[str, float]  # By the id of each player who has an entry.
    pairings: list[Pairing]  # Oldest first.


@dataclass(slots=True)
class History:
    nodes: dict[str, Role]
    calls: list[Call] = field(default_factory=list)
    subscriptions: list[Subscription] = field(default_factory=list)
    downtimes: list[Downtime] = field(default_factory=list)
    rebuilds: list[Rebuild] = field(default_factory=list)
    first_seen: dict[str, float] = field(default_factory=dict)  # When a player first heard of each game.
    # For each game, when any client first received each of its versions.
    versions_seen: dict[str, dict[int, float]] = field(default_factory=dict)
    pushes: list[Push] = field(default_factory=list)
    push_waits: list[PushWait] = field(default_factory=list)
    # The fields below are filled in by `read_final_state` after the faults are over.
    ended_at: float = 0
    games: dict[str, Json] = field(default_factory=dict)  # Each game as the API returns it.
    archived: dict[str, Json] = field(default_factory=dict)  # Each game as it is stored in SQL.
    rating_changes: list[RatingChange] = field(default_factory=list)
    ratings: dict[str, Rating] = field(default_factory=dict)
    tournaments: dict[str, Tournament] = field(default_factory=dict)
    # For each player whom SQL shows as deleted, what is left of them that should have gone.
    deleted: dict[str, list[str]] = field(default_factory=dict)

    def subscribe(self, game: Json) -> Subscription:
        """Begin the record of a client that has just been given this game."""
        self.first_seen.setdefault(game["id"], time.time())
        self.subscriptions.append(subscription := Subscription(game["id"], []))
        self.receive_state(subscription, game)
        return subscription

    def receive(self, subscription: Subscription, frame: Json) -> None:
        self.versions_seen.setdefault(subscription.game_id, {}).setdefault(frame["version"], time.time())
        subscription.frames.append(frame)

    def receive_state(self, subscription: Subscription, game: Json) -> None:
        self.receive(subscription, {"type": "state", "version": game["version"], "game": game})
