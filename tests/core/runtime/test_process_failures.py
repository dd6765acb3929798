import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from datetime import datetime

import httpx
import pytest

from apps.core.management.commands.worker import NICENESS
from apps.core.redis.queues import Queue
from tests.support.analysis_jobs import finish
from tests.support.client import Client, code_of, http, ok
from tests.support.positions import ONE_FROM_WINNING
from tests.support.server import is_running, wait_for


def answers(server, path):
    with suppress(httpx.TransportError):
        return http.get(f"{server.url}{path}").is_success


def is_ready(server):
    return answers(server, "/readyz")


@pytest.fixture
def guest(private_server):
    wait_for(lambda: is_ready(private_server))
    return Client.guest(private_server)


def test_sigkill_of_everything_loses_no_move_costs_nobody_time_and_the_owed_move_is_played(
    private_server, guest, provider
):
    ann, ben = provider.sign_up(private_server), provider.sign_up(private_server)
    ok(guest.start(moves=ONE_FROM_WINNING).move("h8"))
    undone, owed = guest.start(), guest.start(level="hard")
    undone.move_and_wait("h8")
    undone.move_and_wait("a1")
    owed.move_and_wait("h8")
    with private_server.pause("worker"):
        board = ok(undone.post("undo"))
        acknowledged = ok(owed.move("a1"))["moves"]
        black, white = ann.begin(ben, clock={"initial": 5, "increment": 0})
        with black.socket("?since=3"):
            private_server.kill()
            killed_at = time.time()
    wait_for(lambda: time.time() > killed_at + 3)  # With the restart, the outage outlasts black's clock.
    with ThreadPoolExecutor(1) as thread:
        # Black's 5 s run from when the web process is back, which can be long before the worker is.
        restart = thread.submit(private_server.start)
        wait_for(lambda: answers(private_server, "/healthz"), 180)
        game = ok(ben.get(white.path))
        events = white.await_events(3)
        moved = black.move("h9")
        restart.result()

    assert (game["status"], game["moves"], game["clock"]["black_ms"]) == ("playing", ["h8", "a1"], 5000)
    assert datetime.fromisoformat(game["clock"]["at"]).timestamp() > killed_at + 3
    assert [event["type"] for event in events] == ["clock"]
    ok(moved)
    assert undone.read() == board
    assert owed.await_moves(4)["moves"][:3] == acknowledged
    assert [event["version"] for event in owed.events(1)] == [2, 3, 4, 5]
    assert ok(guest.get("/me/games", status="finished"))["results"][0]["result"]["winner"] == "black"


def test_a_worker_that_dies_with_the_task_is_replaced_and_replies_once(private_server, guest):
    seat = guest.start()
    redis = private_server.connect_to_redis()
    with private_server.pause("worker"):
        ok(seat.move("h8"))
        redis.delete("computer")
        private_server.list_processes("worker")[0].kill()
    assert len(seat.await_moves(2)["moves"]) == 2
    assert len(seat.move_and_wait("a1")["moves"]) == 4


def test_a_review_outlives_its_killed_worker_and_live_games_keep_theirs(private_server, guest):
    def find_worker():
        processes = private_server.list_processes("worker")
        pool = [each for each in processes if each.nice() == processes[0].nice() + NICENESS[Queue.ANALYSIS]]
        return pool and (processes[0], *pool)

    parent, reviewer = wait_for(find_worker)
    children = parent.children(recursive=True)
    response = guest.post("/reviews", moves=["g1", "b7", "c7", "f5", "b2", "h1"])
    wait_for(lambda: ok(guest.get(f"/reviews/{response.json()['id']}"))["status"] != "pending")
    reviewer.kill()
    assert len(finish(guest, response)["moves"]) == 6
    assert all(is_running(process) for process in (parent, *children) if process != reviewer)


def test_while_redis_hangs_the_answer_is_a_quick_503(private_server, guest):
    seat = guest.start()
    with seat.socket("?since=1") as socket:
        socket.ask("auth", token=guest.token)
        with private_server.pause("redis"):
            started = time.monotonic()
            response = seat.move("h8")
            assert time.monotonic() - started < 4
            assert (code_of(response), response.headers["retry-after"]) == ("unavailable", "1")
            assert socket.ask("move", point="h8")["code"] == "unavailable"
    assert seat.read()["moves"] == []


def test_an_outage_of_redis_and_then_of_the_web_process_counts_as_one(private_server):
    """Redis wakes to find a record of uptime, which the web process sent before it stopped too."""
    with private_server.connect_to_redis() as redis, ExitStack() as web_outage:
        with private_server.pause("redis"):
            time.sleep(0.4)
            web_outage.enter_context(private_server.pause("web"))
            stopped_ms = 1000 * time.time()
            time.sleep(1.2)
        redis.ping()
        assert int(redis.hget("service", "vouched")) <= stopped_ms
    wait_for(lambda: is_ready(private_server))


def test_a_dead_redis_is_reported_and_restarted_with_its_games(private_server, guest):
    seat = guest.start()
    game = seat.move_and_wait("h8")
    private_server.process.send_signal(signal.SIGSTOP)
    try:
        private_server.list_processes("redis")[0].kill()
        assert code_of(seat.move("a1")) == code_of(http.get(f"{private_server.url}/readyz")) == "unavailable"
        assert http.get(f"{private_server.url}/healthz").is_success
    finally:
        private_server.process.send_signal(signal.SIGCONT)
    wait_for(lambda: guest.get(seat.path).is_success)
    assert seat.read() == game
    assert len(seat.move_and_wait("a1")["moves"]) == 4


def test_a_wiped_redis_gets_its_live_games_back_from_sql(private_server, guest):
    redis = private_server.connect_to_redis()
    seat = guest.start()
    game = seat.move_and_wait("h8")
    wait_for(lambda: redis.zscore("games:unsaved", seat.id) is None)
    with seat.socket("?since=3") as socket:
        socket.ask("auth", token=guest.token)
        redis.flushall()
        restored = socket.receive()["game"]
    assert restored["version"] > game["version"] + 1000
    assert restored == game | {"version": restored["version"]}
    assert len(seat.move_and_wait("a1")["moves"]) == 4


def test_readiness_names_a_missing_worker(private_server, guest):
    with private_server.pause("worker"):
        private_server.connect_to_redis().delete("pulse:computer")
        assert "worker" in http.get(f"{private_server.url}/readyz").json()["detail"]


def test_a_seek_expires_when_its_sockets_web_process_dies(private_server, provider):
    wait_for(lambda: is_ready(private_server))
    seeker, redis = provider.sign_up(private_server), private_server.connect_to_redis()
    seek_id = ok(seeker.post("/seeks"))["id"]
    with seeker.socket("/ws/v1/me") as socket:
        socket.receive()
        redis.zincrby("attendance", -27_000, seeker.id)
        private_server.list_processes("web")[0].kill()
        wait_for(lambda: redis.hget(f"seek:{seek_id}", "status") == "expired")
    wait_for(lambda: is_ready(private_server))
    assert ok(seeker.get(f"/seeks/{seek_id}"))["status"] == "expired"
