"""The network's layers for each point, and their sums over the board, which are updated incrementally.

Each empty point has point channels, and line channels on each of its four lines. The pair channels multiply
the line channels of two points that could be part of one five, so they can see one threat lead to another.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from engine.search.board.position import CELLS, Position
from engine.search.board.shapes import REACH, WIDTH
from engine.search.board.tables import Tables
from engine.search.jit.intrinsics import (
    Vector,
    add_to,
    as_index,
    count_ones,
    load,
    mask_unequal,
    maximum,
    minimum,
    multiply_add_pairs,
    store,
    to_float32,
)
from engine.search.jit.kernel import Struct, inline_kernel, kernel
from engine.search.network.weights import (
    ACTIVATION_BITS,
    ALL_LINES,
    HIDDEN,
    INPUTS,
    LEFT_FACTOR,
    LINE_CHANNELS,
    MAX_ACTIVATION,
    OWN_LINE,
    PAIR_CHANNELS,
    POINT_CHANNELS,
    RIGHT_FACTOR,
    Floats,
    Network,
)

PAIR_DISTANCE = 4
_POINTS_PER_SUM = 128  # The changes of more points than this could overflow a 16-bit sum.

# Line channels are stored line by line, with PAIR_DISTANCE slots of zeros between the lines.
_MAX_SIZE = 20
_LINE_SLOTS = _MAX_SIZE + PAIR_DISTANCE
SLOTS = 6 * _MAX_SIZE * _LINE_SLOTS


def _assign_slots() -> NDArray[np.uint16]:
    row, column = np.clip(np.subtract(np.divmod(np.arange(CELLS), WIDTH), REACH), 0, _MAX_SIZE - 1)
    lines = np.stack([row, _MAX_SIZE + column, 3 * _MAX_SIZE + column - row, 4 * _MAX_SIZE + column + row], 1)
    return np.asarray(lines * _LINE_SLOTS + np.stack([column, row, column, column], 1), np.uint16)


# By cell and direction, the first slot of the window that has that cell in its middle.
WINDOWS = _assign_slots()

# For each byte, the indices of its set bits come first.
_SET_BITS = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable").astype(np.uint16)


class Accumulator(Struct):
    """The activations for the position that was last evaluated. The next call updates only what changed."""

    key: Annotated[int, "i8"]  # The key of the position and side to move that `hidden` was computed for.
    patterns: Annotated[NDArray[np.uint16], f"({CELLS},4)u2"]
    changed: Annotated[NDArray[np.uint16], f"({CELLS},)u2"]
    # Indexed by the cell's first window, which spreads the rows over the CPU cache better than the cell does.
    points: Annotated[NDArray[np.int16], f"({_MAX_SIZE * _LINE_SLOTS},{POINT_CHANNELS})i2"]
    lines: Annotated[NDArray[np.int16], f"({SLOTS},{LINE_CHANNELS})i2"]
    # The sums over the board, minus those of an empty board. The floats are whole numbers, and so exact.
    point_pool: Annotated[Floats, f"({POINT_CHANNELS},)f4"]
    pair_pool: Annotated[NDArray[np.int32], f"({PAIR_CHANNELS},)i4"]

    # These are the layers for the whole board, which `inference` computes.
    inputs: Annotated[Floats, f"({INPUTS},)f4"]
    hidden: Annotated[Floats, f"({HIDDEN},)f4"]
    second: Annotated[Floats, f"({HIDDEN},)f4"]
    # The weight of each channel in a move's policy score, which depends on the position.
    point_weights: Annotated[NDArray[np.int16], f"({POINT_CHANNELS},)i2"]
    pair_weights: Annotated[Floats, f"({PAIR_CHANNELS},)f4"]


@inline_kernel
def _clip(vector: Vector) -> Vector:
    return minimum(maximum(vector, 0), MAX_ACTIVATION)


@inline_kernel
def compute_factor(network: Network, patterns: NDArray[np.uint16], start: int) -> Vector:
    """One of the two factors of the channels of a point that has these four patterns."""
    total = load(network.embeddings[patterns[0], 0, start:], POINT_CHANNELS)
    for direction in range(1, 4):
        total += load(network.embeddings[patterns[direction], direction // 2, start:], POINT_CHANNELS)
    return _clip(total)


@inline_kernel
def sum_neighbours(lines: NDArray[np.int16], window: int) -> Vector:
    """The sum of the line channels in a window, without those of its middle."""
    total = load(lines[window], LINE_CHANNELS) + load(lines[window + PAIR_DISTANCE + 1], LINE_CHANNELS)
    for slot in range(1, PAIR_DISTANCE):
        before, after = lines[window + slot], lines[window + PAIR_DISTANCE + 1 + slot]
        total += load(before, LINE_CHANNELS) + load(after, LINE_CHANNELS)
    return total


@inline_kernel
def compute_pair_channels(accumulator: Accumulator, cell: int) -> Vector:
    """The sum over all the pairs that the cell is part of."""
    total = load(accumulator.pair_pool, PAIR_CHANNELS) * 0
    for direction in range(4):
        window = WINDOWS[as_index(cell), direction]
        own = load(accumulator.lines[window + PAIR_DISTANCE], LINE_CHANNELS)
        total += multiply_add_pairs(own, sum_neighbours(accumulator.lines, window))
    return total


@kernel
def _list_changes(accumulator: Accumulator, position: Position) -> int:
    """Compare the patterns eight cells at a time, and list the cells that differ without a branch."""
    count, new, old = 0, position.patterns.view(np.int64)[:, 0], accumulator.patterns.view(np.int64)[:, 0]
    for column in range(REACH, REACH + position.size, 8):
        for row in range(REACH, REACH + position.size):
            first = as_index(row * WIDTH + column)
            patterns = load(new[first:], 8)
            differing = mask_unequal(patterns, load(old[first:], 8))
            store(old[first:], patterns)
            store(accumulator.changed[as_index(count) :], load(_SET_BITS[as_index(differing)], 8) + first)
            count += count_ones(differing)
    return count


@kernel
def _update_points(
    accumulator: Accumulator, position: Position, tables: Tables, start: int, end: int
) -> None:
    network, lines = tables.network, accumulator.lines
    point_change = load(accumulator.points[0], POINT_CHANNELS) * 0
    pair_pool = load(accumulator.pair_pool, PAIR_CHANNELS)
    for index in range(start, end):
        cell = accumulator.changed[as_index(index)]
        patterns, old = position.patterns[cell], accumulator.points[WINDOWS[cell, 0]]
        left = compute_factor(network, patterns, LEFT_FACTOR)
        right = compute_factor(network, patterns, RIGHT_FACTOR)
        channels = left * right >> ACTIVATION_BITS
        point_change += channels - load(old, POINT_CHANNELS)
        store(old, channels)

        shared = load(network.embeddings[patterns[0], 0, ALL_LINES:], LINE_CHANNELS)
        for direction in range(1, 4):
            shared += load(network.embeddings[patterns[direction], direction // 2, ALL_LINES:], LINE_CHANNELS)
        for direction in range(4):
            window = WINDOWS[cell, direction]
            own = network.embeddings[patterns[direction], direction // 2, OWN_LINE:]
            channels_on_line, middle = _clip(shared + load(own, LINE_CHANNELS)), lines[window + PAIR_DISTANCE]
            change = channels_on_line - load(middle, LINE_CHANNELS)
            pair_pool += multiply_add_pairs(change, sum_neighbours(lines, window))
            store(middle, channels_on_line)
    add_to(accumulator.point_pool, to_float32(point_change))
    store(accumulator.pair_pool, pair_pool)


@kernel
def update_accumulator(accumulator: Accumulator, position: Position, tables: Tables) -> None:
    """Redo the points whose patterns have changed. The sums are exact, so they do not depend on the order."""
    count = _list_changes(accumulator, position)
    for start in range(0, count, _POINTS_PER_SUM):
        _update_points(accumulator, position, tables, start, min(start + _POINTS_PER_SUM, count))


@kernel
def reset_accumulator(accumulator: Accumulator, position: Position, tables: Tables) -> None:
    """Initialise the accumulator. The position must be an empty board."""
    accumulator.patterns[:] = 0
    accumulator.lines[:] = 0
    update_accumulator(accumulator, position, tables)
    accumulator.point_pool[:] = 0
    accumulator.pair_pool[:] = 0
    accumulator.key = -1
