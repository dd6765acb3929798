"""The checker lets a failover lose what was acknowledged while its replica was behind, and nothing else."""

from copy import deepcopy

import pytest

from benchmarks.faults.history import VERSION_JUMP, Call, Outcome, Span, Subscription
from tests.faults.histories import (
    BLACK_RESIGNED,
    DISPUTED,
    DOUBLED,
    FORKED,
    LOST,
    TWO_GAMES,
    WENT_BACK,
    WHITE_RESIGNED,
    add_game,
    at,
    event,
    fail_over,
    list_broken,
    make_history,
    state,
)

SEATS = {"black": {"id": "cat", "kind": "account"}, "white": {"id": "dan", "kind": "account"}}


@pytest.fixture
def history():
    return make_history()


def watch(history, game_id, frames, times):
    history.subscriptions.append(Subscription(game_id, frames))
    history.versions_seen[game_id] = {
        frame["version"]: time for frame, time in zip(frames, times, strict=True)
    }


def add_game_that_goes_back(history):
    """Dan moves at 102 s and resigns at 103 s. Both are undone, and at 110 s it is Cat who resigns."""
    frames = [
        state(1, []),
        event("move", 2, 101, {}, point="h8"),
        event("move", 3, 102, {}, point="a1"),
        event("end", 4, 103, WHITE_RESIGNED),
        state(VERSION_JUMP + 2, ["h8"], clock={"at": at(105)}),
        event("end", VERSION_JUMP + 3, 110, BLACK_RESIGNED),
    ]
    watch(history, "back", frames, [100, 101, 102, 103, 105, 110])
    times = {"created_at": at(100), "finished_at": at(110)}
    game = {"version": VERSION_JUMP + 3, "moves": ["h8"], "rated": False, **SEATS, **times, **BLACK_RESIGNED}
    history.games["back"], history.archived["back"], history.first_seen["back"] = game, deepcopy(game), 100
    history.calls += [
        Call("cat", "move", Outcome.SUCCEEDED, "back", 0, "h8", span=Span(101, 101.1)),
        Call("dan", "move", Outcome.SUCCEEDED, "back", 1, "a1", span=Span(102, 102.1)),
        Call("dan", "resign", Outcome.SUCCEEDED, "back", span=Span(103, 103.1)),
    ]


@pytest.mark.parametrize(
    ("store", "start", "end", "is_lossy", "broken"),
    [
        pytest.param("redis", 101.5, 104, True, set(), id="the replica lacked both"),
        pytest.param("redis", 102.5, 104, True, {LOST, FORKED, WENT_BACK}, id="the replica had the move"),
        pytest.param("redis", 101.5, 102.5, True, {FORKED, WENT_BACK, DISPUTED}, id="the ending came later"),
        pytest.param("redis", 101.5, 104, False, {LOST, FORKED, WENT_BACK, DISPUTED}, id="it had everything"),
        pytest.param("postgres", 101.5, 104, True, {LOST, FORKED, WENT_BACK, DISPUTED}, id="the other store"),
    ],
)
def test_a_game_may_lose_only_what_the_replica_lacked(history, store, start, end, is_lossy, broken):
    add_game_that_goes_back(history)
    fail_over(history, store, start, end, is_lossy=is_lossy)
    assert list_broken(history) == broken


@pytest.mark.parametrize(("start", "broken"), [(99, set()), (100.5, {FORKED})])
def test_a_game_may_vanish_only_if_it_began_after_the_replica_fell_behind(history, start, broken):
    watch(
        history, "gone", [state(1, [], created_at=at(100)), event("move", 2, 101, {}, point="h8")], [100, 101]
    )
    fail_over(history, "redis", start, 102)
    assert list_broken(history) == broken


def test_a_version_may_not_be_used_again_even_after_a_lossy_failover(history):
    other = [state(1, [], created_at=at(20)), event("move", 2, 21.5, {"turn": "white"}, point="h8")]
    watch(history, "solo", other, [20, 21.5])
    fail_over(history, "redis", 19, 22)
    assert list_broken(history) == {FORKED}


@pytest.mark.parametrize(("start", "broken"), [(103.4, set()), (104.2, {TWO_GAMES})])
def test_a_revived_game_may_overlap_only_one_that_began_while_the_replica_was_behind(history, start, broken):
    add_game_that_goes_back(history)
    fail_over(history, "redis", 101.5, 104)
    times = {"created_at": at(start), "finished_at": at(104.5)}
    add_game(
        history,
        "between",
        [event("end", 2, 104.5, WHITE_RESIGNED)],
        rated=False,
        **SEATS,
        **times,
        **WHITE_RESIGNED,
    )
    history.first_seen["between"] = start
    assert list_broken(history) == broken


@pytest.mark.parametrize(("start", "broken"), [(20.5, set()), (30, {DOUBLED})])
def test_a_retry_may_start_a_second_game_only_if_redis_was_emptied_between_the_attempts(
    history, start, broken
):
    history.calls[6:7] = [
        Call("ann", "start", Outcome.UNKNOWN, span=Span(19.9, 20.2)),
        Call("ann", "start", Outcome.SUCCEEDED, "next", span=Span(22, 22.1)),
    ]
    fail_over(history, "redis", start, start + 0.5, is_lossy=False)
    assert list_broken(history) == broken


@pytest.mark.parametrize(("start", "broken"), [(14.5, set()), (17, {WENT_BACK})])
def test_a_game_that_is_over_may_be_restored_only_until_it_shows_its_ratings(history, start, broken):
    history.games["rated"]["version"] += VERSION_JUMP
    history.versions_seen["rated"] = {history.games["rated"]["version"]: 16}
    fail_over(history, "redis", start, start + 0.5, is_lossy=False)
    assert list_broken(history) == broken
