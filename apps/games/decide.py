"""What a command does to a game. Pure: time is an argument, and nothing is stored."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from apps.core.problems import Code, Problem
from apps.games import commands, interventions, offers, play
from apps.games.commands import Command, Move
from apps.games.game import Game
from apps.games.moment import Moment
from apps.games.steps import Step, Steps
from apps.games.values import replace
from engine.rules import Color, find_phase

_PLAYER_COMMANDS: dict[type[Command], Callable[[Game, Any, Color, Moment], Steps]] = {
    commands.Move: play.move,
    commands.Choose: play.choose,
    commands.Resign: play.resign,
    commands.Abort: play.abort,
    commands.Claim: play.claim,
    commands.ChangeLevel: play.change_level,
    commands.Draw: offers.draw,
    commands.Undo: offers.undo,
}
_SERVER_COMMANDS: dict[type[Command], Callable[[Game, Any, Moment], Steps]] = {
    commands.Tick: interventions.tick,
    commands.ComputerMove: interventions.play_for_computer,
    commands.Reseat: interventions.reseat,
    commands.Forfeit: interventions.forfeit,
    commands.RecordRatings: interventions.record_ratings,
    commands.Cancel: interventions.cancel,
    commands.Void: interventions.void,
}


@dataclass(frozen=True, slots=True)
class Decision:
    """The steps stand even when the command is refused: they are then what the time brought."""

    game: Game
    steps: list[Step]
    refusal: Problem | None


def decide(game: Game, command: Command, player_id: str | None, moment: Moment) -> Decision:
    steps = list(interventions.keep_time(game, moment))
    refusal = None
    try:
        steps += list(_obey(steps[-1].game if steps else game, command, player_id, moment))
    except Problem as problem:
        refusal = problem
    steps = [
        Step(step.type, replace(step.game, version=version, touched_at_ms=moment.now_ms), step.details)
        for version, step in enumerate(steps, start=game.version + 1)
    ]
    return Decision(steps[-1].game if steps else game, steps, refusal)


def _obey(game: Game, command: Command, player_id: str | None, moment: Moment) -> Steps:
    if intervene := _SERVER_COMMANDS.get(type(command)):
        _check_version(game, command)
        yield from intervene(game, command, moment)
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
    yield from _PLAYER_COMMANDS[type(command)](game, command, color, moment)


def _check_version(game: Game, command: Command) -> None:
    if command.version not in (None, game.version):
        raise Problem(Code.STALE, f"The game is at version {game.version}, not {command.version}.")


def _is_repeat(game: Game, move: Move, color: Color) -> bool:
    if move.ply is None or game.moves[move.ply : move.ply + 1] != (move.point,):
        return False
    then = find_phase(game.opening, move.ply, game.choices)
    return then.seat is (color if then.swapped == game.phase.swapped else color.opponent)
