"""What the readers return."""

from typing import NamedTuple


class Grid(NamedTuple):
    """A board's letters, row after row."""

    cells: bytearray
    rows: int
    cols: int


class Case(NamedTuple):
    """A board, and the click that its file gives it."""

    grid: Grid
    click: tuple[int, int] | None


class Position(NamedTuple):
    """What a player sees, and the total of mines if the file tells."""

    view: list[list[int]]
    mines: int | None


class Contents(NamedTuple):
    """All that one file says."""

    cases: list[Case]
    mines: int | None = None
