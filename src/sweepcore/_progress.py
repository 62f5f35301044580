"""Shows how far some work has got."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib import import_module

_Update = Callable[[int, int], None]
_MARKS = 20  # The length of a plain bar.
_PAUSE = 0.2  # Seconds between two drawings off a terminal, where a log may keep each one.


def bar(doing: str, total: int | None = None) -> AbstractContextManager[_Update]:
    """Gives a function `(done, total)`, which draws on standard error. The end wipes the bar.

    Rich draws it on a terminal with the cli extra. Elsewhere, as in a notebook, it is plain text.
    """
    if sys.stderr is None:  # `print` would draw on standard output, among the results.
        return nullcontext(lambda done, total: None)
    if not sys.stderr.isatty():
        return _plain(doing, _PAUSE)
    try:
        import_module("rich.console")
    except ImportError:
        return _plain(doing, 0)
    return _rich(doing, total)


@contextmanager
def _rich(doing: str, total: int | None) -> Iterator[_Update]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    console = Console(stderr=True)
    # Rich would send the command's results to the bar's stream, and so out of a pipe.
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as shown:
        task = shown.add_task(doing, total=total)
        yield lambda done, total: shown.update(task, completed=done, total=total)


@contextmanager
def _plain(doing: str, pause: float) -> Iterator[_Update]:
    shown, when = "", -pause

    def overwrite(text: str) -> None:
        nonlocal shown
        print(f"\r{text:{len(shown)}}", end="" if text else "\r", file=sys.stderr, flush=True)
        shown = text

    def update(done: int, total: int) -> None:
        nonlocal when
        if time.monotonic() >= when + pause or done == total:
            when = time.monotonic()
            marks = "#" * (_MARKS * done // max(total, 1))
            overwrite(f"{doing} {done:,} of {total:,} [{marks:{_MARKS}}]")

    try:
        yield update
    finally:
        overwrite("")
