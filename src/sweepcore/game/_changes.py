"""The cells that a move changed, kept as bits until someone asks for them."""

import heapq
import operator
from collections.abc import Collection, Iterable, Iterator
from itertools import compress, islice

from sweepcore import _arguments

_CELLS_IN_REPR = 8
_WORD = 2**64 - 1


class Changes(Collection[tuple[int, int]]):
    """The (row, col) of each cell that a move changed, in row order. Later moves leave it alone.

    It has a length, and can be iterated and asked for a cell with `in`.

    >>> from sweepcore import Game
    >>> changes = Game.from_board(["EEME"]).click(0, 0)
    >>> list(changes), (0, 3) in changes
    ([(0, 0), (0, 1)], False)
    """

    __module__ = "sweepcore"
    __slots__ = ("_cols", "_count", "_sorted_masks", "_trail")

    def __init__(self, _count: int = 0, _trail: bytes = b"", _cols: int = 1, /) -> None:
        self._count = _count
        self._trail = _trail  # The changed cells as bits, in the form that click_with_trail gives.
        self._cols = _cols
        self._sorted_masks: dict[int, int] | None = None

    def _starts_and_masks(self) -> tuple[memoryview, memoryview]:
        words = memoryview(self._trail).cast("Q")
        return words[::2], words[1::2]

    def _masks(self) -> dict[int, int]:
        if self._sorted_masks is None:
            self._sorted_masks = _merged(zip(*self._starts_and_masks(), strict=True), self._cols)
        return self._sorted_masks

    def _cells(self, masks: dict[int, int]) -> Iterator[tuple[int, int]]:
        for start, mask in masks.items():
            row, col = divmod(start, self._cols)
            for bit in range(mask.bit_length()):
                if mask >> bit & 1:
                    yield row, col + bit

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return self._cells(self._masks())

    def __contains__(self, cell: object) -> bool:
        try:
            row, col = _arguments.pair(cell)
        except TypeError:
            return False
        mask = self._masks().get(row * self._cols + col - col % 64, 0)
        return 0 <= col < self._cols and bool(mask >> col % 64 & 1)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Changes):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __repr__(self) -> str:
        starts, masks = self._starts_and_masks()
        last = max(heapq.nsmallest(_CELLS_IN_REPR, compress(starts, masks)), default=0)
        # Those first spans end before last + 64, so no span from there on has a cell to show.
        near = (span for span in zip(starts, masks, strict=True) if span[0] < last + 64)
        first_few = _merged(near, self._cols)
        cells = ", ".join(map(str, islice(self._cells(first_few), _CELLS_IN_REPR)))
        more = f" and {self._count - _CELLS_IN_REPR:,} more" * (self._count > _CELLS_IN_REPR)
        return f"<Changes: {cells or 'none'}{more}>"


def _merged(spans: Iterable[tuple[int, int]], cols: int) -> dict[int, int]:
    """{first cell: mask of changed cells} in row order, with each first col a multiple of 64.

    A span may start at any col of its row, and the spans of a chord's floods may overlap.
    """
    masks: dict[int, int] = {}
    for start, mask in spans:
        if shift := start % cols % 64:
            start -= shift
            if beyond := mask >> 64 - shift:
                masks[start + 64] = masks.get(start + 64, 0) | beyond
            mask = mask << shift & _WORD
        masks[start] = masks.get(start, 0) | mask
    return {start: masks[start] for start in sorted(masks)}
