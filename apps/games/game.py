"""A game as the server keeps it. Its JSON is the stored format, in Redis and in SQL alike.

Stored games must always open, so a field is never renamed, and a new one has a default.
"""

from dataclasses import dataclass, replace
from enum import StrEnum

from pydantic import TypeAdapter

from engine.levels import Level
from engine.rules import Board, Color, Point, Rules

IDLE_LIMIT_MS = 7 * 24 * 3600 * 1000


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


@dataclass(frozen=True, slots=True)
class Seat:
    id: str | None
    kind: SeatKind
    name: str
    level: Level | None = None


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
    result: Result | None = None
    created_at_ms: int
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
    def deadline_ms(self) -> int | None:
        """When the game next changes by itself."""
        return self.touched_at_ms + IDLE_LIMIT_MS if self.is_live else None

    def find_color(self, player_id: str) -> Color | None:
        return next((color for color, seat in self.seats.items() if seat.id == player_id), None)

    def reseat(self, color: Color, seat: Seat) -> "Game":
        return replace(self, black=seat) if color is Color.BLACK else replace(self, white=seat)


def color_of_ply(ply: int) -> Color:
    return Color.WHITE if ply % 2 else Color.BLACK


STORED_GAME = TypeAdapter(Game)
