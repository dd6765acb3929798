"""Computes how long each turn in a history took, and how much of that was an outage."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from benchmarks.faults.checks.losses import find_lost_versions
from benchmarks.faults.history import Action, History, Json, Span, read_time
from benchmarks.support.cluster import Role

# An outage of Redis or of every web process must be refunded to the clocks if it lasts longer than this.
SHORTEST_REFUNDED_SECONDS = 1.5


class Turn(NamedTuple):
    """A turn that was played with the clock running. The durations are in seconds."""

    game_id: str
    version: int  # The version of the event that ended the turn.
    time_left: float
    lasted: float
    outage: float
    charged: float


class Wait(NamedTuple):
    """The seconds spent waiting for a computer move, not counting outages of what the computer needs."""

    game_id: str
    version: int  # The version of the event that ended the wait.
    lasted: float


def gather_logs(history: History) -> dict[str, list[Json]]:
    """Each game's events in order, as each was first seen, but none that a failover may have undone."""
    logs: dict[str, dict[int, Json]] = defaultdict(dict)
    lost = find_lost_versions(history)
    for subscription in history.subscriptions:
        for frame in subscription.frames:
            if frame["type"] != "state" and frame["version"] not in lost[subscription.game_id]:
                logs[subscription.game_id].setdefault(frame["version"], frame)
    return {game_id: [event for _, event in sorted(logs[game_id].items())] for game_id in history.games}


def list_turns(history: History) -> Iterator[Turn]:
    down = _merge([*_find_down(history, Role.REDIS, "certain"), *_find_down(history, Role.WEB, "certain")])
    outages = [span for span in down if span.end - span.start > SHORTEST_REFUNDED_SECONDS]
    for game_id, log in _list_runs(history):
        clock: Json | None = None
        began = 0.0
        for event in log:
            if event["type"] not in ("move", "end"):
                continue
            after, at = event["changes"].get("clock", clock), read_time(event["at"])
            if clock and clock["running"] and not clock.get("days"):
                side = f"{clock['running']}_ms"
                earned = clock["increment"] if event["type"] == "move" else 0
                charged = (clock[side] - after[side]) / 1000 + earned
                outage = _measure_overlap(Span(began, at), outages)
                yield Turn(game_id, event["version"], clock[side] / 1000, at - began, outage, charged)
            clock, began = after, at


def list_waits(history: History) -> Iterator[Wait]:
    """List the waits for computer moves.

    A move needs Redis, a worker, and a clock process to resend a lost task, but not SQL.
    """
    needs = (Role.REDIS, Role.WORKER, Role.CLOCK)
    outages = _merge(span for role in needs for span in _find_down(history, role, "possible"))
    for game_id, log in _list_runs(history):
        game = history.games[game_id]
        # Who was to move before a gap in the log is not known.
        turn = "black" if not log or log[0]["version"] == 2 else None
        began = read_time(game["created_at"])
        ends = [
            (event["version"], read_time(event["at"]), event["changes"].get("turn"))
            for event in log
            if event["type"] in ("move", "end")
        ]
        if game["status"] == "playing" and (log[-1]["version"] if log else 1) == game["version"]:
            ends.append((game["version"] + 1, history.ended_at, None))
        for version, at, next_turn in ends:
            if turn and game[turn]["kind"] == "computer":
                yield Wait(game_id, version, at - began - _measure_overlap(Span(began, at), outages))
            began, turn = at, next_turn


def _list_runs(history: History) -> Iterator[tuple[str, list[Json]]]:
    """Yield each game's runs of consecutive events. A failover empties the log, and so leaves a gap."""
    for game_id, log in gather_logs(history).items():
        run: list[Json] = []
        for event in log:
            if run and event["version"] != run[-1]["version"] + 1:
                yield game_id, run
                run = []
            run.append(event)
        yield game_id, run


def _find_down(history: History, role: Role, bound: str) -> list[Span]:
    """Return the spans in which every node of the role was down. `bound` is "certain" or "possible"."""
    downtimes = [downtime for downtime in history.downtimes if downtime.action is not Action.DELAY]
    by_node = [
        _merge(getattr(downtime, bound) for downtime in downtimes if downtime.node == node)
        for node, its_role in history.nodes.items()
        if its_role is role
    ]
    return reduce(_intersect, by_node)


def _intersect(some: Sequence[Span], others: Sequence[Span]) -> list[Span]:
    spans = (Span(max(a.start, b.start), min(a.end, b.end)) for a in some for b in others)
    return [span for span in spans if span.start < span.end]


def _merge(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged


def _measure_overlap(span: Span, others: Sequence[Span]) -> float:
    return sum(end - start for start, end in _intersect([span], others))
