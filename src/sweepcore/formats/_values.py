"""What the readers return."""

from typing import NamedTuple, Self

from sweepcore.cells import Cell


class FlatBoard(NamedTuple):
    """A board's letters, row after row."""

    cells: bytearray
    rows: int
    cols: int


class FileCase(NamedTuple):
    """A board, and the click that its file gives it."""

    grid: FlatBoard
    click: Cell | None = None


class Seen(NamedTuple):
    """What a file says of a position."""

    view: memoryview  # The view codes, as signed bytes of the board's shape.
    mines: int | None = None  # The total of mines, if the file gives it.
    cut: frozenset[str] = frozenset()  # The sides past which the board may go on.
    start: str = "any"  # The start rule.


class Contents(NamedTuple):
    """All that one file says."""

    cases: list[FileCase]
    mines: int | None = None  # The total of mines, if the file states it.

    @classmethod
    def of(cls, grid: FlatBoard, mines: int | None = None) -> Self:
        """For a file of one board and no click."""
        return cls([FileCase(grid)], mines)
