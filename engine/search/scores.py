"""The search's scores: estimates in scaled log-odds, and proved wins and losses."""

import math

SCORE_PER_LOGIT = 200  # An estimate is the log-odds of winning times this.

# A win in n plies scores WIN - n, and a loss the negative of that. Only such scores lie beyond PROVED.
WIN, PROVED = 30_000, 29_000

# A search's score overstates its lead, and more so as the board fills and a draw becomes likely. These fit
# the results of self-play, which `benchmarks.match --calibration` compares with the reported chances.
_OVERCONFIDENCE, _CROWDED_SHARE = 1.1, 0.355


def calibrate(score: int, filled_share: float) -> float:
    """The score that predicts the result, when this share of the board's points hold stones."""
    return score if abs(score) > PROVED else score / (_OVERCONFIDENCE + (filled_share / _CROWDED_SHARE) ** 4)


def to_win_probability(score: float) -> float:
    """The chance of winning for the side whose score this is. A proved result gives exactly 0 or 1."""
    return (1 + math.tanh(score / SCORE_PER_LOGIT / 2)) / 2


def to_score(chance: float) -> int:
    """The inverse of `to_win_probability`, for a result that is not proved."""
    return round(2 * SCORE_PER_LOGIT * math.atanh(2 * chance - 1))
