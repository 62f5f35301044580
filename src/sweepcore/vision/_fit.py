"""Lets the solver choose between close readings, and refuses a reading that no layout fits."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import compress
from typing import Final, NamedTuple

import numpy as np

from sweepcore import solver
from sweepcore.cells import HIDDEN, SIDES, Cell
from sweepcore.errors import BoardError, TooHardError
from sweepcore.position import Position
from sweepcore.vision._cells import Sight
from sweepcore.vision._looks import SURE
from sweepcore.vision._network import Tensor

_REACH: Final = 4  # How many cells round a close reading may rule it out.


class Fit(NamedTuple):
    view: Tensor
    cut: frozenset[str]
    unread: tuple[Cell, ...]
    doubtful: tuple[Cell, ...]


def misfit(view: Tensor, cut: Iterable[str] = (), mines: int | None = None) -> BoardError | None:
    """Why no layout fits, or None if one does or if that is too hard to tell."""
    try:
        with suppress(TooHardError):
            solver.probabilities(Position(view, mines, cut=cut))
    except BoardError as error:
        return error
    return None


def fit(sight: Sight, cut: frozenset[str]) -> Fit:
    """The board with its unclear cells settled where only one number fits."""
    if error := misfit(sight.view, cut):
        # On a board that is cut already, a bar or a border may have passed for another edge.
        if not cut or all(misfit(sight.view, cut | {side}) for side in SIDES):
            raise BoardError(
                f"the picture was misread, or shows no Minesweeper board ({error}); try a larger"
                " screenshot with no marks on it, or type the position"
            )
        cut = frozenset(SIDES)  # What passed for one edge may have passed for the rest.

    view = sight.view.copy()
    unsure: list[Cell] = [(row, col) for row, col in np.argwhere(sight.unsure).tolist()]
    for cell in sorted(unsure, key=lambda cell: -sight.numbers[cell].max()):
        view[cell] = _settled(view, cut, cell, sight.numbers[cell])
    if (view != sight.view).any() and misfit(view, cut):
        view = sight.view
    unread = tuple(cell for cell in unsure if view[cell] == HIDDEN)
    return Fit(view, cut, unread, tuple(cell for cell in unsure if view[cell] != HIDDEN))


def _settled(view: Tensor, cut: frozenset[str], cell: Cell, chances: Tensor) -> int:
    """The cell's number, if it is sure once those that do not fit are ruled out. Else HIDDEN."""
    no_number = 1 - chances.sum()  # A cell that shows no number always fits.
    if no_number > 1 - SURE:
        return HIDDEN
    (row, col), (rows, cols) = cell, view.shape
    top, left = max(row - _REACH, 0), max(col - _REACH, 0)
    bottom, right = row + _REACH + 1, col + _REACH + 1
    near = view[top:bottom, left:right].copy()
    sides = cut.union(compress(SIDES, (top > 0, bottom < rows, left > 0, right < cols)))
    chances = chances.copy()
    for number in np.flatnonzero(chances > 0.01):
        near[row - top, col - left] = number
        if misfit(near, sides):
            chances[number] = 0
    return int(chances.argmax()) if chances.max() > SURE * (chances.sum() + no_number) else HIDDEN
