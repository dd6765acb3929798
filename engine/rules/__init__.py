"""The referee, in plain Python. What `__all__` lists is public."""

from engine.rules.board import Board, Outcome
from engine.rules.errors import BadPointError, GameOverError, IllegalMoveError, OccupiedError
from engine.rules.points import Color, Point
from engine.rules.rule_sets import Rules

__all__ = [
    "BadPointError",
    "Board",
    "Color",
    "GameOverError",
    "IllegalMoveError",
    "OccupiedError",
    "Outcome",
    "Point",
    "Rules",
]
