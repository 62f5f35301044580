"""The steps from a picture's bytes to a position."""

from typing import Final, NamedTuple

from sweepcore.cells import DETONATED, FLAG, HIDDEN
from sweepcore.position import Position
from sweepcore.vision import _cells, _counter, _extent, _fit, _lattice, _sides
from sweepcore.vision._extent import Extent
from sweepcore.vision._fit import Cell, Fit
from sweepcore.vision._looks import Looks
from sweepcore.vision._network import OTHER, PLAIN
from sweepcore.vision._picture import Box, Picture, decode

_MOST_BOARDS: Final = 4  # How many lattices are grown to their full extent.
_DENSITIES: Final = 0.04, 0.4  # A total outside these is more likely a clock or a score.


class Reading(NamedTuple):
    position: Position
    unread: tuple[Cell, ...]  # The cells that could not be read, and count as hidden.
    doubtful: tuple[Cell, ...]  # Close readings that the numbers round them settled.
    box: Box  # The cells' left, top, right and bottom, in pixels of the upright picture.
    size: tuple[int, int]  # That picture's width and height.


def read(data: bytes) -> Reading:
    """The position in a PNG, JPEG or WebP file. BoardError if it shows none that can be trusted."""
    picture = Picture(decode(data))
    extent, looks = _board(picture)
    cut = _sides.cut_sides(picture, extent, looks)
    sight = _cells.sight(looks, cut)
    numbers, cells = (sight.view > 0).sum(), sight.view.size
    if min(sight.view.shape) < 2 or numbers < (1 if cells >= 36 else 3):
        raise _cells.no_board()
    found = _fit.fit(sight, cut)
    if len(found.unread) > (found.view != HIDDEN).sum() / 2:
        raise _cells.no_board()
    position = Position(found.view, _total(picture, extent, found), cut=found.cut)
    size = picture.width, picture.height
    return Reading(position, found.unread, found.doubtful, extent.box, size)


def _board(picture: Picture) -> tuple[Extent, Looks]:
    """The grid with the most numbers."""
    boards: list[tuple[Extent, Looks]] = []
    guesses = _lattice.guesses(picture)
    for guess in guesses:
        if len(boards) == _MOST_BOARDS or guess.strength < guesses[0].strength / 3:
            break
        if not any(_explains(extent, guess) for extent, _ in boards):
            boards += filter(None, [_extent.find(picture, guess)])
    boards = [board for board in boards if board[1].numbers.any()]
    if not boards:
        raise _cells.no_board()
    return max(boards, key=lambda board: _worth(board[1]))


def _worth(looks: Looks) -> float:
    signs = looks.numbers.sum() - looks.shows(OTHER).sum() / 2
    return float(signs + looks.shows(PLAIN).sum() / 100)


def _explains(extent: Extent, guess: _lattice.Guess) -> bool:
    """Whether the guess is this board again."""
    left, top, right, bottom = extent.box
    overlaps = left < guess.box[2] and guess.box[0] < right
    overlaps &= top < guess.box[3] and guess.box[1] < bottom
    pitches = zip(extent.lattice[2:], guess.lattice[2:], strict=True)
    return overlaps and all(abs(one / other - 1) < 0.02 for one, other in pitches)


def _total(picture: Picture, extent: Extent, found: Fit) -> int | None:
    if found.cut or found.unread:  # A cell that was not read may be a flag.
        return None
    flags, shown = (int((found.view == code).sum()) for code in (FLAG, DETONATED))
    total = _counter.total(picture, extent, flags)
    if total is None or not _DENSITIES[0] <= total / found.view.size <= _DENSITIES[1]:
        return None
    if shown and total != flags + shown:  # A lost game may draw its flags as mines.
        return None
    return total if _fit.fits(found.view, mines=total) else None
