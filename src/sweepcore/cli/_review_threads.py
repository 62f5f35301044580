"""Many games at once, on several threads, for `sweepcore review`."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sweepcore import _threads, solver
from sweepcore.cli import _progress
from sweepcore.study import GameFile

T = TypeVar("T")
_MOST_THREADS = 4  # Only the solver and the fewest clicks leave the GIL, so more gain nothing.


def for_each(games: Sequence[GameFile], work: Callable[[GameFile], T]) -> list[T]:
    """The results in order, with a progress bar. Ctrl-C stops the games that are in hand too."""
    stop = solver.Stop()

    def watched(game: GameFile) -> T:
        with stop.watched():
            return work(game)

    results = []
    executor = ThreadPoolExecutor(min(_threads.count(), _MOST_THREADS))
    try:
        with _progress.bar("Reviewing", len(games)) as progress:
            for result in executor.map(watched, games):
                results.append(result)
                progress(len(results), len(games))
    finally:
        stop.is_set = True
        executor.shutdown(cancel_futures=True)
    return results
