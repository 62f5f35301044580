"""Picks the compiled twin or the pure-Python one."""

import os
import warnings
from importlib import import_module
from typing import TYPE_CHECKING, Literal


def _choose() -> Literal["compiled", "python"]:
    wanted = os.environ.get("SWEEPCORE_BACKEND", "")
    if wanted == "python":
        return "python"
    if wanted not in ("", "compiled"):
        raise ImportError(f"SWEEPCORE_BACKEND must be 'compiled' or 'python', not {wanted!r}")
    try:
        import_module("sweepcore._compiled.twin")
    except ImportError as error:
        problem = f"sweepcore's extension is missing ({error}); reinstall with a C compiler"
        if wanted:
            raise ImportError(f"SWEEPCORE_BACKEND is 'compiled', but {problem}") from error
        warnings.warn(
            f"{problem}. Using the slow pure-Python fallback; SWEEPCORE_BACKEND=python chooses it"
            " without this warning.",
            RuntimeWarning,
            stacklevel=2,
        )
        return "python"
    return "compiled"


BACKEND = _choose()

if TYPE_CHECKING or BACKEND == "compiled":
    from sweepcore._compiled import twin
else:
    from sweepcore.reference import _twin as twin

__all__ = ["BACKEND", "twin"]
