"""Game records, read and written, in plain Python. What `__all__` lists is public."""

from engine.records.move_lists import write_move_list
from engine.records.pictures import draw_png, draw_svg
from engine.records.psq import write_psq
from engine.records.reading import read_records
from engine.records.record import BadRecordError, Record, Result
from engine.records.sgf import write_sgf

__all__ = [
    "BadRecordError",
    "Record",
    "Result",
    "draw_png",
    "draw_svg",
    "read_records",
    "write_move_list",
    "write_psq",
    "write_sgf",
]
