import asyncio
from contextlib import ExitStack
from random import Random

from apps.games.models import Participation, SavedGame
from apps.games.services import capacity
from apps.games.storage.indexes import DueSet
from benchmarks.load.clients import SimulatedGame, Stats, WebSocketClient
from benchmarks.load.measurement import await_in_sync, set_pace, time_reconnection
from tests.support.client import Client, GameClient, code_of, ok
from tests.support.server import wait_for
from tests.support.web_process import find_free_port, run_web


def test_many_spectators_see_every_event_in_order_however_fast_they_come(server, guest):
    seat, heard = guest.start(), [[] for _ in range(100)]
    url = f"{server.url.replace('http', 'ws', 1)}/ws/v1{seat.path}?since=1"

    def change_level():
        with seat.socket() as socket:
            for turn in range(60):
                socket.ask("level", level=("easy", "hard")[turn % 2])

    def list_versions(frames):
        return [frame.get("version") for frame in frames if frame["type"] != "heartbeat"]

    async def watch():
        sockets = [await WebSocketClient(url, "", frames.append).open() for frames in heard[:70]]
        changing = asyncio.create_task(asyncio.to_thread(change_level))
        sockets += [await WebSocketClient(url, "", frames.append).open() for frames in heard[70:]]
        await changing
        await asyncio.to_thread(wait_for, lambda: all(61 in list_versions(frames) for frames in heard))
        for socket in sockets:
            socket.close()

    asyncio.run(watch())
    assert all(list_versions(frames) == list(range(2, 62)) for frames in heard)


def test_sockets_that_are_all_cut_at_once_come_back_and_catch_up(server, sign_up):
    games = [sign_up().challenge(sign_up()) for _ in range(3)]
    stats, rng = Stats(), Random(0)
    simulated = [
        SimulatedGame([server.url], pair[0].id, [seat.client.token for seat in pair], stats, rng)
        for pair in games
    ]

    async def play():
        await asyncio.gather(*(game.connect() for game in simulated))
        for count in (4, 8):
            set_pace(simulated, 0.05)
            await asyncio.to_thread(
                wait_for, lambda count=count: all(each.sent >= count for each in simulated)
            )
            await time_reconnection(simulated)
        await await_in_sync(simulated)
        for game in simulated:
            game.disconnect()

    asyncio.run(play())
    assert set(stats.errors) <= {"the last move had not arrived when the next was due"}
    assert [black.read()["moves"] for black, _ in games] == [game.moves[: game.sent] for game in simulated]


def test_a_client_that_does_not_read_is_dropped_with_4429(server, guest):
    seat = guest.start()
    url = f"{server.url.replace('http', 'ws', 1)}/ws/v1{seat.path}"
    redis, codes = server.connect_to_redis(), []

    async def flood():
        """Each refusal echoes the frame's id, so that the kernel's buffers soon fill."""
        socket = await WebSocketClient(url, "", lambda frame: codes.append(frame.get("code"))).open()
        socket.transport.pause_reading()
        await asyncio.to_thread(wait_for, lambda: redis.pubsub_channels(f"*{seat.id}*"))
        for _ in range(4000):
            socket.send(type="?", id="x" * 4000)
        await asyncio.to_thread(wait_for, lambda: not redis.pubsub_channels(f"*{seat.id}*"))
        socket.transport.resume_reading()
        await asyncio.to_thread(wait_for, lambda: codes and str(codes[-1]).startswith("closed"))

    asyncio.run(flood())
    assert "4429" in codes[-1]
    assert len(codes) < 4000


def test_a_live_games_moves_and_seats_reach_sql_without_its_names(ann, ben, storage_access):
    black, white = ann.challenge(ben, opening="swap")

    def await_copy():
        game = black.read()
        return wait_for(lambda: SavedGame.objects.filter(id=black.id, version=game["version"]).first())

    for point in ("h8", "h9", "i8"):
        ok(black.move(point))
    row = await_copy()
    assert (row.status, row.state["moves"], row.state["black"]["name"]) == ("playing", ["h8", "h9", "i8"], "")
    ok(white.post("choice", choice="black"))
    assert await_copy().state["black"]["id"] == ben.id
    assert Participation.objects.get(game=black.id, color="black").player_id == ben.id


def test_a_socket_moves_after_redis_forgets_its_scripts(server, guest):
    with guest.start().socket() as socket:
        server.connect_to_redis().script_flush()
        assert socket.ask("move", point="h8")["type"] == "ack"


def test_no_game_starts_against_a_computer_that_is_far_behind(server, guest):
    redis, live = server.connect_to_redis(), guest.start()
    owed = dict.fromkeys((f"owed{number}" for number in range(capacity.MAX_OWED_TURNS)), 2**50)
    redis.zadd(DueSet.COMPUTER_TURNS, owed)
    try:
        assert code_of(guest.post("/games")) == "unavailable"
        assert len(live.move_and_wait("h8")["moves"]) == 2
    finally:
        redis.zrem(DueSet.COMPUTER_TURNS, *owed)


def test_a_full_process_refuses_more_keeps_what_it_has_and_drains(server, sign_up, tmp_path):
    black, white = sign_up().begin(sign_up())
    limits = {"OPENFOUR_MAX_GAMES": "1", "OPENFOUR_MAX_SOCKETS": "2"}
    with run_web(server, find_free_port(), tmp_path / "log", **limits) as web, ExitStack() as stack:
        late, asker = Client(web, sign_up().token), sign_up()
        link = ok(asker.post("/challenges"))["id"]
        for refusal in (late.post("/seeks"), late.post(f"/challenges/{link}/accept")):
            assert (code_of(refusal), refusal.headers["retry-after"]) == ("unavailable", "10")

        seats = [GameClient(Client(web, seat.client.token), seat.id) for seat in (black, white)]
        first, second = sockets = [stack.enter_context(seat.socket()) for seat in seats]
        assert [socket.receive()["type"] for socket in sockets] == ["state", "state"]
        with seats[0].socket() as third:
            assert (third.receive()["code"], third.await_close()) == ("unavailable", 1012)
        assert first.ask("move", point="h9")["type"] == "ack"
        assert second.expect("move")["point"] == "h9"

        web.process.terminate()
        assert (first.await_close(), second.await_close(), web.process.wait(20)) == (1012, 1012, -15)
    ok(white.move("a2"))
