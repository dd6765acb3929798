"""Counts what happened in a run, to show whether each promise was really tested. Runs can be added up."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from benchmarks.faults.checks import losses, timeline
from benchmarks.faults.checks.checker import Violation
from benchmarks.faults.checks.games import is_correspondence
from benchmarks.faults.history import History, Json, Outcome
from benchmarks.faults.nemesis.plan import Fault
from benchmarks.faults.workload.game_client import GamePlan
from benchmarks.support.cluster import Cluster, Role

Counts = dict[str, Counter[str]]  # By the heading under which they are printed.


def count(history: History, faults: Sequence[Fault], violations: Sequence[Violation]) -> Counts:
    games = history.games.values()
    succeeded = [call for call in history.calls if call.outcome is Outcome.SUCCEEDED]
    return {
        "Faults": Counter(fault.action for fault in faults),
        "Targets": Counter(fault.role for fault in faults),
        "Faults of both nodes of a role": Counter(
            fault.role for fault in faults if len(fault.node_indexes) > 1
        ),
        "Killed after ignoring SIGTERM": Counter(each.role for each in history.downtimes if each.was_forced),
        "Games": Counter(map(_describe_kind, games)),
        "Endings": Counter(describe_ending(history, game_id) for game_id in history.games),
        "Moves": Counter(_describe_kind(game) for game in games for _ in game["moves"]),
        "Tournaments": Counter(f"{each.format} {each.status}" for each in history.tournaments.values()),
        "Calls": Counter(call.outcome for call in history.calls),
        "Calls that succeeded": Counter(call.kind for call in succeeded),
        "Problems": Counter(call.code for call in history.calls if call.code),
        "Pushes": Counter(push.type for push in history.pushes),
        "Deleted accounts": Counter(
            "with leftovers" if each else "whole" for each in history.deleted.values()
        ),
        "Turns that met an outage": Counter(
            "outlasted their clock and went on" if turn.charged < turn.time_left < turn.lasted else "others"
            for turn in timeline.list_turns(history)
            if turn.outage
        ),
        "Computer turns": Counter(
            "within 5 s" if wait.lasted <= 5 else "slower" for wait in timeline.list_waits(history)
        ),
        "Lossy failovers": Counter(each.store for each in history.rebuilds if each.unreplicated),
        "Moves acknowledged while Redis's replica was behind": Counter(_list_fates(history)),
        "Violations": Counter(violation.promise for violation in violations),
    }


def add_up(runs: Iterable[Counts]) -> Counts:
    totals: Counts = defaultdict(Counter)
    for counts in runs:
        for heading, counter in counts.items():
            totals[heading].update(counter)
    return totals


def format_counts(counts: Counts) -> Iterator[str]:
    for heading, counter in counts.items():
        parts = ", ".join(f"{number} {name}" for name, number in sorted(counter.items()))
        yield f"{heading}: {counter.total()}{f' ({parts})' if parts else ''}"


def describe_ending(history: History, game_id: str) -> str:
    game = history.games[game_id]
    ending: str = game["result"]["reason"] if game["result"] else game["status"]
    is_planned = ending == "timeout" and GamePlan(game, may_time_out=True).time_out_at == len(game["moves"])
    return "timeout on purpose" if is_planned else ending


def list_tracebacks(cluster: Cluster) -> list[str]:
    """Return the last line of each traceback in the nodes' logs, prefixed with the node's role."""
    pattern = re.compile(r"^Traceback .*\n(?: .*\n)+(\S.*)\n(?!\n(?:During|The above))", re.MULTILINE)
    return [
        f"{node.role}: {line}" for node in cluster.nodes for line in pattern.findall(node.log.read_text())
    ]


def _describe_kind(game: Json) -> str:
    if game["tournament"]:
        return "tournament"
    return "correspondence" if is_correspondence(game) else "live" if game["clock"] else "computer"


def _list_fates(history: History) -> Iterator[str]:
    """A move was undone if its game is gone, or was next seen, after a failover, without it."""
    spans, lost = losses.list_unreplicated(history, Role.REDIS), losses.find_lost_versions(history)
    for call in history.calls:
        if call.kind == "move" and call.outcome is Outcome.SUCCEEDED and any(map(call.span.overlaps, spans)):
            restored = [
                len(frame["game"]["moves"])
                for subscription in history.subscriptions
                if subscription.game_id == call.game_id
                for frame in subscription.frames
                if frame["type"] == "state"
                and frame["version"] > max(lost[subscription.game_id], default=math.inf)
            ]
            is_undone = call.game_id not in history.games or min(restored, default=math.inf) <= (
                call.ply or 0
            )
            yield "undone" if is_undone else "not seen to be undone"
