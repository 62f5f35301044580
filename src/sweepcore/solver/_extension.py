"""The way to the compiled solver, which has no Python twin."""

from sweepcore import _backend

MAX_CELLS = 2**24


def require() -> None:
    if _backend.BACKEND != "compiled":
        raise ImportError(
            "the solver needs sweepcore's compiled extension; install with a C compiler, and do"
            " not set SWEEPCORE_BACKEND=python"
        )
