"""Making puzzles from the games that finish on this server."""

import math
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db import transaction

from apps.accounts.models import Player
from apps.analysis.models import MissedWin, Puzzle
from apps.analysis.retention import has_enough_puzzles
from apps.core.redis.queues import Queue, notify_if_idle
from apps.core.runtime.scheduler import due_when
from apps.core.work.budgets import CpuBudget
from apps.games.domain.game import Game
from apps.games.storage.indexes import FINISHED, has_finished
from engine.rules import Board, Move
from engine.rules.symmetry import hash_position

MINING_BUDGET = CpuBudget("puzzles:cpu-seconds", settings.MINING_SECONDS)

# Short wins are too common to keep as puzzles, unless the player missed them.
_MIN_FOURS_UNLESS_MISSED = 4
_TWO_FOURS_RATING, _RATING_PER_FOUR, _MAX_INITIAL_RATING = 1200, 130, 2400
_INITIAL_DEVIATION = 250


@due_when(f"when(redis.call('EXISTS', '{FINISHED}') == 1)")
def notify_finished_games() -> None:
    """Run by the clock process. A worker mines the games whenever no analysis or review wants its CPU."""
    if is_mining_due():
        notify_if_idle(Queue.ANALYSIS)


def is_mining_due() -> bool:
    return has_finished() and MINING_BUDGET.has_room()


def find_min_fours() -> float:
    """How long a win must be to be kept, if its player found it. None is kept while there are enough."""
    return math.inf if has_enough_puzzles() else _MIN_FOURS_UNLESS_MISSED


def build_puzzle_fields(board: Board, solution: Sequence[Move | str]) -> dict[str, Any]:
    fours = len(solution) // 2
    return {
        "id": hash_position(board),
        "rules": board.rules,
        "size": board.size,
        "moves": list(map(str, board.moves)),
        "solution": list(map(str, solution)),
        "fours": fours,
        "rating": min(_TWO_FOURS_RATING + _RATING_PER_FOUR * (fours - 2), _MAX_INITIAL_RATING),
        "deviation": _INITIAL_DEVIATION,
    }


@transaction.atomic
def save_puzzle(game: Game, board: Board, solution: Sequence[Move], *, missed: bool) -> None:
    puzzle = Puzzle(**build_puzzle_fields(board, solution))
    # The lock keeps a missed win from being saved for a player who is being deleted or merged.
    players = Player.objects.lock(id=game.seats[board.turn].id, deleted_at=None) if missed else []
    if players or puzzle.fours >= _MIN_FOURS_UNLESS_MISSED:
        Puzzle.objects.bulk_create([puzzle], ignore_conflicts=True)
    for player in players:
        miss = MissedWin(player=player, puzzle=puzzle, game_id=game.id, ply=len(board.moves))
        MissedWin.objects.bulk_create([miss], ignore_conflicts=True)
