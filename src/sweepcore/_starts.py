"""The start rules: what a game's first click is sure to find."""

from enum import IntEnum
from typing import Final

from sweepcore import errors
from sweepcore._neighbours import block


class Spare(IntEnum):
    """What a deal keeps free of mines. The value is the most cells that this can be."""

    NOTHING = 0
    CELL = 1  # The cell that is clicked first.
    BLOCK = 9  # That cell and its neighbours.


STARTS: Final = {
    "any": Spare.NOTHING,
    "safe": Spare.CELL,
    "opening": Spare.BLOCK,
    "no-guess": Spare.BLOCK,
    "no-guess-dense": Spare.BLOCK,
}

# These search for a layout that needs no guess. That takes the solver, takes time, and can fail.
SEARCHING: Final = frozenset({"no-guess", "no-guess-dense"})


def check_start(start: object) -> None:
    if not isinstance(start, str):
        raise TypeError(f"start must be a string, not {errors.brief(start)}")
    if start not in STARTS:
        raise errors.InputError(
            f"start must be one of {', '.join(STARTS)}, not {errors.brief(start)}"
        )


def spared(rows: int, cols: int, first: int, spare: Spare) -> list[int]:
    """The cells that are kept free of mines, in row order."""
    if spare == Spare.BLOCK:
        return block(rows, cols, first)
    return [first] if spare == Spare.CELL else []
