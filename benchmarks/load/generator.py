"""One process of simulated people. There are several, since each may open only so many files.

It reads its `Orders` as one line of JSON. Then, for each further line, it prints what it has measured since
the last.
"""

import asyncio
import gc
import sys
from functools import partial

import uvloop
from pydantic import BaseModel
from pydantic_core import to_json

from benchmarks.load.clients import Stats
from benchmarks.load.measurement import SECONDS_APART
from benchmarks.load.players import Population
from benchmarks.load.scripts import Script
from benchmarks.support.cluster import Account

ARRIVALS_PER_SECOND = 50


class Orders(BaseModel):
    urls: list[str]
    scripts: list[Script]
    seekers: list[Account]
    clock_seconds: int  # No other process seeks this clock, so both sides of a game are in this one.
    against_computer: list[Account]
    in_arena: list[Account]
    arena_id: str


async def generate(orders: Orders) -> None:
    population = Population(orders.urls, orders.scripts, SECONDS_APART)
    terms = {"clock": {"initial": orders.clock_seconds, "increment": 5}}
    players = [
        *(partial(population.play_arena, each, orders.arena_id) for each in orders.in_arena),
        *(partial(population.play_computer, each) for each in orders.against_computer),
        *(partial(population.seek_games, each, terms, lambda: True) for each in orders.seekers),
    ]
    async with asyncio.TaskGroup() as group:
        group.create_task(_report_on_request(population))
        for play in players:
            group.create_task(play())
            await asyncio.sleep(1 / ARRIVALS_PER_SECOND)


async def _report_on_request(population: Population) -> None:
    while await asyncio.to_thread(sys.stdin.readline):
        stats, population.stats = population.stats, Stats()
        print(to_json(vars(stats)).decode(), flush=True)
    sys.exit()


if __name__ == "__main__":
    gc.disable()  # The generator's own pauses would be measured as the server's latency.
    uvloop.run(generate(Orders.model_validate_json(input())))
