"""A fast, exact Minesweeper engine."""

from sweepcore import reference
from sweepcore._backend import BACKEND
from sweepcore.board import Board
from sweepcore.cells import DETONATED, FLAG, HIDDEN
from sweepcore.errors import BoardError
from sweepcore.update import Solution, update_board

__all__ = [
    "BACKEND",
    "DETONATED",
    "FLAG",
    "HIDDEN",
    "Board",
    "BoardError",
    "Solution",
    "reference",
    "update_board",
]
