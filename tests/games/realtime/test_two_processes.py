"""Opponents, and one player's sockets, on different web processes."""

from contextlib import ExitStack

import pytest

from apps.accounts import online
from tests.support.client import Client, GameClient
from tests.support.server import wait_for
from tests.support.web_process import find_free_port, run_web

pytestmark = pytest.mark.one_database


@pytest.fixture(scope="module")
def other_web(server, tmp_path_factory):
    with run_web(server, find_free_port(), tmp_path_factory.mktemp("web") / "log") as web:
        yield web


def test_each_process_decides_on_the_state_that_the_other_published(server, other_web, ann, ben):
    black, white = ann.begin(ben)
    seats, redis = [black, GameClient(Client(other_web, ben.token), white.id)], server.connect_to_redis()
    with ExitStack() as stack:
        sockets = [stack.enter_context(seat.socket()) for seat in seats]
        assert [socket.receive()["type"] for socket in sockets] == ["state", "state"]
        for turn, point in enumerate("i8 a2 j8 a3 k8 a4".split()):
            assert sockets[turn % 2].ask("move", point=point)["type"] == "ack"
            assert sockets[1 - turn % 2].expect("move")["point"] == point
        assert [count for _, count in redis.pubsub_numsub(f"game:{{{black.id}}}:states")] == [2]
        assert sockets[0].ask("move", point="a4")["code"] == "occupied"
        assert sockets[0].ask("move", point="l8")["type"] == "ack"
        assert sockets[1].expect("end")["changes"]["result"]["winner"] == "black"
    wait_for(lambda: not redis.pubsub_channels(f"*{black.id}*"))


def test_closing_a_socket_leaves_a_player_online_through_another_process(
    server, other_web, ann, storage_access
):
    redis = server.connect_to_redis()
    with ann.socket("/ws/v1/me") as staying, redis.pubsub(ignore_subscribe_messages=True) as leaving:
        staying.ask("visibility", visible=True)
        leaving.subscribe("online:leaving")
        for _ in range(3):  # The renewal that comes every 10 s could explain one of these, but not all.
            with Client(other_web, ann.token).socket("/ws/v1/me") as socket:
                socket.ask("visibility", visible=True)
            wait_for(lambda: (leaving.get_message() or {}).get("data") == ann.id)
            wait_for(lambda: online.find_online([ann.id]), 4)
