"""A board that is checked once, so that a click costs only what it reveals.

Files and pictures are imported where they are used, since a click needs neither.
"""

import os
from collections.abc import Mapping
from threading import RLock
from typing import Any, Self, SupportsIndex

from sweepcore import _arguments, _backend, _flatten, _subclasses
from sweepcore._starts import Spare
from sweepcore.cells import CHUNK, TO_LAYOUT, TOGGLED, E, as_lists, view_of
from sweepcore.errors import BoardError

__all__ = ["Board"]

_MAX_RANDOM_CELLS = 2**32  # the dealer draws 32 bits
_MAX_REPR_CELLS = 500


class Board:
    """One letter a cell, in a flat buffer. Threads may share it.

    `Board(cells)` copies nested lists, row strings, a 2-D array or another board. The letters are
    E (hidden), M (a hidden mine), B and 1-8 (revealed), X (detonated), F (a flagged mine) and
    W (flagged, but empty). Any other letter, or rows of unequal length, is a BoardError.

    A cell is (row, col), from 0, and `board[row, col]` is its letter. A cell off the board is an
    IndexError in every method. After an error the board is as it was.

    >>> board = Board(["EEEE", "EEEM"])
    >>> board.click(0, 0)
    6
    >>> board
    Board(['BB1E', 'BB1M'])
    """

    __module__ = "sweepcore"
    __slots__ = ("__weakref__", "_cells", "_cols", "_lock", "_rows")

    def __init__(self, cells: object, /) -> None:
        if isinstance(cells, Board):
            self._hold(cells._snapshot(), *cells.shape)
        else:
            self._hold(*_flatten.copied(cells))

    def _hold(self, cells: bytearray | memoryview, rows: int, cols: int) -> None:
        # While this view lives, nobody can resize or close the buffer under it.
        self._cells = memoryview(cells)
        self._rows = rows
        self._cols = cols
        self._lock = RLock()

    @classmethod
    def _of(cls, cells: bytearray | memoryview, rows: int, cols: int) -> Self:
        """A board over cells that are already checked."""
        board = cls.__new__(cls)
        board._hold(cells, rows, cols)
        return board

    def _snapshot(self) -> bytearray:
        with self._lock:
            return bytearray(self._cells)

    @classmethod
    def wrap(cls, buffer: object, shape: tuple[SupportsIndex, SupportsIndex] | None = None) -> Self:
        """Plays in place on a bytearray, an mmap, or a C-contiguous uint8 or S1 array.

        A flat buffer needs `shape`, which is (rows, cols). The buffer cannot be resized or closed
        until the board is gone. A byte that is no letter is a BoardError.

        >>> cells = bytearray(b"EEM")
        >>> Board.wrap(cells, (1, 3)).click(0, 0), cells
        (2, bytearray(b'B1M'))
        """
        return cls._of(*_flatten.borrowed(buffer, shape))

    @classmethod
    def random(
        cls,
        rows: SupportsIndex,
        cols: SupportsIndex,
        mines: SupportsIndex,
        *,
        seed: SupportsIndex | None = None,
    ) -> Self:
        """Deals uniformly. A seed gives the same board on every platform and in every release.

        More mines than cells, or more than 2**32 cells, is a ValueError.

        >>> Board.random(2, 4, 2, seed=1)
        Board(['EEEM', 'EMEE'])
        """
        rows, cols = _arguments.shape(rows, cols, _MAX_RANDOM_CELLS)
        mines = _arguments.integer("mines", mines, 0, rows * cols)
        seed = _arguments.seed(seed)
        cells = bytearray([E]) * (rows * cols)
        _backend.twin.deal(cells, rows, cols, mines, seed, 0, Spare.NOTHING)
        return cls._of(cells, rows, cols)

    @classmethod
    def from_mines(cls, mask: object) -> Self:
        """An unplayed board, from nested lists or a 2-D array that is true or 1 at each mine.

        Any value but a bool, 0 or 1 is a BoardError, and so are rows of unequal length.

        >>> Board.from_mines([[0, 1, 0], [False, False, True]])
        Board(['EME', 'EEM'])
        """
        from sweepcore import formats

        return cls._of(*_flatten.copied(formats.letter_rows(mask)))

    @classmethod
    def parse(cls, text: str | bytes, *, legend: Mapping[str, str] | str | None = None) -> Self:
        """Reads a grid, CSV, JSON, lists, or the bytes of an `.mbf` or `.mgb` file.

        `legend` gives the letter that each spelling in the text means, as a dict or as words
        such as "#=M space=E". A text that has no reading, or more than one, is a BoardError.

        >>> Board.parse("-#-\\n---", legend={"#": "M", "-": "E"})
        Board(['EME', 'EEE'])
        """
        from sweepcore import formats

        if not isinstance(text, str | bytes):
            raise TypeError(f"text must be str or bytes, not {type(text).__name__}")
        return cls._of(*formats.read_board(text, legend=legend))

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], *, legend: Mapping[str, str] | str | None = None
    ) -> Self:
        """Reads a file by its content, whatever its suffix, as `parse` reads a text.

        A file that cannot be opened is an OSError, and one over 256 MiB a BoardError.
        """
        from sweepcore import formats

        return cls.parse(formats.read_file(path), legend=legend)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes text, CSV, JSON or `.mbf`, by the suffix. A failure leaves the old file whole."""
        from pathlib import Path

        from sweepcore import formats

        path = Path(path)
        with self._lock:  # held to the end, or an older snapshot could be written last
            data = formats.write_board(self._cells, self._rows, self._cols, path.suffix)
            formats.write_file(path, data)

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, cols)."""
        return self._rows, self._cols

    def click(self, row: SupportsIndex, col: SupportsIndex) -> int:
        """Plays a click and returns the number of cells changed.

        M becomes X. E becomes the count of the mines round it or, if there are none, B, and then
        its neighbours are clicked too. A click on any other letter changes nothing.
        """
        row, col = _arguments.cell(row, col, self._rows, self._cols)
        with self._lock:
            return _backend.twin.click(self._cells, self._rows, self._cols, row, col)

    def flag(self, row: SupportsIndex, col: SupportsIndex) -> int:
        """Puts a flag on a hidden cell or takes it off; returns the number of cells changed."""
        cell = self._index(row, col)
        with self._lock:
            letter = TOGGLED.get(self._cells[cell])
            if letter is None:
                return 0
            self._cells[cell] = letter
            return 1

    def waves(self, row: SupportsIndex, col: SupportsIndex) -> list[list[tuple[int, int]]]:
        """The cells that a click would change, in breadth-first rings. It changes nothing.

        >>> Board(["EEEM"]).waves(0, 1)
        [[(0, 1)], [(0, 0), (0, 2)]]
        """
        row, col = _arguments.cell(row, col, self._rows, self._cols)
        with self._lock:
            return _backend.twin.waves(self._cells, self._rows, self._cols, row, col)

    def bbbv(self) -> int:
        """3BV: the fewest clicks that clear this layout from the start."""
        return _backend.twin.bbbv(self._snapshot().translate(TO_LAYOUT), self._rows, self._cols)

    def view(self) -> list[list[int]]:
        """What a player may know: each revealed cell's number, or HIDDEN, DETONATED or FLAG.

        >>> Board(["B1MF"]).view()
        [[0, 1, -1, -3]]
        """
        return as_lists(view_of(self._snapshot(), *self.shape))

    def tolist(self) -> list[list[str]]:
        """The letters, as a new list for each row."""
        return [list(line) for line in self._lines()]

    def copy(self) -> Self:
        """A board with cells of its own, even if this one wraps a buffer."""
        board = self._of(self._snapshot(), self._rows, self._cols)
        if type(self) is not Board:
            _subclasses.set_attributes(board, _subclasses.attributes_of(self, Board))
        return board

    def _index(self, row: SupportsIndex, col: SupportsIndex) -> int:
        row, col = _arguments.cell(row, col, self._rows, self._cols)
        return row * self._cols + col

    def _lines(self) -> list[str]:
        with self._lock:
            text = str(self._cells, "latin-1")
        return [text[start : start + self._cols] for start in range(0, len(text), self._cols)]

    def __getitem__(self, cell: tuple[SupportsIndex, SupportsIndex]) -> str:
        index = self._index(*_arguments.pair(cell))
        with self._lock:
            return chr(self._cells[index])

    __iter__ = None  # or Python would try board[0], board[1], ...

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        if self.shape != other.shape:
            return False
        first, second = sorted((self, other), key=id)  # one order of locking, so no deadlock
        with first._lock, second._lock:
            starts = range(0, len(self._cells), CHUNK)
            parts = (slice(start, start + CHUNK) for start in starts)
            return all(bytes(self._cells[part]) == bytes(other._cells[part]) for part in parts)

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def __repr__(self) -> str:
        if len(self._cells) > _MAX_REPR_CELLS:
            return f"<Board of {self._rows} rows and {self._cols} cols>"
        return f"Board({self._lines()})"

    def _repr_svg_(self) -> str:
        from sweepcore import render

        with self._lock:
            return render.write_svg(self.shape, self.__getitem__)

    @property
    def __array_interface__(self) -> dict[str, object]:
        data = self._cells.toreadonly()
        return {"version": 3, "shape": self.shape, "typestr": "|u1", "data": data}

    def __getstate__(self) -> tuple[Any, ...]:
        """The rows, the cols and the letters, and then a subclass's attributes if it has any."""
        with self._lock:
            state = self._rows, self._cols, self._cells.tobytes()
        attributes = _subclasses.attributes_of(self, Board)
        return (*state, attributes) if attributes else state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if not (isinstance(state, tuple) and len(state) in (3, 4) and isinstance(state[2], bytes)):
            raise BoardError("the pickle does not hold a board")
        self._hold(*_flatten.borrowed(bytearray(state[2]), state[:2]))
        _subclasses.set_attributes(self, state[3] if len(state) == 4 else {})


# For the layers above. They are not methods, because users would see those.


def letters_of(board: Board) -> bytearray:
    """A copy of the board's letters, row after row."""
    return board._snapshot()


def board_of(cells: bytearray, rows: int, cols: int) -> Board:
    """A board that takes over cells that are already checked."""
    return Board._of(cells, rows, cols)
