"""The `fit` command: fits the network to the games in some folders."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from engine.rules import Rules
from engine.search.board.position import clear_board
from engine.search.board.tables import build_tables
from engine.search.jit.intrinsics import add_to, load
from engine.search.jit.kernel import kernel
from engine.search.network.weights import (
    ACTIVATION_SCALE,
    CHANNEL_UNITS,
    DISTANCE_CLASSES,
    EMBEDDING,
    FEATURES,
    GROUP,
    HIDDEN,
    INPUTS,
    POLICY_BITS,
    POLICY_PER_LOGIT,
    POOL_SCALE,
    ROLE_COUNT,
    ROLES,
    Features,
    Matrix,
    Weights,
    classify_distances,
    list_features,
    load_network,
    order_inputs,
)
from engine.search.scores import SCORE_PER_LOGIT
from training.games import Games, open_atomically
from training.gradients import Gradients, Workspace, add_gradients
from training.optimisers import Adam, Soap

_BATCH_SIZE = 1024
_WARM_UP_STEPS = 100
_EMBEDDING_RATE = 0.3  # At the full rate, channels are pushed below zero and never recover.
_DENSE_LAYERS = ("first", "second", "policy")


def draw_weights(rng: np.random.Generator) -> Weights:
    """Random weights to start from. Features that no pattern has are zero, which keeps the file small."""
    shapes_and_deviations = {
        "embedding": ((FEATURES, EMBEDDING // 2), 0.025),
        "first": ((INPUTS, HIDDEN), INPUTS**-0.5),
        "first_bias": ((ROLE_COUNT, HIDDEN), 0),
        "second": ((HIDDEN, HIDDEN), HIDDEN**-0.5),
        "second_bias": ((HIDDEN,), 0),
        "value": ((HIDDEN,), 0.1),
        "error": ((HIDDEN,), 0),
        "policy": ((HIDDEN, INPUTS), 0.02),
        "policy_bias": ((ROLE_COUNT, INPUTS), 0.2),
        "distance_bias": ((2, DISTANCE_CLASSES), 0),
    }
    weights = {
        name: rng.normal(0, deviation, shape).astype(np.float32)
        for name, (shape, deviation) in shapes_and_deviations.items()
    }
    used = np.concatenate([list_features(rules).ravel() for rules in Rules])
    weights["embedding"][np.setdiff1d(np.arange(FEATURES), used)] = 0
    # The roles start out alike, so that what is learned in one rule set holds in the others.
    weights["policy_bias"][:] = weights["policy_bias"][0]
    return weights


def write_weights(weights: Weights, path: Path) -> None:
    """Store the weights in the engine's format."""
    with open_atomically(path) as file:
        halves = {name: array.astype(np.float16) for name, array in weights.items()}
        np.savez_compressed(file, allow_pickle=False, **halves)


class Learner:
    """Computes gradients on the games of one variant, on one thread at a time."""

    def __init__(self, games: Games, weights: Weights) -> None:
        self._games, self._tables = games, build_tables(games.variant.rules, weights)
        self._gradients, self._work = Gradients.allocate(), Workspace.allocate()
        clear_board(self._work.empty_board, self._tables, games.variant.size)

    def add_gradients(
        self, totals: Weights, weights: Weights, rows: NDArray[np.int64]
    ) -> tuple[float, float]:
        """Add these rows' gradients to the totals, and return their mean losses on values and on moves."""
        rules, gradients = self._games.variant.rules, self._gradients
        load_network(self._tables.network, weights, rules)
        add_gradients(gradients, self._work, self._tables, self._games.plies, rows)
        losses = gradients.value_loss / len(rows), gradients.policy_loss / len(rows)
        _unload_gradients(totals, gradients, rules)
        return losses


def fit(
    weights: Weights,
    games: Sequence[Games],
    samples: int,
    rate: float,
    threads: int,
    rng: np.random.Generator,
) -> Weights:
    """Train on from these weights, at a learning rate that falls linearly to zero.

    Each batch is of one variant. The threads do not wait for each other, so a gradient may be a step old.
    """
    weights = {name: array.copy() for name, array in weights.items()}
    optimisers = {name: (Soap if name in _DENSE_LAYERS else Adam)(array) for name, array in weights.items()}
    rows = [np.flatnonzero(each.is_labelled) for each in games]
    shares = np.array(list(map(len, rows))) / sum(map(len, rows))
    steps, lock = samples // _BATCH_SIZE, Lock()
    numbers = iter(range(1, steps + 1))

    def take_steps(rng: np.random.Generator) -> None:
        learners, gradients = [Learner(each, weights) for each in games], _make_zeros(weights)
        for step in numbers:
            variant = rng.choice(len(games), p=shares)
            learners[variant].add_gradients(gradients, weights, rng.choice(rows[variant], _BATCH_SIZE))
            step_rate = rate * min(step / _WARM_UP_STEPS, 1 - (step - 1) / steps)
            with lock:
                for name, gradient in gradients.items():
                    optimisers[name].step(
                        gradient, step_rate * (_EMBEDDING_RATE if name == "embedding" else 1)
                    )
                    gradient[:] = 0

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(take_steps, rng.spawn(threads)))
    return weights


def measure_losses(weights: Weights, games: Games) -> tuple[float, float]:
    """The mean losses on the values and on the moves of these games."""
    return Learner(games, weights).add_gradients(
        _make_zeros(weights), weights, np.flatnonzero(games.is_labelled)
    )


def _make_zeros(weights: Weights) -> Weights:
    return {name: np.zeros_like(array) for name, array in weights.items()}


def _unload_gradients(totals: Weights, gradients: Gradients, rules: Rules) -> None:
    """Move gradients to the stored layout and units, by reversing each step of `load_network`."""
    _spread_to_features(totals["embedding"], gradients, list_features(rules))
    policy_scale = CHANNEL_UNITS * (POLICY_PER_LOGIT << POLICY_BITS)
    for side, role in enumerate(ROLES[rules]):
        order = order_inputs(side)
        totals["first"][order] += gradients.first[side] * (CHANNEL_UNITS * POOL_SCALE)[:, None]
        totals["first_bias"][role] += gradients.first_bias[side]
        totals["policy"][:, order] += gradients.policy[side] * policy_scale
        totals["policy_bias"][role, order] += gradients.policy_bias[side] * policy_scale
    totals["second"] += gradients.second
    totals["second_bias"] += gradients.second_bias
    totals["value"] += gradients.value * SCORE_PER_LOGIT
    totals["error"] += gradients.error * SCORE_PER_LOGIT
    for total, by_distance in zip(totals["distance_bias"], gradients.distance_bias, strict=True):
        total += np.bincount(classify_distances(), by_distance) * POLICY_PER_LOGIT
    Gradients.clear(gradients)


@kernel
def _spread_to_features(total: Matrix, gradients: Gradients, features: Features) -> None:
    for pattern in range(1, len(features)):
        for line in range(2):
            for group in range(EMBEDDING // GROUP):
                gradient = (
                    load(gradients.embeddings[pattern, line, group * GROUP :], GROUP) * ACTIVATION_SCALE
                )
                for row in features[pattern, line, group % 2]:
                    add_to(total[row, group // 2 * GROUP :], gradient)
