"""Tests on a cluster with two of every process, whose Redis and PostgreSQL can be paused or killed."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest

from benchmarks.faults.checks.checker import check
from benchmarks.faults.history import Action, Outcome
from benchmarks.faults.nemesis.cluster import FaultCluster
from benchmarks.faults.nemesis.plan import DISK_ACTIONS, Fault, plan_faults, plan_rolling_restart
from benchmarks.faults.nemesis.volume import explain_refusal
from benchmarks.faults.runner import People, run_workload
from benchmarks.faults.summary import describe_ending
from benchmarks.support.cluster import Role
from tests.support import server_logs
from tests.support.client import Client, code_of, ok
from tests.support.server import wait_for

pytestmark = pytest.mark.slow

SEED = 1


@pytest.fixture(scope="module")
def cluster():
    with FaultCluster(has_volumes=not explain_refusal()) as cluster:
        for node in cluster.nodes:
            server_logs.watch(node.log)
        yield cluster


@pytest.fixture(scope="module")
def take_accounts(cluster):
    accounts = cluster.create_accounts(60)
    return lambda count: [accounts.pop() for _ in range(count)]


@pytest.fixture
def take_players(cluster, take_accounts):
    """Provide players whose live games are resigned afterwards, since `run_workload` waits for all to end."""
    players = []

    def take(count):
        for account in take_accounts(count):
            players.append(player := Client(SimpleNamespace(url=cluster.urls[0]), account.token))
            player.id, player.name = account.id, account.name
        return players[-count:]

    yield take
    # After an outage, the web process refuses what needs SQL until its next probe of the database.
    wait_for(lambda: players[0].get("/me/games").is_success)
    for player in players:
        for game in ok(player.get("/me/games", status="playing"))["results"]:
            player.post(f"/games/{game['id']}/resign")


@contextmanager
def outage(cluster, role, action=Action.PAUSE):
    nodes = cluster.select(role)
    for node in nodes:
        node.pause() if action is Action.PAUSE else node.kill()
    try:
        yield
    finally:
        for node in nodes:
            node.resume() if action is Action.PAUSE else node.start()
            node.await_ready()


def await_saves(cluster):
    with cluster.connect_to_redis() as redis:
        wait_for(lambda: not redis.exists("games:unsaved"))


def wipe(cluster):
    with cluster.connect_to_redis() as redis:
        redis.flushall()


def await_rating(seat):
    return wait_for(lambda: seat.read()["black"].get("rating_change"), 40)


def test_a_seeded_run_with_every_action_breaks_no_promise(cluster, take_accounts):
    """Where no volume can be mounted, the faults of disks are left out, and `test_nemesis.py` says why."""
    # It leaves to the other tests the faults that restart a Python process, which are the slowest.
    by_action = {
        fault.action: replace(fault, seconds=min(fault.seconds, 1))
        for fault in plan_faults(SEED, 80)
        if not fault.is_alone
        and (fault.role in (Role.REDIS, Role.POSTGRES) or fault.action not in (Action.KILL, Action.TERMINATE))
        and (cluster.volumes or fault.action not in DISK_ACTIONS)
    }
    faults = [*by_action.values(), Fault(Action.KILL, Role.WEB, (0, 1), seconds=2)]
    people = People.take(take_accounts, players=2, leavers=2)
    history = run_workload(cluster, people, faults, games=6, seed=SEED)
    assert check(history) == []
    assert {downtime.action for downtime in history.downtimes} == {fault.action for fault in faults}
    assert history.tournaments
    assert history.pushes
    assert history.deleted
    assert history.rating_changes
    assert {call.outcome for call in history.calls} == set(Outcome)


def test_a_rolling_restart_costs_nobody_a_game(cluster, take_accounts):
    history = run_workload(
        cluster, People(take_accounts(4)), plan_rolling_restart(), games=4, seed=1, clock_seconds=30
    )
    assert check(history) == []
    assert [downtime.was_forced for downtime in history.downtimes] == [False] * 6
    assert {describe_ending(history, game_id) for game_id in history.games} <= {"five", "resignation"}


@pytest.mark.parametrize("action", [Action.KILL, Action.PAUSE])
def test_live_games_carry_on_without_postgres_and_are_rated_once_it_is_back(cluster, take_players, action):
    ann, ben, cat, dan = take_players(4)
    black, white = ann.begin(ben)
    solo, given_up = ann.start(level="easy"), [ben.start() for _ in range(10)]
    timed_out, _ = cat.begin(dan, clock={"initial": 5, "increment": 0})

    with ThreadPoolExecutor(16) as threads, outage(cluster, Role.POSTGRES, action):
        # This makes more requests than the web process has threads, and more saves than there are workers.
        sql_requests = [threads.submit(cat.get, "/leaderboard") for _ in range(16)]
        for seat in given_up:
            ok(seat.post("resign"))
            # The requests that need SQL are still waiting for the three-second health probe.
            if seat is given_up[1] and action is Action.PAUSE:
                assert not any(each.done() for each in sql_requests)
        assert {code_of(each.result()) for each in sql_requests} == {"unavailable"}
        started = time.monotonic()
        assert code_of(cat.get("/leaderboard")) == "unavailable"
        assert time.monotonic() - started < 2

        assert len(solo.move_and_wait("h8")["moves"]) == 2
        assert len(ben.start(level="easy").move_and_wait("h8")["moves"]) == 2
        ok(black.move("h9"))
        with white.socket("?since=3") as socket:
            assert socket.expect("move")["point"] == "h9"
            assert socket.ask("resign")["type"] == "ack"
        # This polls Redis, because reading the game through the API would itself end it on time.
        with cluster.connect_to_redis() as redis:
            wait_for(lambda: redis.zscore("games:deadlines", timed_out.id) is None)
        assert timed_out.read()["result"]["reason"] == "timeout"
        assert "rating_change" not in black.read()["black"]

    assert await_rating(black) > 0 > await_rating(timed_out)
    wait_for(lambda: ann.get("/me").is_success)
    assert [player.rating()["games"] for player in (ann, ben, cat, dan)] == [1] * 4


def test_live_games_carry_on_when_redis_restarts_while_postgres_is_down(cluster, take_players):
    ann, ben = take_players(2)
    black, _ = ann.begin(ben)
    with outage(cluster, Role.POSTGRES, Action.KILL):
        with outage(cluster, Role.REDIS, Action.KILL):
            pass
        wait_for(lambda: ann.get(black.path).is_success)
        version = ok(black.move("h9"))["version"]
    with cluster.connect_to_redis() as redis:
        wait_for(lambda: len(set(redis.hmget("checkpoint", "checked", "admitted"))) == 1)
    assert [event["point"] for event in black.events(version - 1) if event["type"] == "move"] == ["h9"]


def test_after_a_wipe_games_are_back_as_sql_had_them_and_nobody_is_in_two(cluster, take_players):
    ann, ben, cat, dan, eve = take_players(5)
    (revived, _), (superseded, _) = ann.begin(ben), cat.begin(dan)
    await_saves(cluster)
    # With the workers down these endings never reach SQL. With the clocks down, a game is restored only when
    # it is requested.
    with outage(cluster, Role.WORKER), outage(cluster, Role.CLOCK):
        ok(revived.post("resign"))
        ok(superseded.post("resign"))
        with cluster.connect_to_redis() as redis:  # Otherwise the next game's start would save this ending.
            redis.delete(f"game:{{{superseded.id}}}")
        latest, _ = cat.challenge(eve)
        wipe(cluster)
        assert code_of(ann.post("/seeks")) == "unavailable"
        assert (superseded.read()["status"], superseded.read()["moves"]) == ("aborted", ["h8", "a1"])

    with cluster.connect_to_redis() as redis:  # The clock process now restores the remaining games.
        wait_for(lambda: redis.exists("format"))
    assert {game["id"] for game in ok(ann.get("/games"))["results"]} == {revived.id, latest.id}
    assert ok(revived.move("h9"))["moves"] == ["h8", "a1", "h9"]
    assert code_of(cat.post("/seeks")) == "already_playing"
    assert dan.rating()["games"] == 0


def test_a_stalled_process_loses_its_locks_but_slow_queries_and_migrations_go_on(cluster, take_players):
    ann, ben = take_players(2)
    black, white = ann.begin(ben)
    command = [sys.executable, "-m", "tests.faults.stalled_process", black.id]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=cluster.env, **pipes) as stalled:
        assert stalled.stdout.readline() == "locked\n"
        ok(white.post("resign"))
        assert await_rating(black) > 0
        assert stalled.communicate()[0] == "outage\nlimits on a migration: []\n"
