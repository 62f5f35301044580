"""A command shows how far it has got only on a terminal."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from sweepcore import _progress


def bar(doing: str, total: int | None = None) -> AbstractContextManager[Callable[[int, int], None]]:
    if not sys.stderr.isatty():
        return nullcontext(lambda done, total: None)
    return _progress.bar(doing, total)
