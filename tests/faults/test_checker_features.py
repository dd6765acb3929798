"""The checker detects each way of corrupting a history of tournaments, correspondence and deletions."""

import math
from dataclasses import replace

import pytest

from benchmarks.faults.checks.checker import check
from benchmarks.faults.history import Call, Outcome, Pairing, Push, PushWait, Span, Tournament
from tests.faults.histories import (
    BLACK_RESIGNED,
    BROKEN_CORRESPONDENCE,
    MISINFORMED,
    MISPAIRED,
    MISSCORED,
    NOT_HELD,
    UNDELETED,
    UNTOLD,
    WHITE_RESIGNED,
    Corruptions,
    add_game,
    at,
    downtime,
    event,
    fail_over,
    list_broken,
    make_history,
)

CORRUPTIONS = Corruptions()
breaks = CORRUPTIONS.breaks


def add_played_game(history, game_id, black, white, start, moves=(), ending=WHITE_RESIGNED, **game):
    """The game lasts five seconds."""
    events = [event("move", ply + 2, start + 1, {}, point=point) for ply, point in enumerate(moves)]
    events.append(event("end", len(moves) + 2, start + 5, ending))
    seats = {"black": {"id": black, "kind": "account"}, "white": {"id": white, "kind": "account"}}
    times = {"created_at": at(start), "finished_at": at(start + 5)}
    add_game(history, game_id, events, rated=False, **seats, **times, **ending, **game)
    history.first_seen[game_id] = start


def succeeded(player_id, kind, seconds, **details):
    return Call(player_id, kind, Outcome.SUCCEEDED, span=Span(seconds, seconds + 0.1), **details)


@pytest.fixture
def history():
    """Cat, Dan and Eve play a round robin and an arena. Fay and Gus correspond, until Gus is deleted."""
    history = make_history()
    cup = [("cat", "dan"), ("eve", "cat"), ("dan", "eve")]
    for number, players in enumerate(cup):
        add_played_game(history, f"cup-{number}", *players, 100 + 10 * number, tournament={"id": "cup"})
        add_played_game(
            history, f"arena-{number}", "cat", "dan", 130 + 10 * number, tournament={"id": "arena"}
        )
    pairings = [Pairing(number + 1, *players, f"cup-{number}", "first") for number, players in enumerate(cup)]
    scores = {"cat": 1, "dan": 1, "eve": 1}
    history.tournaments["cup"] = Tournament("round_robin", "finished", 126, scores, pairings)
    pairings = [Pairing(1, "cat", "dan", f"arena-{number}", "first") for number in range(3)]
    history.tournaments["arena"] = Tournament("arena", "finished", 160, {"cat": 8, "dan": 0}, pairings)
    add_played_game(history, "letters", "fay", "gus", 170, ["h8", "a15"], clock={"days": 3})
    history.calls += [
        *(succeeded("cat", "organise", 90, tournament_id=each) for each in history.tournaments),
        succeeded("eve", "join", 91, tournament_id="cup"),
        succeeded("cat", "begin", 92, tournament_id="cup"),
        succeeded("gus", "plan", 170.5, game_id="letters", ply=1, point="a15", trigger="h8"),
        succeeded("fay", "move", 171, game_id="letters", ply=0, point="h8"),
        succeeded("gus", "delete", 175),
        Call("gus", "seek", Outcome.FAILED, span=Span(176, 176.1)),
    ]
    history.pushes = [Push("fay", "your_turn", "letters", 172), Push("fay", "game_ended", "letters", 176)]
    history.push_waits = [PushWait("fay", ("your_turn",), "letters", Span(171, 173))]
    history.deleted = {"gus": []}
    return history


@breaks(NOT_HELD)
def a_tournament_vanishes(history):
    history.calls.append(succeeded("cat", "organise", 90, tournament_id="vanished"))


@breaks(NOT_HELD)
def an_entry_vanishes(history):
    history.calls.append(succeeded("eve", "join", 131, tournament_id="arena"))


@breaks(NOT_HELD)
def a_tournament_never_ends(history):
    history.tournaments["cup"].status = "playing"


@breaks(NOT_HELD)
def an_acknowledged_start_is_forgotten(history):
    history.tournaments["cup"].status = "scheduled"


@breaks(NOT_HELD)
def a_retry_makes_a_second_tournament(history):
    history.tournaments["copy"] = Tournament("swiss", "scheduled", math.inf, {}, [])


@breaks(MISPAIRED)
def a_pairing_starts_two_games(history):
    add_played_game(history, "again", "cat", "dan", 180, tournament={"id": "cup"})


@breaks(MISPAIRED)
def a_player_is_paired_twice_in_a_round(history):
    pairings = history.tournaments["cup"].pairings
    pairings[1] = pairings[1]._replace(round=1)


@breaks(MISPAIRED)
def two_players_meet_twice(history):
    history.tournaments["cup"].pairings.append(Pairing(4, "dan", "cat", None, "nobody"))


@breaks(MISPAIRED)
def a_round_robin_leaves_out_a_player(history):
    history.tournaments["cup"].scores["fay"] = 0


@breaks(MISSCORED)
def the_loser_is_given_the_point(history):
    cup = history.tournaments["cup"]
    cup.pairings[0] = cup.pairings[0]._replace(result="second")
    cup.scores |= {"cat": 0, "dan": 2}


@breaks(MISSCORED)
def a_result_is_counted_twice(history):
    history.tournaments["cup"].scores["cat"] = 2


@breaks(MISSCORED)
def an_arena_forgets_a_streak(history):
    history.tournaments["arena"].scores["cat"] = 6


@breaks(MISSCORED)
def a_game_that_outlasts_the_arena_scores(history):
    history.tournaments["arena"].scores_until = 152


@breaks(MISSCORED)
def a_game_that_does_not_exist_scores(history):
    history.tournaments["arena"].pairings.append(Pairing(1, "dan", "cat", "lost", "first"))
    history.tournaments["arena"].scores["dan"] = 2


@breaks(MISSCORED)
def a_pairing_names_the_game_of_other_players(history):
    history.games["arena-0"]["white"] = {"id": "eve", "kind": "account"}


@breaks(MISSCORED)
def a_tournament_finishes_with_a_pairing_undecided(history):
    history.tournaments["arena"].pairings.append(Pairing(1, "dan", "cat", None, ""))


@breaks(BROKEN_CORRESPONDENCE)
def a_conditional_move_is_not_played(history):
    history.calls.append(
        succeeded("fay", "plan", 171.5, game_id="letters", ply=2, point="b15", trigger="a15")
    )


@breaks(BROKEN_CORRESPONDENCE)
def an_outage_costs_a_correspondence_game(history):
    timeout = BLACK_RESIGNED | {"result": {"winner": "white", "reason": "timeout"}}
    add_played_game(history, "late", "fay", "eve", 180, ending=timeout, clock={"days": 3})


@breaks(UNTOLD)
def a_turn_is_never_announced(history):
    del history.pushes[0]


@breaks(UNTOLD)
def the_only_push_is_from_an_earlier_turn(history):
    history.push_waits.append(PushWait("fay", ("your_turn",), "letters", Span(173, 199)))


@breaks(MISINFORMED)
def a_push_goes_to_a_stranger(history):
    history.pushes.append(Push("ann", "your_turn", "letters", 172))


@breaks(MISINFORMED)
def an_ending_is_announced_before_it_happens(history):
    history.pushes[1] = history.pushes[1]._replace(received_at=174)


@breaks(MISINFORMED)
def a_push_is_repeated_with_no_fault(history):
    history.pushes.append(history.pushes[0])


@breaks(UNDELETED)
def an_acknowledged_deletion_is_undone(history):
    history.deleted = {}


@breaks(UNDELETED)
def a_deletion_stops_half_way(history):
    history.deleted["gus"] = ["an unfinished game"]


@breaks(UNDELETED)
def the_wrong_player_is_deleted(history):
    history.deleted["fay"] = []


@breaks(UNDELETED)
def a_deleted_player_acts(history):
    history.calls[-1] = replace(history.calls[-1], outcome=Outcome.SUCCEEDED)


@breaks(UNDELETED)
def a_deleted_player_is_told_of_their_forfeit(history):
    history.pushes.append(Push("gus", "game_ended", "letters", 176))


def test_a_valid_history_passes(history):
    assert check(history) == []


@pytest.mark.parametrize(("promises", "corrupt"), CORRUPTIONS)
def test_a_corrupted_history_breaks_just_the_promise_that_it_should(history, promises, corrupt):
    corrupt(history)
    assert list_broken(history) == promises


def test_each_fault_of_a_worker_may_repeat_a_push_once(history):
    history.downtimes.append(downtime("worker-1", 171, 172))
    history.pushes.append(history.pushes[0])
    assert check(history) == []
    history.pushes.append(history.pushes[0])
    assert list_broken(history) == {MISINFORMED}


@pytest.mark.parametrize(
    ("store", "start", "is_lossy", "broken"),
    [
        ("postgres", 174, True, set()),
        ("postgres", 175.5, True, {UNDELETED}),
        ("postgres", 174, False, {UNDELETED}),
        ("redis", 174, True, {UNDELETED}),
    ],
)
def test_only_a_standby_that_was_behind_at_the_time_may_undo_a_deletion(
    history, store, start, is_lossy, broken
):
    history.deleted = {}
    fail_over(history, store, start, 176, is_lossy=is_lossy)
    assert list_broken(history) == broken


def test_a_player_whose_deletion_was_undone_may_be_told_until_they_are_deleted_again(history):
    fail_over(history, "postgres", 174, 176)
    history.calls.append(succeeded("gus", "delete", 190))
    history.pushes.append(Push("gus", "game_ended", "letters", 180))
    assert check(history) == []
