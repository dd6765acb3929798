import sys

import numpy as np
import pytest

from engine.rules import Rules
from engine.search.board.tables import load_tables
from engine.search.network.weights import read_weights
from training.__main__ import main
from training.fit import Learner, draw_weights, fit, measure_losses
from training.games import Variant
from training.gradients import POLICY_LOSS_WEIGHT
from training.play import merge_games
from training.sampling import seed_thread
from training.self_play import SelfPlay


@pytest.fixture(scope="module")
def games():
    """Renju is the one rule set whose colours have different weights."""
    seed_thread(0)
    player = SelfPlay(Variant(Rules.RENJU, 11), load_tables(Rules.RENJU), nodes=50)
    return merge_games(player.play_game() for _ in range(12))[0]


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["training", *map(str, arguments), "--threads", "2"])
    main()


@pytest.mark.parametrize("name", sorted(read_weights().keys() - {"error"}))
def test_a_step_along_the_gradient_changes_the_loss_as_the_gradient_predicts(games, name):
    weights, rows = read_weights(), np.flatnonzero(games.is_labelled)
    gradients = {key: np.zeros_like(array) for key, array in weights.items()}
    Learner(games, weights).add_gradients(gradients, weights, rows)
    gradient, change = gradients[name] / len(rows), 0.004

    def measure_loss(sign):
        moved = weights[name] + np.float32(sign * change) * gradient / (gradient**2).sum()
        value_loss, policy_loss = measure_losses(weights | {name: moved}, games)
        return value_loss + POLICY_LOSS_WEIGHT * policy_loss

    assert (measure_loss(1) - measure_loss(-1)) / 2 == pytest.approx(change, rel=0.25)


def test_random_weights_learn_a_few_games(games):
    rng = np.random.default_rng(0)
    start = draw_weights(rng)
    fitted = fit(start, [games], samples=60_000, rate=0.03, threads=1, rng=rng)
    assert (np.array(measure_losses(fitted, games)) < np.array(measure_losses(start, games)) / 2).all()


def test_the_commands_fit_weights_to_played_games_and_then_play_with_those(monkeypatch, tmp_path):
    output = tmp_path / "new" / "weights.npz"
    with pytest.raises(SystemExit, match="no games"):
        run(monkeypatch, "fit", output, tmp_path)
    run(monkeypatch, "play", tmp_path / "first", "--positions", 1, "--nodes", 1)
    run(monkeypatch, "fit", output, tmp_path / "first", "--samples", 4096)
    assert all((array != read_weights(output)[name]).any() for name, array in read_weights().items())
    run(monkeypatch, "play", tmp_path / "second", "--weights", output, "--positions", 1, "--nodes", 1)
    assert len(list((tmp_path / "second").iterdir())) == 1
