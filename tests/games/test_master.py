import time

import pytest

from tests.server import wait_for

pytestmark = pytest.mark.once

QUIET = ["g1", "b7", "c7", "f5", "b2", "h1"]  # Even, so master has no reason to stop early.


def start(guest, **terms):
    return guest.start(level="master", color="white", moves=QUIET, **terms)


def test_master_thinks_for_a_second_and_a_quick_level_does_not_wait_for_it(guest):
    started = time.monotonic()
    thinking = [start(guest), start(guest)]
    assert len(guest.start(level="expert").exchange("h8")["moves"]) == 2
    assert len(thinking[0].read()["moves"]) == len(QUIET)
    thinking[0].await_moves(len(QUIET) + 1)
    assert time.monotonic() - started > 0.45  # Less if the second turn was already waiting.
    thinking[1].await_moves(len(QUIET) + 1)


def test_master_thinks_less_when_its_queue_backs_up(guest, server):
    with server.pause("worker"):
        seats = [start(guest) for _ in range(20)]
    started = time.monotonic()
    wait_for(lambda: not server.connect_to_redis().zcard("games:computer-turns"))
    assert time.monotonic() - started < 5  # At a second each on two processes, they would take ten.
    assert {len(seat.read()["moves"]) for seat in seats} == {len(QUIET) + 1}


def test_a_seed_repeats_masters_move(guest):
    seats = [guest.start(level="master", color="black", moves=["h8", "i9"], seed=7) for _ in range(2)]
    first, second = (seat.exchange("a1")["moves"] for seat in seats)
    assert first == second


def test_a_change_of_level_overtakes_masters_thought(guest):
    seat = start(guest)
    guest.patch(seat.path, level="classic")
    seat.await_moves(len(QUIET) + 1)
    assert [event["type"] for event in seat.events(1)] == ["level", "move"]
