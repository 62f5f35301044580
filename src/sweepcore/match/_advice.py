"""What the solver says of a position. It is given what the player knows, and nothing more."""

import re
from itertools import product
from typing import NamedTuple

from sweepcore import solver
from sweepcore._neighbours import block_sides
from sweepcore.cells import FLAG, Cell
from sweepcore.position import Position

_NAMED = re.compile(r"\((\d+), (\d+)\)")


class Hint(NamedTuple):
    cell: Cell
    text: str
    lit: frozenset[Cell] = frozenset()  # The other cells that the text uses.


class Advice:
    """One position, solved once for its odds and its safe cells. Making one is slow."""

    def __init__(self, position: Position) -> None:
        self.view, self._position = position.view, position
        self._found = solver.analysis_or_estimate(position)
        self.odds: list[list[float]] | None = None  # This stays None if they are too hard to find.
        # The one chance that all the cells that touch no number share, unless it is 0 or 1.
        self.far_chance: float | None = None
        if isinstance(self._found, solver.Analysis):
            self.odds = odds = self._found.odds
            cells = product(range(len(odds)), range(len(odds[0])))
            far = (odds[r][c] for r, c in cells if 0 < odds[r][c] < 1 and self.is_far(r, c))
            self.far_chance = next(far, None)

    def is_far(self, row: int, col: int) -> bool:
        """Whether the cell touches no number."""
        down, across = block_sides(len(self.view), len(self.view[0]), row, col)
        return all(self.view[r][c] < 0 for r in down for c in across)

    def hint(self) -> Hint:
        """For a game in play. It may be slow too."""
        if isinstance(self._found, solver.Analysis):
            hint = _safe_cell(self._found) or self._guess()
        else:
            assert self._found is not None  # A game in play has a cell left to click.
            hint = Hint(self._found, f"try {self._found}; its exact odds are too hard to find.")
        row, col = hint.cell
        flag = " Take its flag off first." if self.view[row][col] <= FLAG else ""
        return hint._replace(text=f"Hint: {hint.text}{flag}")

    def _guess(self) -> Hint:
        """The longer search runs only here, so the odds after each move never wait for it."""
        analysis = solver.analyse(self._position, strategy="strong")
        assert analysis.move is not None
        (row, col), why = analysis.move, analysis.why
        if analysis.odds[row][col] == 0:  # No cell is certain, so the start rule makes it safe.
            return Hint(analysis.move, why)
        named = {(int(r), int(c)) for r, c in _NAMED.findall(why)} - {analysis.move}
        return Hint(analysis.move, f"no cell is safe. {why}", frozenset(named))


def _safe_cell(analysis: solver.Analysis) -> Hint | None:
    try:
        if (cell := solver.easiest_safe(analysis)) is None:
            return None
        reason = analysis.reason(*cell)
    except solver.TooHardError:
        cell = analysis.safe[0]
        return Hint(cell, f"{cell} is safe; the reason is too hard to find.")
    assert reason is not None  # Every safe cell has a reason.
    return Hint(cell, str(reason), frozenset((*reason.clues, *reason.given)))
