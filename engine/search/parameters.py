"""The numbers that steer the search's pruning and reductions. `python -m training tune` tunes them.

Depths and reductions are in hundredths of a ply, margins are scores, and gaps are policy scores.
"""

from typing import Annotated

from engine.search.jit.kernel import Struct

_Int = Annotated[int, "i8"]


class Parameters(Struct):
    """They are data rather than constants, so that tuning can vary them without compiling again."""

    futility_margin: _Int
    futility_per_ply: _Int
    futility_in_danger: _Int
    razor_margin: _Int
    razor_per_ply: _Int
    futility_softening: _Int  # This and the next two are percentages.
    razor_softening: _Int
    margin_per_uncertainty: _Int
    depth_per_uncertainty: _Int
    iir_reduction: _Int
    move_count: _Int  # This and the next are in hundredths of a move.
    move_count_per_ply: _Int
    policy_gap: _Int
    policy_gap_per_ply: _Int
    defence_cost: _Int
    three_cost: _Int
    four_cost: _Int
    lmr_scale: _Int
    lmr_per_logit: _Int
    lmr_per_sign: _Int
    lmr_pv_percent: _Int
    lmr_losing_percent: _Int
    history_weight: _Int  # The most that the history heuristic can add to a policy score.
    countermove_bonus: _Int
    follow_up_bonus: _Int
    last_move_correction: _Int  # This and the next are the percentages of each correction that are applied.
    own_move_correction: _Int
    aspiration_window: _Int


TUNED = {
    "futility_margin": 30,
    "futility_per_ply": 60,
    "futility_in_danger": 102,
    "razor_margin": 190,
    "razor_per_ply": 148,
    "futility_softening": 38,
    "razor_softening": 18,
    "margin_per_uncertainty": 11,
    "depth_per_uncertainty": 6,
    "iir_reduction": 79,
    "move_count": 310,
    "move_count_per_ply": 138,
    "policy_gap": 153,
    "policy_gap_per_ply": 37,
    "defence_cost": 47,
    "three_cost": 69,
    "four_cost": 72,
    "lmr_scale": 42,
    "lmr_per_logit": 85,
    "lmr_per_sign": 35,
    "lmr_pv_percent": 83,
    "lmr_losing_percent": 156,
    "history_weight": 134,
    "countermove_bonus": 60,
    "follow_up_bonus": 50,
    "last_move_correction": 55,
    "own_move_correction": 25,
    "aspiration_window": 26,
}
