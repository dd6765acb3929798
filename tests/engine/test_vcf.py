import os
import subprocess
import sys
from random import Random

import pytest

from engine.computer import choose_move
from engine.levels import Level
from engine.ranking import Ranking
from engine.rules import Board, Point
from engine.rules.board import find_five
from engine.search.solver import Solver
from tests.samples import alternate, draw, read_rows


def list_fives(board, color):
    return [point for point in Ranking(board).list_candidates() if find_five(board, point, color)]


def has_vcf_slowly(board, fours):
    """By the referee alone."""
    if list_fives(board, board.turn):
        return True
    for point in Ranking(board).list_candidates() if fours else ():
        after = board.play(point)
        lined_up = [other for other in list_neighbours(after, point) if find_five(after, other, board.turn)]
        if (
            lined_up
            and not list_fives(after, after.turn)
            and has_vcf_slowly(after.play(lined_up[0]), fours - 1)
        ):
            return True
    return False


def list_neighbours(board, point):
    line = [point.shift(way, step) for way in ((1, 0), (0, 1), (1, 1), (1, -1)) for step in range(-4, 5)]
    return [other for other in line if other in board and other not in board.stones]


def converts(board):
    """Any defence but a block loses to the five, so each block is all that need be tried."""
    attacker = board.turn
    board = board.play(choose_move(board, Level.HARD, Random(0)))
    if board.outcome:
        return board.outcome.winner is attacker
    blocks = list_fives(board, attacker)
    return bool(blocks) and not list_fives(board, board.turn) and all(converts(board.play(b)) for b in blocks)


def test_hard_starts_a_shortest_vcf_and_converts_it_against_any_defence():
    rows = [row for row in read_rows("forced_wins.jsonl") if row["kind"] == "vcf"]
    assert rows
    for row in rows:
        board = Board().replay(row["moves"])
        assert str(choose_move(board, Level.HARD, Random(0))) in row["vcf_first_moves"]
        assert len(Solver(board).find_vcf()) == row["vcf_plies"]
        assert converts(board)


def test_no_vcf_is_claimed_where_fours_alone_do_not_win():
    rows = [row for row in read_rows("forced_wins.jsonl") if row["kind"] == "other"]
    assert rows
    assert not [row for row in rows if Solver(Board().replay(row["moves"])).find_vcf()]


def test_a_block_that_makes_a_four_refutes_a_four_three():
    picture = """
        . . . . . {} . . .
        . . . . . O . . .
        . . . . X O . . .
        . . . . X . . . .
        O X X X . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        {} . . . . . . . O
    """
    assert str(Solver(draw(picture.format(".", "O"))).find_vcf()[0]) == "e5"
    assert Solver(draw(picture.format("O", "."))).find_vcf() == []


@pytest.mark.parametrize("seed", range(12))
def test_the_kernel_agrees_with_the_referee_on_crowded_boards(seed):
    rng = Random(seed)
    board = Board(size=9)
    while len(board.moves) < 40:
        board = board.play(choose_move(board, Level.EASY, rng))
        if board.outcome:
            break
        if len(board.moves) % 7 == 0:
            line = Solver(board).find_vcf()
            assert has_vcf_slowly(board, 2) == (0 < len(line) <= 5)
            assert not line or board.replay(line).outcome.winner is board.turn


def test_hard_plays_the_best_ranked_point_that_leaves_no_vcf():
    departures = 0
    for row in read_rows("forced_wins.jsonl")[:40]:
        board = Board().replay(row["moves"][:-1])
        if not Solver(board).find_vcf():
            ranked = Ranking(board).rank(Random(0))
            best = next((point for point in ranked if not Solver(board.play(point)).find_vcf()), ranked[0])
            assert choose_move(board, Level.HARD, Random(0)) == best
            departures += best != ranked[0]
    assert departures


def test_a_board_of_endless_fours_still_gets_a_move():
    rows = [(column, row) for column in (0, 7, 14) for row in range(0, 20, 3)]
    black = [Point(column + step, row) for column, row in rows for step in (1, 2, 3)]
    white = [
        Point(column + step, row + lift) for column, row in rows for step, lift in ((0, 0), (2, 1), (5, 1))
    ]
    board = Board(size=20).replay(alternate(black, white))
    assert choose_move(board, Level.HARD, Random(0)) in Ranking(board).list_candidates()


def test_kernels_work_freshly_compiled_and_then_from_the_cache(tmp_path):
    program = (
        "from engine.rules import Board; from engine.search.solver import Solver;"
        "print(*Solver(Board().replay('b5 a5 c5 o1 d5 o3 e6 o5 e7 o7'.split())).find_vcf()[:2])"
    )
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
    for _ in ("cold", "warm"):
        assert subprocess.check_output([sys.executable, "-c", program], env=env, text=True) == "e5 f5\n"
        assert list(tmp_path.rglob("*solve_vcf*"))
