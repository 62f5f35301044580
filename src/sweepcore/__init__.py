"""A fast, exact Minesweeper engine. The public names are those in `__all__`."""

from sweepcore import reference, solver
from sweepcore._backend import BACKEND
from sweepcore._changes import Changes
from sweepcore._settings import BEGINNER, EXPERT, INTERMEDIATE
from sweepcore.board import Board
from sweepcore.cells import DETONATED, FLAG, HIDDEN
from sweepcore.errors import BoardError
from sweepcore.game import Game, Move, Status
from sweepcore.simulation import Summary, simulate
from sweepcore.update import Solution, update_board

__all__ = [
    "BACKEND",
    "BEGINNER",
    "DETONATED",
    "EXPERT",
    "FLAG",
    "HIDDEN",
    "INTERMEDIATE",
    "Board",
    "BoardError",
    "Changes",
    "Game",
    "Move",
    "Solution",
    "Status",
    "Summary",
    "reference",
    "simulate",
    "solver",
    "update_board",
]

# Pickles name a class by its module, so give them the one path that will never move.
for _public in Board, Changes, Game, Move, Status, Summary:
    _public.__module__ = __name__
del _public
