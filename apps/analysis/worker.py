"""The coach's tasks for a fair scheduler. This loads the compiled search, so only workers may import it."""

import time
from collections.abc import Callable
from functools import partial

from django.db import connection
from pydantic import BaseModel

from apps.analysis.jobs import store
from apps.analysis.jobs.handlers import analyse, give_hint
from apps.analysis.jobs.progress import Progress
from apps.analysis.jobs.search_request import SearchRequest
from apps.analysis.models import Job
from apps.analysis.puzzles.handler import find_reply
from apps.analysis.puzzles.mining import MINING_BUDGET, find_min_fours, is_mining_due, save_puzzle
from apps.analysis.reviews.handler import review
from apps.core.errors import log_and_continue
from apps.core.redis import queues
from apps.core.redis.queues import Queue
from apps.core.work.callers import Caller, find_callers
from apps.core.work.fair_scheduler import RunningTask, Task
from apps.core.work.leases import renewing, retry_through_outage
from apps.games.storage import archive
from apps.games.storage.indexes import pop_finished
from engine.coach.puzzles import find_puzzles
from engine.search.time_slicing import time_sliced

_SHORT_JOB_MS = 1000

_HANDLERS: dict[str, Callable[[SearchRequest, Progress], BaseModel]] = {
    Job.Kind.ANALYSIS: analyse,
    Job.Kind.HINT: give_hint,
    Job.Kind.REVIEW: review,
    Job.Kind.ANSWER: find_reply,
}


def list_jobs(queue: Queue) -> list[Task]:
    due = store.select_due(queue).order_by("created_at")
    rows = list(due.values_list("id", "kind", "owner", "created_at", "request__time_ms"))
    callers = find_callers(owner for _, _, owner, _, _ in rows if owner)
    return [
        Task(
            job_id,
            callers.get(owner, Caller()),
            created_at.timestamp(),
            partial(_run_job, queue, job_id),
            is_long=kind == Job.Kind.REVIEW or (time_ms or 0) > _SHORT_JOB_MS,
        )
        for job_id, kind, owner, created_at, time_ms in rows
    ]


def list_mining(_: Queue) -> list[Task]:
    task = Task("mining", Caller("mining"), time.time(), _mine_games, is_long=True, is_background=True)
    return [task] if is_mining_due() else []


def _run_job(queue: Queue, job_id: str, task: RunningTask) -> None:
    queues.restore_log_context(job_id)
    if not (job := store.claim_job(queue, job_id)):
        return
    connection.close()  # A process may have more jobs started than its pool has database connections.
    result, progress = None, Progress(job)
    with renewing(progress.renew_lease):
        # The clock stops during a pause, so an analysis searches for as long as it would on an idle server.
        with log_and_continue(f"Job {job.id} failed"), time_sliced(task.yield_cpu, stops_clock=True):
            request = SearchRequest.model_validate(job.request)
            result = _HANDLERS[job.kind](request, progress).model_dump(mode="json")
        retry_through_outage(partial(store.finish_job, job, result))


def _mine_games(task: RunningTask) -> None:
    with time_sliced(task.yield_cpu, stops_clock=True):
        while is_mining_due() and (game_id := pop_finished()):
            task.yield_cpu()
            with log_and_continue(f"Could not mine game {game_id}"), MINING_BUDGET.spending():
                _mine_game(game_id)


def _mine_game(game_id: str) -> None:
    """A puzzle is stored as a list of moves, which cannot hold set-up stones."""
    if (game := archive.read_games([game_id]).get(game_id)) and not game.setup:
        for find in find_puzzles(game.board, game.first_ply, find_min_fours()):
            save_puzzle(game, find.board, find.solution, missed=find.missed)
