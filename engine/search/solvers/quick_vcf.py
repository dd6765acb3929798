"""A fast, incomplete VCF search for the leaves of the tree. Each four must be in line with the last one."""

from engine.search.board.position import Position, read_shape, toggle_stone
from engine.search.board.shapes import OPEN_TWO, WIDTH
from engine.search.board.tables import MAKES_FIVE, Tables
from engine.search.board.tactics import count_plies_to_five, find_block
from engine.search.jit.kernel import kernel
from engine.search.solvers.vcf import find_four
from engine.search.state import Search, place_stone

_MAX_FOURS, _MAX_NODES = 12, 400


@kernel
def _continues_attack(position: Position, tables: Tables, side: int, cell: int, last: int) -> bool:
    """Whether the four is in line with the previous one, and makes at least a two on another line."""
    columns, rows = abs(cell % WIDTH - last % WIDTH), abs(cell // WIDTH - last // WIDTH)
    if last and (max(columns, rows) > 4 or (columns and rows and columns != rows)):
        return False
    lines = 0
    for direction in range(4):
        lines += read_shape(position, tables, cell, direction, side) >= OPEN_TWO
    return lines > 1


@kernel
def _search_fours(search: Search, tables: Tables, side: int, last: int, fours_left: int) -> int:
    position, defender = search.position, 1 - side
    forced = position.strongest[defender] >= MAKES_FIVE
    cell = find_four(position, tables, side, 0) if fours_left else 0
    while cell and search.nodes < search.quick_vcf_limit:
        if forced or _continues_attack(position, tables, side, cell, last):
            place_stone(search, tables, cell, side)
            longest, block = 1, find_block(position, tables, defender, 0)
            while block and longest:
                place_stone(search, tables, block, defender)
                plies = count_plies_to_five(position, tables, side)
                plies = plies or _search_fours(search, tables, side, cell, fours_left - 1)
                toggle_stone(position, tables, block, defender)
                longest = max(longest, plies) if plies else 0
                block = 0 if tables.closed_five_wins else find_block(position, tables, defender, block + 1)
            toggle_stone(position, tables, cell, side)
            if longest:
                return longest + 2
        cell = find_four(position, tables, side, cell + 1)
    return 0


@kernel
def find_quick_vcf(search: Search, tables: Tables, side: int) -> int:
    """The plies until the side to move makes five by continuous fours, or 0 if no such win is found."""
    search.quick_vcf_limit = search.nodes + _MAX_NODES
    return _search_fours(search, tables, side, 0, _MAX_FOURS)
