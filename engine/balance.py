"""Swap openings for the computer: which colour a few stones favour, and how to keep them even."""

from itertools import product
from random import Random

from engine.ranking import Ranking
from engine.rules import Board, Choice, Phase, Point
from engine.rules.board import lay_grid
from engine.rules.grid import STEPS, STONES, Grid, locate_cell, oppose

# What a window of five that is still free to a colour is worth to it, by the stones that it holds.
_WINDOW_WORTH = {1: 1, 2: 4, 3: 16}
# What having the move is worth: the median deficit of the side to move in the benchmarks' even openings.
_TEMPO = 13
# A lead no larger than this counts as even.
_MARGIN = 2


def choose_even_point(board: Board, phase: Phase, rng: Random) -> Point:
    """A stone that leaves neither colour clearly ahead, since the opponent will have the pick."""
    if board.stones:
        points = Ranking(board, phase).list_candidates()
    else:
        points = [Point(*pair) for pair in product(range(1, board.size - 1), repeat=2)]
    grid, stone = lay_grid(board), STONES[board.turn]
    leads = {}
    for point in points:
        with grid.suppose(locate_cell(point), stone):
            leads[point] = abs(_measure_lead(grid, oppose(stone)))
    allowed = max(min(leads.values()), _MARGIN)
    return rng.choice([point for point in points if leads[point] <= allowed])


def choose_option(board: Board, phase: Phase) -> Choice:
    """The colour that is ahead. In an even position, hand the choice back where the opening allows."""
    lead = _measure_lead(lay_grid(board), STONES[board.turn])
    if abs(lead) <= _MARGIN and Choice.PLACE_TWO in phase.options:
        return Choice.PLACE_TWO
    return Choice(board.turn if lead >= 0 else board.turn.opponent)


def _measure_lead(grid: Grid, mover: int) -> int:
    return _TEMPO + _measure_room(grid, mover) - _measure_room(grid, oppose(mover))


def _measure_room(grid: Grid, stone: int) -> int:
    windows = b"".join(grid.count_windows(step, stone) for step in STEPS)
    return sum(worth * windows.count(count) for count, worth in _WINDOW_WORTH.items())
