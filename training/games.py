"""Self-play games, and the files that store them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated, NamedTuple
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from engine.rules import Rules

NO_POINT = -1

# A game is a row for each of its positions. A point is `row * size + column`.
PLY = np.dtype(
    [
        ("ply", "u1"),
        ("played", "i2"),  # NO_POINT in a game's last position.
        ("value", "f4"),  # The side to move's chance of winning.
        ("best", "i2"),  # The search's move, or NO_POINT in a position that has no label.
    ]
)
Plies = Annotated[NDArray[np.void], PLY]


class Variant(NamedTuple):
    """A rule set on a board of one size."""

    rules: Rules
    size: int


# Each entry gets an equal share of the work. Most of what is learned in freestyle also holds in the others.
VARIANTS = (
    *[Variant(Rules.FREESTYLE, 15)] * 18,
    *[Variant(rules, 15) for rules in (Rules.STANDARD, Rules.RENJU, Rules.RENJU, Rules.CARO)],
    Variant(Rules.FREESTYLE, 20),
    Variant(Rules.FREESTYLE, 11),
)


class Games(NamedTuple):
    """Whole games of one variant, as consecutive rows of PLY."""

    variant: Variant
    plies: NDArray[np.void]

    @property
    def is_labelled(self) -> NDArray[np.bool_]:
        """Whether each row is a training position. Opening stones, forced blocks and final rows are not."""
        return np.asarray(self.plies["best"] != NO_POINT)


@contextmanager
def open_atomically(path: Path) -> Iterator[IO[bytes]]:
    """Open a file that takes its name only once it is complete, so that a killed writer breaks nothing."""
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def write_games(folder: Path, games: Games) -> None:
    """Add a file to the folder. Each column is compressed separately, and values are rounded to a byte."""
    columns = {name: games.plies[name] for name in PLY.names or ()}
    columns["value"] = np.rint(255 * columns["value"]).astype(np.uint8)
    rules, size = games.variant
    number = len(list_game_files(folder))
    with open_atomically(folder / f"games-{number:06}-{rules}-{size}-{uuid4().hex[:8]}.npz") as file:
        np.savez_compressed(file, allow_pickle=False, **columns)


def list_game_files(folder: Path) -> list[Path]:
    """The folder's complete files of games, oldest first."""
    return sorted(folder.glob("games-*.npz"))


def read_games(path: Path) -> Games:
    """The games in a file from `write_games`."""
    _, _, rules, size, _ = path.stem.split("-")
    with np.load(path) as columns:
        plies = np.empty(len(columns["ply"]), PLY)
        for name, column in columns.items():
            plies[name] = column / 255 if name == "value" else column
    return Games(Variant(Rules(rules), int(size)), plies)
