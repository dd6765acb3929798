"""How each level chooses its move. Importing this compiles or loads the search."""

from collections.abc import Callable
from random import Random

from engine.levels import Level
from engine.ranking import Ranking
from engine.rules import Board, GameOverError, Point
from engine.search.solver import Solver

__all__ = ["choose_move"]


def choose_move(board: Board, level: Level, rng: Random) -> Point:
    """The same board, level and state of `rng` always give the same move."""
    if board.outcome:
        raise GameOverError("The game is over.")
    return _PLAYERS[level](board, Ranking(board).rank(rng), rng)


def _play_easy(board: Board, ranked: list[Point], rng: Random) -> Point:
    return ranked[0] if rng.random() < 0.3 else rng.choice(ranked)


def _play_medium(board: Board, ranked: list[Point], rng: Random) -> Point:
    return rng.choice(ranked[:5])


def _play_classic(board: Board, ranked: list[Point], rng: Random) -> Point:
    return ranked[0]


def _play_hard(board: Board, ranked: list[Point], rng: Random) -> Point:
    solver = Solver(board)
    if vcf := solver.find_vcf():
        return vcf[0]
    return next((point for point in ranked if solver.leaves_no_vcf(point)), ranked[0])


_PLAYERS: dict[Level, Callable[[Board, list[Point], Random], Point]] = {
    Level.EASY: _play_easy,
    Level.MEDIUM: _play_medium,
    Level.CLASSIC: _play_classic,
    Level.HARD: _play_hard,
}
