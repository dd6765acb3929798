from random import Random

import pytest

from benchmarks.match import Game, decide_sprt


def run_sprt(rng, elo):
    chance, pairs = 1 / (1 + 10 ** (-elo / 400)), []
    while (accepted := decide_sprt(pairs, 0, 100)) is None:
        pairs.append(tuple(Game(score=float(rng.random() < chance)) for _ in range(2)))
    return accepted


@pytest.mark.parametrize("elo", [0, 100])
def test_the_sequential_test_usually_accepts_the_true_difference(elo):
    rng = Random(elo)
    assert sum(run_sprt(rng, elo) == elo for _ in range(60)) >= 54
