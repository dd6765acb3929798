"""A small ext4 file system in a file, which can lose its power or fill up without harming the machine."""

import errno
import fcntl
import os
import struct
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

# From <linux/ext4.h>. Together they stop a file system at once, and write neither its data nor its journal.
_EXT4_IOC_SHUTDOWN, _EXT4_GOING_FLAGS_NOLOGFLUSH = 0x8004587D, 2

# This shell script unmounts the volume when its stdin closes, which happens however this process exits.
_WATCHDOG = 'read -r _; umount --lazy "$0" 2>/dev/null'


class Volume:
    """A context manager that mounts a new volume on the new folder `path`. It needs root."""

    def __init__(self, path: Path, megabytes: int) -> None:
        self.path, self._image, self._megabytes = path, path.with_suffix(".img"), megabytes

    def __enter__(self) -> Self:
        self.path.mkdir()
        with self._image.open("xb") as image:
            image.truncate(self._megabytes << 20)
        # No blocks are reserved for root, or a Redis that root runs would not find the disk full.
        _run("mkfs.ext4", "-q", "-m", "0", "-b", "4096", "-N", "20000", self._image)
        self._mount()
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG, self.path], stdin=subprocess.PIPE, start_new_session=True
        )
        return self

    def __exit__(self, *exception: object) -> None:
        self._watchdog.communicate()

    def cut_power(self) -> None:
        """Drop every write that has not been synced. Nothing can use the volume until `restore_power`."""
        with self._open() as folder:
            fcntl.ioctl(folder, _EXT4_IOC_SHUTDOWN, struct.pack("I", _EXT4_GOING_FLAGS_NOLOGFLUSH))

    def restore_power(self) -> None:
        """Mount it again, which replays its journal. Every process that used it must have exited."""
        _run("umount", self.path)
        self._mount()

    @contextmanager
    def fill(self) -> Iterator[int]:
        """Take all the free space for the length of the block. Yield a file for `take_free_space`."""
        with self._open() as folder:
            filler = os.open(".", os.O_TMPFILE | os.O_WRONLY, dir_fd=folder)
        try:
            take_free_space(filler)
            yield filler
        finally:
            os.close(filler)

    def _mount(self) -> None:
        _run("mount", "-t", "ext4", "-o", "loop", self._image, self.path)

    @contextmanager
    def _open(self) -> Iterator[int]:
        """Open the volume's root, and make sure that it is this volume and not the disk that it lies on."""
        folder = os.open(self.path, os.O_DIRECTORY)
        try:
            device = os.fstat(folder).st_dev
            backing = Path(f"/sys/dev/block/{os.major(device)}:{os.minor(device)}/loop/backing_file")
            if not backing.exists() or backing.read_text().strip() != str(self._image.resolve()):
                raise RuntimeError(f"{self.path} is not mounted.")
            yield folder
        finally:
            os.close(folder)


def take_free_space(filler: int) -> None:
    step = 64 << 20
    while step >= 4096:
        try:
            os.posix_fallocate(filler, os.fstat(filler).st_size, step)
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            step //= 4


def explain_refusal() -> str | None:
    """Return why no volume can be mounted here, or None if one can."""
    if os.geteuid() != 0:
        return "mounting a volume needs root"
    try:
        with TemporaryDirectory() as folder, Volume(Path(folder, "volume"), 32):
            return None
    except (OSError, RuntimeError) as error:
        return str(error)


def _run(*command: str | Path) -> None:
    if (result := subprocess.run(command, capture_output=True, text=True)).returncode:
        raise RuntimeError(f"{command[0]} failed: {result.stderr.strip()}")
