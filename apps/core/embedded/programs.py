"""Server programs from conda-forge, fetched once into the user's cache. No root is needed."""

import asyncio
import fcntl
from collections.abc import Callable
from pathlib import Path

import platformdirs
import rattler


def fetch_program(package: str, version: str, program: str, announce: Callable[[str], None]) -> Path:
    cache = platformdirs.user_cache_path("openfour", ensure_exists=True)
    prefix = cache / f"{package}-{version}"
    complete = prefix / ".complete"
    with (cache / "fetch.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not complete.exists():
            announce(f"Fetching {package} {version} from conda-forge, once...")
            asyncio.run(_install(f"{package} {version}.*", prefix, cache / "conda"))
            complete.touch()
    return prefix / "bin" / program


async def _install(specification: str, prefix: Path, cache: Path) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        [specification],
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)
