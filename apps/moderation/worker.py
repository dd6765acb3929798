"""Screens players in the background. This loads the compiled search, so only workers may import it."""

import time
from functools import partial

from apps.core.redis.queues import Queue
from apps.core.work.callers import Caller
from apps.core.work.fair_scheduler import RunningTask, Task
from apps.moderation.grading import grade_game
from apps.moderation.services import screening
from engine.search.time_slicing import time_sliced


def list_screenings(_: Queue) -> list[Task]:
    task = Task("screening", Caller("screening"), time.time(), _screen_due, is_long=True, is_background=True)
    return [task] if screening.find_next() else []


def _screen_due(task: RunningTask) -> None:
    with time_sliced(task.yield_cpu, stops_clock=True):
        while due := screening.find_next():
            backlog, player_id = due
            task.yield_cpu()
            with screening.BUDGETS[backlog].spending():
                backlog.run_item(player_id, partial(screening.screen_player, backlog, grade_game))
