"""The executors that `simulate --jobs` and `--dask` ask for. Leaving one ends the run's bots."""

import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from sweepcore.errors import InputError, missing_extra
from sweepcore.simulation import FileBot

_CONNECT_SECONDS = 10


@contextmanager
def threads(jobs: int, bots: Sequence[FileBot]) -> Iterator[Executor | None]:
    """A built-in strategy plays without the GIL, and a bot in a process for each thread."""
    if jobs == 1 and not bots:
        yield None
        return
    with ExitStack() as stack:
        executor = ThreadPoolExecutor(jobs)
        stack.callback(executor.shutdown, cancel_futures=True)
        for bot in bots:
            stack.callback(bot.close)  # It runs before the shutdown, to free waiting threads.
        yield executor


@contextmanager
def cluster(address: str, bots: Sequence[FileBot]) -> Iterator[Any]:
    """Gives a Dask Client, and turns its failures into one line."""
    try:
        import distributed
    except ImportError:
        raise missing_extra("--dask", "dask") from None
    if not address.strip():  # Dask would start a cluster of its own.
        raise InputError("--dask needs a scheduler's address, such as tcp://127.0.0.1:8786")
    connect: Any = distributed.Client
    with _no_logging(), ExitStack() as stack:
        try:
            client = stack.enter_context(connect(address, timeout=_CONNECT_SECONDS))
        except ValueError as error:
            raise InputError(f"--dask {address}: {error}") from None
        try:
            yield client
        except distributed.KilledWorker as error:
            raise OSError("Dask's workers keep dying") from error
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError | OSError):
                raise
            raise OSError(f"lost the Dask scheduler at {address}") from error
        finally:
            for bot in bots if client.status == "running" else ():
                with suppress(OSError, CancelledError):  # A worker also ends idle bots by itself.
                    client.run(bot.close, on_error="ignore")


@contextmanager
def _no_logging() -> Iterator[None]:
    """Dask logs tracebacks as it loses a connection, through loggers with levels of their own."""
    before = logging.root.manager.disable
    logging.disable()
    try:
        yield
    finally:
        logging.disable(before)
