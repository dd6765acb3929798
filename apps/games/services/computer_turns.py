"""Plays the computer's turns. It loads the compiled search, so only workers may import it."""

from functools import lru_cache, partial
from random import Random

from django.conf import settings
from pydantic import ValidationError

from apps.core import logs
from apps.core.problems import Code, Problem
from apps.core.redis.queues import Queue
from apps.core.work.callers import Caller, find_callers
from apps.core.work.fair_scheduler import RunningTask, Task
from apps.games.domain.commands import Choose, ComputerMove, Declare, Move, Propose, Select
from apps.games.domain.difficulty import Difficulty
from apps.games.domain.game import Game
from apps.games.services import withholding
from apps.games.services.execution import CommandRequest, choose_queue, execute
from apps.games.storage import store
from apps.games.storage.indexes import COMPUTER_TURNS
from apps.games.storage.loading import LoadedGame, load_game
from engine.computer import choose_action, choose_fifths, load_tables
from engine.rules import Awaiting, Choice
from engine.search.limit import Limit
from engine.search.time_slicing import time_sliced

_MIN_SEARCH_MS = 20
_SEEDED_LIMIT = Limit(nodes=200_000)  # A seed must give the same game on any machine, under any load.

load_tables()  # Workers import this module before they fork, so their processes share the tables.


def list_turns(queue: Queue) -> list[Task]:
    turns = (_describe_turn(game_id, due_ms) for game_id, due_ms in COMPUTER_TURNS.list_due())
    return [task for turn_queue, task in turns if turn_queue is queue]


@lru_cache(maxsize=8192)
def _describe_turn(game_id: str, due_ms: float) -> tuple[Queue, Task]:
    """Every change to a game gives its turn a new due time, so a cached answer is never out of date."""
    queue, caller = Queue.COMPUTER, Caller()
    try:
        game = store.parse_snapshot(store.load(game_id).run()).game
    except ValidationError:
        game = None  # The turn will fail in the same way when it runs, and the backlog counts that.
    if game and game.computer_to_move:
        queue, [caller] = choose_queue(game.computer_to_move), find_callers(game.player_ids).values()
    return queue, Task(f"{game_id} {due_ms:.0f}", caller, due_ms / 1000, partial(_run_turn, game_id))


def _run_turn(game_id: str, task: RunningTask) -> None:
    # Master's time is how long its opponent waits, so a pause does not extend it.
    with time_sliced(task.yield_cpu, stops_clock=False):
        COMPUTER_TURNS.run_item(game_id, partial(_play_turn, task))


def _play_turn(task: RunningTask, game_id: str) -> None:
    logs.game_id.set(game_id)
    try:
        loaded = load_game(game_id)
        game = loaded.game
        if not (difficulty := game.computer_to_move):
            return
        if withholding.is_withheld(game):
            if loaded.moment.now_ms < game.turn_started_ms + withholding.MAX_DELAY_MS:
                COMPUTER_TURNS.postpone(game_id, withholding.RETRY_MS)
                return
            difficulty = withholding.STRONGEST_HARMLESS
        action = _choose_command(game, difficulty, _limit_master(loaded, task))
        execute(
            CommandRequest(game_id, ComputerMove(action=action, played_as=difficulty, version=game.version))
        )
    except Problem as problem:
        if problem.code is Code.NOT_FOUND:
            COMPUTER_TURNS.remove(game_id)  # The game has been deleted, so nothing is owed.
        elif problem.code is not Code.STALE:  # The change that made this move stale has rescheduled the turn.
            raise


def _choose_command(
    game: Game, difficulty: Difficulty, limit: Limit
) -> Move | Choose | Declare | Propose | Select:
    board, phase, level, strength = game.board, game.phase, difficulty.level, difficulty.strength
    if phase.awaiting in (Awaiting.DECLARATION, Awaiting.PROPOSAL):
        fifths = choose_fifths(board, phase, level, limit=limit, strength=strength)
        return Propose(points=list(map(str, fifths.points))) if fifths.points else Declare(count=fifths.count)
    # Seeded afresh from the position, so that neither an undo nor a repeated task changes the choice.
    rng = Random(None if game.seed is None else f"{game.seed} {' '.join(game.moves)}")
    action = choose_action(board, phase, level, rng, limit=limit, strength=strength)
    if isinstance(action, Choice):
        return Choose(choice=action)
    return Select(point=str(action)) if phase.awaiting is Awaiting.SELECTION else Move(point=str(action))


def _limit_master(loaded: LoadedGame, task: RunningTask) -> Limit:
    """Return how long master may search, so that its players wait about `MASTER_MS` under any load.

    The time that this turn has already waited is subtracted. What is left is divided between this turn and
    the other turns from the same address that are still waiting.
    """
    if loaded.game.seed is not None:
        return _SEEDED_LIMIT
    left_ms = settings.MASTER_MS - (loaded.moment.now_ms - loaded.game.touched_at_ms)
    return Limit(time_ms=max(left_ms / (1 + task.count_waiting_in_network()), _MIN_SEARCH_MS))
