"""A game as the server keeps it. Its JSON is the stored format, in Redis and in SQL alike.

Stored games must always open, so a field is never renamed, and a new one has a default.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from pydantic import TypeAdapter

from engine.levels import Level
from engine.rules import Board, Color, Point, Rules


class Status(StrEnum):
    PLAYING = "playing"
    FINISHED = "finished"
    ABORTED = "aborted"


class Opening(StrEnum):
    FREE = "free"


class SeatKind(StrEnum):
    GUEST = "guest"
    ACCOUNT = "account"
    COMPUTER = "computer"


class Reason(StrEnum):
    FIVE = "five"
    BOARD_FULL = "board_full"
    RESIGNATION = "resignation"
    TIMEOUT = "timeout"
    ABANDONMENT = "abandonment"
    AGREEMENT = "agreement"


class Offer(StrEnum):
    DRAW = "draw"
    UNDO = "undo"


@dataclass(frozen=True, slots=True)
class TimeControl:
    """A Fischer clock, in seconds."""

    initial: int
    increment: int


@dataclass(frozen=True, slots=True)
class Seat:
    """A player, with all that stays theirs whichever colour they hold."""

    id: str | None
    kind: SeatKind
    name: str
    level: Level | None = None
    rating: float | None = None
    provisional: bool | None = None
    rating_change: float | None = None
    has_moved: bool = False
    time_left_ms: int = 0  # When the present turn started.
    lag_ms: int = 0  # As measured at their last move.
    offers_made: int = 0
    offers_since_move: tuple[Offer, ...] = ()


@dataclass(frozen=True, slots=True)
class Result:
    winner: Color | None
    reason: Reason
    line: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    id: str
    version: int = 1
    status: Status = Status.PLAYING
    rules: Rules
    size: int
    opening: Opening
    rated: bool = False
    black: Seat
    white: Seat
    moves: tuple[str, ...] = ()
    first_ply: int = 0  # The moves before it are the starting position, and cannot be undone.
    seed: int | None = None
    time_control: TimeControl | None = None  # Every game between people has one.
    offers: Mapping[Offer, Color] = field(default_factory=dict)
    result: Result | None = None
    aborted_by: Color | None = None
    voided: bool = False
    created_at_ms: int
    turn_started_ms: int
    downtime_ms: int = 0  # The service's total, up to which this game has been refunded.
    touched_at_ms: int
    finished_at_ms: int | None = None

    @property
    def is_live(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def board(self) -> Board:
        return Board(rules=self.rules, size=self.size, moves=tuple(map(Point.parse, self.moves)))

    @property
    def seats(self) -> dict[Color, Seat]:
        return {Color.BLACK: self.black, Color.WHITE: self.white}

    @property
    def player_ids(self) -> list[str]:
        return [seat.id for seat in (self.black, self.white) if seat.id]

    @property
    def turn(self) -> Color | None:
        """The seat that must act."""
        return color_of_ply(len(self.moves)) if self.is_live else None

    @property
    def level_to_move(self) -> Level | None:
        """The computer's level, if it is the computer that must act."""
        return self.seats[turn].level if (turn := self.turn) else None

    @property
    def is_between_people(self) -> bool:
        return self.black.level is None and self.white.level is None

    @property
    def has_started(self) -> bool:
        return self.black.has_moved and self.white.has_moved

    def find_color(self, player_id: str) -> Color | None:
        return next((color for color, seat in self.seats.items() if seat.id == player_id), None)

    def reseat(self, color: Color, seat: Seat) -> "Game":
        return replace(self, black=seat) if color is Color.BLACK else replace(self, white=seat)


def color_of_ply(ply: int) -> Color:
    return Color.WHITE if ply % 2 else Color.BLACK


STORED_GAME = TypeAdapter(Game)
