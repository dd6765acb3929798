"""Validates and applies a player's commands: moves, an opening's steps, resigning, aborting and claiming."""

from collections.abc import Callable
from typing import Any

from apps.core.fast_replace import replace
from apps.core.problems import Code, Problem
from apps.games.domain import clocks
from apps.games.domain.arrival import note_arrivals
from apps.games.domain.commands import ChangeLevel, Choose, Command, Declare, Move, Propose, Select
from apps.games.domain.fingerprints import advance_fingerprints
from apps.games.domain.game import AbortReason, Game, Offer, Result
from apps.games.domain.moment import Moment
from apps.games.domain.rule_errors import rule_errors_as_problems
from apps.games.domain.steps import Step, Steps, abort_game, end_game
from engine.levels import Level
from engine.rules import Awaiting, Color, OpeningRuleError, Point, Reason
from engine.text import Text


def move(game: Game, command: Move, color: Color, moment: Moment) -> Steps:
    return _play(game, command.point, Awaiting.MOVE, color, moment)


def select(game: Game, command: Select, color: Color, moment: Moment) -> Steps:
    return _play(game, command.point, Awaiting.SELECTION, color, moment)


def _play(game: Game, name: str, action: Awaiting, color: Color, moment: Moment) -> Steps:
    _check_turn(game, color)
    with rule_errors_as_problems():
        (phase := game.phase).expect(action)
        board = game.board.play(name, phase)
    point, ply = str(board.moves[-1]), len(game.moves)
    times_ms = (*game.move_times_ms, clocks.measure_turn(game, moment.now_ms, moment.lag_ms))
    moves, fingerprints = (*game.moves, point), advance_fingerprints(game, board)
    game = replace(_end_turn(game, color, moment), moves=moves, times_ms=times_ms, fingerprints=fingerprints)
    yield Step("move", game, {"point": point, "color": board.turn.opponent, "ply": ply})
    if outcome := board.outcome:
        result = Result(outcome.winner, outcome.reason, tuple(map(str, outcome.line)))
        yield end_game(game, result, moment.now_ms)


def choose(game: Game, command: Choose, color: Color, moment: Moment) -> Steps:
    _check_turn(game, color)
    with rule_errors_as_problems():
        phase = game.phase.choose(command.choice)
    yield Step("choice", _end_turn(game, color, moment).go_to(phase), {"choice": command.choice})


def declare(game: Game, command: Declare, color: Color, moment: Moment) -> Steps:
    _check_turn(game, color)
    with rule_errors_as_problems():
        phase = game.phase.declare(command.count)
    yield Step("fifths", _end_turn(game, color, moment).go_to(phase))


def propose(game: Game, command: Propose, color: Color, moment: Moment) -> Steps:
    _check_turn(game, color)
    with rule_errors_as_problems():
        game.phase.expect(Awaiting.PROPOSAL)
        points = list(map(Point.parse, command.points))
        for point in points:
            if point in game.board.stones:
                raise OpeningRuleError(
                    Text("{point} cannot be proposed, since it holds a stone.", point=point)
                )
            game.board.play(point)
        phase = game.phase.propose(points, game.board.stones)
    yield Step("fifths", _end_turn(game, color, moment).go_to(phase))


# The commands that take a turn, which the computer gives too.
TURNS: dict[type[Command], Callable[[Game, Any, Color, Moment], Steps]] = {
    Move: move,
    Choose: choose,
    Declare: declare,
    Propose: propose,
    Select: select,
}


def _check_turn(game: Game, color: Color) -> None:
    if game.turn is not color:
        raise Problem(
            Code.NOT_YOUR_TURN,
            Text("It is black's turn.") if game.turn is Color.BLACK else Text("It is white's turn."),
        )


def _end_turn(game: Game, color: Color, moment: Moment) -> Game:
    """Press the clock, and clear every offer except the mover's own offer of a draw."""
    game = note_arrivals(clocks.press_clock(game, moment), moment, color)
    offers = {Offer.DRAW: color} if game.offers.get(Offer.DRAW) is color else {}
    if (seat := game.seats[color]).offers_since_move:
        game = game.with_seat(color, replace(seat, offers_since_move=()))
    return replace(game, offers=offers)


def resign(game: Game, command: Command, color: Color, moment: Moment) -> Steps:
    if game.rated and not game.has_started:
        yield abort_game(game, AbortReason.REQUEST, moment.now_ms, color)
    else:
        yield end_game(game, Result(color.opponent, Reason.RESIGNATION), moment.now_ms)


def abort(game: Game, command: Command, color: Color, moment: Moment) -> Steps:
    if game.tournament:
        raise Problem(Code.NOT_ALLOWED, Text("A tournament game cannot be aborted. You can resign."))
    if game.has_started:
        raise Problem(
            Code.NOT_ALLOWED, Text("Both sides have moved, so it is too late to abort. You can resign.")
        )
    yield abort_game(game, AbortReason.REQUEST, moment.now_ms, color)


def discard(game: Game, command: Command, color: Color, moment: Moment) -> Steps:
    """Abort a game against the computer that holds nothing of the player's, so that it can be deleted."""
    if game.is_between_people:
        raise Problem(Code.NOT_ALLOWED, Text("Only a game against the computer can be discarded."))
    if game.has_started and game.rewind(color):
        raise Problem(Code.NOT_ALLOWED, Text("You have played in this game, so it stays. You can resign."))
    yield abort_game(game, AbortReason.REQUEST, moment.now_ms, color)


def claim(game: Game, command: Command, color: Color, moment: Moment) -> Steps:
    claim_ms = clocks.find_claim_time(game, color.opponent, moment)
    if claim_ms is None:
        raise Problem(
            Code.NOT_ALLOWED,
            Text("A win can be claimed only from a person in a live game, once the clocks run."),
        )
    if moment.now_ms < claim_ms:
        raise Problem(
            Code.NOT_ALLOWED,
            Text(
                "The opponent has not been gone for {seconds} seconds.", seconds=clocks.ABANDONMENT_MS // 1000
            ),
        )
    if game.has_started:
        yield end_game(game, Result(color, Reason.ABANDONMENT), moment.now_ms)
    else:
        yield abort_game(game, AbortReason.LEFT, moment.now_ms, color.opponent)


def change_level(game: Game, command: ChangeLevel, color: Color, moment: Moment) -> Steps:
    computer = game.seats[color.opponent]
    if computer.level is None:
        raise Problem(Code.NOT_ALLOWED, Text("Only the computer has a level."))
    strength = command.strength or moment.even_strength if command.level is Level.LADDER else None
    if (changed := replace(computer, level=command.level, strength=strength)) != computer:
        yield Step("level", game.with_seat(color.opponent, changed))
