import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from apps.games.models import SavedGame
from apps.games.storage import store
from tests.support.client import GameClient, code_of, ok
from tests.support.server import wait_for


def test_all_events_after_a_version_come_at_once(guest):
    seat = guest.start()
    seat.move_and_wait("h8")
    reply = ok(guest.get(f"{seat.path}/events", since=1, wait=25))
    assert [(event["type"], event["version"]) for event in reply["events"]] == [("move", 2), ("move", 3)]
    assert reply["version"] == 3


def test_with_no_new_event_the_poll_waits_and_then_answers_empty(guest):
    seat = guest.start()
    started = time.monotonic()
    response = guest.request(
        "GET", f"{seat.path}/events?since=1&wait=0.3", headers={"Origin": "https://app.example"}
    )
    assert time.monotonic() - started >= 0.29
    assert response.json() == {"events": [], "version": 1}
    assert response.headers["access-control-allow-origin"] == "*"
    assert not [name for name in response.headers if "openfour" in name]


def test_waiting_polls_hold_no_thread_and_all_wake_on_a_move(server, guest, anonymous):
    seat = guest.start()
    redis = server.connect_to_redis()
    with ThreadPoolExecutor(30) as threads:
        polls = [threads.submit(GameClient(anonymous, seat.id).events, 1, wait=20) for _ in range(30)]
        wait_for(lambda: redis.pubsub_channels(f"*{seat.id}*"))
        ok(seat.move("h8"))
        assert {poll.result()[0]["point"] for poll in polls} == {"h8"}
    wait_for(lambda: not redis.pubsub_channels(f"*{seat.id}*"))


@pytest.mark.parametrize("query", [{}, {"since": 0}, {"since": 99}])
def test_a_version_that_cannot_be_replayed_from_gets_the_state(guest, query):
    seat = guest.start()
    [state] = ok(guest.get(f"{seat.path}/events", wait=25, **query))["events"]
    assert (state["type"], state["game"]) == ("state", seat.read())


@pytest.mark.parametrize(
    "query", ["since=x", "since=-1", "wait=26", "wait=nan", "sinse=1", "since=1&since=2"]
)
def test_a_bad_query_is_refused_by_name(guest, query):
    response = guest.get(f"{guest.start().path}/events?{query}")
    assert code_of(response) == "invalid"
    assert list(response.json()["errors"]) == [query.partition("=")[0]]


def test_a_poll_whose_game_vanishes_ends_empty_and_the_next_is_refused(server, guest, storage_access):
    seat, redis = guest.start(color="black"), server.connect_to_redis()
    wait_for(lambda: redis.zscore("games:unsaved", seat.id) is None)
    with ThreadPoolExecutor() as threads:
        poll = threads.submit(seat.events, 1, wait=20)
        wait_for(lambda: redis.pubsub_channels(store.game_key(seat.id)))
        store.erase(seat.id, guest.id)
        SavedGame.objects.filter(id=seat.id).delete()
        redis.publish(
            store.game_key(seat.id), ""
        )  # As a renewed subscription does, this makes it look again.
        assert poll.result() == []
    assert code_of(guest.get(f"{seat.path}/events", since=1)) == "not_found"
