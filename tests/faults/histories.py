"""Builds histories by hand, for the tests of the checker."""

from copy import deepcopy
from datetime import UTC, datetime

import pytest

from benchmarks.faults.checks.checker import PROMISES, check
from benchmarks.faults.history import (
    Action,
    Call,
    Downtime,
    History,
    Outcome,
    Rating,
    RatingChange,
    Rebuild,
    Span,
    Subscription,
)
from benchmarks.support.cluster import Role

LOST, DOUBLED, FORKED, WENT_BACK, DISPUTED, MISRATED, TWO_GAMES, STUCK, OVERCHARGED, *_LATER = PROMISES
NOT_HELD, MISPAIRED, MISSCORED, BROKEN_CORRESPONDENCE, UNTOLD, MISINFORMED, UNDELETED, BUG = _LATER
WHITE_RESIGNED = {"status": "finished", "result": {"winner": "black", "reason": "resignation"}}
BLACK_RESIGNED = {"status": "finished", "result": {"winner": "white", "reason": "resignation"}}


def at(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat()


def event(kind, version, seconds, changes, **details):
    return {"type": kind, "version": version, "at": at(seconds), "changes": changes, **details}


def state(version, moves, **game):
    game = {"status": "playing", "moves": moves, "created_at": at(0)} | game
    return {"type": "state", "version": version, "game": game}


def clock(running, black_ms=6000, white_ms=6000):
    return {"clock": {"increment": 0, "black_ms": black_ms, "white_ms": white_ms, "running": running}}


def downtime(node, start, end):
    return Downtime(node, Role(node.partition("-")[0]), Action.KILL, Span(start, end), Span(start, end))


def add_game(history, game_id, events, **game):
    moves = [each["point"] for each in events if each["type"] == "move"]
    history.games[game_id] = game | {"moves": moves, "version": events[-1]["version"]}
    history.archived[game_id] = deepcopy(history.games[game_id])
    start = state(1, [], created_at=game["created_at"])
    history.subscriptions += [Subscription(game_id, deepcopy([start, *events])) for _ in range(2)]


def make_history():
    """Ann beats Ben through a ten-second outage, plays the computer, and later has a game aborted."""
    nodes = ["redis-1", "postgres-1", "web-1", "web-2", "worker-1", "worker-2", "clock-1", "clock-2"]
    history = History({node: Role(node.partition("-")[0]) for node in nodes}, ended_at=200)
    history.downtimes = [downtime("web-1", 2.5, 12.5), downtime("web-2", 2.4, 12.6)]
    history.first_seen = {"rated": 0.5, "solo": 20, "next": 15}
    history.calls = [
        Call("ann", "move", Outcome.SUCCEEDED, "rated", 0, "h8"),
        Call("ben", "move", Outcome.UNKNOWN, "rated", 1, "a1"),
        Call("ann", "move", Outcome.FAILED, "rated", 2, "o1"),
        Call("ann", "move", Outcome.SUCCEEDED, "rated", 2, "h9"),
        Call("ben", "move", Outcome.UNKNOWN, "rated", 3, "a2"),
        Call("ben", "resign", Outcome.SUCCEEDED, "rated"),
        Call("ann", "start", Outcome.SUCCEEDED, "solo"),
        Call("ann", "move", Outcome.SUCCEEDED, "solo", 0, "h8"),
    ]
    ann, ben = ({"id": name, "kind": "account"} for name in ("ann", "ben"))
    rated = [
        event("move", 2, 1, {"turn": "white", **clock(None)}, point="h8"),
        event("move", 3, 2, {"turn": "black", **clock("black")}, point="a1"),
        event("clock", 4, 13, clock("black")),
        event("move", 5, 13, {"turn": "white", **clock("white", 5000)}, point="h9"),
        event("end", 6, 14, {"turn": None, **WHITE_RESIGNED, **clock(None, 5000, 5000)}),
        event("rated", 7, 15, {}),
    ]
    seats = {"black": ann | {"rating_change": 160.0}, "white": ben | {"rating_change": -160.0}}
    add_game(
        history, "rated", rated, rated=True, created_at=at(0), finished_at=at(14), **seats, **WHITE_RESIGNED
    )
    history.rating_changes = [RatingChange("rated", "ann", 160.0), RatingChange("rated", "ben", -160.0)]
    history.ratings = {"ann": Rating(1660, 1), "ben": Rating(1340, 1)}
    solo = [
        event("move", 2, 21, {"turn": "white"}, point="h8"),
        event("move", 3, 22, {"turn": "black"}, point="h7"),
        event("end", 4, 90, {"turn": None, **BLACK_RESIGNED}),
    ]
    seats = {"black": ann, "white": {"id": None, "kind": "computer"}}
    add_game(
        history, "solo", solo, rated=False, created_at=at(20), finished_at=at(90), **seats, **BLACK_RESIGNED
    )
    aborted = [event("end", 2, 45, {"turn": None, "status": "aborted"})]
    seats = {"black": ben, "white": ann, "status": "aborted"}
    add_game(history, "next", aborted, rated=True, created_at=at(13), finished_at=at(45), **seats)
    return history


def edit_event(history, game_id, version, **fields):
    """Change one event in the same way in every subscription."""
    for subscription in history.subscriptions:
        if subscription.game_id == game_id:
            subscription.frames[version - 1] |= fields


def fail_over(history, store, start, end, *, is_lossy=True):
    """The primary dies at `end`, and Redis has been refilled a second later."""
    history.rebuilds.append(
        Rebuild(Role(store), Span(start, end + 1), Span(start, end) if is_lossy else None)
    )


def list_broken(history):
    return {violation.promise for violation in check(history)}


class Corruptions(list):
    """Parameters for a test: each is a way to corrupt a history, with the promises that it breaks."""

    def breaks(self, *promises):
        return lambda corrupt: self.append(pytest.param(set(promises), corrupt, id=corrupt.__name__))
