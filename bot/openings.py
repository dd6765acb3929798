"""The stones that an opening dictates, of which the Gomocup protocol cannot tell an engine."""

import random
from itertools import product

from engine.rules import Board, Opening, OpeningRuleError, Phase, Point

# The swap openings turn on judging a position, and an engine can only be asked for a move.
PLAYABLE = (Opening.FREE, Opening.PRO, Opening.LONG_PRO)


def place_stone(board: Board, phase: Phase) -> Point | None:
    """Where the opening restricts this stone, a point as near the centre as it allows."""
    points = [Point(*pair) for pair in product(range(board.size), repeat=2)]
    allowed = [point for point in points if _allows(phase, point, board.centre)]
    if allowed == points:
        return None
    random.shuffle(allowed)
    return min((point for point in allowed if point not in board.stones), key=board.centre.measure_distance)


def _allows(phase: Phase, point: Point, centre: Point) -> bool:
    try:
        phase.check(point, centre)
    except OpeningRuleError:
        return False
    return True
