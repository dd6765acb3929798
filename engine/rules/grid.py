"""Stones on a flat, mutable board, and what they make along one line.

A cell is an index, and a wall runs round the board, so a step along a line is one addition.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache

from engine.rules.points import Color, Point
from engine.rules.rule_sets import FIVE, RULE_SETS, Rules

# Five cells add up to the count of a colour's stones, or to more than five if one is not free to it.
_BLOCKED = FIVE + 1

EMPTY, BLACK, WHITE, WALL = range(4)
STONES = {Color.BLACK: BLACK, Color.WHITE: WHITE}
_COLORS = {stone: color for color, stone in STONES.items()}
_WEIGHTS = {
    BLACK: bytes([0, 1, _BLOCKED, _BLOCKED]).ljust(256),
    WHITE: bytes([0, _BLOCKED, 1, _BLOCKED]).ljust(256),
}

# Room for the largest board. The wall to the right of one row is also left of the next.
WIDTH, _MARGIN = 25, 5
STEPS = (1, WIDTH, WIDTH + 1, WIDTH - 1)


def locate_cell(point: Point) -> int:
    return (point.row + _MARGIN) * WIDTH + point.column


def locate_point(cell: int) -> Point:
    return Point(cell % WIDTH, cell // WIDTH - _MARGIN)


def oppose(stone: int) -> int:
    return BLACK + WHITE - stone


@cache
def _lay_out(size: int) -> bytes:
    margin = [WALL] * WIDTH * _MARGIN
    return bytes(margin + ([EMPTY] * size + [WALL] * (WIDTH - size)) * size + margin)


class Grid:
    """A question about a cell and a stone supposes that stone there, whatever the cell holds."""

    def __init__(self, rules: Rules, size: int, stones: Mapping[Point, Color]) -> None:
        self.rule_set = RULE_SETS[rules]
        self.trials = 0  # Of open fours, by the recursion in renju's fouls: a measure of its work.
        self.cells = bytearray(_lay_out(size))
        for point, color in stones.items():
            self.cells[locate_cell(point)] = STONES[color]

    @contextmanager
    def suppose(self, cell: int, stone: int) -> Iterator[None]:
        held, self.cells[cell] = self.cells[cell], stone
        try:
            yield
        finally:
            self.cells[cell] = held

    def find_ends(self, cell: int, step: int, stone: int) -> tuple[int, int]:
        """The cells just before and just after the unbroken run through this one."""
        cells, before, after = self.cells, cell - step, cell + step
        while cells[before] == stone:
            before -= step
        while cells[after] == stone:
            after += step
        return before, after

    def find_run(self, cell: int, step: int, stone: int) -> range:
        before, after = self.find_ends(cell, step, stone)
        return range(before + step, after, step)

    def list_busy_steps(self, cell: int, stone: int, least: int) -> list[int]:
        """The lines with so many of these stones within four of the cell: a quick way to rule lines out."""
        cells = self.cells
        return [s for s in STEPS if cells[cell - 4 * s : cell + 5 * s : s].count(stone) >= least]

    def makes_five(self, cell: int, step: int, stone: int) -> bool:
        """Whether the run through this cell wins, at whatever length the rules allow."""
        before, after = self.find_ends(cell, step, stone)
        length = (after - before) // step - 1
        return length >= FIVE and self.rule_set.wins(
            _COLORS[stone], length, self.cells[before] == self.cells[after] == oppose(stone)
        )

    def find_five(self, cell: int, stone: int) -> tuple[Point, ...]:
        """The winning run through this cell, from the left or else from the bottom, or nothing."""
        for step in self.list_busy_steps(cell, stone, FIVE - 1):
            if self.makes_five(cell, step, stone):
                return tuple(sorted(map(locate_point, self.find_run(cell, step, stone))))
        return ()

    def list_completions(self, cell: int, step: int, stone: int) -> list[int]:
        """The empty cells at which one more stone would make a five through this one."""
        cells = self.cells
        # As `suppose` does, which would double the time of the referee's innermost loop.
        held, cells[cell] = cells[cell], stone
        ends = self.find_ends(cell, step, stone)
        completions = [end for end in ends if cells[end] == EMPTY and self.makes_five(end, step, stone)]
        cells[cell] = held
        return completions

    def count_fours(self, cell: int, step: int, stone: int) -> int:
        """An open four is one four, but `X.XXX.X` is two."""
        completions = self.list_completions(cell, step, stone)
        is_open = len(completions) == 2 and completions[1] - completions[0] == FIVE * step
        return len(completions) - is_open

    def makes_open_four(self, cell: int, step: int, stone: int) -> bool:
        before, after = self.find_ends(cell, step, stone)
        return after - before == FIVE * step and len(self.list_completions(cell, step, stone)) == 2

    def list_extensions(self, cell: int, step: int, stone: int) -> list[int]:
        """The empty cells at which one more stone would make an open four with the one on this cell."""
        ends = self.find_ends(cell, step, stone)
        return [end for end in ends if self.cells[end] == EMPTY and self.makes_open_four(end, step, stone)]

    def count_windows(self, step: int, stone: int) -> bytes:
        """By cell, the stones in the window of five that starts there; over five if it is blocked."""
        # With a byte for each cell of one long number, four shifts add up every window at once.
        weights = int.from_bytes(self.cells.translate(_WEIGHTS[stone]), "little")
        sums = sum(weights >> 8 * step * distance for distance in range(FIVE))
        return sums.to_bytes(len(self.cells), "little")

    def list_windows(self, step: int, stone: int, counts: range) -> list[range]:
        """The windows of five that hold so many of these stones, and otherwise only empty cells."""
        starts = re.finditer(b"[%b]" % bytes(counts), self.count_windows(step, stone))
        return [range(start.start(), start.start() + FIVE * step, step) for start in starts]

    def list_crossings(self, stone: int) -> list[int]:
        """The empty cells where a stone might make two threats or an overline, and some where it won't."""
        seen: set[int] = set()
        crossings: set[int] = set()
        for step in STEPS:
            reached = set[int]().union(*self.list_windows(step, stone, range(2, FIVE)))
            crossings.update(reached & seen, *self.list_windows(step, stone, range(3, FIVE)))
            seen |= reached
        return [cell for cell in crossings if self.cells[cell] == EMPTY]
