"""The solver's two public functions."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

from sweepcore import _arguments, _backend, errors
from sweepcore._arguments import Array
from sweepcore.solver import _extension

if _backend.BACKEND == "compiled":
    from sweepcore.solver import _views

_View = Sequence[Sequence[SupportsIndex]] | Array


def probabilities(view: _View, mines: SupportsIndex) -> list[list[float]]:
    """The chance of a mine in each cell, with every layout that fits equally likely.

    Exactly 0.0 or 1.0 means certain. Raises BoardError if no layout fits, and TooHardError past
    the work limit.

    >>> probabilities([[1, -1, -1], [-1, -1, -1]], 1)[0]
    [0.0, 0.3333333333333333, 0.0]
    """
    arguments = _checked(view, mines)
    return _views.probabilities(*arguments)


def best_move(view: _View, mines: SupportsIndex) -> tuple[int, int]:
    """A safe cell if there is one, else the guess that seems most likely to win the game.

    The answer may be a flagged cell; unflag it before you click it.

    >>> best_move([[1, -1, -1], [-1, -1, -1]], 1)
    (0, 2)
    """
    arguments = _checked(view, mines)
    return _views.best_move(*arguments)


def _checked(view: Any, mines: SupportsIndex) -> tuple[tuple[object, ...], int, int]:
    _extension.require()
    mines = _arguments.integer("mines", mines)
    if hasattr(view, "ndim") and hasattr(view, "shape"):
        if view.ndim != 2:
            raise errors.BoardError(f"the array is {view.ndim}-D; a view is 2-D")
        _check_size(*view.shape)
        view = view.tolist()
    if not isinstance(view, list | tuple):
        raise TypeError(
            "the view must be a list of lists of ints, as game.view() gives, or a 2-D integer"
            f" array, not {type(view).__name__}"
        )
    lines = tuple(view)
    for row, line in enumerate(lines):
        if type(line) is not list and not isinstance(line, tuple | list) and not _is_row(line):
            raise TypeError(f"row {row}: a row must be a list of ints, not {errors.brief(line)}")
    cols = len(lines[0]) if lines else 0
    _check_size(len(lines), cols)
    return lines, cols, mines


def _is_row(line: object) -> bool:
    return getattr(line, "ndim", None) == 1


def _check_size(rows: int, cols: int) -> None:
    if not rows or not cols:
        raise errors.empty_row(0) if rows else errors.no_rows()
    if rows * cols > _extension.MAX_CELLS:
        raise errors.TooHardError(
            f"{rows}x{cols} is past the solver's limit of {_extension.MAX_CELLS:,} cells"
        )
