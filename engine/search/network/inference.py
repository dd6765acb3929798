"""The network's forward pass: a static evaluation, and a policy score for each move.

`docs/engine.md` describes the layers.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from engine.search.board.position import CELLS, WIDTH, Position
from engine.search.board.shapes import REACH
from engine.search.board.tables import Tables
from engine.search.jit.intrinsics import (
    as_index,
    count_ones,
    dot,
    load,
    mask_unequal,
    maximum,
    minimum,
    reduce_add,
    store,
    to_float32,
    to_int16,
)
from engine.search.jit.kernel import Struct, kernel
from engine.search.network.weights import (
    ACTIVATION_SCALE,
    CHANNELS,
    HIDDEN,
    MAX_ACTIVATION,
    POLICY_PER_LOGIT,
    POLICY_WEIGHT_SCALE,
    Floats,
)

MAX_EVAL = 2000  # Static evaluations are clamped, to stay far below the scores of proved results.

_POLICY_DIVISOR = ACTIVATION_SCALE * POLICY_WEIGHT_SCALE // POLICY_PER_LOGIT
# For each byte, the indices of its set bits come first.
_SET_BITS = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable").astype(np.uint16)


class Accumulator(Struct):
    """The activations for the position that was last evaluated. The next call updates only what changed."""

    key: Annotated[int, "i8"]  # The key of the position and side to move that `hidden` was computed for.
    patterns: Annotated[NDArray[np.uint16], f"({CELLS},4)u2"]
    changed: Annotated[NDArray[np.uint16], f"({CELLS},)u2"]
    channels: Annotated[NDArray[np.int16], f"({CELLS},{CHANNELS})i2"]
    # The sum of the channels over the board, minus that sum for an empty board.
    pool: Annotated[NDArray[np.int16], f"({CHANNELS},)i2"]
    inputs: Annotated[Floats, f"({CHANNELS},)f4"]
    hidden: Annotated[Floats, f"({HIDDEN},)f4"]
    # The weight of each channel in a move's policy score, which depends on the position.
    policy_weights: Annotated[NDArray[np.int16], f"({CHANNELS},)i2"]


@kernel
def _update_channels(accumulator: Accumulator, tables: Tables, count: int) -> None:
    lines, pool = tables.network.lines, load(accumulator.pool, CHANNELS)
    for index in range(count):
        cell = accumulator.changed[index]
        patterns = accumulator.patterns[cell]
        total = load(lines[patterns[0], 0], CHANNELS) + load(lines[patterns[1], 0], CHANNELS)
        total += load(lines[patterns[2], 1], CHANNELS) + load(lines[patterns[3], 1], CHANNELS)
        channels = minimum(maximum(total, 0), MAX_ACTIVATION)
        pool += channels - load(accumulator.channels[cell], CHANNELS)
        store(accumulator.channels[cell], channels)
    store(accumulator.pool, pool)


@kernel
def reset_accumulator(accumulator: Accumulator, position: Position, tables: Tables) -> None:
    """Initialise the accumulator. The position must be an empty board."""
    for cell in range(CELLS):
        accumulator.changed[cell] = cell
        store(accumulator.patterns[cell], load(position.patterns[cell], 4))
    _update_channels(accumulator, tables, CELLS)
    store(accumulator.pool, load(accumulator.pool, CHANNELS) * 0)
    accumulator.key = -1


@kernel
def _list_changes(accumulator: Accumulator, position: Position) -> int:
    """Compare the patterns eight cells at a time, and list the cells that differ without a branch."""
    count, new, old = 0, position.patterns.view(np.int64), accumulator.patterns.view(np.int64)
    for row in range(REACH, REACH + position.size):
        for column in range(REACH, REACH + position.size, 8):
            first = as_index(row * WIDTH + column)
            patterns = load(new[first], 8)
            differing = mask_unequal(patterns, load(old[first], 8))
            store(old[first], patterns)
            store(accumulator.changed[as_index(count) :], load(_SET_BITS[as_index(differing)], 8) + first)
            count += count_ones(differing)
    return count


@kernel
def _update_accumulator(accumulator: Accumulator, position: Position, tables: Tables, side: int) -> None:
    if accumulator.key == position.key ^ side:
        return
    accumulator.key = position.key ^ side
    _update_channels(accumulator, tables, _list_changes(accumulator, position))
    store(accumulator.inputs, to_float32(load(accumulator.pool, CHANNELS)))
    hidden, weights = load(tables.network.first_bias[side], HIDDEN), tables.network.first[side]
    for channel in range(CHANNELS):
        hidden += load(weights[channel], HIDDEN) * accumulator.inputs[channel]
    store(accumulator.hidden, maximum(hidden, 0))


@kernel
def evaluate(accumulator: Accumulator, position: Position, tables: Tables, side: int) -> int:
    """The static evaluation, as a score for the side to move."""
    _update_accumulator(accumulator, position, tables, side)
    second = load(tables.network.second_bias, HIDDEN)
    for unit in range(HIDDEN):
        second += load(tables.network.second[unit], HIDDEN) * accumulator.hidden[unit]
    score = int(reduce_add(maximum(second, 0) * load(tables.network.value, HIDDEN)))
    return max(-MAX_EVAL, min(score, MAX_EVAL))


@kernel
def compute_policy_weights(accumulator: Accumulator, position: Position, tables: Tables, side: int) -> None:
    """Compute this position's policy weights, which `compute_policy_score` needs."""
    _update_accumulator(accumulator, position, tables, side)
    policy_weights, weights = (
        load(tables.network.policy_bias[side], CHANNELS),
        tables.network.policy_weights[side],
    )
    for unit in range(HIDDEN):
        policy_weights += load(weights[unit], CHANNELS) * accumulator.hidden[unit]
    store(accumulator.policy_weights, to_int16(minimum(maximum(policy_weights, -32767), 32767)))


@kernel
def _look_up_distance_bias(tables: Tables, age: int, recent: int, cell: int) -> int:
    columns, rows = abs(cell % WIDTH - recent % WIDTH), abs(cell // WIDTH - recent // WIDTH)
    return int(tables.network.distance_bias[age, as_index(columns), as_index(rows)])


@kernel
def compute_policy_score(
    accumulator: Accumulator, tables: Tables, cell: int, last: int, before_last: int
) -> int:
    """The move's policy logit, in units of 1 / POLICY_PER_LOGIT."""
    policy_score = dot(
        load(accumulator.channels[as_index(cell)], CHANNELS), load(accumulator.policy_weights, CHANNELS)
    )
    distance_bias = _look_up_distance_bias(tables, 0, last, cell) + _look_up_distance_bias(
        tables, 1, before_last, cell
    )
    return policy_score // _POLICY_DIVISOR + distance_bias
