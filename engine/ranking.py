"""The one-move ranking that the levels up to `hard` are built on."""

from random import Random

from engine.rules import Board, Color, Point
from engine.rules.board import find_five
from engine.rules.rule_sets import FIVE

# The board is laid out flat, with a wall around it, so that a step along a line is one addition.
_WIDTH, _MARGIN = 24, 2
_STEPS = (1, _WIDTH, _WIDTH + 1, _WIDTH - 1)
_NEARBY = [across + up * _WIDTH for across in range(-2, 3) for up in range(-2, 3)]
_EMPTY, _WALL = "empty", "wall"

_FIVE_WORTH = 100_000


class Ranking:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._cells = [_WALL] * _WIDTH**2
        for row in range(board.size):
            start = _locate(Point(0, row))
            self._cells[start : start + board.size] = [_EMPTY] * board.size
        for point, color in board.stones.items():
            self._cells[_locate(point)] = color

    def list_candidates(self) -> list[Point]:
        """The empty points within two of any stone; on an empty board, the centre."""
        if not self._board.stones:
            return [self._board.centre]
        nearby = {cell + offset for cell in map(_locate, self._board.stones) for offset in _NEARBY}
        empty = sorted(cell for cell in nearby if self._cells[cell] is _EMPTY)
        return [Point(cell % _WIDTH - _MARGIN, cell // _WIDTH - _MARGIN) for cell in empty]

    def measure_worth(self, point: Point, color: Color) -> int:
        """Sum, over the four directions, the unbroken run that a stone here would be part of.

        Each stone is worth a factor of ten, and so is a second open end.
        """
        cells, cell, worth = self._cells, _locate(point), 0
        for step in _STEPS:
            before, after = cell - step, cell + step
            while cells[before] is color:
                before -= step
            while cells[after] is color:
                after += step
            length = (after - before) // step - 1
            if length >= FIVE:
                worth += _FIVE_WORTH
            elif open_ends := (cells[before] is _EMPTY) + (cells[after] is _EMPTY):
                worth += 10 ** (length + open_ends - 2)
        return worth

    def score(self, point: Point) -> float:
        """The point's worth to the side to move, plus 1.1 times its worth to the opponent."""
        turn = self._board.turn
        # In whole tenths, so that equal scores compare equal.
        return (10 * self.measure_worth(point, turn) + 11 * self.measure_worth(point, turn.opponent)) / 10

    def rank(self, rng: Random) -> list[Point]:
        """The candidates, best first, with ties in random order."""
        candidates = self.list_candidates()
        rng.shuffle(candidates)
        return sorted(candidates, key=self._place, reverse=True)

    def _place(self, point: Point) -> tuple[bool, float]:
        score = self.score(point)
        # The 1.1 alone would prefer a block to a win.
        return score >= _FIVE_WORTH and bool(find_five(self._board, point, self._board.turn)), score


def _locate(point: Point) -> int:
    return (point.row + _MARGIN) * _WIDTH + point.column + _MARGIN
