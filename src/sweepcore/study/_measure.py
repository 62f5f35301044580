"""How much work a layout is."""

from typing import NamedTuple

from sweepcore import _arguments, _backend, _settings
from sweepcore.board import Board, letters_of


class Measures(NamedTuple):
    """What `measure` finds.

    `bbbv` is 3BV, the fewest clicks that clear the layout without flags. `openings` counts the
    regions of blanks, and `islands` the groups of numbers that touch no blank. `zini` is the
    clicks, flags and chords of the greedy ZiNi procedure.

    >>> from sweepcore import measure
    >>> measure(["EEEM"])
    Measures(bbbv=1, openings=1, islands=0, zini=1)
    """

    bbbv: int
    openings: int
    islands: int
    zini: int


def measure(board: object) -> Measures:
    """The 3BV, openings, islands and greedy ZiNi of a layout, whatever has been played on it.

    `board` is a Board, or anything that `Board` takes; for a game, pass `game.board()`. Raises
    BoardError if it is malformed, and ValueError past 100,000,000 cells.

    >>> measure(["EEEEE", "EEMEE", "EEEEE"])
    Measures(bbbv=4, openings=2, islands=2, zini=4)
    """
    return measure_progress(board if isinstance(board, Board) else Board(board))[0]


Measures.__module__ = measure.__module__ = "sweepcore"  # Pickles name the public paths.


def measure_progress(board: Board) -> tuple[Measures, int]:
    """The measures, and how much of the 3BV the board has solved."""
    rows, cols = _arguments.shape(*board.shape, _settings.MAX_CELLS)
    cells = bytes(letters_of(board))
    bbbv, openings, islands, zini, solved = _backend.twin.measure(cells, rows, cols)
    return Measures(bbbv, openings, islands, zini), solved
