"""The network's weights, as training stores them and as the kernels read them."""

from functools import cache
from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from engine.rules import Rules
from engine.search.board.shapes import SHAPES, SPANS, build_patterns
from engine.search.jit.kernel import Struct
from engine.search.scores import SCORE_PER_LOGIT

Floats = NDArray[np.float32]
Weights = dict[str, Floats]

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

CHANNELS = 64  # The activations of each point. Half are from black's point of view, and half from white's.
HIDDEN = 32
MAX_PATTERNS = 1600

# Channels are quantised to integers from 0 to MAX_ACTIVATION, in which ACTIVATION_SCALE stands for 1.
ACTIVATION_SCALE, MAX_ACTIVATION = 128, 255
POOL_SCALE = 1 / 8  # Scales the channels' sum over the board to about 1.
POLICY_WEIGHT_SCALE = 256
POLICY_PER_LOGIT = 64  # A policy score is the move's logit times this.
MAX_DISTANCE = 6  # Greater distances from a recent move share the bias of this distance.

# A role selects weights for a rule set and colour. Only renju treats the colours differently.
ROLES = {Rules.FREESTYLE: (0, 0), Rules.STANDARD: (1, 1), Rules.CARO: (2, 2), Rules.RENJU: (3, 4)}
ROLE_COUNT = 5

_FEATURE_COUNTS = (SPANS, SPANS, 2 * SHAPES * SHAPES, ROLE_COUNT * SHAPES, ROLE_COUNT * SHAPES)
FEATURES = sum(_FEATURE_COUNTS)


class Network(Struct):
    """The weights in the kernels' layout. A first axis of length 2 is the side to move, unless noted."""

    # The embedding of each pattern, on a straight line and on a diagonal.
    lines: Annotated[NDArray[np.int16], f"({MAX_PATTERNS},2,{CHANNELS})i2"]
    first: Annotated[Floats, f"(2,{CHANNELS},{HIDDEN})f4"]
    first_bias: Annotated[Floats, f"(2,{HIDDEN})f4"]
    second: Annotated[Floats, f"({HIDDEN},{HIDDEN})f4"]
    second_bias: Annotated[Floats, f"({HIDDEN},)f4"]
    value: Annotated[Floats, f"({HIDDEN},)f4"]
    policy_weights: Annotated[Floats, f"(2,{HIDDEN},{CHANNELS})f4"]
    policy_bias: Annotated[Floats, f"(2,{CHANNELS})f4"]
    # Indexed by the last move or the one before it, and then by the columns and rows away from that move.
    distance_bias: Annotated[NDArray[np.int32], "(2,32,32)i4"]


@cache
def read_weights(path: Path = WEIGHTS_FILE) -> Weights:
    """The arrays of a weights file, by name."""
    with np.load(path) as stored:
        return {name: array.astype(np.float32) for name, array in stored.items()}


@cache
def list_features(rules: Rules) -> NDArray[np.int64]:
    """The embedding rows that sum to a pattern, indexed by pattern, straight or diagonal, and side."""
    patterns = build_patterns(rules)
    spans, shapes = patterns.spans[:, None], patterns.shapes[:, None]
    their_spans, their_shapes = spans[..., ::-1], shapes[..., ::-1]
    diagonal, roles = np.arange(2)[:, None], np.array(ROLES[rules])
    features = np.broadcast_arrays(
        spans,
        their_spans,
        (diagonal * SHAPES + shapes) * SHAPES + their_shapes,
        roles * SHAPES + shapes,
        roles * SHAPES + their_shapes,
    )
    return np.ascontiguousarray(np.stack(features, axis=-1) + np.cumsum((0, *_FEATURE_COUNTS[:-1])))


def load_network(network: Network, weights: Weights, rules: Rules) -> None:
    """Convert stored weights to the kernels' layout and units, for one rule set."""
    features = list_features(rules)[1:]
    lines = sum(weights["embedding"][features[..., kind]] for kind in range(len(_FEATURE_COUNTS)))
    network.lines[1 : len(features) + 1] = np.rint(lines * ACTIVATION_SCALE).reshape(-1, 2, CHANNELS)
    for side, role in enumerate(ROLES[rules]):
        # The stored weights have the side to move's channels first, but the kernels always have black's
        # first.
        order = np.roll(np.arange(CHANNELS), side * CHANNELS // 2)
        network.first[side] = weights["first"][order] * (POOL_SCALE / ACTIVATION_SCALE)
        network.first_bias[side] = weights["first_bias"][role]
        network.policy_weights[side] = weights["policy"][:, order] * POLICY_WEIGHT_SCALE
        network.policy_bias[side] = weights["policy_bias"][role, order] * POLICY_WEIGHT_SCALE
    network.second[:], network.second_bias[:] = weights["second"], weights["second_bias"]
    network.value[:] = weights["value"] * SCORE_PER_LOGIT
    apart = np.minimum(np.arange(32), MAX_DISTANCE)
    network.distance_bias[:] = np.rint(weights["distance_bias"][:, apart[:, None], apart] * POLICY_PER_LOGIT)
