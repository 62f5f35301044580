"""Lets the solver choose between close readings, and refuses a reading that no layout fits."""

from typing import Final, NamedTuple

import numpy as np

from sweepcore import solver
from sweepcore.cells import SIDES
from sweepcore.errors import BoardError, TooHardError
from sweepcore.position import Position
from sweepcore.vision._cells import Sight
from sweepcore.vision._looks import SURE
from sweepcore.vision._network import Array

_MOST_TRIES: Final = 200  # Each asks the solver about the whole board.

Cell = tuple[int, int]


class Fit(NamedTuple):
    view: Array
    cut: frozenset[str]
    unread: tuple[Cell, ...]
    doubtful: tuple[Cell, ...]


def fits(view: Array, cut: frozenset[str] = frozenset(), mines: int | None = None) -> bool:
    """Whether some layout is known to fit."""
    try:
        solver.probabilities(Position(view, mines, cut=cut))
    except (BoardError, TooHardError):
        return False
    return True


def fit(sight: Sight, cut: frozenset[str]) -> Fit:
    view = sight.view.copy()
    try:
        solver.probabilities(Position(view, cut=cut))
    except TooHardError:
        pass  # Nothing will be proved of it either.
    except BoardError as error:
        # On a board that is cut already, a bar or a border may have passed for another edge.
        wider = [cut | {side} for side in SIDES if cut and fits(view, cut | {side})]
        if not wider:
            raise BoardError(
                f"the picture was misread, or shows no Minesweeper board ({error}); try a larger"
                " screenshot with no marks on it, or type the position"
            ) from None
        cut = cut.union(*wider)

    unsure: list[Cell] = [(row, col) for row, col in np.argwhere(sight.unsure).tolist()]
    doubtful = []
    for cell in sorted(unsure, key=lambda cell: -sight.numbers[cell].max())[:_MOST_TRIES]:
        chances = sight.numbers[cell].copy()
        if chances.sum() < 0.8:  # It may be no number at all, and that always fits.
            continue
        trial = view.copy()
        for number in np.flatnonzero(chances > 0.01):
            trial[cell] = number
            chances[number] *= fits(trial, cut)
        if chances.max() > SURE * (chances.sum() + 1 - sight.numbers[cell].sum()):
            view[cell] = chances.argmax()
            doubtful.append(cell)
    unread = tuple(cell for cell in unsure if cell not in doubtful)
    return Fit(view, cut, unread, tuple(sorted(doubtful)))
