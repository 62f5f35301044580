"""The work that one review may do. It is counted, so results never vary."""

from collections.abc import Set

from sweepcore import solver
from sweepcore.cells import Cell
from sweepcore.position import Position, codes_of
from sweepcore.study._cells import nearest

OddsGrid = list[list[float]]  # Each cell's chance of a mine, by [row][col].

WORK_LIMIT = 2**32  # In the solver's steps. One position may take a quarter of this.
_STEPS_A_CELL = 32  # What it costs to hand the solver a cell and to read its odds.
_STEPS_A_DISTANCE = 256  # What it costs to find how far away a cell is.
_STEPS_TO_GIVE_UP = 2**30  # What a reason that proves too hard is taken to have cost.
_STEPS_AN_ENDGAME = 2**27  # What the searches for the chances to win are taken to have cost.
_COUNTS_A_CLICK = 10  # A click's outcome counts the position, and again for each number.


class Allowance:
    """Ask `is_spent` before each question. The one that spends the last of it is still answered."""

    def __init__(self) -> None:
        self._work = 0

    @property
    def is_spent(self) -> bool:
        return self._work >= WORK_LIMIT

    def solve(self, position: Position) -> tuple[OddsGrid | None, Cell | None]:
        """The odds and the solver's move, or None twice if the position is too hard."""
        try:
            odds, move, steps = solver.metered(position)
        except solver.TooHardError:  # The board has more cells than the solver takes.
            odds, move, steps = None, None, 0
        self._charge(position, steps)
        return (None, None) if odds is None else (odds, move)

    def reason(self, position: Position, cell: Cell) -> solver.Reason | None:
        """Why a cell is certain, or None if that is too hard to say."""
        try:
            reason, steps = solver.analyse(position).reason(*cell), 0
        except solver.TooHardError:
            reason, steps = None, _STEPS_TO_GIVE_UP
        self._charge(position, steps)
        return reason

    def win_chances(self, position: Position, cell: Cell) -> tuple[float, Cell, float] | None:
        """The chance to win by a click, and the best click with its chance, if both are known."""
        try:
            self._charge(position, _COUNTS_A_CLICK * solver.metered(position)[2])
            own = solver.analyse(position).outcome(*cell).win_chance
            if own is None:
                return None
            self._work += _STEPS_AN_ENDGAME
            best = solver.analyse(position, strategy="strong")
        except solver.TooHardError:
            self._charge(position, _STEPS_TO_GIVE_UP)
            return None
        if best.move is None or best.win_chance is None:
            return None
        return own, best.move, best.win_chance

    def nearest(self, cells: Set[Cell], row: int, col: int) -> Cell:
        """It is charged for the square that it had to look through, or else for all the cells."""
        found = nearest(cells, row, col)
        side = 2 * max(abs(found[0] - row), abs(found[1] - col)) + 1
        self._work += _STEPS_A_DISTANCE * min(side**2, len(cells))
        return found

    def _charge(self, position: Position, steps: int) -> None:
        self._work += steps + _STEPS_A_CELL * len(codes_of(position)[0])
