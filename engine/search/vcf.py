"""Victory by continuous fours: every attacking move must be answered at once."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from engine.search.fouls import is_forbidden
from engine.search.kernel import Record, kernel
from engine.search.position import (
    MAKES_FIVE,
    MAKES_FOUR,
    MAKES_TWO_FOURS,
    STEPS,
    Position,
    find_five_near,
    find_run_end,
    find_threat,
    locate_cell,
    read_shape,
    toggle_stone,
)
from engine.search.shapes import EMPTY, FIVE, Bytes

# UNKNOWN: no win within the depth and the nodes allowed, but one may lie beyond.
FAILS, UNKNOWN, WINS = range(3)

MAX_FOURS = 200  # Each takes two of at most 400 points.
_ANY_DEPTH = 255
_SLOTS = 1 << 16


class VcfSearch(Record):
    nodes_left: Annotated[int, "i8"]
    length: Annotated[int, "i8"]  # Of the winning line, which ends with the five. A pass is 0.
    line: Annotated[NDArray[np.int16], f"({2 * MAX_FOURS + 3},)i2"]
    # Positions without a win: the key, with the depth that was searched in its low byte.
    failures: Annotated[NDArray[np.int64], f"({_SLOTS},)i8"]


@kernel
def _find_four(position: Position, side: int, start: int) -> int:
    """The first cell from `start` on that makes a four worth trying, or 0."""
    if position.closed_five_wins:
        # Under a counter-four the only move is its block, and that must be a four too.
        if position.counts[1 - side, MAKES_FIVE]:
            block = find_threat(position, 1 - side, MAKES_FIVE, start)
            return block if position.threats[side, block] >= MAKES_FOUR else 0
        # Two fours at once cannot be stopped, so nothing else need be tried, unless they may be a foul.
        if position.counts[side, MAKES_TWO_FOURS] and not (side == 0 and position.black_has_fouls):
            return find_threat(position, side, MAKES_TWO_FOURS, start)
    return find_threat(position, side, MAKES_FOUR, start)


@kernel
def _find_legal_four(position: Position, shapes: Bytes, side: int, start: int) -> int:
    cell = _find_four(position, side, start)
    while cell and is_forbidden(position, shapes, cell, side):
        cell = _find_four(position, side, cell + 1)
    return cell


@kernel
def _stops_every_five(position: Position, shapes: Bytes, side: int, block: int) -> bool:
    if position.cells[block] != EMPTY:
        return False
    toggle_stone(position, shapes, block, 1 - side)
    stopped = position.counts[side, MAKES_FIVE] == 0
    toggle_stone(position, shapes, block, 1 - side)
    return bool(stopped)


@kernel
def _find_defence(position: Position, shapes: Bytes, side: int, five: int, start: int) -> int:
    """The first cell from `start` on where the defender can stop the side's four, or 0."""
    if position.closed_five_wins:
        if five < start or position.counts[side, MAKES_FIVE] > 1:
            return 0
        return 0 if is_forbidden(position, shapes, five, 1 - side) else five
    # Closing an end of the five can stop it too, and one stone may stop two fours on a line.
    direction = 0
    while read_shape(position, five, direction, side) != FIVE:
        direction += 1
    step = abs(STEPS[direction])
    for block in (find_run_end(position, five, -step, side), five, find_run_end(position, five, step, side)):
        if block >= start and _stops_every_five(position, shapes, side, block):
            return block
    return 0


@kernel
def _finish(search: VcfSearch, position: Position, shapes: Bytes, side: int, cell: int, ply: int) -> None:
    """End the line after a four on `cell` that nothing stops: a vain block or a pass, then the five."""
    five = find_five_near(position, side, cell)
    block = 0 if is_forbidden(position, shapes, five, 1 - side) else five
    if block:
        toggle_stone(position, shapes, block, 1 - side)
        five = find_five_near(position, side, cell)
        toggle_stone(position, shapes, block, 1 - side)
    search.line[ply + 1], search.line[ply + 2] = block, five
    search.length = ply + 3


@kernel
def _attack(search: VcfSearch, position: Position, shapes: Bytes, side: int, ply: int, depth: int) -> int:
    """Look for a win in at most `depth` more fours. The attacker has no five to play."""
    defender = 1 - side
    overtaken = position.closed_five_wins and position.counts[defender, MAKES_FIVE] > 1
    if overtaken or not position.counts[side, MAKES_FOUR:MAKES_FIVE].any():
        return FAILS
    if depth == 0 or search.nodes_left <= 0:
        return UNKNOWN

    key = (position.key >> 8) ^ side
    slot = key % _SLOTS
    if search.failures[slot] >> 8 == key and search.failures[slot] & 255 >= depth:
        return FAILS if search.failures[slot] & 255 == _ANY_DEPTH else UNKNOWN

    verdict = FAILS
    cell = _find_legal_four(position, shapes, side, locate_cell(0, 0))
    while cell:
        search.nodes_left -= 1
        toggle_stone(position, shapes, cell, side)

        # The four wins if it leaves the defender no five, and wins against each defence.
        result = FAILS if position.counts[defender, MAKES_FIVE] else WINS
        five, tried = find_five_near(position, side, cell), 0
        while result == WINS:
            block = _find_defence(position, shapes, side, five, tried + 1)
            if not block:
                break
            toggle_stone(position, shapes, block, defender)
            result = _attack(search, position, shapes, side, ply + 2, depth - 1)
            toggle_stone(position, shapes, block, defender)
            search.line[ply + 1] = tried = block
        if result == WINS and not tried:
            _finish(search, position, shapes, side, cell, ply)

        toggle_stone(position, shapes, cell, side)
        if result == WINS:
            search.line[ply] = cell
            return WINS
        verdict = max(verdict, result)
        cell = _find_legal_four(position, shapes, side, cell + 1)

    if search.nodes_left > 0:
        search.failures[slot] = key << 8 | (_ANY_DEPTH if verdict == FAILS else depth)
    return verdict


@kernel
def solve_vcf(search: VcfSearch, position: Position, shapes: Bytes, side: int) -> int:
    """Judge the side to move's attack. A win leaves a shortest line in `search`."""
    if position.counts[side, MAKES_FIVE]:
        search.line[0] = find_threat(position, side, MAKES_FIVE, 0)
        search.length = 1
        return WINS
    for depth in range(1, MAX_FOURS + 1):
        verdict = _attack(search, position, shapes, side, 0, depth)
        if verdict != UNKNOWN or search.nodes_left <= 0:
            return verdict
    return UNKNOWN
