"""The rules by which the search prunes, reduces and extends.

Depths are in hundredths of a ply. A move's `policy_gap` is how far its policy score is below the best one at
its node.
"""

import numpy as np

from engine.search.board.tables import MAKES_FOUR, MAKES_THREE
from engine.search.jit.kernel import kernel
from engine.search.move_ordering import FACING_FOUR, FACING_THREE, NO_DANGER
from engine.search.network.weights import POLICY_PER_LOGIT
from engine.search.parameters import Parameters

PLY = 100

_IIR_DEPTH = 4 * PLY
_LEAST_MARGIN_PERCENT = 20
_LOGARITHMS = np.rint(100 * np.log(np.arange(1, 512))).astype(np.int64)


@kernel
def _scale_margin(parameters: Parameters, margin: int, uncertainty: int) -> int:
    return margin * max(100 + parameters.margin_per_uncertainty * uncertainty, _LEAST_MARGIN_PERCENT) // 100


@kernel
def compute_futility_margin(parameters: Parameters, depth: int, danger: int, uncertainty: int) -> int:
    """How far above beta an estimate must be for reverse futility pruning to return it without a search."""
    margin = parameters.futility_margin + parameters.futility_per_ply * depth // PLY
    return _scale_margin(
        parameters, margin + parameters.futility_in_danger * (danger != NO_DANGER), uncertainty
    )


@kernel
def compute_razor_margin(parameters: Parameters, depth: int, uncertainty: int) -> int:
    """How far below alpha an estimate must be for razoring to return it, once no VCF has been found."""
    return _scale_margin(
        parameters, parameters.razor_margin + parameters.razor_per_ply * depth // PLY, uncertainty
    )


@kernel
def soften_score(score: int, bound: int, percent: int) -> int:
    """Move the score of a pruned node part of the way to the bound that it passed, since it is a guess."""
    return score - int((score - bound) * percent / 100)


@kernel
def adjust_for_uncertainty(parameters: Parameters, depth: int, uncertainty: int) -> int:
    """Search a little deeper where the network expects to be wrong, and less deep where it is sure."""
    return depth + parameters.depth_per_uncertainty * uncertainty


@kernel
def apply_internal_iterative_reduction(parameters: Parameters, depth: int) -> int:
    """The depth for a node with no transposition table move, which is unlikely to be important."""
    return depth - parameters.iir_reduction if depth >= _IIR_DEPTH else depth


@kernel
def allows_late_move_pruning(parameters: Parameters, depth: int, tried: int, policy_gap: int) -> bool:
    """Whether this move and all later ones can be skipped, after `tried` moves have been searched."""
    return (
        tried >= (parameters.move_count + parameters.move_count_per_ply * depth // PLY) // 100
        or policy_gap > parameters.policy_gap + parameters.policy_gap_per_ply * depth // PLY
    )


@kernel
def get_depth_cost(parameters: Parameters, threat: int, danger: int) -> int:
    """The depth that a move uses up. Forcing moves have few replies, so they cost less than a ply."""
    if danger == FACING_FOUR:
        return 0
    if threat >= MAKES_FOUR:
        return parameters.four_cost
    if danger == FACING_THREE:
        return parameters.defence_cost
    return parameters.three_cost if threat >= MAKES_THREE else PLY


@kernel
def compute_late_move_reduction(
    parameters: Parameters,
    depth: int,
    tried: int,
    policy_gap: int,
    fail_low_signs: int,
    is_pv_node: bool,
    losing: bool,
) -> int:
    """How much shallower the first search of a later move is.

    `fail_low_signs` counts the reasons to expect little of it: the node was expected to cut off and has not,
    and the static evaluation is not improving. `losing` is whether every move so far is proved to lose.
    """
    lateness = int(_LOGARITHMS[max(depth, 0) // PLY] * _LOGARITHMS[tried])
    reduction = (
        parameters.lmr_scale * lateness // 10_000
        + parameters.lmr_per_logit * policy_gap // POLICY_PER_LOGIT
        + parameters.lmr_per_sign * fail_low_signs
    )
    reduction = reduction * parameters.lmr_pv_percent // 100 if is_pv_node else reduction
    return reduction * parameters.lmr_losing_percent // 100 if losing else reduction
