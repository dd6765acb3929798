"""The network's weights, as training stores them and as the kernels read them.

`docs/engine.md` describes the layers.
"""

from functools import cache
from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from engine.rules import Rules
from engine.search.board.shapes import SHAPES, SPANS, WIDTH, build_patterns
from engine.search.jit.intrinsics import load, store, to_int16
from engine.search.jit.kernel import Struct, kernel
from engine.search.scores import SCORE_PER_LOGIT

Floats = NDArray[np.float32]
Weights = dict[str, Floats]
Matrix = Annotated[Floats, "f4", 2]
Features = Annotated[NDArray[np.int64], "i8", 4]

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

MAX_PATTERNS = 1600
GROUP = 16  # Channels come in groups of this many, from black's and from white's point of view in turn.
POINT_CHANNELS, LINE_CHANNELS = 64, 32
PAIR_CHANNELS = LINE_CHANNELS // 2
INPUTS, HIDDEN = POINT_CHANNELS + PAIR_CHANNELS, 32

# A pattern's embedding has four parts, which start at these offsets. Two are the factors of the point's
# channels. The third is added to the channels of all four of its lines, and the last only to the pattern's.
LEFT_FACTOR, RIGHT_FACTOR, ALL_LINES = 0, POINT_CHANNELS, 2 * POINT_CHANNELS
OWN_LINE, EMBEDDING = ALL_LINES + LINE_CHANNELS, ALL_LINES + 2 * LINE_CHANNELS

# Activations are integers in which ACTIVATION_SCALE stands for 1. The largest one's square fits in 16 bits.
ACTIVATION_BITS, MAX_ACTIVATION = 7, 181
ACTIVATION_SCALE = 1 << ACTIVATION_BITS
# What one unit of each point channel and each pair channel stands for.
CHANNEL_UNITS = np.repeat([1 / ACTIVATION_SCALE, 1 / ACTIVATION_SCALE**2], [POINT_CHANNELS, PAIR_CHANNELS])
_ROUNDING = 1 << 13  # Makes an embedding positive, so that truncating it rounds down.
POOL_SCALE = 1 / 8  # Scales the channels' sums over the board to about 1.
POLICY_PER_LOGIT = 64  # A policy score is the move's logit times this.
POLICY_BITS = 9  # The policy's weights keep this many bits below a unit of score.

# A role selects weights for a rule set and colour. Only renju treats the colours differently.
ROLES = {Rules.FREESTYLE: (0, 0), Rules.STANDARD: (1, 1), Rules.CARO: (2, 2), Rules.RENJU: (3, 4)}
ROLE_COUNT = 5

_SPAN_BUCKETS = 4093  # Both sides' spans together are hashed to one of this many features.
_FEATURE_COUNTS = (SPANS, SPANS, _SPAN_BUCKETS, 2 * SHAPES * SHAPES, ROLE_COUNT * SHAPES, ROLE_COUNT * SHAPES)
FEATURES = sum(_FEATURE_COUNTS)

# Points that are at least this far from a recent move share one class of distance.
_FAR = 6
DISTANCE_CLASSES = _FAR * _FAR + 1
SAME_CELL = WIDTH * WIDTH  # A table of distances is indexed by this plus the difference between two cells.


class Network(Struct):
    """The weights in the kernels' layout. A first axis of length 2 is the side to move, unless noted."""

    # The embedding of each pattern, on a straight line and on a diagonal.
    embeddings: Annotated[NDArray[np.int16], f"({MAX_PATTERNS},2,{EMBEDDING})i2"]
    first: Annotated[Floats, f"(2,{INPUTS},{HIDDEN})f4"]
    first_bias: Annotated[Floats, f"(2,{HIDDEN})f4"]
    second: Annotated[Floats, f"({HIDDEN},{HIDDEN})f4"]
    second_bias: Annotated[Floats, f"({HIDDEN},)f4"]
    value: Annotated[Floats, f"({HIDDEN},)f4"]
    error: Annotated[Floats, f"({HIDDEN},)f4"]
    policy: Annotated[Floats, f"(2,{HIDDEN},{INPUTS})f4"]
    policy_bias: Annotated[Floats, f"(2,{INPUTS})f4"]
    # Indexed by the last move or the one before it, and then by the distance from that move.
    distance_bias: Annotated[NDArray[np.int16], f"(2,{2 * SAME_CELL})i2"]


@cache
def read_weights(path: Path = WEIGHTS_FILE) -> Weights:
    """The arrays of a weights file, by name."""
    with np.load(path) as stored:
        return {name: array.astype(np.float32) for name, array in stored.items()}


@cache
def list_features(rules: Rules) -> NDArray[np.int64]:
    """The stored rows that sum to a pattern's embedding, by pattern, straight or diagonal, and side."""
    patterns = build_patterns(rules)
    spans, shapes = patterns.spans[:, None], patterns.shapes[:, None]
    their_spans, their_shapes = spans[..., ::-1], shapes[..., ::-1]
    diagonal, roles = np.arange(2)[:, None], np.array(ROLES[rules])
    features = np.broadcast_arrays(
        spans,
        their_spans,
        (spans * SPANS + their_spans) % _SPAN_BUCKETS,
        (diagonal * SHAPES + shapes) * SHAPES + their_shapes,
        roles * SHAPES + shapes,
        roles * SHAPES + their_shapes,
    )
    return np.ascontiguousarray(np.stack(features, axis=-1) + np.cumsum((0, *_FEATURE_COUNTS[:-1])))


@cache
def classify_distances() -> NDArray[np.int64]:
    """The class of each difference between two cells, which is the same under every symmetry."""
    rows, columns = np.divmod(np.arange(-SAME_CELL, SAME_CELL) + WIDTH // 2, WIDTH)
    less, more = np.sort(np.abs([rows, columns - WIDTH // 2]), axis=0)
    return np.where(more < _FAR, more * _FAR + less, _FAR * _FAR)


@cache
def order_inputs(side: int) -> NDArray[np.int64]:
    """Stored weights have the side to move's groups first, but the kernels always have black's first."""
    inputs = np.arange(INPUTS)
    return np.asarray(inputs ^ side * np.where(inputs < POINT_CHANNELS, GROUP, GROUP // 2))


@kernel
def _sum_features(network: Network, embedding: Matrix, features: Features) -> None:
    """Pattern 0 is for a cell that is not empty, and keeps an embedding of zeros."""
    for pattern in range(1, len(features)):
        for line in range(2):
            for group in range(EMBEDDING // GROUP):
                rows, start = features[pattern, line, group % 2], group // 2 * GROUP
                total = load(embedding[rows[0], start:], GROUP)
                for row in rows[1:]:
                    total += load(embedding[row, start:], GROUP)
                rounded = to_int16(total * ACTIVATION_SCALE + (_ROUNDING + 0.5)) - _ROUNDING
                store(network.embeddings[pattern, line, group * GROUP :], rounded)


def load_network(network: Network, weights: Weights, rules: Rules) -> None:
    """Convert stored weights to the kernels' layout and units, for one rule set."""
    _sum_features(network, weights["embedding"], list_features(rules))
    policy_scale = CHANNEL_UNITS * (POLICY_PER_LOGIT << POLICY_BITS)
    for side, role in enumerate(ROLES[rules]):
        order = order_inputs(side)
        network.first[side] = weights["first"][order] * (CHANNEL_UNITS * POOL_SCALE)[:, None]
        network.first_bias[side] = weights["first_bias"][role]
        network.policy[side] = weights["policy"][:, order] * policy_scale
        network.policy_bias[side] = weights["policy_bias"][role, order] * policy_scale
    network.second[:], network.second_bias[:] = weights["second"], weights["second_bias"]
    network.value[:] = weights["value"] * SCORE_PER_LOGIT
    network.error[:] = weights["error"] * SCORE_PER_LOGIT
    network.distance_bias[:] = np.rint(weights["distance_bias"][:, classify_distances()] * POLICY_PER_LOGIT)
