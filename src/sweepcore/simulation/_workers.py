"""Cuts a run into batches, and plays them in this thread or on an executor."""

import sys
import warnings
from collections.abc import Generator
from typing import TYPE_CHECKING, Any, Protocol

from sweepcore import errors
from sweepcore.simulation._batch import Batch, Run, play
from sweepcore.solver import Stop

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from sweepcore.simulation._dask import Cluster

_BATCH_SECONDS = 0.2  # A batch this long hides an executor's overhead, and Ctrl-C is still prompt.
_PATIENCE_SECONDS = 0.5  # After this long with no result, a cluster is asked if it has workers.
_MAX_PENDING = 256  # The most batches that an executor is given at once.
_MAX_EARLY = 1024  # The most finished batches that wait for an earlier one.


class DaskClient(Protocol):
    """A `distributed.Client`, without importing Dask."""

    def get_executor(self) -> Any: ...


def batches(run: Run, executor: "Executor | DaskClient | None") -> Generator[Batch, None, None]:
    """Every game once, in order. Closing this stops the work that is left."""
    if executor is None:
        return _here(run)
    if sys.modules.get("distributed"):
        from sweepcore.simulation import _dask  # It is slow to import.

        if cluster := _dask.cluster_of(executor):
            return _on(cluster, run, cluster)
    pool: Any = executor
    if not hasattr(pool, "submit"):
        raise TypeError(
            f"executor must be an Executor or a Dask Client, not {errors.brief(executor)}"
        )
    return _on(pool, run, None)


def _next_size(batch: Batch) -> int:
    """As many games as should take _BATCH_SECONDS, but at most four times as many as the last."""
    played = len(batch.numbers)
    return max(1, min(4 * played, int(played * _BATCH_SECONDS / (batch.seconds + 1e-6))))


def _here(run: Run) -> Generator[Batch, None, None]:
    begun, size, never = 0, 1, Stop()
    while begun < run.games:
        batch = play(run, range(begun, min(begun + size, run.games)), never)
        assert batch is not None
        begun, size = batch.numbers.stop, _next_size(batch)
        yield batch


def _on(executor: "Executor", run: Run, cluster: "Cluster | None") -> Generator[Batch, None, None]:
    from concurrent.futures import FIRST_COMPLETED, wait  # It is slow to import.

    pending: dict[Future[Batch | None], range] = {}
    # Lost games are short and come back sooner, so only the games in order are a fair sample.
    early: dict[int, Batch] = {}
    replayed: set[range] = set()
    begun = 0  # How many games the executor has been given.
    given = 0  # How many games have been yielded.
    size = 1  # How many games the next batch has.
    width = 8  # How many batches may be pending at once.
    stop, warned = Stop(), False
    try:
        while given < run.games:
            while begun < run.games and len(pending) < width and len(early) < _MAX_EARLY:
                # Smaller towards the end, so that the workers finish together.
                numbers = range(begun, begun + min(size, (run.games - begun) // 16 + 1))
                pending[executor.submit(play, run, numbers, stop)] = numbers
                begun = numbers.stop
            done = wait(pending, _PATIENCE_SECONDS, FIRST_COMPLETED).done
            if not done and not warned and cluster and cluster.has_no_workers():
                # Not an error: a cluster may start its workers on demand, or wait in a queue.
                message = "the Dask cluster has no workers; waiting for one to join"
                warnings.warn(message, RuntimeWarning, stacklevel=5)
                warned = True
            for future in sorted(done, key=lambda future: pending[future].start):
                numbers = pending.pop(future)
                if cluster and cluster.mislaid(future) and numbers not in replayed:
                    replayed.add(numbers)
                    pending[executor.submit(play, run, numbers, stop)] = numbers
                    continue
                batch = future.result()
                assert batch is not None
                size, width = _next_size(batch), min(width + 1, _MAX_PENDING)
                early[numbers.start] = batch
            while given in early:
                batch = early.pop(given)
                given = batch.numbers.stop
                yield batch
    finally:
        stop.is_set = True
        for future in pending:
            future.cancel()
