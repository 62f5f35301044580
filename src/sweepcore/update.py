"""One click: LeetCode 529."""

from collections.abc import Sequence
from typing import SupportsIndex

from sweepcore import _backend

__all__ = ["Solution", "update_board"]


def update_board(board: list[list[str]], click: Sequence[SupportsIndex]) -> list[list[str]]:
    """Plays one click in place and returns `board`."""
    return _backend.twin.click_lists(board, click)


class Solution:
    """`update_board` under LeetCode's names."""

    updateBoard = staticmethod(update_board)
