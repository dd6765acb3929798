"""Runs the servers that are compared, with Redis and PostgreSQL configured alike for all of them."""

import asyncio
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from typing import NamedTuple

import psutil

from apps.core.runtime.listener import listen
from benchmarks.load.measurement import Processes
from benchmarks.support.cluster import Cluster, Role

OPENFOUR, RELAY, TEXTBOOK = "Openfour", "bare relay", "textbook Channels"

_COMMANDS = {
    RELAY: "uvicorn benchmarks.load.relay:application --lifespan off --ws websockets-sansio"
    " --ws-per-message-deflate false --log-level critical --port",
    TEXTBOOK: "daphne benchmarks.load.textbook:application --verbosity 0 --port",
}


class Baseline(NamedTuple):
    urls: list[str]
    list_processes: Processes


@asynccontextmanager
async def run_baseline(name: str, webs: int) -> AsyncIterator[Baseline]:
    with Cluster(webs=0, workers=0, clocks=0) as cluster, ExitStack() as cleanup:
        env, servers, urls = cluster.env | {"PGHOST": str(cluster.home / "postgres")}, [], []
        for _ in range(webs):
            with listen("127.0.0.1", 0) as probe:
                port = probe.getsockname()[1]
            command = [sys.executable, "-m", *_COMMANDS[name].split(), str(port)]
            servers.append(server := psutil.Popen(command, env=env, stdin=subprocess.DEVNULL))
            cleanup.callback(server.wait)
            cleanup.callback(server.kill)
            await _await_listener(port)
            urls.append(f"http://127.0.0.1:{port}")
        stores = [Role.REDIS, Role.POSTGRES] if name == TEXTBOOK else [Role.REDIS]
        yield Baseline(
            urls,
            lambda: {"web": servers} | {role: cluster.select(role)[0].list_processes() for role in stores},
        )


async def _await_listener(port: int) -> None:
    async with asyncio.timeout(60):
        while True:
            with suppress(OSError):
                return (await asyncio.open_connection("127.0.0.1", port))[1].close()
            await asyncio.sleep(0.1)
