"""The moves of the simulated games. They are played beforehand, so that the generator stays cheap."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from engine.computer import choose_move
from engine.levels import Level
from engine.rules import Board, Point
from engine.rules.symmetry import SYMMETRIES

_MAX_MOVES, _COUNT, _STRENGTH, _SIZE = 60, 50, 10, 15


class Script(NamedTuple):
    moves: Sequence[str]
    has_five: bool  # Otherwise the side to move resigns after the last move.


def write_scripts() -> list[Script]:
    """Let the ladder play itself, so that the games hold real threats for the background work to find."""
    scripts = []
    for rng in map(Random, range(_COUNT)):
        board = Board()
        while not board.outcome and len(board.moves) < _MAX_MOVES:
            board = board.play(choose_move(board, Level.LADDER, rng, strength=_STRENGTH))
        scripts.append(Script(list(map(str, board.moves)), bool(board.outcome)))
    return scripts


def vary(script: Script, rng: Random) -> Script:
    """Turn and shift a game, so that the server's caches meet few positions twice."""
    symmetry = rng.choice(SYMMETRIES)
    points = [symmetry.apply(Point.parse(move), _SIZE) for move in script.moves]
    across, up = (rng.randrange(-min(axis), _SIZE - max(axis)) for axis in zip(*points, strict=True))
    return Script([str(Point(column + across, row + up)) for column, row in points], script.has_five)
