"""The search's board: lines as bit words, with every empty point's shapes and threats kept current."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from engine.search.kernel import Record, kernel
from engine.search.shapes import EMPTY, FIVE, FOUR, OPEN_FOUR, OPEN_THREE, REACH, WALL, Bytes

# The largest board with a wall REACH deep fits in a square this wide, so one line fits in one word.
WIDTH = 32
CELLS = WIDTH * WIDTH
STEPS = (1, WIDTH, WIDTH + 1, 1 - WIDTH)

# What a stone on a point would threaten, all four directions together.
NO_THREAT, MAKES_THREE, MAKES_THREE_THREE, MAKES_FOUR, MAKES_FOUR_THREE, MAKES_TWO_FOURS, MAKES_FIVE = range(
    7
)

_HALF_KEY = (1 << 2 * REACH) - 1
_STONE_KEYS = np.random.default_rng(0).integers(1 << 62, size=(2, CELLS))


class Position(Record):
    size: Annotated[int, "i8"]
    black_has_fouls: Annotated[bool, "?"]
    closed_five_wins: Annotated[bool, "?"]
    key: Annotated[int, "i8"]  # A Zobrist hash of the stones.
    lines: Annotated[NDArray[np.int64], "(4,64)i8"]  # By direction and line.
    cells: Annotated[NDArray[np.uint8], f"({CELLS},)u1"]
    shapes: Annotated[NDArray[np.uint8], f"({CELLS},4)u1"]  # By cell and direction, both sides in a byte.
    threats: Annotated[NDArray[np.uint8], f"(2,{CELLS})u1"]  # By side and cell; none under a stone.
    counts: Annotated[NDArray[np.int32], "(2,8)i4"]  # Points, by side and threat; NO_THREAT's is unused.


@kernel
def locate_cell(column: int, row: int) -> int:
    return (row + REACH) * WIDTH + column + REACH


@kernel
def _locate_line(cell: int, direction: int) -> int:
    column, row = cell % WIDTH, cell // WIDTH
    return (row, column, column - row + WIDTH, column + row)[direction]


@kernel
def _locate_bits(cell: int, direction: int) -> int:
    return 2 * (cell // WIDTH if direction == 1 else cell % WIDTH)


@kernel
def _look_up_shapes(shapes: Bytes, line: int, bits: int) -> int:
    window = line >> bits - 2 * REACH
    return int(shapes[window & _HALF_KEY | window >> 2 & _HALF_KEY << 2 * REACH])


@kernel
def read_shape(position: Position, cell: int, direction: int, side: int) -> int:
    return int(position.shapes[cell, direction] >> 4 * side & 15)


@kernel
def _combine_shapes(position: Position, cell: int, side: int) -> int:
    fours = threes = 0
    for direction in range(4):
        shape = read_shape(position, cell, direction, side)
        if shape == FIVE:
            return MAKES_FIVE
        fours += (shape == FOUR) + 2 * (shape == OPEN_FOUR)
        threes += shape == OPEN_THREE
    if fours:
        return MAKES_TWO_FOURS if fours > 1 else MAKES_FOUR_THREE if threes else MAKES_FOUR
    return MAKES_THREE_THREE if threes > 1 else MAKES_THREE if threes else NO_THREAT


@kernel
def _update_threats(position: Position, cell: int) -> None:
    for side in range(2):
        threat = _combine_shapes(position, cell, side) if position.cells[cell] == EMPTY else NO_THREAT
        position.counts[side, position.threats[side, cell]] -= 1
        position.counts[side, threat] += 1
        position.threats[side, cell] = threat


@kernel
def toggle_stone(position: Position, shapes: Bytes, cell: int, side: int) -> None:
    """Place the side's stone on an empty cell, or take it back. Take stones back in reverse order."""
    position.cells[cell] ^= side + 1
    position.key ^= _STONE_KEYS[side, cell]
    _update_threats(position, cell)
    for direction in range(4):
        index, bits = _locate_line(cell, direction), _locate_bits(cell, direction)
        position.lines[direction, index] ^= side + 1 << bits
        line = position.lines[direction, index]
        for distance in range(-REACH, REACH + 1):
            neighbour = cell + distance * STEPS[direction]
            if position.cells[neighbour] == EMPTY:
                entry = _look_up_shapes(shapes, line, bits + 2 * distance)
                if entry != position.shapes[neighbour, direction]:
                    position.shapes[neighbour, direction] = entry
                    _update_threats(position, neighbour)


@kernel
def lay_out(position: Position, shapes: Bytes, size: int) -> None:
    """Turn a fresh record into an empty board."""
    position.size = size
    position.cells[:] = WALL
    position.lines[:] = -1  # Walls all along.
    for row in range(size):
        for cell in range(locate_cell(0, row), locate_cell(size, row)):
            position.cells[cell] = EMPTY
            for direction in range(4):
                position.lines[direction, _locate_line(cell, direction)] ^= WALL << _locate_bits(
                    cell, direction
                )
    for row in range(size):
        for cell in range(locate_cell(0, row), locate_cell(size, row)):
            for direction in range(4):
                line = position.lines[direction, _locate_line(cell, direction)]
                position.shapes[cell, direction] = _look_up_shapes(
                    shapes, line, _locate_bits(cell, direction)
                )


@kernel
def find_threat(position: Position, side: int, least: int, start: int) -> int:
    """The first cell from `start` on where the side would threaten at least so much, or 0."""
    for cell in range(start, locate_cell(0, position.size)):
        if position.threats[side, cell] >= least:
            return cell
    return 0


@kernel
def find_run_end(position: Position, cell: int, step: int, side: int) -> int:
    """The first cell past this one, going by `step`, that is not the side's stone."""
    cell += step
    while position.cells[cell] == side + 1:
        cell += step
    return cell


@kernel
def find_five_near(position: Position, side: int, cell: int) -> int:
    """A cell in line with this one where the side would make five, or 0."""
    for step in STEPS:
        for neighbour in range(cell - 4 * step, cell + 5 * step, step):
            if position.threats[side, neighbour] == MAKES_FIVE:
                return neighbour
    return 0
