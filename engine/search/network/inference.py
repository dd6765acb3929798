"""The network's layers for the whole board: a static evaluation, and a policy score for each move."""

from engine.search.board.position import Position
from engine.search.board.tables import Tables
from engine.search.jit.intrinsics import (
    Vector,
    as_index,
    dot,
    load,
    maximum,
    minimum,
    reduce_add,
    store,
    to_float32,
    to_int16,
)
from engine.search.jit.kernel import inline_kernel, kernel
from engine.search.network.accumulator import WINDOWS, Accumulator, compute_pair_channels, update_accumulator
from engine.search.network.weights import (
    HIDDEN,
    PAIR_CHANNELS,
    POINT_CHANNELS,
    POLICY_BITS,
    SAME_CELL,
    Floats,
)

MAX_EVAL = 2000  # Static evaluations are clamped, to stay far below the scores of proved results.


@inline_kernel
def _apply_layer(inputs: Floats, weights: Floats, bias: Floats) -> Vector:
    """A dense layer with ReLU. Two sums run side by side, which halves the wait for each addition."""
    even = load(bias, HIDDEN)
    odd = even * 0
    for index in range(0, len(inputs), 2):
        even += load(weights[index], HIDDEN) * inputs[index]
        odd += load(weights[index + 1], HIDDEN) * inputs[index + 1]
    return maximum(even + odd, 0)


@kernel
def _update_hidden(accumulator: Accumulator, position: Position, tables: Tables, side: int) -> None:
    if accumulator.key == position.key ^ side:
        return
    accumulator.key, inputs, network = position.key ^ side, accumulator.inputs, tables.network
    update_accumulator(accumulator, position, tables)
    store(inputs, load(accumulator.point_pool, POINT_CHANNELS))
    store(inputs[POINT_CHANNELS:], to_float32(load(accumulator.pair_pool, PAIR_CHANNELS)))
    store(accumulator.hidden, _apply_layer(inputs, network.first[side], network.first_bias[side]))


@kernel
def evaluate(accumulator: Accumulator, position: Position, tables: Tables, side: int) -> int:
    """The static evaluation, as a score for the side to move."""
    _update_hidden(accumulator, position, tables, side)
    second = _apply_layer(accumulator.hidden, tables.network.second, tables.network.second_bias)
    store(accumulator.second, second)
    return max(-MAX_EVAL, min(int(reduce_add(second * load(tables.network.value, HIDDEN))), MAX_EVAL))


@kernel
def estimate_error(accumulator: Accumulator, tables: Tables) -> int:
    """How far the last evaluation is likely to be from the result of a search, as a score."""
    return int(reduce_add(load(accumulator.second, HIDDEN) * load(tables.network.error, HIDDEN)))


@kernel
def compute_policy_weights(accumulator: Accumulator, position: Position, tables: Tables, side: int) -> None:
    """Compute this position's policy weights, which `compute_policy_score` needs."""
    _update_hidden(accumulator, position, tables, side)
    bias, weights = tables.network.policy_bias[side], tables.network.policy[side]
    for_points, for_pairs = load(bias, POINT_CHANNELS), load(bias[POINT_CHANNELS:], PAIR_CHANNELS)
    for unit in range(HIDDEN):
        for_points += load(weights[unit], POINT_CHANNELS) * accumulator.hidden[unit]
        for_pairs += load(weights[unit, POINT_CHANNELS:], PAIR_CHANNELS) * accumulator.hidden[unit]
    store(accumulator.point_weights, to_int16(minimum(maximum(for_points, -32767), 32767)))
    store(accumulator.pair_weights, for_pairs)


@inline_kernel
def compute_policy_score(
    accumulator: Accumulator, tables: Tables, cell: int, last: int, before_last: int
) -> int:
    """The move's policy logit, in units of 1 / POLICY_PER_LOGIT."""
    channels, bias = accumulator.points[WINDOWS[as_index(cell), 0]], tables.network.distance_bias
    pairs = to_float32(compute_pair_channels(accumulator, cell)) * load(
        accumulator.pair_weights, PAIR_CHANNELS
    )
    score = dot(load(channels, POINT_CHANNELS), load(accumulator.point_weights, POINT_CHANNELS))
    score = score + int(reduce_add(pairs)) >> POLICY_BITS
    return int(
        score + bias[0, as_index(SAME_CELL + cell - last)] + bias[1, as_index(SAME_CELL + cell - before_last)]
    )
