"""The fewest clicks, flags and chords that clear a layout."""

from sweepcore import _backend
from sweepcore.board import Board, letters_of
from sweepcore.cells import HIDDEN, MINES, Cell
from sweepcore.errors import TooHardError
from sweepcore.game import Game, Move
from sweepcore.solver import require_compiled
from sweepcore.study._cells import block_of
from sweepcore.study._moves import layout_of

if _backend.BACKEND == "compiled":
    from sweepcore.study._fewest import sweep

MAX_CELLS = 1_000_000
WORK_LIMIT = 2**30  # In the search's steps, which take a few nanoseconds each.


def fewest_clicks(board: object) -> tuple[Move, ...]:
    """A shortest sequence of clicks, flags and chords that clears a layout whose mines are known.

    `board` is a Board, or anything that `Board` takes; what has been played on it is ignored.
    For a game, pass `game.board()`. Raises solver.TooHardError past a counted limit of work, and
    ImportError on the Python backend, which has no solver.

    >>> len(fewest_clicks(["EEE", "EME", "EEE"]))  # 8 without flags
    5
    """
    return shortest_way(board if isinstance(board, Board) else Board(board), is_whole=True)


fewest_clicks.__module__ = "sweepcore"  # Pickles name the public path.


def shortest_way(board: Board, *, is_whole: bool) -> tuple[Move, ...]:
    """Unless `is_whole`, the moves need only solve the 3BV that is solved on the board."""
    require_compiled()
    rows, cols = board.shape
    if rows * cols > MAX_CELLS:
        raise TooHardError(f"{rows}x{cols} is past fewest_clicks' limit of {MAX_CELLS:,} cells")
    letters = bytes(letters_of(board))
    plan = sweep.best_plan(letters, rows, cols, is_whole, WORK_LIMIT)
    chords, singles = ({divmod(cell, cols) for cell in cells} for cells in plan)
    game = Game.from_board(layout_of(board))
    # One click starts each group, and its chords then open each other's numbers.
    for start in sorted(chords | singles, key=lambda cell: cell[::-1]):
        ready: list[Cell] = [cell for cell in game.click(*start) if cell in chords]
        while ready:
            number = ready.pop()
            for row, col in block_of(game, number):
                if letters[row * cols + col] in MINES and game[row, col] == HIDDEN:
                    game.flag(row, col)
            ready += [cell for cell in game.chord(*number) if cell in chords]
    return game.moves
