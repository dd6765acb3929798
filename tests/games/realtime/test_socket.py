from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from random import Random

import pytest

from apps.games.domain.commands import Move, Resign
from apps.games.services.execution import CommandRequest, execute
from apps.games.storage import store
from tests.support.client import Client, GameClient, apply, ok
from tests.support.server import wait_for


def test_a_move_is_echoed_then_acknowledged_then_answered(server, guest):
    seat = guest.start()
    with seat.socket() as socket:
        state = socket.receive()
        assert (state["type"], state["version"], state["game"]) == ("state", 1, seat.read())
        with server.pause("worker"):
            socket.send("move", id="c1", point="H9", ply=0)
            event = socket.receive()
            assert event.pop("at").endswith("Z")
            changes = {"turn": "white", "last_move": "h9"}
            assert event == {
                "type": "move",
                "version": 2,
                "point": "h9",
                "color": "black",
                "ply": 0,
                "changes": changes,
            }
            assert socket.receive() == {"type": "ack", "id": "c1", "version": 2}
        assert socket.receive()["color"] == "white"


@pytest.mark.parametrize("seed", range(3))
def test_applying_the_events_always_gives_a_fresh_snapshot(guest, seed):
    rng = Random(seed)
    seat = guest.start(size=9, seed=seed, color="random")
    with seat.socket() as socket:
        game = socket.receive()["game"]
        while game["status"] == "playing":
            if game[game["turn"]]["id"] and game["version"] == (snapshot := seat.read())["version"]:
                assert game == snapshot
                point = rng.choice("abcdefghi") + rng.choice("123456789")
                level = rng.choice(["easy", "classic", "hard"])
                kind, body = rng.choice(
                    [("move", {"point": point})] * 4 + [("undo", {}), ("level", {"level": level})]
                )
                socket.send(kind, **body)
                frames = list(takewhile(lambda frame: "changes" in frame, iter(socket.receive, None)))
            else:
                frames = [socket.receive()]
            for frame in frames:
                assert frame["version"] == game["version"] + 1
                game = apply(game, frame)
    assert game == seat.read()


def test_since_replays_what_was_missed_and_no_state(guest):
    seat = guest.start()
    seat.move_and_wait("h8")
    ok(seat.post("resign"))
    with seat.socket("?since=2") as socket:
        assert [socket.receive()["version"] for _ in range(2)] == [3, 4]
        assert socket.ask("resign")["code"] == "game_over"


def test_a_version_older_than_the_log_gets_the_state(guest):
    seat = guest.start()
    with seat.socket() as socket:
        for turn in range(store.EVENTS_KEPT + 200):
            socket.ask("level", level=("easy", "hard")[turn % 2])
    with seat.socket("?since=1") as socket:
        assert socket.receive()["game"] == seat.read()


def test_a_move_that_lands_while_a_socket_opens_is_never_missed(guest):
    with ThreadPoolExecutor(1) as thread:
        for _ in range(25):
            seat = guest.start(level="easy")
            moved = thread.submit(seat.move, "h8")
            with seat.socket() as socket:
                game = socket.receive()["game"]
                while len(game["moves"]) < 2:
                    game = apply(game, socket.receive())
            ok(moved.result())
            assert game == seat.read()


def test_a_lost_last_broadcast_is_made_good_by_the_heartbeat(server, guest, storage_access, monkeypatch):
    redis = server.connect_to_redis()
    seat = guest.start()
    with seat.socket() as socket:
        socket.ask("auth", token=guest.token)
        wait_for(lambda: redis.pubsub_channels(f"*{seat.id}*"))
        source = store._COMMIT.blocking.script.replace("redis.call('PUBLISH'", "assert('unheard'")
        monkeypatch.setattr(store._COMMIT, "blocking", redis.register_script(source))
        execute(CommandRequest(seat.id, Resign(), guest.id))
        assert socket.receive()["type"] == "end"
        heartbeat = socket.expect("heartbeat")
    assert heartbeat["version"] == 2
    assert heartbeat["now"].endswith("Z")


@pytest.mark.one_database
def test_lost_notices_are_made_good_by_the_heartbeat(server, ann, ben, storage_access, monkeypatch):
    black, _ = ann.challenge(ben)
    with ben.socket("/ws/v1/me") as socket:
        socket.expect("game_started")
        socket.expect("heartbeat")  # By now its subscriptions are made, each of which reads the game again.
        source = store._COMMIT.blocking.script.replace("redis.call('PUBLISH'", "assert('unheard'")
        monkeypatch.setattr(store._COMMIT, "blocking", server.connect_to_redis().register_script(source))
        execute(CommandRequest(black.id, Move(point="h8"), ann.id))
        assert socket.receive(skip=())["type"] == "heartbeat"
        assert socket.expect("your_turn")["game"]["moves"] == ["h8"]


def test_events_published_while_the_subscription_is_broken_still_arrive(server, guest):
    seat = guest.start()
    with seat.socket() as socket:
        socket.receive()
        wait_for(lambda: server.connect_to_redis().client_kill_filter(_type="pubsub"))
        ok(seat.post("resign"))
        assert socket.receive(skip=())["type"] == "end"


def test_a_spectator_becomes_the_player_by_an_auth_frame(guest, anonymous):
    with GameClient(anonymous, guest.start().id).socket() as socket:
        assert socket.ask("move", point="h8")["code"] == "unauthenticated"
        assert socket.ask("auth", token=guest.token)["player"] == {
            "id": guest.id,
            "kind": "guest",
            "name": guest.name,
        }
        assert socket.ask("move", point="h8")["type"] == "ack"


def test_a_player_is_online_until_their_last_socket_closes(guest, anonymous):
    seat = guest.start()

    def is_online():
        return ok(anonymous.get(seat.path))["presence"]["black"]["online"]

    with seat.socket() as socket:
        assert socket.receive()["presence"]["black"]["online"]
    wait_for(lambda: not is_online())
    seat.read()
    assert is_online()


def test_a_bad_token_closes_the_socket_with_4401(server, guest, anonymous):
    game_id = guest.start().id
    with GameClient(Client(server, "wrong"), game_id).socket() as socket:
        assert socket.await_close() == 4401
    with GameClient(anonymous, game_id).socket() as socket:
        assert socket.ask("auth", token="wrong")["code"] == "unauthenticated"
        assert socket.await_close() == 4401


@pytest.mark.parametrize("path", ["/ws/v1/games/missing", "/ws/v1/elsewhere"])
def test_a_missing_game_closes_the_socket_with_4404(anonymous, path):
    with anonymous.socket(path) as socket:
        assert socket.receive()["code"] == "not_found"
        assert socket.await_close() == 4404


@pytest.mark.parametrize("name", ["since", "token"])
def test_a_bad_query_closes_the_socket_with_4400(guest, name):
    with guest.start().socket(f"?{name}=x") as socket:
        assert name in socket.receive()["errors"]
        assert socket.await_close() == 4400


@pytest.mark.parametrize(
    ("frame", "code", "cause"),
    [
        ("h8", "invalid", "Not valid JSON"),
        (b"\xff", "invalid", "Not valid JSON"),
        ("[]", "invalid", "JSON object"),
        ("[" * 2000, "invalid", "recursion limit"),
        ("{}", "invalid", "type: This field is required"),
        ('{"type": "mvoe"}', "invalid", "The types are"),
        ('{"type": ["move"]}', "invalid", "type"),
        ('{"type": "move", "point": "h8", "plie": 0}', "invalid", "plie"),
        ('{"type": "move", "point": "z9"}', "bad_point", "z9 is off the board"),
        ('{"type": "auth"}', "invalid", "token"),
        (" " * 5000, "too_large", "4096"),
    ],
    ids=range(11),
)
def test_a_bad_frame_gets_an_error_and_the_socket_lives_on(guest, frame, code, cause):
    with guest.start().socket("?since=1") as socket:
        socket.connection.send(frame)
        error = socket.receive()
        assert (error["type"], error["code"]) == ("error", code)
        assert cause in error["detail"]
        assert socket.ask("move", id=7, point="h8") == {"type": "ack", "id": 7, "version": 2}


def test_a_huge_frame_closes_the_socket(guest):
    with guest.start().socket() as socket:
        socket.connection.send(" " * 70_000)
        assert socket.await_close() == 1009
