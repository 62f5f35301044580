"""Reads a binary replay from front to back, and names the byte where it goes wrong."""

from sweepcore.cells import E, M
from sweepcore.errors import BoardError
from sweepcore.formats._values import FlatBoard


class Cursor:
    """Each method takes `what`, the name of the part, for the error if the file ends in it."""

    def __init__(self, data: bytes, suffix: str, at: int = 0) -> None:
        self.data = data
        self.suffix = suffix
        self.at = at

    def damaged(self, problem: str, at: int) -> BoardError:
        return BoardError(f"byte {at}: the {self.suffix} replay is damaged: {problem}")

    def cut_off(self, what: str) -> BoardError:
        return BoardError(f"byte {len(self.data)}: the {self.suffix} replay is cut off in {what}")

    def take(self, size: int, what: str) -> bytes:
        part = self.data[self.at : self.at + size]
        if len(part) < size:
            raise self.cut_off(what)
        self.at += size
        return part

    def number(self, size: int, what: str) -> int:
        """An unsigned big-endian integer."""
        return int.from_bytes(self.take(size, what))

    def counted(self, size: int, what: str) -> bytes:
        """Bytes that follow their count, which is itself `size` bytes long."""
        return self.take(self.number(size, what), what)

    def until_zero(self, what: str) -> bytes:
        end = self.data.find(0, self.at)
        if end < 0:
            raise self.cut_off(what)
        start, self.at = self.at, end + 1
        return self.data[start:end]

    def check_shape(self, rows: int, cols: int, mines: int) -> None:
        if mines >= rows * cols:
            raise self.damaged(f"it gives {rows} rows, {cols} cols and {mines} mines", self.at)

    def layout(
        self, rows: int, cols: int, mines: int, *, origin: int, row_first: bool = False
    ) -> FlatBoard:
        """A pair of bytes for each mine, col then row, counted from `origin`."""
        self.check_shape(rows, cols, mines)
        start = self.at
        self.take(2 * mines, "the mines")
        cells = bytearray([E]) * (rows * cols)
        for at in range(start, self.at, 2):
            col, row = self.data[at] - origin, self.data[at + 1] - origin
            if row_first:
                row, col = col, row
            if not (0 <= row < rows and 0 <= col < cols):
                raise self.damaged(f"a mine is off the board, at row {row}, col {col}", at)
            if cells[row * cols + col] == M:
                raise self.damaged(f"a second mine is at row {row}, col {col}", at)
            cells[row * cols + col] = M
        return FlatBoard(cells, rows, cols)
