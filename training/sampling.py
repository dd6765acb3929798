"""Random moves and openings, drawn with the engine's own network."""

import math

import numpy as np

from engine.search.board.fouls import is_forbidden
from engine.search.board.position import CELLS, clear_board, locate_cell, toggle_stone
from engine.search.board.shapes import EMPTY, REACH, WIDTH, Int64s
from engine.search.board.tables import Tables
from engine.search.board.tactics import count_plies_to_five
from engine.search.jit.kernel import kernel
from engine.search.move_ordering import score_moves
from engine.search.network.accumulator import reset_accumulator
from engine.search.network.inference import evaluate
from engine.search.network.weights import POLICY_PER_LOGIT
from engine.search.solvers.quick_vcf import find_quick_vcf
from engine.search.state import Search, allocate_search

MAX_OPENING_STONES = 8

_TEMPERATURE = 1.4  # A search also meets poor moves, so they are drawn more often than the policy suggests.
_BALANCED_SCORE, _BALANCED_SHARE, _OPENING_ATTEMPTS = 120, 0.85, 40
_TABLE_MB = 1  # Short searches are faster with a transposition table that fits the CPU cache.


def prepare_search(tables: Tables, size: int) -> Search:
    """The state for many short searches, with an empty board of this size."""
    search = allocate_search(_TABLE_MB)
    clear_board(search.position, tables, size)
    reset_accumulator(search.accumulator, search.position, tables)
    return search


@kernel
def seed_thread(seed: int) -> None:
    """Seed the random numbers of the kernels that this thread runs, which otherwise differ on each run."""
    np.random.seed(seed)


@kernel
def cell_to_index(cell: int, size: int) -> int:
    """Convert a cell of the search's padded board to `row * size + column`."""
    return (cell // WIDTH - REACH) * size + cell % WIDTH - REACH


@kernel
def index_to_cell(index: int, size: int) -> int:
    """The inverse of `cell_to_index`."""
    return locate_cell(index % size, index // size)


@kernel
def toggle_stones(search: Search, tables: Tables, cells: Int64s) -> None:
    """Place a game's stones, which alternate from black, or take them all back."""
    for ply in range(len(cells)):
        toggle_stone(search.position, tables, cells[ply], ply % 2)


@kernel
def has_quick_win(search: Search, tables: Tables, side: int) -> bool:
    """Whether the side to move has a win that the search finds without asking the network."""
    return count_plies_to_five(search.position, tables, side) > 0 or find_quick_vcf(search, tables, side) > 0


@kernel
def sample_move(search: Search, tables: Tables, side: int, count: int) -> int:
    """Draw a legal move by its policy from the first `count` of `search.moves[0]`, or return 0."""
    score_moves(search, tables, side, 0, count)
    best, best_key = 0, -math.inf
    for move in search.moves[0, :count]:
        # Adding Gumbel noise to logits and taking the largest is the same as sampling from their softmax.
        key = move // CELLS / (POLICY_PER_LOGIT * _TEMPERATURE) + np.random.gumbel(0.0, 1.0)
        if key > best_key and not is_forbidden(search.position, tables, move % CELLS, side):
            best, best_key = move % CELLS, key
    return best


@kernel
def sample_opening(cells: Int64s, search: Search, tables: Tables) -> int:
    """Fill `cells` with a few random stones that lie close together, and return their count.

    Most openings are balanced by the static evaluation. The position must be empty, and is left so.
    """
    size, count, spread = (
        search.position.size,
        np.random.randint(1, MAX_OPENING_STONES),
        np.random.randint(2, 6),
    )
    for _ in range(_OPENING_ATTEMPTS if np.random.random() < _BALANCED_SHARE else 1):
        centre_column, centre_row, placed = np.random.randint(0, size), np.random.randint(0, size), 0
        while placed < count:
            column = centre_column + np.random.randint(-spread, spread + 1)
            cell = locate_cell(column, centre_row + np.random.randint(-spread, spread + 1))
            if search.position.cells[cell] == EMPTY:
                toggle_stone(search.position, tables, cell, placed % 2)
                cells[placed], placed = cell, placed + 1
        score = evaluate(search.accumulator, search.position, tables, count % 2)
        toggle_stones(search, tables, cells[:count])
        if abs(score) < _BALANCED_SCORE:
            break
    return count
