"""How each level chooses its move. Importing this compiles or loads the search."""

from collections.abc import Callable
from random import Random

from engine.balance import choose_even_point, choose_option
from engine.levels import Level
from engine.ranking import Ranking
from engine.rules import PASS, Board, Choice, GameOverError, Move, Phase, Point, Rules
from engine.search.shapes import tabulate_shapes
from engine.search.solver import Solver

__all__ = ["choose_action", "choose_move", "load_tables"]


def load_tables() -> None:
    """Build every rule set's tables now rather than at first use, so that forked workers share them."""
    for rules in Rules:
        tabulate_shapes(rules)


def choose_move(board: Board, level: Level, rng: Random) -> Move:
    """The same board, level and state of `rng` always give the same move."""
    return _play(board, None, level, rng)


def choose_action(board: Board, phase: Phase, level: Level, rng: Random) -> Move | Choice:
    """Whatever the phase awaits, within the opening's rule. After the opening, this is `choose_move`."""
    if phase.options:
        return choose_option(board, phase)
    return _play(board, phase, level, rng) if phase.colors_settled else choose_even_point(board, phase, rng)


def _play(board: Board, phase: Phase | None, level: Level, rng: Random) -> Move:
    if board.outcome:
        raise GameOverError("The game is over.")
    ranked = Ranking(board, phase).rank(rng)
    return _PLAYERS[level](board, ranked, rng) if ranked else PASS


def _play_easy(board: Board, ranked: list[Point], rng: Random) -> Point:
    return ranked[0] if rng.random() < 0.3 else rng.choice(ranked)


def _play_medium(board: Board, ranked: list[Point], rng: Random) -> Point:
    return rng.choice(ranked[:5])


def _play_classic(board: Board, ranked: list[Point], rng: Random) -> Point:
    return ranked[0]


def _play_hard(board: Board, ranked: list[Point], rng: Random) -> Move:
    solver = Solver(board)
    if vcf := solver.find_vcf():
        return vcf[0]
    return next((point for point in ranked if solver.leaves_no_vcf(point)), ranked[0])


_PLAYERS: dict[Level, Callable[[Board, list[Point], Random], Move]] = {
    Level.EASY: _play_easy,
    Level.MEDIUM: _play_medium,
    Level.CLASSIC: _play_classic,
    Level.HARD: _play_hard,
}
