"""Colours, and points in the notation that players use."""

import reprlib
from enum import StrEnum
from string import ascii_lowercase
from typing import NamedTuple

from engine.rules.errors import BadPointError

Direction = tuple[int, int]

# Each step leads away from the end at which a line is first named: the left, or else the bottom.
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Color(StrEnum):
    BLACK = "black"
    WHITE = "white"

    @property
    def opponent(self) -> "Color":
        return Color.WHITE if self is Color.BLACK else Color.BLACK


class Point(NamedTuple):
    """Counted from 0 at the bottom left, so `Point(7, 7)` is h8."""

    column: int
    row: int

    @staticmethod
    def parse(text: str) -> "Point":
        """Read a point such as `h8`, ignoring case and surrounding spaces."""
        if point := _BY_NAME.get(text.strip()):
            return point
        raise BadPointError(
            f"{reprlib.repr(text)} is not a point. Write a column letter and a row number, such as h8."
        )

    def shift(self, direction: Direction, steps: int = 1) -> "Point":
        return Point(self.column + direction[0] * steps, self.row + direction[1] * steps)

    def __str__(self) -> str:
        return f"{ascii_lowercase[self.column]}{self.row + 1}"


_BY_NAME = {
    name: point
    for point in (Point(column, row) for column in range(26) for row in range(26))
    for name in (str(point), str(point).upper())
}
