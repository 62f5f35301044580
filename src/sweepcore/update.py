"""One click: LeetCode 529."""

from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeVar

from sweepcore import _arguments, _backend, _flatten, errors
from sweepcore._arguments import Array
from sweepcore.board import Board, letters_of

__all__ = ["Solution", "update_board"]


_AnyBoard = TypeVar("_AnyBoard", bound=list[list[str]] | Board | Array)


def update_board(board: _AnyBoard, click: Sequence[SupportsIndex] | Array) -> _AnyBoard:
    """Plays one click in place and returns `board`: a list of lists, a `Board` or a 2-D array.

    `click` is (row, col), from 0. M, a hidden mine, becomes X. E, a hidden empty cell, becomes the
    count of the mines round it or, if there are none, B, and then its neighbours are clicked too.
    A click on any other letter changes nothing.

    A malformed board is a BoardError, a click off the board an IndexError, and a row that cannot
    be changed in place a TypeError. After an error the board is as it was.

    >>> update_board([["E", "E", "M"], ["E", "E", "E"]], [0, 0])
    [['B', '1', 'M'], ['B', '1', 'E']]
    """
    if isinstance(board, list):
        _backend.twin.click_lists(board, click)
    elif isinstance(board, Board):
        board.click(*_arguments.pair(click))
    else:
        _click_array(board, click)
    return board


class Solution:
    """`update_board` under LeetCode's names.

    >>> Solution().updateBoard([["E", "M"]], [0, 1])
    [['E', 'X']]
    """

    def updateBoard(self, board: _AnyBoard, click: Sequence[SupportsIndex] | Array) -> _AnyBoard:
        """Plays the click at (row, col) in place and returns `board`, as `update_board` does."""
        return update_board(board, click)


def _click_array(array: Any, click: Any) -> None:
    if not hasattr(array, "ndim") or not hasattr(array, "tolist"):
        raise errors.not_a_board(array, "a list of lists of letters, a Board or a 2-D array")
    if array.ndim != 2:
        raise errors.BoardError(f"the array is {array.ndim}-D; a board is 2-D, one letter a cell")
    if not getattr(getattr(array, "flags", None), "writeable", True):
        raise TypeError("the array is read-only, so it cannot be changed in place; pass a copy")
    row, col = _arguments.pair(click)
    view = _flatten.byte_view(array)
    if view is not None and view.c_contiguous:
        Board.wrap(array).click(row, col)
    elif view is not None:
        board = Board(array)
        board.click(row, col)
        kind: Any = "B" if view.format[-1] in "Bb" else "c"
        _plain(array)[...] = memoryview(letters_of(board)).cast(kind, board.shape)
    elif narrow := _flatten.narrowed(array):
        cells, rows, cols = narrow
        if _backend.twin.click(cells, rows, cols, *_arguments.cell(row, col, rows, cols)):
            _flatten.code_points(array)[...] = cells.cast("B", (rows, cols))
    else:
        lists = array.tolist()
        _backend.twin.click_lists(lists, (row, col))
        _plain(array)[...] = lists


def _plain(array: Any) -> Any:
    """The same cells as a plain array. A subclass such as np.matrix indexes differently."""
    return array.__array__() if hasattr(array, "__array_finalize__") else array


Solution.__module__ = update_board.__module__ = "sweepcore"  # Pickles name the public paths.
