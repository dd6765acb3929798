"""Games that the engine plays against itself from random openings, labelled with its searches' results."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from engine.search.alphabeta import iterative_deepening
from engine.search.board.position import toggle_stone
from engine.search.board.tables import Tables
from engine.search.jit.kernel import Struct, kernel
from engine.search.move_ordering import FACING_FOUR, classify_danger, list_moves
from engine.search.scores import PROVED, to_win_probability
from engine.search.state import MAX_PLY, UNLIMITED, Search, begin_search
from training.games import NO_POINT, PLY, Games, Plies, Variant
from training.sampling import (
    cell_to_index,
    has_quick_win,
    prepare_search,
    sample_move,
    sample_opening,
    toggle_stones,
)

_MAX_PLIES = 100  # Most longer games are dead draws.
_EXPLORATION_RATE = 0.15  # This share of the moves is sampled from the engine's policy.
_TD_LAMBDA = 0.8  # The share of a position's value label that comes from the next position's label.

_to_win_probability = kernel(to_win_probability)


class _Game(Struct):
    length: Annotated[int, "i8"]
    cells: Annotated[NDArray[np.int64], f"({_MAX_PLIES},)i8"]
    # For each ply, the share of its value label that will come from the next ply's label.
    lambdas: Annotated[NDArray[np.float32], f"({_MAX_PLIES},)f4"]


class SelfPlay:
    """Plays games of one variant, on one thread at a time. The tables must be for the variant's rules."""

    def __init__(self, variant: Variant, tables: Tables, nodes: int) -> None:
        self._variant, self._tables, self._nodes = variant, tables, nodes
        self._search = prepare_search(tables, variant.size)

    def play_game(self) -> Games:
        """A game that ends once the side to move has a quick win."""
        game, rows = _Game.allocate(), np.zeros(_MAX_PLIES, PLY)
        rows["ply"], rows["played"], rows["best"] = np.arange(_MAX_PLIES), NO_POINT, NO_POINT
        _play_game(game, rows, self._search, self._tables, self._nodes)
        return Games(self._variant, rows[: game.length + 1])


@kernel
def _play(game: _Game, rows: Plies, search: Search, tables: Tables, cell: int, td_lambda: float) -> None:
    ply = game.length
    rows[ply]["played"] = cell_to_index(cell, search.position.size)
    game.cells[ply], game.lambdas[ply], game.length = cell, td_lambda, ply + 1
    toggle_stone(search.position, tables, cell, ply % 2)


@kernel
def _take_turn(game: _Game, rows: Plies, search: Search, tables: Tables, nodes: int) -> bool:
    """Label the position and play a move, or return false if the game ends here."""
    ply, side, position = game.length, game.length % 2, search.position
    if has_quick_win(search, tables, side):
        rows[ply]["value"] = 1
        return False
    danger = classify_danger(position, tables, side)
    begin_search(search, nodes, UNLIMITED, game.cells[ply - 1], game.cells[ply - 2] if ply > 1 else 0)
    iterative_deepening(search, tables, side, 1 if danger == FACING_FOUR else MAX_PLY)
    rows[ply]["value"] = _to_win_probability(search.score)
    best = cell = int(search.line[0])
    if not best or ply >= min(_MAX_PLIES - 1, position.size**2 // 2):
        return False
    if danger == FACING_FOUR:
        _play(game, rows, search, tables, best, 1.0)
        return True
    rows[ply]["best"] = cell_to_index(best, position.size)
    if np.random.random() < _EXPLORATION_RATE:
        cell = (
            sample_move(search, tables, side, list_moves(search.moves[0], position, tables, side, danger))
            or best
        )
    _play(
        game, rows, search, tables, cell, _TD_LAMBDA if cell == best and abs(search.score) <= PROVED else 0.0
    )
    return True


@kernel
def _play_game(game: _Game, rows: Plies, search: Search, tables: Tables, nodes: int) -> None:
    for ply in range(sample_opening(game.cells[:], search, tables)):
        _play(game, rows, search, tables, game.cells[ply], 0.0)
    while _take_turn(game, rows, search, tables, nodes):
        pass
    toggle_stones(search, tables, game.cells[: game.length])
    # Turn the searches' values into TD(λ) returns.
    for ply in range(game.length - 1, -1, -1):
        rows[ply]["value"] += game.lambdas[ply] * (1 - rows[ply + 1]["value"] - rows[ply]["value"])
