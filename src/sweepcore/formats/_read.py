"""Tells a file's format by its content, and reads it as cases, a board or a position."""

import re

from sweepcore.cells import MINES, TO_VIEW
from sweepcore.errors import BoardError
from sweepcore.formats import _grid, _limits, _lists, _mbf
from sweepcore.formats._encoding import normalize
from sweepcore.formats._source import BOARD, POSITION, Source, Spelling
from sweepcore.formats._values import Case, Contents, Grid, Position

_SAVED_GAME = re.compile(rb'"format": *"sweepcore-game"')


def read_cases(data: bytes | str) -> list[Case]:
    """Every board in a file, each with its click if it has one."""
    return _contents(data, BOARD).cases


def read_board(data: bytes | str) -> Grid:
    """The one board in a file."""
    return _only_grid(_contents(data, BOARD))


def read_position(data: bytes | str) -> Position:
    """What a player sees of a board, or has typed from a game, and the total of mines."""
    contents = _contents(data, POSITION)
    cells, rows, cols = grid = _only_grid(contents)
    if rows * cols > _limits.MAX_POSITION_CELLS:
        raise BoardError(f"the position is past the limit of {_limits.MAX_POSITION_CELLS:,} cells")
    if b"H" in cells:
        _refuse_board_letters(grid)

    mines = contents.mines
    # Only M and W show that a file knows the truth. Without them an F is just a player's flag.
    if b"M" in cells or b"W" in cells:
        mines = sum(map(cells.count, MINES))
        if contents.mines not in (None, mines):
            raise BoardError(
                f"the file gives a total of {contents.mines} mines but its board has {mines};"
                " mend the total, or write each hidden cell as H and each flag as F"
            )
    return Position(_view(grid), mines)


def _contents(data: bytes | str, spelling: Spelling) -> Contents:
    if not isinstance(data, bytes | str):
        raise TypeError(f"the text must be str or bytes, not {type(data).__name__}")
    _limits.check_size(len(data))
    if isinstance(data, bytes) and (grid := _mbf.read(data)):
        return Contents([Case(grid, None)])
    source = Source(normalize(data), spelling)
    if _SAVED_GAME.search(source.text, 0, 4096):
        raise BoardError("the file is a saved game; open it with Game.load or sweepcore show")
    return _lists.read(source) if _lists.holds_lists(source.text) else _grid.read(source)


def _only_grid(contents: Contents) -> Grid:
    if len(contents.cases) > 1:
        raise BoardError(f"the file holds {len(contents.cases)} boards; keep only one")
    return contents.cases[0].grid


def _refuse_board_letters(grid: Grid) -> None:
    """People who type H for hidden may mean a blank by a dot, and a flag by a mine."""
    for letter, name in (b".", "a dot"), (b"M", "a mine"), (b"W", "a wrong flag"):
        if letter in grid.cells:
            row, col = divmod(grid.cells.index(letter), grid.cols)
            raise BoardError(
                f"row {row}, col {col}: {name} is ambiguous in a position that has H or ?;"
                " write H for a hidden cell, F for a flag and 0 for a blank"
            )


def _view(grid: Grid) -> list[list[int]]:
    codes = memoryview(grid.cells.translate(TO_VIEW)).cast("b")
    return [codes[start : start + grid.cols].tolist() for start in range(0, len(codes), grid.cols)]
