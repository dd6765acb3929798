"""Tasks that live and die together."""

import asyncio
from collections.abc import Coroutine
from typing import Any, Self


class Crew:
    """Like a task group, except that it cancels until it is obeyed.

    Before Python 3.12, a cancellation that lands just as a Redis command is sent is swallowed by
    `asyncio.wait_for`. A task group would then wait for ever, and its socket would never be cleaned up.
    """

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._failure: asyncio.Future[BaseException] = asyncio.get_running_loop().create_future()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=0.1)

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._note_end)

    async def await_failure(self) -> BaseException:
        """What the first task to fail raised."""
        return await self._failure

    def _note_end(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) and not self._failure.done():
            self._failure.set_result(error)
