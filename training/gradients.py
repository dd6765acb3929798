"""The loss on self-play positions, and its gradient by backpropagation.

The forward pass is the engine's own, so the weights are fitted with its rounding. Gradients are with respect
to the weights in the kernels' layout and units, and `fit` converts them back. A name such as
`by_value` is the gradient of the loss with respect to that quantity.
"""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from engine.search.board.position import CELLS, MAX_POINTS, Position, locate_cell, toggle_stone
from engine.search.board.shapes import EMPTY, Int64s
from engine.search.board.tables import Tables
from engine.search.jit.intrinsics import (
    Vector,
    add_to,
    load,
    minimum,
    reduce_add,
    store,
    to_float32,
    to_int16,
)
from engine.search.jit.kernel import Struct, inline_kernel, kernel
from engine.search.move_ordering import classify_danger, list_moves
from engine.search.network.accumulator import (
    PAIR_DISTANCE,
    SLOTS,
    WINDOWS,
    Accumulator,
    compute_factor,
    compute_pair_channels,
    reset_accumulator,
    sum_neighbours,
)
from engine.search.network.inference import (
    compute_policy_score,
    compute_policy_weights,
    estimate_error,
    evaluate,
)
from engine.search.network.weights import (
    ACTIVATION_SCALE,
    ALL_LINES,
    EMBEDDING,
    HIDDEN,
    INPUTS,
    LEFT_FACTOR,
    LINE_CHANNELS,
    MAX_ACTIVATION,
    MAX_PATTERNS,
    OWN_LINE,
    PAIR_CHANNELS,
    POINT_CHANNELS,
    POLICY_BITS,
    POLICY_PER_LOGIT,
    RIGHT_FACTOR,
    SAME_CELL,
    Floats,
)
from engine.search.scores import SCORE_PER_LOGIT
from training.games import Plies
from training.sampling import index_to_cell

POLICY_LOSS_WEIGHT, _ERROR_LOSS_WEIGHT = 0.15, 0.01

# Converts the gradient of a move's logit to that of the product of its channels and the policy's weights.
_PER_PRODUCT = POLICY_LOSS_WEIGHT / (POLICY_PER_LOGIT << POLICY_BITS)
_ERROR_SCALE = (
    16  # Line channels are multiplied by their move's error in these units, to stay 16-bit integers.
)


class Gradients(Struct):
    """Sums over a batch. The arrays have the shapes of those in `Network`."""

    value_loss: Annotated[float, "f8"]  # The KL divergence of the predicted chance from the label.
    policy_loss: Annotated[float, "f8"]  # The cross-entropy of the search's move.
    embeddings: Annotated[Floats, f"({MAX_PATTERNS},2,{EMBEDDING})f4"]
    first: Annotated[Floats, f"(2,{INPUTS},{HIDDEN})f4"]
    first_bias: Annotated[Floats, f"(2,{HIDDEN})f4"]
    second: Annotated[Floats, f"({HIDDEN},{HIDDEN})f4"]
    second_bias: Annotated[Floats, f"({HIDDEN},)f4"]
    value: Annotated[Floats, f"({HIDDEN},)f4"]
    error: Annotated[Floats, f"({HIDDEN},)f4"]
    policy: Annotated[Floats, f"(2,{HIDDEN},{INPUTS})f4"]
    policy_bias: Annotated[Floats, f"(2,{INPUTS})f4"]
    distance_bias: Annotated[Floats, f"(2,{2 * SAME_CELL})f4"]


class Workspace(Struct):
    """One position, its activations, and the gradients that pass between its layers."""

    empty_board: Position
    position: Position
    accumulator: Accumulator
    moves: Annotated[NDArray[np.int32], f"({MAX_POINTS + 16},)i4"]
    move_errors: Annotated[Floats, f"({CELLS},)f4"]  # By cell: its probability, less 1 for the search's move.
    weighted_lines: Annotated[NDArray[np.int16], f"({SLOTS},{LINE_CHANNELS})i2"]
    policy_weights: Annotated[Floats, f"({INPUTS},)f4"]
    second: Annotated[Floats, f"({HIDDEN},)f4"]
    hidden: Annotated[Floats, f"({HIDDEN},)f4"]
    inputs: Annotated[Floats, f"({INPUTS},)f4"]
    empty_inputs: Annotated[Floats, f"({INPUTS},)f4"]
    # For each line channel, its pair channel's gradient and policy weight.
    by_line_channel: Annotated[Floats, f"(2,{LINE_CHANNELS})f4"]


@inline_kernel
def _mark_unclipped(activations: Vector) -> Vector:
    """1 in the lanes that pass a gradient back, and 0 in the others."""
    return minimum(minimum(activations, activations * -1 + MAX_ACTIVATION), 1)


@kernel
def _backpropagate_policy(
    gradients: Gradients, work: Workspace, tables: Tables, side: int, best: int, last: int, before_last: int
) -> None:
    """The softmax is over the moves that the search would generate, since it orders no others."""
    accumulator, position, errors = work.accumulator, work.position, work.move_errors
    count = list_moves(work.moves[:], position, tables, side, classify_danger(position, tables, side))
    moves = work.moves[:count]
    compute_policy_weights(accumulator, position, tables, side)
    top, total, has_best = -math.inf, 0.0, False
    for cell in moves:
        errors[cell] = compute_policy_score(accumulator, tables, cell, last, before_last) / POLICY_PER_LOGIT
        top, has_best = max(top, errors[cell]), has_best or cell == best
    for cell in moves:
        errors[cell] = math.exp(np.float32(errors[cell] - top))
        total += errors[cell]
    gradients.policy_loss -= math.log(errors[best] / total + 1e-9) if has_best else 0.0

    work.policy_weights[:] = 0
    for cell in moves:
        errors[cell] = error = (errors[cell] / total - (cell == best)) * has_best
        by_score = error * POLICY_LOSS_WEIGHT / POLICY_PER_LOGIT
        gradients.distance_bias[0, SAME_CELL + cell - last] += by_score
        gradients.distance_bias[1, SAME_CELL + cell - before_last] += by_score
        point_channels = to_float32(load(accumulator.points[WINDOWS[cell, 0]], POINT_CHANNELS))
        add_to(work.policy_weights, point_channels * (error * _PER_PRODUCT))
        pair_channels = to_float32(compute_pair_channels(accumulator, cell))
        add_to(work.policy_weights[POINT_CHANNELS:], pair_channels * (error * _PER_PRODUCT))


@kernel
def _backpropagate_value(
    gradients: Gradients, work: Workspace, tables: Tables, side: int, label: float
) -> None:
    accumulator, network = work.accumulator, tables.network
    chance = 1 / (1 + math.exp(-evaluate(accumulator, work.position, tables, side) / SCORE_PER_LOGIT))
    gradients.value_loss += label * math.log(label / chance + 1e-9)
    gradients.value_loss += (1 - label) * math.log((1 - label) / (1 - chance) + 1e-9)
    by_value = (chance - label) / SCORE_PER_LOGIT
    # The error's label is the miss in standard deviations, scaled to be in logits when the chances are even.
    miss = 2 * abs(label - chance) / math.sqrt(chance * (1 - chance) + 0.01)
    by_error = (estimate_error(accumulator, tables) / SCORE_PER_LOGIT - miss) * _ERROR_LOSS_WEIGHT
    by_error /= SCORE_PER_LOGIT
    add_to(gradients.value, load(accumulator.second, HIDDEN) * by_value)
    add_to(gradients.error, load(accumulator.second, HIDDEN) * by_error)
    for unit in range(HIDDEN):
        gradient = network.value[unit] * by_value + network.error[unit] * by_error
        work.second[unit] = gradient * (accumulator.second[unit] > 0)


@kernel
def _backpropagate_hidden(gradients: Gradients, work: Workspace, tables: Tables, side: int) -> None:
    """Pass the gradients of both heads back to the sums over the board."""
    accumulator, network, second = work.accumulator, tables.network, load(work.second, HIDDEN)
    points = load(work.policy_weights, POINT_CHANNELS)
    pairs = load(work.policy_weights[POINT_CHANNELS:], PAIR_CHANNELS)
    add_to(gradients.second_bias, second)
    add_to(gradients.policy_bias[side], points)
    add_to(gradients.policy_bias[side, POINT_CHANNELS:], pairs)
    for unit in range(HIDDEN):
        activation, weights = accumulator.hidden[unit], network.policy[side, unit]
        add_to(gradients.second[unit], second * activation)
        add_to(gradients.policy[side, unit], points * activation)
        add_to(gradients.policy[side, unit, POINT_CHANNELS:], pairs * activation)
        work.hidden[unit] = (activation > 0) * (
            reduce_add(second * load(network.second[unit], HIDDEN))
            + reduce_add(points * load(weights, POINT_CHANNELS))
            + reduce_add(pairs * load(weights[POINT_CHANNELS:], PAIR_CHANNELS))
        )
    hidden = load(work.hidden, HIDDEN)
    add_to(gradients.first_bias[side], hidden)
    for index in range(INPUTS):
        add_to(gradients.first[side, index], hidden * accumulator.inputs[index])
        work.inputs[index] = reduce_add(hidden * load(network.first[side, index], HIDDEN))
        work.empty_inputs[index] -= work.inputs[index]


@kernel
def _backpropagate_point(gradients: Gradients, work: Workspace, tables: Tables, cell: int) -> None:
    accumulator, patterns, error = work.accumulator, work.position.patterns[cell], work.move_errors[cell]
    left = compute_factor(tables.network, patterns, LEFT_FACTOR)
    right = compute_factor(tables.network, patterns, RIGHT_FACTOR)
    through_policy = to_float32(load(accumulator.point_weights, POINT_CHANNELS)) * (error * _PER_PRODUCT)
    by_product = (load(work.inputs, POINT_CHANNELS) + through_policy) * (1 / ACTIVATION_SCALE)
    by_left = by_product * to_float32(right * _mark_unclipped(left))
    by_right = by_product * to_float32(left * _mark_unclipped(right))

    by_pool = load(work.by_line_channel[0], LINE_CHANNELS)
    policy_weights = load(work.by_line_channel[1], LINE_CHANNELS)
    by_shared = by_pool * 0
    for direction in range(4):
        # A line channel is a factor in the pool's pairs, in its own move's, and in its neighbours' moves'.
        window = WINDOWS[cell, direction]
        mask = _mark_unclipped(load(accumulator.lines[window + PAIR_DISTANCE], LINE_CHANNELS))
        neighbours = to_float32(sum_neighbours(accumulator.lines, window) * mask)
        weighted = to_float32(sum_neighbours(work.weighted_lines, window) * mask) * (1 / _ERROR_SCALE)
        by_line = by_pool * neighbours + policy_weights * (neighbours * error + weighted)
        add_to(gradients.embeddings[patterns[direction], direction // 2, OWN_LINE:], by_line)
        by_shared += by_line
    for direction in range(4):
        embedding = gradients.embeddings[patterns[direction], direction // 2]
        add_to(embedding[LEFT_FACTOR:], by_left)
        add_to(embedding[RIGHT_FACTOR:], by_right)
        add_to(embedding[ALL_LINES:], by_shared)


@kernel
def _weigh_lines(work: Workspace, cell: int) -> None:
    for direction in range(4):
        middle = WINDOWS[cell, direction] + PAIR_DISTANCE
        channels = to_float32(load(work.accumulator.lines[middle], LINE_CHANNELS))
        store(work.weighted_lines[middle], to_int16(channels * (work.move_errors[cell] * _ERROR_SCALE)))


@kernel
def _backpropagate_board(gradients: Gradients, work: Workspace, tables: Tables) -> None:
    """Pass the gradients of the sums and of the moves back to the embeddings, and clear the moves' errors."""
    size = work.position.size
    for channel in range(LINE_CHANNELS):
        work.by_line_channel[0, channel] = work.inputs[POINT_CHANNELS + channel // 2]
        work.by_line_channel[1, channel] = work.accumulator.pair_weights[channel // 2] * _PER_PRODUCT
    for row in range(size):
        for cell in range(locate_cell(0, row), locate_cell(size, row)):
            _weigh_lines(work, cell)
    for row in range(size):
        for cell in range(locate_cell(0, row), locate_cell(size, row)):
            if work.position.cells[cell] == EMPTY:
                _backpropagate_point(gradients, work, tables, cell)
    work.move_errors[:] = 0


@kernel
def add_gradients(gradients: Gradients, work: Workspace, tables: Tables, plies: Plies, rows: Int64s) -> None:
    """Add the losses and gradients of these labelled rows. `work.empty_board` must be set up."""
    size = work.empty_board.size
    reset_accumulator(work.accumulator, work.empty_board, tables)
    work.empty_inputs[:] = 0
    for row in rows:
        work.position, ply, last, before_last = work.empty_board, int(plies[row]["ply"]), 0, 0
        for earlier in range(ply):
            before_last, last = last, index_to_cell(plies[row - ply + earlier]["played"], size)
            toggle_stone(work.position, tables, last, earlier % 2)
        best, side = index_to_cell(plies[row]["best"], size), ply % 2
        _backpropagate_value(gradients, work, tables, side, plies[row]["value"])
        _backpropagate_policy(gradients, work, tables, side, best, last, before_last)
        _backpropagate_hidden(gradients, work, tables, side)
        _backpropagate_board(gradients, work, tables)

    # Every position's sums are relative to the empty board's, so that takes the opposite of their gradients.
    work.position = work.empty_board
    reset_accumulator(work.accumulator, work.position, tables)
    for index in range(INPUTS):
        work.inputs[index] = work.empty_inputs[index]
    _backpropagate_board(gradients, work, tables)
