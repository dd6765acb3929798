"""The checker accepts a valid history of live games, and detects each way of corrupting it."""

from dataclasses import replace

import pytest

from benchmarks.faults.checks.checker import PROMISES, check
from benchmarks.faults.history import VERSION_JUMP, Action, Call, Outcome, Rating, RatingChange, Subscription
from tests.faults import test_checker_features
from tests.faults.histories import (
    BLACK_RESIGNED,
    BUG,
    DISPUTED,
    DOUBLED,
    FORKED,
    LOST,
    MISRATED,
    OVERCHARGED,
    STUCK,
    TWO_GAMES,
    WENT_BACK,
    WHITE_RESIGNED,
    Corruptions,
    at,
    clock,
    downtime,
    edit_event,
    fail_over,
    list_broken,
    make_history,
    state,
)

CORRUPTIONS = Corruptions()
breaks = CORRUPTIONS.breaks


@pytest.fixture
def history():
    return make_history()


@breaks(LOST)
def an_acknowledged_move_is_missing(history):
    history.calls[4] = replace(history.calls[4], outcome=Outcome.SUCCEEDED)


@breaks(LOST)
def the_archive_lacks_a_move(history):
    history.archived["rated"]["moves"].pop()


@breaks(LOST)
def a_game_vanishes(history):
    history.calls.append(Call("ben", "start", Outcome.SUCCEEDED, "vanished"))


@breaks(DOUBLED)
def a_refused_move_is_played(history):
    history.calls[1] = replace(history.calls[1], outcome=Outcome.FAILED)


@breaks(DOUBLED)
def a_point_is_played_twice(history):
    history.games["solo"]["moves"][1] = "h8"
    edit_event(history, "solo", 3, point="h8")


@breaks(DOUBLED)
def a_game_starts_that_nobody_was_given(history):
    del history.calls[6]


@breaks(FORKED)
def two_watchers_get_different_events(history):
    history.subscriptions[1].frames[3]["at"] = at(12.9)


@breaks(FORKED)
def a_watcher_misses_an_event(history):
    del history.subscriptions[1].frames[3]


@breaks(FORKED)
def a_watcher_gets_an_event_twice(history):
    history.subscriptions[1].frames.insert(3, history.subscriptions[1].frames[3])


@breaks(FORKED)
def a_watcher_is_taken_back(history):
    history.subscriptions[1].frames.append(history.subscriptions[1].frames[0])


@breaks(FORKED)
def a_move_that_all_saw_is_replaced(history):
    edit_event(history, "solo", 3, point="g7")


@breaks(WENT_BACK)
def a_move_is_taken_back_and_played_again(history):
    history.subscriptions.append(Subscription("rated", [state(4, ["h8"])]))


@breaks(WENT_BACK)
def redis_is_emptied_for_no_reason(history):
    history.games["next"]["version"] += VERSION_JUMP


@breaks(WENT_BACK)
def the_server_aborts_a_game_after_a_failover_that_lost_nothing(history):
    history.games["next"]["abort_reason"] = "server"
    fail_over(history, "redis", 30, 31, is_lossy=False)


@breaks(DISPUTED)
def the_archive_has_another_result(history):
    history.archived["rated"] |= BLACK_RESIGNED


@breaks(DISPUTED)
def watchers_are_told_another_result(history):
    edit_event(history, "solo", 4, changes=WHITE_RESIGNED)


@breaks(DISPUTED)
def both_resignations_are_acknowledged(history):
    history.calls.append(Call("ann", "resign", Outcome.SUCCEEDED, "rated"))


@breaks(DISPUTED)
def a_game_ends_twice(history):
    edit_event(history, "rated", 7, type="end")


@breaks(DISPUTED)
def a_game_never_ends(history):
    history.games["next"] |= {"status": "playing", "finished_at": None}


@breaks(MISRATED)
def a_game_is_rated_twice(history):
    history.rating_changes *= 2
    history.ratings = {"ann": Rating(1820, 2), "ben": Rating(1180, 2)}


@breaks(MISRATED)
def a_game_is_never_rated(history):
    history.rating_changes, history.ratings = [], {}


@breaks(MISRATED)
def an_aborted_game_is_rated(history):
    history.rating_changes.append(RatingChange("next", "ann", 10.0))
    history.ratings["ann"] = Rating(1670, 2)


@breaks(MISRATED)
def a_change_is_applied_twice_and_recorded_once(history):
    history.ratings["ann"] = Rating(1820, 1)


@breaks(TWO_GAMES)
def a_game_starts_before_the_last_has_ended(history):
    history.first_seen["next"] = 13.5


@breaks(STUCK)
def the_computer_replies_late_with_a_worker_free(history):
    history.downtimes += [downtime("worker-1", 21, 80), downtime("postgres-1", 21, 80)]
    edit_event(history, "solo", 3, at=at(81))


@breaks(STUCK, DISPUTED)
def the_computer_never_replies(history):
    history.games["solo"] |= {"status": "playing", "finished_at": None, "version": 2, "moves": ["h8"]}
    history.subscriptions = [
        Subscription("solo", subscription.frames[:2]) if subscription.game_id == "solo" else subscription
        for subscription in history.subscriptions
    ]


@breaks(OVERCHARGED)
def a_flag_falls_in_an_outage(history):
    edit_event(history, "rated", 5, changes=clock("white", 0))
    edit_event(history, "rated", 6, changes=WHITE_RESIGNED | clock(None, 0, 5000))


@breaks(OVERCHARGED)
def a_hung_redis_is_not_refunded(history):
    history.downtimes.append(downtime("redis-1", 12, 13.9))


@breaks(BUG)
def a_request_fails_with_a_server_error(history):
    history.calls[1] = replace(history.calls[1], code="server_error")


def test_a_valid_history_passes(history):
    assert check(history) == []


@pytest.mark.parametrize(("promises", "corrupt"), CORRUPTIONS)
def test_a_corrupted_history_breaks_just_the_promise_that_it_should(history, promises, corrupt):
    corrupt(history)
    assert list_broken(history) == promises


def test_every_promise_is_shown_to_be_breakable():
    cases = [*CORRUPTIONS, *test_checker_features.CORRUPTIONS]
    assert {promise for case in cases for promise in case.values[0]} == set(PROMISES)


def test_the_computer_is_excused_while_every_worker_is_down(history):
    history.downtimes += [downtime("worker-1", 21, 80), downtime("worker-2", 21, 80)]
    edit_event(history, "solo", 3, at=at(81))
    assert check(history) == []


@pytest.mark.parametrize(
    "gone", [downtime("web-1", 13, 20), downtime("redis-1", 13, 14)], ids=["one", "brief"]
)
def test_no_refund_is_owed_for_one_web_process_or_a_brief_outage(history, gone):
    history.downtimes.append(gone)
    assert check(history) == []


def test_a_slow_network_does_not_excuse_the_computer(history):
    history.downtimes.append(replace(downtime("redis-1", 21, 80), action=Action.DELAY))
    edit_event(history, "solo", 3, at=at(81))
    assert list_broken(history) == {STUCK}
