import asyncio
from contextlib import suppress

import pytest

from apps.core.crew import Crew

pytestmark = pytest.mark.once


def test_a_task_that_swallows_its_cancellation_still_ends_with_its_crew():
    async def ignore_one_cancellation():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    async def fail():
        raise KeyError

    async def work():
        async with asyncio.timeout(5), Crew() as crew:
            crew.start(ignore_one_cancellation())
            crew.start(fail())
            failure = await crew.await_failure()
        return failure, len(asyncio.all_tasks())

    failure, tasks_left = asyncio.run(work())
    assert (type(failure), tasks_left) == (KeyError, 1)
