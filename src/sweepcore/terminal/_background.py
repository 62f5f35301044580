"""Slow work, away from the screen's event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from sweepcore import errors

REFUSALS = *errors.REFUSALS, MemoryError  # The game shows these, and goes on.

T = TypeVar("T")


def reason(error: BaseException) -> str:
    return "out of memory" if isinstance(error, MemoryError) else str(error)


async def run(work: Callable[[], T]) -> T:
    """Like `asyncio.to_thread`, but quitting the game does not wait for the work to end."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def fill() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=fill, daemon=True).start()
    return await asyncio.wrap_future(future)
