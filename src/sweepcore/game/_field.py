"""The state of a game in play: letters, weights and flags."""

import re
from collections.abc import Iterator
from typing import Self

from sweepcore import _backend
from sweepcore._neighbours import block
from sweepcore.cells import CODE_OF, FLAG, NUMBERS, TO_VIEW, TOGGLED, E, M
from sweepcore.game._history import Record

_UNFLAGGED = (E, M)
_FLAGGED = re.compile(b"[FW]")
_MINE = re.compile(b"[MXF]")
_HEAVY = re.compile(b"[^\\0\\1]")


class Field:
    """A game's cells. Their letters count each mine as one, so the kernel needs no weights."""

    __slots__ = ("cells", "cols", "flags", "newest", "rows", "weights")

    def __init__(
        self, cells: bytearray, rows: int, cols: int, weights: bytes | None, newest: Record
    ) -> None:
        self.cells = cells
        self.rows = rows
        self.cols = cols
        self.weights = weights  # Each cell's weight, 0 for no mine; None without mine types.
        self.flags: dict[int, int] = {}  # How many flags stand on each flagged cell.
        self.newest = newest  # The last move that may have changed this field, even in part.

    @classmethod
    def bare(cls, rows: int, cols: int, newest: Record) -> Self:
        """A field with no mines, as a game has before the deal."""
        return cls(bytearray([E]) * (rows * cols), rows, cols, None, newest)

    def find_flags(self) -> None:
        """Takes up the F and W of a board as one flag each."""
        self.flags = {found.start(): 1 for found in _FLAGGED.finditer(self.cells)}

    def with_flags_of(self, other: "Field") -> Self:
        for cell, count in other.flags.items():
            self.set_flags(cell, count)
        return self

    def set_flags(self, cell: int, count: int) -> None:
        if count:
            self.flags[cell] = count
        else:
            self.flags.pop(cell, None)
        if (self.cells[cell] in _UNFLAGGED) == (count > 0):
            self.cells[cell] = TOGGLED[self.cells[cell]]

    def taken_back(self) -> Self:
        """The field without its newest move, even a half-made one. This may change `self`."""
        move, before = self.newest, self.newest.previous
        assert before is not None
        if move.kind == "flag":
            self.set_flags(move.cell, move.flags_before)
        elif before.dealt:
            for trail in move.trails:
                _backend.twin.take_back(self.cells, trail)
        else:
            return self.bare(self.rows, self.cols, before).with_flags_of(self)
        self.newest = before
        return self

    def chord_targets(self, cell: int) -> list[int]:
        """The cells that a chord here clicks."""
        around = block(self.rows, self.cols, cell)
        # A list, since CPython 3.12 and 3.13 can crash if there is no memory for a generator.
        if self.code(cell) != sum([self.flags.get(near, 0) for near in around]):
            return []
        return [near for near in around if self.cells[near] in _UNFLAGGED]

    def code(self, cell: int) -> int:
        """The view code of one cell."""
        letter = self.cells[cell]
        if cell in self.flags:
            return FLAG + 1 - self.flags[cell]
        if letter not in NUMBERS or self.weights is None:
            return CODE_OF[letter]
        around = block(self.rows, self.cols, cell)
        return CODE_OF[letter] + sum(max(self.weights[near] - 1, 0) for near in around)

    def codes(self) -> memoryview:
        """The view, as signed bytes of the board's shape."""
        codes = self.cells.translate(TO_VIEW)
        if self.weights is not None:
            for heavy in _HEAVY.finditer(self.weights):
                for near in block(self.rows, self.cols, heavy.start()):
                    if self.cells[near] in NUMBERS:
                        codes[near] += self.weights[heavy.start()] - 1
        for cell, count in self.flags.items():
            codes[cell] -= count - 1
        return memoryview(codes).cast("b", (self.rows, self.cols))

    def mine_weights(self) -> Iterator[tuple[tuple[int, int], int]]:
        for mine in _MINE.finditer(self.cells):
            weight = 1 if self.weights is None else self.weights[mine.start()]
            yield divmod(mine.start(), self.cols), weight

    def copy(self) -> Self:
        other = type(self)(self.cells.copy(), self.rows, self.cols, self.weights, self.newest)
        other.flags = self.flags.copy()
        return other
