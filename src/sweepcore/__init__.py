"""A fast, exact Minesweeper engine. The public names are those in `__all__`."""

from importlib import import_module
from typing import TYPE_CHECKING

from sweepcore._backend import BACKEND
from sweepcore.board import Board
from sweepcore.cells import DETONATED, FLAG, HIDDEN
from sweepcore.errors import BoardError
from sweepcore.update import Solution, update_board

if TYPE_CHECKING:
    from sweepcore import reference, solver
    from sweepcore._settings import BEGINNER, EXPERT, INTERMEDIATE
    from sweepcore.game import Changes, Game, Move, Status
    from sweepcore.position import Position
    from sweepcore.simulation import Comparison, Summary, compare, simulate
    from sweepcore.solver import Level
    from sweepcore.study import Replay, difficulty, fewest_clicks, measure, review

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
    "Comparison",
    "Game",
    "Level",
    "Move",
    "Position",
    "Replay",
    "Solution",
    "Status",
    "Summary",
    "compare",
    "difficulty",
    "fewest_clicks",
    "measure",
    "reference",
    "review",
    "simulate",
    "solver",
    "update_board",
]

# What a click does not need is loaded on first use: each module, and the names that it gives.
_ON_FIRST_USE = {
    "_settings": ("BEGINNER", "EXPERT", "INTERMEDIATE"),
    "game": ("Changes", "Game", "Move", "Status"),
    "position": ("Position",),
    "reference": (),
    "simulation": ("Comparison", "Summary", "compare", "simulate"),
    "solver": ("Level",),
    # Pickles name the first four by this path, though they are not in `__all__`.
    "study": (
        *("Clicks", "Measures", "Review", "Step"),
        *("Replay", "difficulty", "fewest_clicks", "measure", "review"),
    ),
}

if not TYPE_CHECKING:  # or a type checker would pass any misspelt name

    def __getattr__(name: str) -> object:
        for module, names in _ON_FIRST_USE.items():
            if name == module and name in __all__:
                return import_module(f"sweepcore.{module}")
            if name in names:
                globals()[name] = getattr(import_module(f"sweepcore.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'sweepcore' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
