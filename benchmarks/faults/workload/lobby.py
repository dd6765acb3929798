"""The state that all the simulated people share."""

import asyncio
from collections.abc import Coroutine, Sequence
from typing import Any

from benchmarks.faults.history import History
from benchmarks.faults.workload.api_client import ApiClient
from benchmarks.support.cluster import Account

SHORT_CLOCK_SECONDS = 6


class Lobby:
    def __init__(
        self,
        urls: Sequence[str],
        history: History,
        tasks: asyncio.TaskGroup,
        clock_seconds: int,
        *,
        awaits_arenas: bool,
    ) -> None:
        """Players lose on time on purpose only if the clock is a short one."""
        self.urls, self.history, self.allows_timeouts = urls, history, clock_seconds <= SHORT_CLOCK_SECONDS
        self.terms = {"rated": True, "clock": {"initial": clock_seconds, "increment": 0}}
        self.closed = asyncio.Event()  # From then, people finish what they have begun, and begin nothing.
        self.awaits_arenas = awaits_arenas  # Otherwise an arena is cancelled then, which saves a minute.
        self.waiting: set[str] = set()  # The names of the players who are waiting for a game.
        self.tournament_id: str | None = None  # The latest tournament to have been started.
        self.active_tasks: set[asyncio.Task[Any]] = set()  # The games and requests that are in progress.
        self._tasks, self._clients = tasks, list[ApiClient]()

    @property
    def is_open(self) -> bool:
        return not self.closed.is_set()

    def start(self, coroutine: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        self.active_tasks.add(task := self._tasks.create_task(coroutine))
        task.add_done_callback(self.active_tasks.discard)
        return task

    def connect(self, account: Account) -> ApiClient:
        self._clients.append(client := ApiClient(account, self.urls, self.history))
        client.url_index = len(self._clients) % len(self.urls)
        return client

    async def disconnect_all(self) -> None:
        for client in self._clients:
            await client.http.aclose()
