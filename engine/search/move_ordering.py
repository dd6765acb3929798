"""Move generation and move ordering.

A scored move is one integer, `score * CELLS + cell`, so that comparing two moves compares their scores.
"""

import numpy as np

from engine.search.board.position import CELLS, Position
from engine.search.board.shapes import REACH, WIDTH
from engine.search.board.tables import MAKES_FIVE, MAKES_TWO_FOURS, Tables
from engine.search.board.tactics import Moves, find_block, find_open_four_point, list_defences
from engine.search.jit.intrinsics import as_index, count_trailing_zeros
from engine.search.jit.kernel import kernel
from engine.search.network.inference import compute_policy_score, compute_policy_weights
from engine.search.state import Search

# The danger to the side to move. FACING_THREE covers any threat to make an open four or two fours.
NO_DANGER, FACING_THREE, FACING_FOUR = range(3)

ABOVE_ALL_MOVES, NO_MORE_MOVES = (1 << 31) - 1, -(1 << 31)

_HISTORY_LIMIT, _BONUS_PER_PLY = 4096, 80


@kernel
def classify_danger(position: Position, tables: Tables, side: int) -> int:
    """The most urgent threat that this side must answer."""
    if position.strongest[1 - side] >= MAKES_FIVE:
        return FACING_FOUR
    if position.strongest[1 - side] >= MAKES_TWO_FOURS and find_open_four_point(
        position, tables, 1 - side, 0
    ):
        return FACING_THREE
    return NO_DANGER


@kernel
def list_points(moves: Moves, position: Position, nearby: bool) -> int:
    """Fill `moves` with the empty cells near a stone, or else with the others. Returns their count.

    A cell is near if it is within two of a stone, or three along a line.
    """
    count, stones, inside = 0, position.stones, (1 << position.size) - 1 << REACH
    for row in range(REACH, REACH + position.size):
        square = stones[row - 2] | stones[row - 1] | stones[row] | stones[row + 1] | stones[row + 2]
        three_rows_away = stones[row - 3] | stones[row + 3]
        three_columns_away = three_rows_away | stones[row]
        near = square << 2 | square << 1 | square | square >> 1 | square >> 2
        near |= three_columns_away << 3 | three_rows_away | three_columns_away >> 3
        wanted = inside & ~stones[row] & (near if nearby else ~near)
        while wanted:
            moves[as_index(count)] = row * WIDTH + count_trailing_zeros(wanted)
            count, wanted = count + 1, wanted & wanted - 1
    return count


@kernel
def list_moves(moves: Moves, position: Position, tables: Tables, side: int, danger: int) -> int:
    """Fill `moves` with the answers to the danger, or else the cells near a stone. Returns their count.

    The list may include renju fouls.
    """
    if danger == NO_DANGER:
        return list_points(moves, position, True)
    if danger == FACING_THREE:
        return list_defences(moves, position, tables, side)
    count, block = 0, find_block(position, tables, side, 0)
    while block:
        moves[count] = block
        count, block = (
            count + 1,
            0 if tables.closed_five_wins else find_block(position, tables, side, block + 1),
        )
    return count


@kernel
def pick_move(moves: Moves, count: int, previous: int) -> int:
    """The best scored move below `previous`, or NO_MORE_MOVES.

    Most nodes try only a few moves, so scanning for each is faster than sorting.
    """
    best, limit = np.int32(NO_MORE_MOVES), np.int32(previous)
    for index in range(count):
        best = max(best, moves[index] if moves[index] < limit else np.int32(NO_MORE_MOVES))
    return int(best)


@kernel
def score_moves(search: Search, tables: Tables, side: int, ply: int, count: int) -> None:
    """Turn this ply's cells into scored moves, by the network's policy and the moves' history."""
    if count < 2:
        return
    compute_policy_weights(search.accumulator, search.position, tables, side)
    parameters, moves, history = tables.parameters, search.moves[ply], search.history[side]
    last, before_last = search.path[ply + 1], search.path[ply]
    countermove, follow_up = search.refutations[side, 0, last], search.refutations[side, 1, before_last]
    for index in range(count):
        cell = moves[index]
        score = compute_policy_score(search.accumulator, tables, cell, last, before_last)
        score += history[as_index(cell)] * parameters.history_weight // _HISTORY_LIMIT
        score += (cell == countermove) * parameters.countermove_bonus
        score += (cell == follow_up) * parameters.follow_up_bonus
        moves[index] = score * CELLS + cell


@kernel
def _add_history(search: Search, side: int, cell: int, bonus: int) -> None:
    """Add a bonus that shrinks as the entry nears its limit, which is known as history gravity."""
    search.history[side, cell] += bonus - search.history[side, cell] * abs(bonus) // _HISTORY_LIMIT


@kernel
def update_history(search: Search, side: int, ply: int, count: int, move: int, cell: int, depth: int) -> None:
    """Reward the move that caused a beta cutoff, and penalise the moves that were ordered before it."""
    bonus = min(_BONUS_PER_PLY * depth // 100, _HISTORY_LIMIT // 4)
    _add_history(search, side, cell, bonus)
    for age in range(2):
        search.refutations[side, age, search.path[ply + 1 - age]] = cell
    for other in search.moves[ply, :count]:
        if other > move:
            _add_history(search, side, other % CELLS, -bonus)
