"""Finding puzzles in games, and answering a solver's moves."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.analysis import Engine, Limit, ProofKind
from engine.rules import PASS, Board, Move, Point
from engine.rules.board import swap_turn
from engine.search.solvers.vcf_solver import VcfSolver

FEWEST_FOURS = 2  # The shortest puzzle is a four-three followed by its open four.

_VCF_NODES = 20_000  # A VCF that takes more nodes than this to find is too hard for a person.
_VERDICT_LIMIT = Limit(nodes=500_000)
_CANDIDATE_LIMIT = Limit(nodes=50_000)
_NULL_MOVE_LIMIT = Limit(nodes=150_000)
_MAX_DEFENCES = 6


@dataclass(frozen=True)
class FoundPuzzle:
    """The position in a game at which the side to move first had a win by continuous fours (VCF)."""

    board: Board
    solution: tuple[Move, ...]
    missed: bool  # Whether the move that was played left no forced win that the search can find.

    @property
    def fours(self) -> int:
        """The number of fours in the solution."""
        return len(self.solution) // 2


def find_puzzles(game: Board, first_ply: int = 0, min_fours: float = FEWEST_FOURS) -> Iterator[FoundPuzzle]:
    """The positions of a game, from `first_ply` on, where a side has just gained a VCF and must use it.

    One with fewer than `min_fours` fours is given only if it was missed.
    """
    had_vcf, solver = [False, False], VcfSolver(replace(game, moves=game.moves[:first_ply]))
    for ply in range(first_ply, len(game.moves) + (not game.outcome)):
        if ply > first_ply:
            solver.advance(game.moves[ply - 1])
        solution = tuple(solver.find_vcf(_VCF_NODES))
        if (fours := len(solution) // 2) >= FEWEST_FOURS and not had_vcf[ply % 2]:
            board, played = replace(game, moves=game.moves[:ply]), game.moves[ply : ply + 1]
            missed = played not in ((), solution[:1]) and not _keeps_win(board, *played)
            # Urgency takes the longest search, so it is tested last.
            if (missed or fours >= min_fours) and _is_urgent(board):
                yield FoundPuzzle(board, solution, missed)
        had_vcf[ply % 2] = bool(solution)


def _is_urgent(board: Board) -> bool:
    """Whether the win could be lost by passing. A position that is still won after a pass makes a poor
    puzzle.
    """
    return Engine().analyse(swap_turn(board), _NULL_MOVE_LIMIT).winner is not board.turn


def _keeps_win(board: Board, move: Move) -> bool:
    after = board.play(move)
    return not after.outcome and Engine().analyse(after, _CANDIDATE_LIMIT).winner is board.turn


def answer_move(board: Board) -> Move | None:
    """The most stubborn reply to a solver's move, or None if the search no longer finds a forced win."""
    engine = Engine()
    analysis = engine.analyse(board, _VERDICT_LIMIT)
    if analysis.winner is not board.turn.opponent:
        return None
    defences: list[Point] = []
    while analysis.best is not PASS and len(defences) < _MAX_DEFENCES:
        defences.append(analysis.best)
        analysis = engine.analyse(board, _CANDIDATE_LIMIT, exclude=defences)

    def defence_sort_key(defence: Move) -> tuple[bool, float]:
        """A sort key: a defence that leaves no VCF is the hardest to beat, and then the one that lasts
        longest.
        """
        after = board.play(defence)
        if after.outcome or not (proof := engine.prove(after, _CANDIDATE_LIMIT)):
            return True, math.inf
        return proof.kind is not ProofKind.VCF, len(proof.line)

    return max(defences, key=defence_sort_key, default=PASS)
