"""The one-move ranking that the levels up to `hard` are built on."""

from random import Random

from engine.rules import Board, Color, Point
from engine.rules.board import find_five, find_run
from engine.rules.points import DIRECTIONS
from engine.rules.rule_sets import FIVE

_NEARBY = [(across, up) for across in range(-2, 3) for up in range(-2, 3)]
_FIVE_WORTH = 100_000


def list_candidates(board: Board) -> list[Point]:
    """The empty points within two of any stone; on an empty board, the centre."""
    if not board.stones:
        return [board.centre]
    nearby = {stone.shift(offset) for stone in board.stones for offset in _NEARBY}
    return sorted(point for point in nearby if _is_open(board, point))


def measure_worth(board: Board, point: Point, color: Color) -> int:
    """Sum, over the four directions, the run that a stone here would be part of.

    Each stone is worth a factor of ten, and so is a second open end.
    """
    worth = 0
    for direction in DIRECTIONS:
        run = find_run(board, point, color, direction)
        if run.length >= FIVE:
            worth += _FIVE_WORTH
        elif open_ends := _is_open(board, run.before) + _is_open(board, run.after):
            worth += 10 ** (run.length + open_ends - 2)
    return worth


def score_point(board: Board, point: Point) -> float:
    """The point's worth to the side to move, plus 1.1 times its worth to the opponent."""
    attack = measure_worth(board, point, board.turn)
    defence = measure_worth(board, point, board.turn.opponent)
    return (10 * attack + 11 * defence) / 10  # Whole tenths, so that equal scores compare equal.


def rank_points(board: Board, rng: Random) -> list[Point]:
    """The candidates, best first, with ties in random order."""

    def rank(point: Point) -> tuple[bool, float]:
        score = score_point(board, point)
        # The 1.1 alone would prefer a block to a win.
        return score >= _FIVE_WORTH and bool(find_five(board, point, board.turn)), score

    candidates = list_candidates(board)
    rng.shuffle(candidates)
    return sorted(candidates, key=rank, reverse=True)


def _is_open(board: Board, point: Point) -> bool:
    return point not in board.stones and point in board
