"""What a command does to a game. Pure: time is an argument, and nothing is stored."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from apps.core.problems import Code, Problem
from apps.games.commands import (
    Abort,
    ChangeLevel,
    Command,
    ComputerMove,
    Move,
    Resign,
    ServerCommand,
    Tick,
    Undo,
)
from apps.games.game import Game, Reason, Result, color_of_ply
from apps.games.steps import Step, end_game
from engine.rules import BadPointError, Color, GameOverError, IllegalMoveError, OccupiedError

_MOVE_CODES = {BadPointError: Code.BAD_POINT, OccupiedError: Code.OCCUPIED, GameOverError: Code.GAME_OVER}


@dataclass(frozen=True, slots=True)
class Decision:
    """The steps stand even when the command is refused: they are then what the time brought."""

    game: Game
    steps: list[Step]
    refusal: Problem | None


def decide(game: Game, command: Command, player_id: str | None, now_ms: int) -> Decision:
    steps = list(_keep_time(game, now_ms))
    refusal = None
    try:
        steps += list(_obey(steps[-1].game if steps else game, command, player_id, now_ms))
    except Problem as problem:
        refusal = problem
    steps = [
        Step(step.type, replace(step.game, version=version, touched_at_ms=now_ms), step.details)
        for version, step in enumerate(steps, start=game.version + 1)
    ]
    return Decision(steps[-1].game if steps else game, steps, refusal)


def _keep_time(game: Game, now_ms: int) -> Iterator[Step]:
    if game.deadline_ms is not None and now_ms >= game.deadline_ms:
        yield end_game(game, None, now_ms)


def _obey(game: Game, command: Command, player_id: str | None, now_ms: int) -> Iterator[Step]:
    if isinstance(command, ServerCommand):
        _check_version(game, command)
        yield from _SERVER_HANDLERS[type(command)](game, command, now_ms)
        return
    color = game.find_color(player_id) if player_id else None
    if color is None:
        raise Problem(Code.NOT_A_PLAYER, "You are not playing in this game.")
    if isinstance(command, Move) and command.ply not in (None, len(game.moves)):
        if _is_repeat(game, command, color):
            return
        raise Problem(Code.STALE, f"The game is at ply {len(game.moves)}, not {command.ply}.")
    _check_version(game, command)
    if not game.is_live:
        raise Problem(Code.GAME_OVER, "The game is over.")
    yield from _PLAYER_HANDLERS[type(command)](game, command, color, now_ms)


def _check_version(game: Game, command: Command) -> None:
    if command.version not in (None, game.version):
        raise Problem(Code.STALE, f"The game is at version {game.version}, not {command.version}.")


def _is_repeat(game: Game, move: Move, color: Color) -> bool:
    assert move.ply is not None
    return (
        move.ply < len(game.moves) and game.moves[move.ply] == move.point and color_of_ply(move.ply) is color
    )


def _move(game: Game, command: Move, color: Color, now_ms: int) -> Iterator[Step]:
    if game.turn is not color:
        raise Problem(Code.NOT_YOUR_TURN, f"It is {game.turn}'s turn.")
    yield from _place_stone(game, command, now_ms)


def _place_stone(game: Game, command: Move | ComputerMove, now_ms: int) -> Iterator[Step]:
    try:
        board = game.board.play(command.point)
    except IllegalMoveError as error:
        raise Problem(_MOVE_CODES[type(error)], str(error)) from None
    point, ply = str(board.moves[-1]), len(game.moves)
    game = replace(game, moves=(*game.moves, point))
    yield Step("move", game, {"point": point, "color": color_of_ply(ply), "ply": ply})
    if outcome := board.outcome:
        reason = Reason.FIVE if outcome.winner else Reason.BOARD_FULL
        yield end_game(game, Result(outcome.winner, reason, tuple(map(str, outcome.line))), now_ms)


def _undo(game: Game, command: Undo, color: Color, now_ms: int) -> Iterator[Step]:
    if game.turn is not color:
        raise Problem(Code.COMPUTER_THINKING, "Wait for the computer's move, and then undo both.")
    if len(game.moves) - 2 < game.first_ply:
        raise Problem(Code.NOTHING_TO_UNDO, "You have no move to take back.")
    yield Step("undo", replace(game, moves=game.moves[:-2]))


def _resign(game: Game, command: Resign, color: Color, now_ms: int) -> Iterator[Step]:
    yield end_game(game, Result(color.opponent, Reason.RESIGNATION), now_ms)


def _abort(game: Game, command: Abort, color: Color, now_ms: int) -> Iterator[Step]:
    if len(game.moves) - game.first_ply >= 2:
        raise Problem(Code.NOT_ALLOWED, "Both sides have moved, so it is too late to abort. You can resign.")
    yield end_game(game, None, now_ms)


def _change_level(game: Game, command: ChangeLevel, color: Color, now_ms: int) -> Iterator[Step]:
    computer = game.seats[color.opponent]
    if computer.level is not command.level:
        yield Step("level", game.reseat(color.opponent, replace(computer, level=command.level)))


def _play_for_computer(game: Game, command: ComputerMove, now_ms: int) -> Iterator[Step]:
    if game.level_to_move is None:
        raise Problem(Code.STALE, "It is no longer the computer's turn.")
    yield from _place_stone(game, command, now_ms)


_PLAYER_HANDLERS: dict[type[Command], Callable[[Game, Any, Color, int], Iterator[Step]]] = {
    Move: _move,
    Undo: _undo,
    Resign: _resign,
    Abort: _abort,
    ChangeLevel: _change_level,
}
_SERVER_HANDLERS: dict[type[Command], Callable[[Game, Any, int], Iterator[Step]]] = {
    ComputerMove: _play_for_computer,
    Tick: lambda game, command, now_ms: iter(()),
}
