"""The search's board: a bitboard for each line, and each empty point's patterns and threats.

A cell is an index into a square that is WIDTH wide, in which a wall surrounds the playing area.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from engine.search.board.shapes import EMPTY, REACH, WALL, WIDTH
from engine.search.board.tables import MAKES_FIVE, Tables
from engine.search.jit.intrinsics import (
    as_index,
    count_trailing_zeros,
    full_like,
    load,
    mask_at_least,
    maximum,
    minimum,
    reduce_max,
    store,
)
from engine.search.jit.kernel import Struct, inline_kernel, kernel

CELLS = WIDTH * WIDTH
STEPS = (1, WIDTH, WIDTH + 1, 1 - WIDTH)
MAX_POINTS = 400

STONE_KEYS = np.random.default_rng(0).integers(1 << 62, size=(2, CELLS))

_LANES = 16
_LANE_SHIFTS = 2 * np.arange(_LANES, dtype=np.int32)
_FIRST_ROW, _TWO_ROWS = REACH * WIDTH, 2 * WIDTH


class Position(Struct):
    """A board that `toggle_stone` updates incrementally."""

    size: Annotated[int, "i8"]
    key: Annotated[int, "i8"]  # A Zobrist hash of the stones.
    strongest: Annotated[NDArray[np.int64], "(2,)i8"]  # The largest value in `threats` for each side.
    lines: Annotated[NDArray[np.int64], "(4,64)i8"]  # Indexed by direction and line, with two bits a cell.
    # For each row, the low 32 bits mark every stone and the high 32 bits mark white's.
    stones: Annotated[NDArray[np.int64], f"({WIDTH},)i8"]
    cells: Annotated[NDArray[np.uint8], f"({CELLS},)u1"]
    # The pattern of each cell and direction, or 0 where the cell is not empty.
    patterns: Annotated[NDArray[np.uint16], f"({CELLS},4)u2"]
    # What a stone would threaten, as a MAKES_ constant, by side, direction and cell.
    line_threats: Annotated[NDArray[np.uint8], f"(2,4,{CELLS + 64})u1"]
    # The sum of those over the directions.
    threats: Annotated[NDArray[np.uint8], f"(2,{CELLS})u1"]
    keys: Annotated[NDArray[np.int32], f"(4,{_LANES})i4"]  # Scratch space for the keys along a stone's lines.


@kernel
def locate_cell(column: int, row: int) -> int:
    """The cell at a column and row of the playing area."""
    return (row + REACH) * WIDTH + column + REACH


@kernel
def _locate_line(cell: int, direction: int) -> int:
    column, row = cell % WIDTH, cell // WIDTH
    return (row, column, column - row + WIDTH, column + row)[direction]


@kernel
def _locate_bits(cell: int, direction: int) -> int:
    return 2 * (cell // WIDTH if direction == 1 else cell % WIDTH)


@kernel
def read_window(position: Position, cell: int, direction: int) -> int:
    """The line through a cell, at two bits a cell, shifted to begin REACH cells before that cell."""
    line = position.lines[direction, _locate_line(cell, direction)]
    return int(line >> _locate_bits(cell, direction) - 2 * REACH)


@kernel
def look_up_pattern(tables: Tables, window: int) -> int:
    """The pattern at the centre of a window from `read_window`, which must be an empty cell."""
    bits = 2 * tables.reach
    before, after = window >> 2 * REACH - bits, window >> 2 * REACH + 2
    return int(tables.patterns[as_index(before & (1 << bits) - 1 | (after & (1 << bits) - 1) << bits)])


@kernel
def read_threat(tables: Tables, pattern: int, side: int) -> int:
    """What the side's stone would threaten along a line with this pattern."""
    return int(tables.threats[as_index(pattern)]) >> 8 * side & 255


@kernel
def read_shape(position: Position, tables: Tables, cell: int, direction: int, side: int) -> int:
    """The shape, such as OPEN_THREE, that the side's stone on this empty cell would make along one line."""
    return int(tables.shapes[position.patterns[cell, direction], side])


@kernel
def _set_pattern(position: Position, tables: Tables, cell: int, direction: int, pattern: int) -> None:
    index, threats = as_index(cell), tables.threats[as_index(pattern)]
    position.patterns[index, as_index(direction)] = pattern
    position.line_threats[0, as_index(direction), index] = threats
    position.line_threats[1, as_index(direction), index] = threats >> 8


@kernel
def _sum_threats(position: Position) -> None:
    """Adding up the whole board with vectors is faster than updating the sums of the cells that changed."""
    for side in range(2):
        lines, strongest = position.line_threats[side], load(position.threats[side], _TWO_ROWS)
        for row in range(REACH - 1, REACH + position.size, 2):
            start = as_index(row * WIDTH)
            total = load(lines[0, start:], _TWO_ROWS) + load(lines[1, start:], _TWO_ROWS)
            total += load(lines[2, start:], _TWO_ROWS) + load(lines[3, start:], _TWO_ROWS)
            store(position.threats[side, start:], total)
            strongest = maximum(strongest, total)
        position.strongest[side] = reduce_max(strongest)


@inline_kernel
def _toggle_on_line(position: Position, tables: Tables, cell: int, side: int, direction: int) -> None:
    """Change the line's bitboard, and leave the keys of the cells around the stone in `position.keys`."""
    index, bits = as_index(_locate_line(cell, direction)), _locate_bits(cell, direction)
    position.lines[direction, index] = line = position.lines[direction, index] ^ side + 1 << bits
    # Shift the line so that it begins with the window of the cell REACH before this one. Near the edge that
    # window starts below bit 0, but its cell is then in the wall and has no pattern.
    windows = line >> max(bits - 4 * REACH, 0) << max(4 * REACH - bits, 0)
    # Each lane builds the key of one cell. A cell that is not empty gets the key after the last, which avoids
    # a branch that the processor could not predict.
    shifts, half = load(_LANE_SHIFTS, _LANES), 2 * tables.reach
    before = full_like(shifts, windows >> 2 * REACH - half) >> shifts & (1 << half) - 1
    onwards = full_like(shifts, windows >> 2 * REACH) >> shifts
    after = onwards >> 2 & (1 << half) - 1
    store(
        position.keys[direction], minimum(before | after << half | (onwards & 3) << 2 * half, 1 << 2 * half)
    )


@inline_kernel
def _update_patterns(position: Position, tables: Tables, cell: int, distance: int) -> None:
    """Look up the new patterns of the four cells that are this far along the stone's lines."""
    for direction in range(4):
        pattern = tables.patterns[as_index(position.keys[direction, REACH + distance])]
        _set_pattern(position, tables, cell + distance * STEPS[direction], direction, pattern)


@kernel
def toggle_stone(position: Position, tables: Tables, cell: int, side: int) -> None:
    """Place the side's stone on an empty cell, or take it back."""
    position.cells[cell] ^= side + 1
    position.stones[cell // WIDTH] ^= (1 | side << WIDTH) << cell % WIDTH
    position.key ^= STONE_KEYS[side, cell]
    for direction in range(4):
        _toggle_on_line(position, tables, cell, side, direction)
    for distance in range(-tables.reach, tables.reach + 1):
        _update_patterns(position, tables, cell, distance)
    _sum_threats(position)


@kernel
def clear_board(position: Position, tables: Tables, size: int) -> None:
    """Make the position an empty board of this size."""
    position.size, position.key = size, 0
    for cell in range(CELLS):
        inside = REACH <= cell % WIDTH < REACH + size and REACH <= cell // WIDTH < REACH + size
        position.cells[cell], position.stones[cell // WIDTH] = EMPTY if inside else WALL, 0
        for direction in range(4):
            bits, index = _locate_bits(cell, direction), _locate_line(cell, direction)
            line = position.lines[direction, index] | WALL << bits
            position.lines[direction, index] = line ^ (WALL << bits) * inside
    for cell in range(CELLS):
        for direction in range(4):
            is_empty = position.cells[cell] == EMPTY
            pattern = look_up_pattern(tables, read_window(position, cell, direction)) if is_empty else 0
            _set_pattern(position, tables, cell, direction, pattern)
    _sum_threats(position)


@kernel
def find_threat(position: Position, side: int, least: int, start: int) -> int:
    """The first cell from `start` on where the side's stone would threaten at least `least`, or 0."""
    if position.strongest[side] >= least:
        for cell in range(max(start, _FIRST_ROW), (REACH + position.size) * WIDTH, WIDTH):
            found = mask_at_least(load(position.threats[side, as_index(cell) :], WIDTH), least)
            if found:
                return cell + count_trailing_zeros(found)
    return 0


@kernel
def find_five(position: Position, side: int) -> int:
    """The first cell where the side would make five, or 0."""
    return find_threat(position, side, MAKES_FIVE, 0)


@kernel
def find_run_end(position: Position, cell: int, step: int, side: int) -> int:
    """The first cell past this one, going by `step`, that is not the side's stone."""
    cell += step
    while position.cells[cell] == side + 1:
        cell += step
    return cell
