"""The five numbers that define a strength of the ladder. This module does not load the search."""

import math
from bisect import bisect_left
from functools import cache
from typing import NamedTuple


class Skill(NamedTuple):
    """How much a player notices, how well it judges, and how much it searches."""

    four_oversight: float  # The odds of overlooking the plainest four.
    three_oversight: float  # The odds of overlooking the plainest open three.
    noise: float  # The standard deviation of the error in the logarithm of a point's worth.
    width: float  # The mean number of moves that it considers. With only one, there is no search.
    nodes: float  # The limit of the search that chooses among those moves.


# Each key is a place on the ladder, chosen so that the steps in rating are even. After changing a row, run
# `python -m benchmarks.ladder`, which checks the steps and writes the ratings.
_ANCHORS = {
    1: Skill(0.45, 1.5, 1.2, 1, 0),
    2.7: Skill(0.15, 0.6, 0.8, 1, 0),
    4.3: Skill(0.05, 0.3, 0.6, 1, 0),
    6: Skill(0, 0.15, 0.5, 1, 0),
    7.3: Skill(0, 0.07, 0.4, 1.3, 0),
    8.7: Skill(0, 0.04, 0.35, 2, 0),
    10.2: Skill(0, 0.02, 0.3, 4, 0),
    11.5: Skill(0, 0.01, 0.25, 8, 20),
    13: Skill(0, 0, 0.2, 14, 150),
    14.5: Skill(0, 0, 0.1, 30, 600),
    16: Skill(0, 0, 0, 400, 2200),
    18: Skill(0, 0, 0, 400, 17_000),
    19: Skill(0, 0, 0, 400, 58_000),
    20: Skill(0, 0, 0, 400, 200_000),
}


@cache
def get_skill(strength: int) -> Skill:
    """The skill of a strength, interpolated between the nearest anchors.

    Interpolating log(1 + x) is geometric for counts such as nodes, and nearly linear for odds near zero.
    """
    if strength in _ANCHORS:
        return _ANCHORS[strength]
    anchors = sorted(_ANCHORS)
    index = bisect_left(anchors, strength)
    below, above = anchors[index - 1], anchors[index]
    share = (strength - below) / (above - below)
    values = (
        math.expm1((1 - share) * math.log1p(low) + share * math.log1p(high))
        for low, high in zip(_ANCHORS[below], _ANCHORS[above], strict=True)
    )
    # Rounding hides the last bits, in which one machine's logarithm may differ from another's.
    return Skill(*(round(value, 3) for value in values))
