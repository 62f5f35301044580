"""Playing a game's moves again, from its start."""

from collections.abc import Callable

from sweepcore.board import Board, board_of, letters_of
from sweepcore.cells import HIDDEN, TO_LAYOUT, Cell
from sweepcore.game import Changes, Game, Move, is_dealt
from sweepcore.study._cells import block_of

MovesDone = Callable[[int, int], None]  # It is told how many moves are done, and how many in all.


def layout_of(board: Board) -> Board:
    """A copy of the board with nothing played on it."""
    return board_of(letters_of(board).translate(TO_LAYOUT), *board.shape)


def rewound(game: Game) -> Game:
    """A copy of the game as it was before its first move, with the mines that it came to have."""
    if game.seed is not None and is_dealt(game):  # Undo would take back the deal too.
        return Game.from_board(layout_of(game.board()))
    start = game.copy()
    while start.undo():
        pass
    return start


def is_resumed(game: Game) -> bool:
    """Whether the board of a dealt game had been played on before the first of its moves."""
    board = rewound(game).board()
    return board != layout_of(board)


def make(game: Game, move: Move) -> Changes:
    changes: Changes = getattr(game, move.kind)(move.row, move.col)
    return changes


def clicked_cells(game: Game, move: Move) -> list[Cell]:
    """The cells that a move is about to click."""
    if move.kind == "chord":
        return [cell for cell in block_of(game, (move.row, move.col)) if game[cell] == HIDDEN]
    return [(move.row, move.col)] if move.kind == "click" else []
