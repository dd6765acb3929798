"""Every promise, with the function that finds where a history breaks it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from benchmarks.faults.checks import correspondence, deletions, games, tournaments
from benchmarks.faults.history import History


def _find_server_errors(history: History) -> Iterator[str]:
    return (
        f"{call.player_id}: a {call.kind} got a 500" for call in history.calls if call.code == "server_error"
    )


PROMISES: dict[str, Callable[[History], Iterator[str]]] = {
    "no acknowledged move is lost": games.find_lost_moves,
    "nothing is doubled": games.find_extra_moves,
    "every watcher saw a prefix of one history": games.find_divergent_logs,
    "no game goes back without cause": games.find_rollbacks,
    "each game has one result": games.find_conflicting_results,
    "each game is rated once": games.find_misrated_games,
    "nobody is in two games": games.find_overlapping_games,
    "no computer turn is stuck": games.find_stuck_turns,
    "no clock is charged for an outage": games.find_overcharges,
    "each tournament is held once, with all who joined": tournaments.find_lost_tournaments,
    "each pairing is made once, and has one game": tournaments.find_bad_pairings,
    "standings follow from the games": tournaments.find_wrong_scores,
    "correspondence games wait, and play their conditional moves": correspondence.find_broken_games,
    "an absent player is told": correspondence.find_missing_pushes,
    "no notice is false, or repeated without cause": correspondence.find_false_pushes,
    "a deletion is whole and final": deletions.find_incomplete_deletions,
    "an outage is never answered as a bug": _find_server_errors,
}


class Violation(NamedTuple):
    promise: str
    evidence: str


def check(history: History) -> list[Violation]:
    return [Violation(promise, evidence) for promise, find in PROMISES.items() for evidence in find(history)]
