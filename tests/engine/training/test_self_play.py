import signal
import subprocess
import sys

import pytest

from engine.rules import Board, Point, Rules
from engine.search.board.tables import load_tables
from engine.search.network.weights import read_weights
from engine.search.parameters import TUNED
from tests.support.positions import ROOT
from training.games import VARIANTS, Variant, list_game_files, read_games, write_games
from training.play import merge_games, play
from training.sampling import seed_thread
from training.self_play import SelfPlay
from training.tune import tune

# This plays into a folder, and is killed halfway through writing its third file.
KILLED_WRITER = """
import os, signal, sys
from pathlib import Path
from engine.search.network.weights import read_weights
from training import games, play

def sync_or_die(descriptor):
    if len(games.list_game_files(folder)) == 2:
        os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
        os.kill(os.getpid(), signal.SIGKILL)

folder, os.fsync = Path(sys.argv[1]), sync_or_die
play.play(folder, read_weights(), 1000, 50, 1, 100)
"""


@pytest.fixture(autouse=True)
def _seed():
    seed_thread(0)


def replay(games):
    """The referee raises if a move is illegal."""
    rules, size = games.variant
    moves = [Point(index % size, index // size) for index in games.plies["played"].tolist()[:-1]]
    return Board(rules=rules, size=size).replay(moves)


def count_positions(folder):
    return sum(read_games(path).is_labelled.sum() for path in list_game_files(folder))


@pytest.mark.parametrize("variant", sorted(set(VARIANTS)), ids=str)
def test_the_engines_games_are_legal_and_so_are_the_moves_that_label_them(variant):
    player = SelfPlay(variant, load_tables(variant.rules), nodes=100)
    for game in (player.play_game() for _ in range(5)):
        moves = replay(game).moves
        assert game.plies["ply"].tolist() == list(range(len(moves) + 1))
        assert ((game.plies["value"] >= 0) & (game.plies["value"] <= 1)).all()
        for ply, best in game.plies[game.is_labelled][["ply", "best"]].tolist():
            before = Board(rules=variant.rules, size=variant.size, moves=moves[:ply])
            assert before.play(Point(best % variant.size, best // variant.size)).moves[:-1] == moves[:ply]


def test_stored_games_read_back_and_take_under_six_bytes_a_move(tmp_path):
    player = SelfPlay(Variant(Rules.CARO, 15), load_tables(Rules.CARO), nodes=50)
    (games,) = merge_games(player.play_game() for _ in range(60))
    write_games(tmp_path, games)
    (path,) = list_game_files(tmp_path)
    stored = read_games(path)
    assert stored.variant == games.variant
    assert all((stored.plies[name] == games.plies[name]).all() for name in ("ply", "played", "best"))
    assert stored.plies["value"] == pytest.approx(games.plies["value"], abs=0.002)
    assert path.stat().st_size < 6 * len(games.plies)


def test_a_run_that_is_killed_in_the_middle_of_a_write_resumes_and_keeps_its_games(tmp_path):
    killed = subprocess.run([sys.executable, "-c", KILLED_WRITER, tmp_path], cwd=ROOT, check=False)
    assert killed.returncode == -signal.SIGKILL
    kept = {path: path.read_bytes() for path in list_game_files(tmp_path)}
    assert (len(kept), len(list(tmp_path.iterdir()))) == (2, 3)
    play(tmp_path, read_weights(), 1000, 50, 2, 100)
    finished = list_game_files(tmp_path)
    assert count_positions(tmp_path) >= 1000
    assert all(path.read_bytes() == content for path, content in kept.items())
    play(tmp_path, read_weights(), 1000, 50, 2, 100)
    assert list_game_files(tmp_path) == finished


def test_tuning_plays_pairs_of_games_and_leaves_the_engines_own_parameters_alone():
    values, games = tune(TUNED, read_weights(), seconds=1, move_ms=0.2, threads=1)
    assert (values.keys(), games % 2) == (TUNED.keys(), 0)
    assert all(getattr(load_tables(Rules.FREESTYLE).parameters, name) == TUNED[name] for name in TUNED)
