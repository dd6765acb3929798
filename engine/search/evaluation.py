"""The static evaluation as the search uses it: with its uncertainty, and corrected by earlier results.

The score and the uncertainty are packed into one integer, so that both fit in the transposition table.
Comparing two of those compares their scores.
"""

from engine.search.board.tables import Tables
from engine.search.jit.kernel import kernel
from engine.search.network.inference import estimate_error, evaluate
from engine.search.pruning import PLY
from engine.search.state import Search

_LEVELS, _USUAL_LEVEL, _ERROR_PER_LEVEL = 16, 7, 16

# A correction is a moving average of the evaluation's misses, in units of 1 / _GRAIN.
_GRAIN, _MAX_MISS = 16, 200
_MAX_WEIGHT, _FULL_WEIGHT = 8, 128


@kernel
def compute_static_eval(search: Search, tables: Tables, side: int) -> int:
    """Ask the network for its score and for how far it is likely to be wrong."""
    score = evaluate(search.accumulator, search.position, tables, side)
    level = estimate_error(search.accumulator, tables) // _ERROR_PER_LEVEL
    return score * _LEVELS + max(0, min(level, _LEVELS - 1))


@kernel
def read_uncertainty(static_eval: int) -> int:
    """A number from -7 in the plainest positions to 8 in the sharpest, which is about 0 on average."""
    return static_eval % _LEVELS - _USUAL_LEVEL


@kernel
def correct_score(search: Search, tables: Tables, side: int, ply: int, static_eval: int) -> int:
    """The score, shifted by how it has missed after each of the last two moves elsewhere in the tree.

    This is known as correction history.
    """
    parameters, corrections = tables.parameters, search.corrections[side]
    shift = corrections[0, search.path[ply + 1]] * parameters.last_move_correction
    shift += corrections[1, search.path[ply]] * parameters.own_move_correction
    return static_eval // _LEVELS + int(shift) // (100 * _GRAIN)


@kernel
def update_corrections(
    search: Search, side: int, ply: int, depth: int, score: int, alpha: int, beta: int
) -> None:
    """Learn from a node's unproved score, unless it is a bound that the static evaluation already obeys."""
    miss = score - search.static_evals[ply] // _LEVELS
    if score > alpha if miss > 0 else score < beta:
        target, weight = _GRAIN * max(-_MAX_MISS, min(miss, _MAX_MISS)), min(depth // PLY + 1, _MAX_WEIGHT)
        for age in range(2):
            corrections, cell = search.corrections[side, age], search.path[ply + 1 - age]
            corrections[cell] += (target - corrections[cell]) * weight // _FULL_WEIGHT
