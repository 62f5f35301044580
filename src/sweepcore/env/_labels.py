"""What the solver adds to `info`."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sweepcore import solver
from sweepcore.cells import HIDDEN
from sweepcore.env._task import Task, ViewArray
from sweepcore.position import Position


def of_view(task: Task, view: ViewArray, total: int, over: bool, dealt: bool) -> dict[str, Any]:
    """`of_views` for one board. Making that one's arrays would take longer than the solving."""
    settings, exact = task.settings, True
    odds = np.empty((1, *view.shape)) if "odds" in task.info else None
    moves = np.empty((1, 2), np.int64) if "best_move" in task.info else None
    if dealt:
        exact = solver.solve_views(view[None], total, odds, moves).item() != solver.ESTIMATED
    else:
        _label_undealt(task, odds, moves, 0)
    labels: dict[str, Any] = {} if odds is None else {"odds": odds[0]}
    if moves is not None:
        labels["best_move"] = 0 if over else moves.item(0) * settings.cols + moves.item(1)
    if "exact" in task.info:
        labels["exact"] = exact
    return labels


def of_views(
    task: Task,
    views: ViewArray,
    totals: NDArray[np.int64],
    over: NDArray[np.bool_],
    dealt: NDArray[np.bool_],
) -> dict[str, NDArray[Any]]:
    """The keys that the task asks for, with a row for each view.

    `over` is true for each game that is won or lost, and `dealt` for each whose mines are laid.
    """
    settings, only = task.settings, dealt.nonzero()[0]
    odds = np.empty(views.shape) if "odds" in task.info else None
    moves = np.empty((len(views), 2), np.int64) if "best_move" in task.info else None
    results = solver.solve_views(views, totals, odds, moves, only=only)
    if len(only) < len(views):
        _label_undealt(task, odds, moves, ~dealt)
    labels: dict[str, NDArray[Any]] = {} if odds is None else {"odds": odds}
    if moves is not None:
        # A finished board's action is ignored, but it must be on the board.
        labels["best_move"] = np.where(over, 0, moves[:, 0] * settings.cols + moves[:, 1])
    if "exact" in task.info:
        labels["exact"] = results != solver.ESTIMATED
    return labels


def _label_undealt(
    task: Task, odds: NDArray[Any] | None, moves: NDArray[Any] | None, boards: int | NDArray[Any]
) -> None:
    settings = task.settings
    risk, move = _untouched(settings.rows, settings.cols, settings.mines, settings.start)
    if odds is not None:
        odds[boards] = risk
    if moves is not None:
        moves[boards] = move


@lru_cache
def _untouched(rows: int, cols: int, mines: int, start: str) -> tuple[float, tuple[int, int]]:
    """The risk that every cell has before the deal, and the first click."""
    position = Position(np.full((rows, cols), HIDDEN, np.int8), mines, start=start)
    return solver.probabilities(position)[0][0], solver.best_move(position)
