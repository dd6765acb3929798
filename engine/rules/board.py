"""A position, and the moves that are legal in it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import NamedTuple, Self

from engine.rules.errors import BadPointError, GameOverError, IllegalMoveError, OccupiedError
from engine.rules.points import DIRECTIONS, Color, Direction, Point
from engine.rules.rule_sets import RULE_SETS, Rules


@dataclass(frozen=True)
class Outcome:
    """How play ended. A draw has no winner and no line; a win names its whole run, end to end."""

    winner: Color | None
    line: tuple[Point, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Board:
    """An immutable position. The constructor trusts `moves`; `play` and `replay` check them."""

    rules: Rules = Rules.FREESTYLE
    size: int = 15
    moves: tuple[Point, ...] = ()

    def __post_init__(self) -> None:
        sizes = RULE_SETS[self.rules].sizes
        if self.size not in sizes:
            raise ValueError(f"In {self.rules} the size is from {sizes[0]} to {sizes[-1]}, not {self.size}.")

    def __contains__(self, point: Point) -> bool:
        return 0 <= point.column < self.size and 0 <= point.row < self.size

    @property
    def turn(self) -> Color:
        return Color.WHITE if len(self.moves) % 2 else Color.BLACK

    @property
    def centre(self) -> Point:
        return Point(self.size // 2, self.size // 2)

    @cached_property
    def stones(self) -> Mapping[Point, Color]:
        return dict(zip(self.moves, cycle((Color.BLACK, Color.WHITE))))

    @cached_property
    def outcome(self) -> Outcome | None:
        """None while play goes on."""
        mover = self.turn.opponent
        if self.moves and (line := find_five(self, self.moves[-1], mover)):
            return Outcome(mover, line)
        return Outcome(None) if len(self.stones) == self.size**2 else None

    def play(self, move: Point | str) -> Self:
        """Return the position after the move, or raise an `IllegalMoveError`."""
        point = Point.parse(move) if isinstance(move, str) else move
        if self.outcome:
            raise GameOverError("The game is over.")
        if point not in self:
            name = point if isinstance(move, str) else repr(point)
            corner = Point(self.size - 1, self.size - 1)
            raise BadPointError(f"{name} is off the board, which runs from a1 to {corner}.")
        if point in self.stones:
            raise OccupiedError(f"{point} already holds a {self.stones[point]} stone.")
        return type(self)(rules=self.rules, size=self.size, moves=(*self.moves, point))

    def replay(self, moves: Iterable[Point | str]) -> Self:
        """Play each move in turn. An error gives the number of the move, counted from 1."""
        board = self
        for move in moves:
            try:
                board = board.play(move)
            except IllegalMoveError as error:
                raise type(error)(f"Move {len(board.moves) + 1}: {error}") from None
        return board


def find_five(board: Board, point: Point, color: Color) -> tuple[Point, ...]:
    """The winning run that a stone of this colour on this point is part of, or nothing."""
    for direction in DIRECTIONS:
        run = find_run(board, point, color, direction)
        if RULE_SETS[board.rules].wins(color, run.length):
            return tuple(run.before.shift(direction, step + 1) for step in range(run.length))
    return ()


class Run(NamedTuple):
    """Unbroken stones of one colour, and the points, perhaps off the board, just past each end."""

    length: int
    before: Point
    after: Point


def find_run(board: Board, point: Point, color: Color, direction: Direction) -> Run:
    """The run that a stone of this colour on this point is part of."""
    behind = ahead = 1
    while board.stones.get(before := point.shift(direction, -behind)) is color:
        behind += 1
    while board.stones.get(after := point.shift(direction, ahead)) is color:
        ahead += 1
    return Run(behind + ahead - 1, before, after)
