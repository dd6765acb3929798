"""The table from a point's neighbours along one line to the shape that a stone there would make.

A key holds the five cells on each side of the point, two bits a cell. Its entry holds black's
shape in the low four bits and white's in the high four.
"""

from functools import cache
from itertools import product
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from engine.rules import Color, Rules
from engine.rules.rule_sets import RULE_SETS
from engine.search.kernel import kernel

Bytes = Annotated[NDArray[np.uint8], "u1"]

# What a cell holds. A side is 0 for black and 1 for white, and its stone is `side + 1`.
EMPTY, WALL = 0, 3

# A five through the point ends at most four cells away, and the cell past it can spoil it.
REACH = 5
KEYS = 1 << 4 * REACH

# One more stone in the right place raises a shape below FOUR by two.
DEAD, CLOSED_ONE, OPEN_ONE, CLOSED_TWO, OPEN_TWO, CLOSED_THREE, OPEN_THREE, FOUR, OPEN_FOUR, FIVE = range(10)


@cache
def tabulate_shapes(rules: Rules) -> Bytes:
    shapes = np.zeros(KEYS, np.uint8)
    for side, color in enumerate(Color):
        runs = product(range(2 * REACH + 2), (False, True))
        wins = [RULE_SETS[rules].wins(color, length, closed) for length, closed in runs]
        _fill_side(shapes, side, np.array(wins, np.uint8))
    return shapes


@kernel
def _read_cell(key: int, cell: int) -> int:
    return key >> 2 * cell & 3


@kernel
def _describe_run(key: int, stone: int) -> int:
    """Twice the length of the run through the point, plus one if enemy stones close both its ends."""
    before, after = REACH - 1, REACH
    while before >= 0 and _read_cell(key, before) == stone:
        before -= 1
    while after < 2 * REACH and _read_cell(key, after) == stone:
        after += 1
    enemy = WALL - stone
    closed = before >= 0 and _read_cell(key, before) == enemy and _read_cell(key, after) == enemy
    return 2 * (after - before) + closed


@kernel
def _fill_side(shapes: Bytes, side: int, wins_by_run: Bytes) -> None:
    # Adding a stone raises the key, so going downwards meets each line after all it can become.
    for key in range(KEYS - 1, -1, -1):
        fives, best = 0, DEAD
        for cell in range(1, 2 * REACH - 1):
            if _read_cell(key, cell) == EMPTY:
                grown = shapes[key | side + 1 << 2 * cell] >> 4 * side & 15
                fives += grown == FIVE
                best = max(best, grown)
        if wins_by_run[_describe_run(key, side + 1)]:
            shape = FIVE
        elif fives:
            shape = OPEN_FOUR if fives > 1 else FOUR
        else:
            shape = max(best - 2, DEAD)
        shapes[key] |= shape << 4 * side
