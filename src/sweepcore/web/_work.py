"""Work in threads, which stops when nobody waits for it any more."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from typing import Literal, TypeVar

from starlette.requests import ClientDisconnect, Request

from sweepcore import solver
from sweepcore.errors import REFUSALS

Lane = Literal["game", "solver", "file"]
T = TypeVar("T")

# How many jobs may run at once in each lane. That bounds their memory, and a move never waits for
# a hard position or a large file.
_WIDTHS: dict[Lane, int] = {"game": 2, "solver": 2, "file": 1}
_GLANCE = 0.02  # Seconds between looks at whether a job is still wanted.
_MOMENT = 0.005  # Seconds after which the solver gives up a job that had to be quick.


class _Deadline(solver.Stop):
    def __init__(self) -> None:
        self._end = perf_counter() + _MOMENT

    @property
    def is_set(self) -> bool:  # type: ignore[override]
        return perf_counter() > self._end


def if_quick(job: Callable[[], T]) -> T | None:
    """The job's result, or None if it is slow or refused: the page then asks for it separately."""
    with suppress(solver.Stopped, *REFUSALS), _Deadline().watched():
        return job()
    return None


class Workers:
    def __init__(self, is_closing: Callable[[], bool]) -> None:
        self._is_closing = is_closing
        self._lanes = {lane: asyncio.Semaphore(width) for lane, width in _WIDTHS.items()}

    async def run(self, lane: Lane, request: Request, job: Callable[[bytes], T]) -> T:
        """Gives the request's body to `job`. Raises ClientDisconnect if the job was given up."""
        async with self._lanes[lane]:  # A body that waits here is not in memory yet.
            body, stop = await request.body(), solver.Stop()
            with stop.watched():
                work = asyncio.ensure_future(asyncio.to_thread(job, body))
            while not (await asyncio.wait([work], timeout=_GLANCE))[0]:
                stop.is_set = self._is_closing() or await request.is_disconnected()
            try:
                return work.result()
            except solver.Stopped:
                raise ClientDisconnect from None
