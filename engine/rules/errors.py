"""Why the referee refuses a move. Each message is fit to show to a player."""


class IllegalMoveError(ValueError):
    """The move cannot be played."""


class BadPointError(IllegalMoveError):
    """The text is not a point, or the point is off the board."""


class OccupiedError(IllegalMoveError):
    """The point already holds a stone."""


class GameOverError(IllegalMoveError):
    """The game has ended."""
