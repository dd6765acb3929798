"""Programs from conda-forge, with no root needed: `python -m apps.core.embedded.programs PACKAGE PREFIX`.

It runs as a process of its own, since the fetcher's threads cannot be interrupted cleanly.
"""

import asyncio
import sys
from pathlib import Path

import platformdirs
import rattler


async def install(specification: str, prefix: Path) -> None:
    cache = platformdirs.user_cache_path("openfour") / "conda"
    records = await rattler.solve(
        ["conda-forge"],
        [specification],
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(install(sys.argv[1], Path(sys.argv[2])))
    except Exception as error:
        sys.exit(str(error))
