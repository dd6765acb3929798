"""Conversions between the referee's colours, points and boards, and the integers that kernels use."""

from engine.rules import PASS, Board, Color, Move, Point
from engine.search.board.position import Position, locate_cell, toggle_stone
from engine.search.board.shapes import REACH, WIDTH
from engine.search.board.tables import Tables

SIDES = {Color.BLACK: 0, Color.WHITE: 1}


def cell_to_point(cell: int) -> Point:
    """The point at a cell of the search's padded board."""
    return Point(cell % WIDTH - REACH, cell // WIDTH - REACH)


def cell_to_move(cell: int) -> Move:
    """The move for a cell, where cell 0 stands for a pass."""
    return cell_to_point(cell) if cell else PASS


def move_to_cell(move: Move) -> int:
    """The cell for a move, or 0 for a pass."""
    return 0 if move is PASS else locate_cell(*move)


def place_stones(position: Position, tables: Tables, board: Board) -> None:
    """Put the board's stones on an empty position."""
    for point, color in board.stones.items():
        toggle_stone(position, tables, locate_cell(*point), SIDES[color])
