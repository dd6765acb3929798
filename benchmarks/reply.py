"""Time a warm start, and a move to hard's reply on the socket. Weigh the processes afterwards."""

import argparse
import json
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import httpx
from websockets.sync.client import connect

from benchmarks.figures import read_openings, summarise
from engine.computer import choose_move
from engine.levels import Level
from engine.rules import Board
from tests.server import Server


def time_replies(url: str, opening: list[str], rng: Random) -> Iterator[float]:
    """Play one game, as hard against hard, so that the positions are full of threats."""
    headers = {"Authorization": f"Bearer {httpx.post(f'{url}/api/v1/guests').json()['token']}"}
    board = Board().replay(opening)
    terms = {"level": "hard", "moves": opening, "color": board.turn, "seed": rng.getrandbits(32)}
    game_id = httpx.post(f"{url}/api/v1/games", json=terms, headers=headers).json()["id"]
    with connect(f"ws{url[4:]}/ws/v1/games/{game_id}?since=1", additional_headers=headers) as socket:
        while board.outcome is None:
            point = choose_move(board, Level.HARD, rng)
            board = board.play(point)
            started = time.perf_counter()
            socket.send(json.dumps({"type": "move", "point": str(point)}))
            if board.outcome is None:
                while (frame := json.loads(socket.recv(10))).get("color") != board.turn:
                    pass
                yield time.perf_counter() - started
                board = board.play(frame["point"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=64)
    options = parser.parse_args()
    openings, rng = read_openings(), Random(0)
    with TemporaryDirectory() as data:
        server = Server(Path(data))
        server.start().stop()
        started = time.perf_counter()
        with server:
            print(f"warm start: {time.perf_counter() - started:.1f} s")
            games = (
                time_replies(server.url, openings[game % len(openings)], rng) for game in range(options.games)
            )
            print("move to reply:", summarise([seconds for game in games for seconds in game]))
            for role in ("web", "worker", "clock", "redis"):
                sizes = [f"{process.memory_info().rss / 1e6:.0f}" for process in server.list_processes(role)]
                print(f"{role}: {', '.join(sizes)} MB resident")


if __name__ == "__main__":
    main()
