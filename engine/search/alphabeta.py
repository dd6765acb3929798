"""Alpha-beta search, as principal variation search with iterative deepening.

Depths are in hundredths of a ply, and scores are from the point of view of the side to move. A score beyond
PROVED is certain, because no move is pruned until another move is known not to lose.
"""

from engine.search.board.fouls import is_forbidden
from engine.search.board.position import CELLS, STONE_KEYS, toggle_stone
from engine.search.board.tables import MAKES_FOUR, Tables
from engine.search.board.tactics import count_plies_to_five
from engine.search.evaluation import compute_static_eval, correct_score, read_uncertainty, update_corrections
from engine.search.jit.kernel import kernel
from engine.search.move_ordering import (
    ABOVE_ALL_MOVES,
    FACING_FOUR,
    NO_DANGER,
    NO_MORE_MOVES,
    classify_danger,
    list_moves,
    list_points,
    pick_move,
    score_moves,
    update_history,
)
from engine.search.pruning import (
    PLY,
    adjust_for_uncertainty,
    allows_late_move_pruning,
    apply_internal_iterative_reduction,
    compute_futility_margin,
    compute_late_move_reduction,
    compute_razor_margin,
    get_depth_cost,
    soften_score,
)
from engine.search.scores import PROVED, WIN
from engine.search.solvers.quick_vcf import find_quick_vcf
from engine.search.state import MAX_PLY, Search, place_stone, should_stop
from engine.search.transposition import (
    EXACT,
    LOWER_BOUND,
    UPPER_BOUND,
    find_entry,
    prefetch_entry,
    read_best_move,
    read_bound,
    read_depth,
    read_score,
    read_static_eval,
    store_entry,
)

_NO_CUTOFF = WIN + 1
# The depth stored for a position that has been evaluated, but not yet searched for a VCF.
_DEPTH_BEFORE_VCF = -PLY
_FIRST_DEPTH_NODES = 50_000  # Depth 1 usually takes about 200, but a sharp position can extend it.

# These are the stages of move generation at a node, in order.
_TT_MOVE, _GENERATE, _NEAR_MOVES, _FAR_MOVES = range(4)


@kernel
def _adjust_win_distance(score: int, plies: int) -> int:
    """Convert a proved score to count from `plies` further down the tree. Other scores are unchanged."""
    return score + plies if score > PROVED else score - plies if score < -PROVED else score


@kernel
def _update_pv(search: Search, ply: int, cell: int) -> None:
    """Make this ply's principal variation the move, followed by the next ply's principal variation."""
    search.pv_table[ply, 0] = cell
    for index in range(MAX_PLY - ply):
        search.pv_table[ply, index + 1] = search.pv_table[ply + 1, index]
        if not search.pv_table[ply + 1, index]:
            break


@kernel
def _save_result(search: Search, score: int) -> None:
    """Keep the root's principal variation and score as the search's result so far."""
    search.score = score
    # A move that fails high has no continuation yet, so it keeps the one from the last iteration.
    if search.pv_table[0, 0] == search.line[0] and not search.pv_table[0, 1]:
        return
    for index in range(MAX_PLY):
        search.line[index] = search.pv_table[0, index]


@kernel
def _try_early_cutoff(
    search: Search, tables: Tables, side: int, alpha: int, beta: int, depth: int, ply: int, danger: int
) -> int:
    """The node's score if it can be found without searching any move, and otherwise _NO_CUTOFF.

    In the second case, the node's static evaluation is left in `search.static_evals`.
    """
    position, tt, is_null_window = search.position, search.tt, beta - alpha == 1
    key, parameters = position.key ^ side, tables.parameters
    # A transposition table entry may decide the node, or at least improve on its static evaluation.
    entry = find_entry(tt, key)
    tt_score, bound = _adjust_win_distance(read_score(entry), -ply), read_bound(entry)
    tt_depth = read_depth(entry) if entry else _DEPTH_BEFORE_VCF
    if abs(tt_score) > PROVED and bound & (LOWER_BOUND if tt_score > 0 else UPPER_BOUND):
        return tt_score
    if is_null_window and tt_depth >= depth and bound & (LOWER_BOUND if tt_score >= beta else UPPER_BOUND):
        return tt_score
    static_eval = read_static_eval(entry) if entry else compute_static_eval(search, tables, side)
    estimate = correct_score(search, tables, side, ply, static_eval)
    uncertainty = read_uncertainty(static_eval)
    tt_is_better = tt_depth > 0 and bound & (LOWER_BOUND if tt_score > estimate else UPPER_BOUND)
    estimate = tt_score if tt_is_better and abs(tt_score) < PROVED else estimate
    search.static_evals[ply], depth = static_eval, adjust_for_uncertainty(parameters, depth, uncertainty)

    # A leaf stands pat if its estimate reaches beta. Reverse futility pruning does so earlier, with a margin.
    may_prune = is_null_window and -PROVED < beta <= PROVED
    margin = compute_futility_margin(parameters, depth, danger, uncertainty) if depth > 0 else 0
    if estimate >= beta + margin and (depth <= 0 or may_prune):
        if not entry:
            store_entry(tt, key, estimate, LOWER_BOUND, _DEPTH_BEFORE_VCF, 0, static_eval)
        return soften_score(estimate, beta, parameters.futility_softening * may_prune)

    # A quick VCF search plays the part of quiescence search.
    has_fours = tt_depth == _DEPTH_BEFORE_VCF and position.strongest[side] >= MAKES_FOUR
    plies = find_quick_vcf(search, tables, side) if has_fours else 0
    if plies:
        store_entry(tt, key, WIN - plies, LOWER_BOUND, max(depth, 0), 0, static_eval)
        return WIN - ply - plies

    # Without a VCF, a leaf returns its estimate. Razoring does so earlier, if that is far below alpha.
    if depth <= 0 or (may_prune and estimate <= alpha - compute_razor_margin(parameters, depth, uncertainty)):
        if tt_depth == _DEPTH_BEFORE_VCF:
            store_entry(tt, key, estimate, EXACT, 0, 0, static_eval)
        return soften_score(estimate, alpha, parameters.razor_softening * may_prune)
    return _NO_CUTOFF


@kernel
def _search(
    search: Search, tables: Tables, side: int, alpha: int, beta: int, depth: int, ply: int, is_cut_node: bool
) -> int:
    """The fail-soft score of the position. `is_cut_node` is whether a move is expected to reach `beta`."""
    position, tt, enemy, is_pv_node = search.position, search.tt, 1 - side, beta - alpha > 1
    parameters, search.pv_table[ply, 0] = tables.parameters, 0

    # 1. Stop at a limit or at a win that the threats show, and apply mate distance pruning.
    if ply:
        if should_stop(search) or ply == MAX_PLY - 1:
            return 0
        plies = count_plies_to_five(position, tables, side)
        if plies:
            return WIN - ply - plies
        if alpha >= WIN - ply - 3:
            return alpha

    # 2. Try to cut off without searching a move. A side that faces a four always goes on to block it.
    key, danger, tt_move = position.key ^ side, classify_danger(position, tables, side), 0
    tt_depth = depth  # The table holds a node's depth from before the adjustment for uncertainty.
    if ply == 0:
        tt_move, search.static_evals[0] = search.line[0], compute_static_eval(search, tables, side)
    elif danger == FACING_FOUR:
        search.static_evals[ply] = -search.static_evals[ply - 1]
    else:
        score = _try_early_cutoff(search, tables, side, alpha, beta, depth, ply, danger)
        if score != _NO_CUTOFF:
            return score
        tt_move = read_best_move(find_entry(tt, key))
        tt_depth = depth if tt_move else apply_internal_iterative_reduction(parameters, depth)
        depth = adjust_for_uncertainty(parameters, tt_depth, read_uncertainty(search.static_evals[ply]))

    # 3. Try the transposition table's move, and then the others in order of policy score. Points far from
    # every stone are generated only if all the near ones lose.
    best, original_alpha = -WIN + ply + (2 if danger == FACING_FOUR else 4), alpha
    best_cell = tried = count = top = 0
    stage, move, moves = _TT_MOVE if tt_move else _GENERATE, NO_MORE_MOVES, search.moves[ply]
    while True:
        move = pick_move(moves, count, move)
        if stage == _TT_MOVE:
            stage, cell, policy_gap = _GENERATE, tt_move, 0
        elif move != NO_MORE_MOVES:
            cell, policy_gap = move % CELLS, max(top - move, 0) // CELLS
            if cell == tt_move:
                continue
        elif stage == _GENERATE or (stage == _NEAR_MOVES and danger == NO_DANGER and best < -PROVED):
            stage += 1
            count = (
                list_moves(moves, position, tables, side, danger)
                if stage == _NEAR_MOVES
                else list_points(moves, position, False)
            )
            score_moves(search, tables, side, ply, count)
            move = ABOVE_ALL_MOVES
            top = pick_move(moves, count, ABOVE_ALL_MOVES) if stage == _NEAR_MOVES else top
            continue
        else:
            break
        if ply and best > -PROVED and allows_late_move_pruning(parameters, depth, tried, policy_gap):
            break
        if (ply == 0 and search.excluded[cell]) or is_forbidden(position, tables, cell, side):
            continue

        # 4. Search the move. Every move but the first gets a null window and a late move reduction, and is
        # searched again if it beats alpha.
        new_depth = depth - get_depth_cost(parameters, position.threats[side, cell], danger)
        prefetch_entry(tt, key ^ STONE_KEYS[side, cell] ^ 1)
        place_stone(search, tables, cell, side)
        search.path[ply + 2], score = cell, beta
        if tried:
            fail_low_signs = is_cut_node + (
                ply > 1 and search.static_evals[ply] < search.static_evals[ply - 2]
            )
            reduction = compute_late_move_reduction(
                parameters, depth, tried, policy_gap, fail_low_signs, is_pv_node, best < -PROVED
            )
            reduced = max(new_depth - reduction, min(new_depth, 1))
            score = -_search(search, tables, enemy, -alpha - 1, -alpha, reduced, ply + 1, tried > 0)
            if score > alpha and reduced < new_depth - PLY // 2:
                score = -_search(
                    search, tables, enemy, -alpha - 1, -alpha, new_depth, ply + 1, not is_cut_node
                )
        if not tried or (is_pv_node and alpha < score and (score < beta or ply == 0)):
            score = -_search(
                search, tables, enemy, -beta, -alpha, new_depth, ply + 1, not (is_cut_node or is_pv_node)
            )
        toggle_stone(position, tables, cell, side)
        if search.stopped:
            return 0

        tried, best = tried + 1, max(best, score)
        if score > alpha:
            best_cell, alpha = cell, score
            if is_pv_node:
                _update_pv(search, ply, cell)
            # A better root move is kept even if this iteration is never finished.
            if ply == 0 and score > -PROVED:
                _save_result(search, score)
            if score >= beta:
                break

    # 5. Update the histories and the transposition table.
    if not tried and danger == NO_DANGER:
        return 0  # The board is full.
    if danger != FACING_FOUR and best >= beta and depth > PLY // 2:
        update_history(search, side, ply, count, move, best_cell, depth)
    if danger != FACING_FOUR and ply and abs(best) < PROVED:
        update_corrections(search, side, ply, depth, best, original_alpha, beta)
    if danger != FACING_FOUR and (ply or not search.has_exclusions):
        bound = LOWER_BOUND if best >= beta else EXACT if best > original_alpha else UPPER_BOUND
        store_entry(
            tt, key, _adjust_win_distance(best, ply), bound, tt_depth, best_cell, search.static_evals[ply]
        )
    return best


@kernel
def iterative_deepening(search: Search, tables: Tables, side: int, max_depth: int) -> None:
    """Search one ply deeper each time, with aspiration windows, until a limit or a proof.

    A second call for the same position goes on from the depth that the first one finished.
    """
    search.first_depth_limit = search.nodes + _FIRST_DEPTH_NODES
    for plies in range(search.depth + 1, max_depth + 1):
        window = tables.parameters.aspiration_window + abs(search.score) // 8 if plies > 3 else 2 * WIN
        alpha, beta = max(search.score - window, -WIN), min(search.score + window, WIN)
        while True:
            score = _search(search, tables, side, alpha, beta, plies * PLY + search.extra_depth, 0, False)
            if search.stopped:
                return
            if alpha < score < beta or score > PROVED:
                break
            window *= 2
            if score <= alpha:
                alpha = max(score - window, -WIN)
            else:
                beta = min(score + window, WIN)
        search.depth = plies
        _save_result(search, score)
        if abs(score) > PROVED:
            return
