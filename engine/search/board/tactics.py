"""Tactics that follow from the threats on the board without a search: short wins and forced defences."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from engine.search.board.fouls import is_forbidden
from engine.search.board.position import (
    STEPS,
    Position,
    find_five,
    find_run_end,
    find_threat,
    look_up_pattern,
    read_shape,
    read_threat,
    read_window,
    toggle_stone,
)
from engine.search.board.shapes import EMPTY, FIVE, REACH
from engine.search.board.tables import (
    MAKES_FIVE,
    MAKES_FOUR,
    MAKES_FOUR_THREE,
    MAKES_THREE_THREE,
    MAKES_TWO_FOURS,
    Tables,
)
from engine.search.jit.kernel import kernel

Moves = Annotated[NDArray[np.int32], "i4"]


@kernel
def find_legal_threat(position: Position, tables: Tables, side: int, least: int, start: int) -> int:
    """Like `find_threat`, but it skips the cells that are forbidden to the side."""
    cell = find_threat(position, side, least, start)
    while cell and is_forbidden(position, tables, cell, side):
        cell = find_threat(position, side, least, cell + 1)
    return cell


@kernel
def can_open_four(position: Position, tables: Tables, side: int) -> bool:
    """Whether the side has a legal move that makes an open four or two fours."""
    if position.strongest[side] < MAKES_TWO_FOURS:
        return False
    return not tables.black_has_fouls or find_legal_threat(position, tables, side, MAKES_TWO_FOURS, 0) > 0


@kernel
def find_open_four_point(position: Position, tables: Tables, side: int, start: int) -> int:
    """The first cell from `start` on where the side would make an open four or two fours, or 0.

    Only threats that must be stopped on one of their own lines are counted.
    """
    cell = find_legal_threat(position, tables, side, MAKES_TWO_FOURS, start)
    # In renju, a point with two threes is legal only while one of them is false. A distant stone could change
    # that and make the point a foul, so such a point is skipped.
    while cell and side == 0 and tables.black_has_fouls and position.threats[side, cell] % MAKES_FOUR > 1:
        cell = find_legal_threat(position, tables, side, MAKES_TWO_FOURS, cell + 1)
    return cell


@kernel
def count_plies_to_five(position: Position, tables: Tables, side: int) -> int:
    """The plies until the side to move makes five, if it has one move that cannot be answered, or else 0."""
    mine, theirs = position.strongest[side], position.strongest[1 - side]
    if mine >= MAKES_FIVE:
        return 1
    if theirs >= MAKES_FIVE:
        return 0
    if can_open_four(position, tables, side):
        return 3
    # A win that relies on a three is not certain if the opponent can make a four, or if a foul could keep the
    # three from growing.
    if theirs >= MAKES_FOUR or (side == 0 and tables.black_has_fouls):
        return 0
    if mine >= MAKES_FOUR_THREE:
        return 5
    cell = find_threat(position, side, MAKES_THREE_THREE, 0)
    while cell and position.threats[side, cell] == MAKES_FOUR:
        cell = find_threat(position, side, MAKES_THREE_THREE, cell + 1)
    return 7 if cell else 0


@kernel
def find_block(position: Position, tables: Tables, side: int, start: int) -> int:
    """The first cell from `start` on where the side can stop all of the opponent's fives, or 0."""
    enemy = 1 - side
    five = find_five(position, enemy)
    if tables.closed_five_wins:
        if five < start or find_threat(position, enemy, MAKES_FIVE, five + 1):
            return 0
        return 0 if is_forbidden(position, tables, five, side) else five
    # In caro a five can also be stopped by closing its end, and one stone may stop two fives.
    direction = 0
    while read_shape(position, tables, five, direction, enemy) != FIVE:
        direction += 1
    step = abs(STEPS[direction])
    for block in (
        find_run_end(position, five, -step, enemy),
        five,
        find_run_end(position, five, step, enemy),
    ):
        if block >= start and position.cells[block] == EMPTY:
            toggle_stone(position, tables, block, side)
            stopped = position.strongest[enemy] < MAKES_FIVE
            toggle_stone(position, tables, block, side)
            if stopped:
                return block
    return 0


@kernel
def _prevents_open_four(position: Position, tables: Tables, side: int, cell: int, target: int) -> bool:
    """Whether the side's stone on `cell` leaves the opponent less than two fours on `target`."""
    enemy = 1 - side
    for direction in range(4):
        distance = (cell - target) // STEPS[direction]
        if abs(distance) <= REACH and target + distance * STEPS[direction] == cell:
            window = read_window(position, target, direction) | side + 1 << 2 * (REACH + distance)
            before, after = position.patterns[target, direction], look_up_pattern(tables, window)
            lost = read_threat(tables, before, enemy) - read_threat(tables, after, enemy)
            return bool(distance == 0 or position.threats[enemy, target] - lost < MAKES_TWO_FOURS)
    return False


@kernel
def list_defences(moves: Moves, position: Position, tables: Tables, side: int) -> int:
    """Fill `moves` with the cells that stop every open four, and the side's fours. Returns their count."""
    enemy = 1 - side
    target = find_open_four_point(position, tables, enemy, 0)
    moves[0], count = target, 1
    for direction in range(4):
        if read_threat(tables, position.patterns[target, direction], enemy) >= MAKES_FOUR:
            for distance in range(-REACH, REACH + 1):
                moves[count] = cell = target + distance * STEPS[direction]
                count += distance != 0 and position.cells[cell] == EMPTY
    while target:
        kept = 0
        for index in range(count):
            moves[kept] = cell = moves[index]
            kept += position.threats[side, cell] < MAKES_FOUR and _prevents_open_four(
                position, tables, side, cell, target
            )
        count, target = kept, find_open_four_point(position, tables, enemy, target + 1)

    four = find_threat(position, side, MAKES_FOUR, 0)
    while four:
        moves[count] = four
        count, four = count + 1, find_threat(position, side, MAKES_FOUR, four + 1)
    return count
