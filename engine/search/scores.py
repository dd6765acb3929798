"""The search's scores: estimates in scaled log-odds, and proved wins and losses."""

import math

SCORE_PER_LOGIT = 200  # An estimate is the log-odds of winning times this.

# A win in n plies scores WIN - n, and a loss the negative of that. Only such scores lie beyond PROVED.
WIN, PROVED = 30_000, 29_000

# A search's score overstates its lead by this factor, as `benchmarks.match --calibration` shows.
OVERCONFIDENCE = 1.1


def to_win_probability(score: float) -> float:
    """The chance of winning for the side whose score this is. A proved result gives exactly 0 or 1."""
    return (1 + math.tanh(score / SCORE_PER_LOGIT / 2)) / 2


def to_score(chance: float) -> int:
    """The inverse of `to_win_probability`, for a result that is not proved."""
    return round(2 * SCORE_PER_LOGIT * math.atanh(2 * chance - 1))
