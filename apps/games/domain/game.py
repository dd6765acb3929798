"""A game as the server keeps it. Its JSON is the stored format, in Redis and in SQL alike.

Stored games must always open, so a field is never renamed, and a new one has a default.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

from pydantic import TypeAdapter

from apps.accounts.identity import Identity
from apps.core.fast_replace import replace
from apps.games.domain.difficulty import Difficulty
from apps.games.domain.policies import POLICIES, GameKind, Policy
from engine.levels import Level
from engine.rules import (
    Board,
    Choice,
    Color,
    Fifths,
    Opening,
    Phase,
    Point,
    Reason,
    Rules,
    Setup,
    find_phase,
    parse_move,
)

# What a game's version gains when it is restored from SQL. Clients may have seen versions that never reached
# SQL, and a version must never fall.
VERSION_JUMP = 1_000_000


class Status(StrEnum):
    PLAYING = "playing"
    FINISHED = "finished"
    ABORTED = "aborted"


class AbortReason(StrEnum):
    """Why a game was aborted. `aborted_by` names the player whom the reason is about."""

    REQUEST = "request"
    AGREEMENT = "agreement"
    NO_MOVE = "no_move"
    LEFT = "left"
    NEVER_CAME = "never_came"
    ADMIN = "admin"
    SERVER = "server"


class SeatKind(StrEnum):
    GUEST = "guest"
    ACCOUNT = "account"
    BOT = "bot"
    COMPUTER = "computer"


class Offer(StrEnum):
    DRAW = "draw"
    UNDO = "undo"


@dataclass(frozen=True, slots=True)
class TimeControl:
    """A Fischer clock, in seconds. With `days`, it is instead set back to `initial` after each move."""

    initial: int
    increment: int
    days: int | None = None


@dataclass(frozen=True)
class Seat:
    """A player in a game, with their clock and offers. A swap exchanges whole seats between the colours."""

    id: str | None
    kind: SeatKind
    name: str
    level: Level | None = None
    strength: int | None = None
    rating: float | None = None
    provisional: bool | None = None
    rating_change: float | None = None
    has_moved: bool = False
    time_left_ms: int = 0  # As it stood when the present turn started.
    lag_ms: int = 0  # The round trip of the connection that sent their last move.
    vacation_until_ms: int | None = None  # Their clock does not run before then.
    offers_made: int = 0
    offers_since_move: tuple[Offer, ...] = ()

    @property
    def difficulty(self) -> Difficulty | None:
        return Difficulty(self.level, self.strength) if self.level else None


@dataclass(frozen=True, slots=True)
class SetupStones:
    """Stones that stood before the first move, and the colour that made that move."""

    black: tuple[str, ...]
    white: tuple[str, ...]
    turn: Color


@dataclass(frozen=True, slots=True)
class FifthMoves:
    """How many fifth moves are to be proposed and, once they have been, which."""

    count: int
    points: tuple[str, ...]

    @classmethod
    def describe(cls, fifths: Fifths | None) -> "FifthMoves | None":
        return cls(fifths.count, tuple(map(str, fifths.points))) if fifths else None

    def parse(self) -> Fifths:
        return Fifths(self.count, tuple(map(Point.parse, self.points)))


@dataclass(frozen=True, slots=True)
class PracticeChange:
    """The player's practice rating once this game was counted, and how far the game moved it."""

    rating: int
    change: int


@dataclass(frozen=True, slots=True)
class TournamentRound:
    """The tournament that a game belongs to. All of an arena's games are in round 1."""

    id: str
    round: int


@dataclass(frozen=True, slots=True)
class Rematch:
    """The challenge to play again and, once it is accepted, its game. One that expires stays here."""

    challenge: str
    offered_by: Color
    game: str | None


@dataclass(frozen=True, slots=True)
class Result:
    winner: Color | None
    reason: Reason
    line: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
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
    setup: SetupStones | None = None
    moves: tuple[str, ...] = ()
    times_ms: tuple[int | None, ...] = ()  # Each move's thinking time. Use `move_times_ms` to read it.
    fingerprints: tuple[int, ...] = ()  # Of a live rated game's latest positions. See `fingerprints.py`.
    choices: tuple[Choice, ...] = ()
    fifths: FifthMoves | None = None
    first_ply: int = 0  # The moves before it are the starting position, and cannot be undone.
    seed: int | None = None
    faced: tuple[Difficulty, ...] = ()  # Each difficulty at which the computer has moved.
    assisted: bool = False  # Whether there has been an undo or a hint.
    undos: int = 0
    practice: PracticeChange | None = None
    time_control: TimeControl | None = None  # Every game between people has one.
    offers: Mapping[Offer, Color] = field(default_factory=dict)
    result: Result | None = None
    aborted_by: Color | None = None
    abort_reason: AbortReason | None = None
    clocks_started: bool = False  # Whether they run although a side has yet to move, as in a swap opening.
    waiting_for: Color | None = None  # A link's maker, who was away when it was accepted and has not come.
    # Whether no abort counts against anybody, because the game began by waiting or is a tournament's.
    excuses_aborts: bool = False
    tournament: TournamentRound | None = None
    rematch: Rematch | None = None
    voided: bool = False
    created_at_ms: int
    turn_started_ms: int
    downtime_ms: int = 0  # The service's total downtime when this game's clocks were last refunded.
    touched_at_ms: int
    finished_at_ms: int | None = None

    @property
    def is_live(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def kind(self) -> GameKind:
        if self.time_control is None:
            return GameKind.COMPUTER
        return GameKind.CORRESPONDENCE if self.time_control.days else GameKind.LIVE

    @property
    def policy(self) -> Policy:
        return POLICIES[self.kind]

    @property
    def game_limits(self) -> dict[str, int]:
        """Each player's limit on unfinished games of this kind, by the player's id."""
        return {seat.id: self.policy.limit_for(seat.kind) for seat in self.seats.values() if seat.id}

    @property
    def board(self) -> Board:
        return _build_board(self.rules, self.size, self.setup, self.moves)

    @property
    def move_times_ms(self) -> tuple[int | None, ...]:
        """One for each move. It is None for a move that the game began with, or that 0.1.0 stored."""
        return self.times_ms + (None,) * (len(self.moves) - len(self.times_ms))

    @property
    def phase(self) -> Phase:
        return self.find_phase_at(len(self.moves))

    @property
    def seats(self) -> dict[Color, Seat]:
        return {Color.BLACK: self.black, Color.WHITE: self.white}

    @property
    def player_ids(self) -> list[str]:
        return [seat.id for seat in (self.black, self.white) if seat.id]

    @property
    def turn(self) -> Color | None:
        """The seat that must act."""
        return self.phase.seat if self.is_live else None

    @property
    def computer_to_move(self) -> Difficulty | None:
        """The computer's difficulty, if it is the computer that must act."""
        return self.seats[turn].difficulty if not self.is_between_people and (turn := self.turn) else None

    @property
    def counted_difficulty(self) -> Difficulty | None:
        """What the result counts against: the weakest that has moved, or the present one if none has."""
        present = self.black.difficulty or self.white.difficulty
        return min(self.faced, key=lambda each: each.rating, default=present)

    @property
    def is_set_up(self) -> bool:
        """Whether it began from a position that the player chose."""
        return bool(self.setup or self.first_ply)

    @property
    def is_practice(self) -> bool:
        """Whether it is a clean game against the ladder, which moves the player's practice rating."""
        is_clean = self.has_started and not (self.assisted or self.is_set_up or self.voided)
        return is_clean and any(each.level is Level.LADDER for each in self.faced)

    @property
    def is_between_people(self) -> bool:
        return self.black.level is None and self.white.level is None

    @property
    def has_started(self) -> bool:
        return self.black.has_moved and self.white.has_moved

    def find_phase_at(self, ply: int) -> Phase:
        first = self.setup.turn if self.setup else Color.BLACK
        return _find_phase(self.opening, ply, self.choices, first, self.fifths)

    def rewind(self, color: Color) -> Phase | None:
        """Return the phase before this seat's last action, if one stands that it made itself."""
        phase = self.phase.rewind(color)
        return phase if phase and phase.ply >= self.first_ply else None

    def find_color(self, player_id: str) -> Color | None:
        return {self.white.id: Color.WHITE, self.black.id: Color.BLACK}.get(player_id)

    def with_seat(self, color: Color, seat: Seat) -> "Game":
        return replace(self, black=seat) if color is Color.BLACK else replace(self, white=seat)

    def with_rating_changes(self, changes: Mapping[str, float]) -> "Game":
        """`changes` is keyed by player id."""
        black, white = (
            replace(seat, rating_change=round(changes[seat.id or ""], 2)) for seat in (self.black, self.white)
        )
        return replace(self, black=black, white=white)

    def update_player(self, color: Color, player: Identity) -> "Game":
        """Return the game with this seat's id, kind and name taken from `player`."""
        seat = replace(self.seats[color], id=player.id, kind=SeatKind(player.kind), name=player.name)
        return self.with_seat(color, seat)

    def go_to(self, phase: Phase) -> "Game":
        """Move forward past a step of the opening, or back for an undo. A swap exchanges the seats."""
        fifths = FifthMoves.describe(phase.fifths)
        moves, times_ms = self.moves[: phase.ply], self.times_ms[: phase.ply]
        game = replace(self, moves=moves, times_ms=times_ms, choices=phase.choices, fifths=fifths)
        if phase.swapped == self.phase.swapped:
            return game
        offers = {offer: color.opponent for offer, color in self.offers.items()}
        return replace(game, black=self.white, white=self.black, offers=offers)


@lru_cache(maxsize=4096)
def _find_phase(
    opening: Opening, ply: int, choices: tuple[Choice, ...], first: Color, fifths: FifthMoves | None
) -> Phase:
    return find_phase(opening, ply, choices, first, fifths.parse() if fifths else None)


@lru_cache(maxsize=256)
def _build_board(rules: Rules, size: int, stones: SetupStones | None, moves: tuple[str, ...]) -> Board:
    """Cached because a board caches its forbidden points, which one command needs several times."""
    setup = Setup()
    if stones:
        setup = Setup(
            tuple(map(Point.parse, stones.black)), tuple(map(Point.parse, stones.white)), stones.turn
        )
    return Board(rules=rules, size=size, setup=setup, moves=tuple(map(parse_move, moves)))


STORED_GAME = TypeAdapter(Game)
