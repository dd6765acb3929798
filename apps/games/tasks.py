"""The workers' tasks. Each is safe to run twice, or late."""

from random import Random

from celery import shared_task

from apps.core.faults import carrying_on
from apps.core.problems import Code, Problem
from apps.games.actions import PLAY_TASK, SAVE_TASK, Order, execute
from apps.games.commands import ComputerMove
from apps.games.loading import find_game
from apps.games.settling import settle_game
from engine.computer import choose_action, load_tables

load_tables()  # Only workers import this module, and they do so before they fork.


@shared_task(name=PLAY_TASK)
def play_computer_turn(game_id: str) -> None:
    game = find_game(game_id).game
    if not (level := game.level_to_move):
        return
    # Seeded afresh from the position, so that neither an undo nor a repeated task changes the choice.
    rng = Random(None if game.seed is None else f"{game.seed} {' '.join(game.moves)}")
    action = choose_action(game.board, game.phase, level, rng)
    try:
        execute(Order(game_id, ComputerMove(action=str(action), version=game.version)))
    except Problem as problem:
        if problem.code is not Code.STALE:  # Whatever overtook this move has sent its own prompt.
            raise


@shared_task(name=SAVE_TASK)
def save_games(game_ids: list[str]) -> None:
    for game_id in game_ids:
        with carrying_on(f"Could not save game {game_id}"):
            settle_game(game_id)
