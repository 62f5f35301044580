"""The two textbook orders of a click, and a solution's beside them."""

from itertools import accumulate
from pathlib import Path

from sweepcore._words import counted
from sweepcore.cells import Cell
from sweepcore.errors import InputError
from sweepcore.formats import FlatBoard
from sweepcore.judge import record
from sweepcore.reference import Visit, by_queue, by_recursion
from sweepcore.render import MAX_CELLS
from sweepcore.trace._attempt import Attempt

_MOST_WRITES = 3 * MAX_CELLS  # a right solution may mark a cell before it gives it its letter


class Trace:
    def __init__(
        self, board: FlatBoard, click: Cell, solution: Path | None = None, *, trust: bool = False
    ) -> None:
        cells, rows, cols = board
        if rows * cols > MAX_CELLS:
            raise InputError(f"{rows}x{cols} is past a trace's limit of {MAX_CELLS:,} cells")
        self.shape, self.click = (rows, cols), click
        self.letters = {divmod(cell, cols): chr(letter) for cell, letter in enumerate(cells)}
        self.depth_first = list(by_recursion(*board, click[0] * cols + click[1]))
        self.breadth_first = list(by_queue(*board, click[0] * cols + click[1]))
        self.attempt: Attempt | None = None
        if solution is not None:
            _check_fair(self.letters, click)
            lines = [[self.letters[row, col] for col in range(cols)] for row in range(rows)]
            opened = {self.at(visit.cell): chr(visit.letter) for visit in self.breadth_first}
            recording = record(solution, lines, click, most=_MOST_WRITES, trust=trust)
            self.attempt = Attempt(solution.name, recording, self.letters, opened)

    def at(self, cell: int) -> Cell:
        return divmod(cell, self.shape[1])

    @property
    def greatest_stack(self) -> int:
        return _greatest(self.depth_first, 0)

    @property
    def greatest_queue(self) -> int:
        return _greatest(self.breadth_first, 1) if self.breadth_first else 0

    @property
    def summary(self) -> str:
        opened, letter = len(self.depth_first), self.letters[self.click]
        if not opened:
            return f"The click at {self.click} changes nothing, because that cell is {letter}."
        if letter == "M":
            return f"The click at {self.click} hits a mine."
        return f"The click at {self.click} opens {counted(opened, 'cell')}."


def _check_fair(letters: dict[Cell, str], click: Cell) -> None:
    """A right solution would be blamed for what the problem never asks of it."""
    for (row, col), letter in letters.items():
        if letter in "FWX":
            raise InputError(
                f"row {row}, col {col}: LeetCode 529 never gives a solution {letter!r};"
                " use a board of M, E, B and digits, or leave out --solution"
            )
    if letters[click] not in "ME":
        raise InputError(
            f"row {click[0]}, col {click[1]}: LeetCode 529 never clicks a revealed cell;"
            " click an M or an E, or leave out --solution"
        )


def _greatest(visits: list[Visit], first: int) -> int:
    growth = (len(visit.entered) - len(visit.left) for visit in visits)
    return max(accumulate(growth, initial=first))
