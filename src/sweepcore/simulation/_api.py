"""The public functions, `simulate` and `compare`."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, SupportsIndex

from sweepcore import _progress, errors
from sweepcore.simulation._batch import Run
from sweepcore.simulation._bot import Bot
from sweepcore.simulation._run import plan, results
from sweepcore.simulation._summary import Comparison, Summary
from sweepcore.simulation._workers import DaskClient

if TYPE_CHECKING:
    from concurrent.futures import Executor


def simulate(
    rows: SupportsIndex,
    cols: SupportsIndex,
    mines: SupportsIndex,
    *,
    games: SupportsIndex,
    seed: SupportsIndex | None = None,
    start: str = "safe",
    strategy: str | Bot | None = None,
    executor: "Executor | DaskClient | None" = None,
    progress: Callable[[int, int], object] | bool | None = None,
    first: tuple[SupportsIndex, SupportsIndex] | None = None,
) -> Summary:
    """Plays games with one strategy, and returns a Summary.

    `strategy` is "fast" (the default), "strong", or a function `(view, mines)` that returns a
    `(row, col)`, or several to click in turn. `first` is every game's first click; without it, the
    strategy chooses. The result is the same on any `executor`, which may be a Dask Client.
    `progress` is True for a bar, or a function `(done, total)` that is called in this thread.

    Bad arguments raise ValueError, TypeError or IndexError before any game. So does a function's
    bad move, when it is made; that and the function's own errors have a note that names the game.

    >>> simulate(9, 9, 10, games=50, seed=1, start="no-guess")
    Summary(games=50, wins=50, seed=1)
    """
    strategies = {"strategy": "fast" if strategy is None else strategy}
    run = plan(rows, cols, mines, strategies, games=games, seed=seed, start=start, first=first)
    return _play(run, executor, progress).a


def compare(
    rows: SupportsIndex,
    cols: SupportsIndex,
    mines: SupportsIndex,
    a: str | Bot,
    b: str | Bot,
    *,
    games: SupportsIndex,
    seed: SupportsIndex | None = None,
    start: str = "safe",
    first: tuple[SupportsIndex, SupportsIndex] | None = None,
    executor: "Executor | DaskClient | None" = None,
    progress: Callable[[int, int], object] | bool | None = None,
) -> Comparison:
    """Plays two strategies on the same deals from the same first click; returns a Comparison.

    `a` and `b` are each "fast", "strong" or a function. Without `first`, both start from the
    built-in first click. The other arguments and the errors are those of `simulate`.

    >>> from sweepcore import solver
    >>> result = compare(9, 9, 10, "fast", solver.best_move, games=50, seed=1)
    >>> result.only_a, result.only_b, result.difference
    (0, 0, 0.0)
    """
    strategies = {"a": a, "b": b}
    run = plan(rows, cols, mines, strategies, games=games, seed=seed, start=start, first=first)
    return _play(run, executor, progress)


# Pickles name a function by its module, and only this one is public.
simulate.__module__ = compare.__module__ = "sweepcore"


def _play(
    run: Run,
    executor: "Executor | DaskClient | None",
    progress: Callable[[int, int], object] | bool | None,
) -> Comparison:
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise TypeError(f"progress must be True or a function, not {errors.brief(progress)}")
    with ExitStack() as stack:
        if progress is True:
            progress = stack.enter_context(_progress.bar("Playing", run.games))
        for result in stack.enter_context(closing(results(run, executor))):
            if callable(progress):
                progress(result.a.games, run.games)
    return result
