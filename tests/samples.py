"""Positions for tests: drawn as text, or read from the data sets."""

import json
from itertools import zip_longest
from pathlib import Path

import pytest

from engine.rules import Board, Point

ROOT = Path(__file__).parent.parent
OUTSIDE_DATA = ROOT.parent / "shared" / "data"

# Black to play h8, which wins. White has no threat.
ONE_FROM_WINNING = ["d8", "a1", "e8", "a3", "f8", "a5", "g8", "a7"]
# Black to play, and white makes five at one end or the other.
LOST = ["a1", "e8", "a3", "f8", "a5", "g8", "a7", "h8"]


def read_rows(name):
    for folder in (OUTSIDE_DATA, ROOT / "tests" / "data"):
        if (folder / name).exists():
            return [json.loads(line) for line in (folder / name).read_text().splitlines()]
    pytest.skip(f"The outside data set {name} is not here.")


def alternate(black, white):
    assert len(black) - len(white) in (0, 1)
    return [point for pair in zip_longest(black, white) for point in pair if point is not None]


def draw(picture, **terms):
    """X is black and O white. The picture's bottom left corner is a1."""
    rows = [line.split() for line in reversed(picture.strip().splitlines())]
    marks = {Point(column, row): mark for row, line in enumerate(rows) for column, mark in enumerate(line)}
    black, white = ([point for point, mark in marks.items() if mark == side] for side in "XO")
    return Board(**terms).replay(alternate(black, white))


def fill_without_five(size):
    """Every point, as black's and white's, in a pattern with no run longer than two."""
    points = [Point(column, row) for column in range(size) for row in range(size)]
    black = [point for point in points if (point.column // 2 + point.row) % 2 == 0]
    return black, [point for point in points if point not in black]
