"""The steps from a picture's bytes to a position."""

from typing import Final, NamedTuple

import numpy as np

from sweepcore.cells import DETONATED, FLAG, HIDDEN, SIDES, Cell
from sweepcore.errors import BoardError
from sweepcore.position import Position
from sweepcore.vision import _border, _cells, _counter, _extent, _fit, _lattice, _sides
from sweepcore.vision._decode import decode
from sweepcore.vision._extent import Extent
from sweepcore.vision._fit import Fit
from sweepcore.vision._lines import facing, is_ruled
from sweepcore.vision._looks import SURE, Looks
from sweepcore.vision._network import OTHER, PLAIN, SIDE, Tensor
from sweepcore.vision._periods import Guess
from sweepcore.vision._picture import Bounds, Picture

_MOST_BOARDS: Final = 4  # How many lattices are grown to their full extent.
_DENSITIES: Final = 0.04, 0.4  # A total outside these is more likely a clock or a score.


class Screenshot(NamedTuple):
    """What was read from a picture."""

    position: Position
    unread: tuple[Cell, ...]  # The cells that could not be read, and count as hidden.
    doubtful: tuple[Cell, ...]  # The unclear cells that the numbers round them settled.
    box: Bounds  # The cells' left, top, right and bottom, in pixels of the upright picture.


def read(data: bytes) -> Screenshot:
    """The position in a PNG, JPEG or WebP file. BoardError if it shows none that can be trusted."""
    picture = Picture(decode(data))
    if min(picture.width, picture.height) < SIDE:
        raise _cells.no_board()
    board = _board(picture)
    try:
        if board is None:
            raise _cells.no_board()
        return _read_opened(picture, *board)
    except BoardError:
        # With no cell open, the digits of a counter or a title may have passed for a few.
        if (board is None or board[1].numbers.sum() < 6) and (fresh := _read_unopened(picture)):
            return fresh
        raise


def _read_unopened(picture: Picture) -> Screenshot | None:
    """Only its counter tells a game that has not begun from a chessboard or squared paper."""
    for guess in _lattice.unopened(picture):
        board = _extent.find_unopened(picture, guess)
        if not board or min(board[1].numbers.shape) < 5:
            continue
        extent, looks = board
        middles = looks.pixels[:, :, 8:-8, 8:-8].mean(axis=(2, 3))
        is_even = max(np.abs(np.diff(middles, axis=axis)).max() for axis in (0, 1)) < 40
        view = np.full(looks.numbers.shape, HIDDEN, np.int8)
        found = Fit(view, _sides.cut_sides(picture, extent, looks), (), ())
        if is_even and (total := _total(picture, extent, found)):
            return Screenshot(Position(view, total), (), (), extent.box)
        if view.size > 1000:  # The other guesses would be this grid again, and as slow.
            break
    return None


def _read_opened(picture: Picture, extent: Extent, looks: Looks) -> Screenshot:
    # A last line that counts 1, 2, 3, 4, 5 is the labels of the rows or cols.
    for side in SIDES:
        kinds = facing(looks.chances, side)[-1].argmax(axis=1)
        if bytes(range(1, 6)) in bytes(kinds.tolist()) and min(looks.numbers.shape) > 3:
            extent, looks = _sides.without(extent, looks, side)
    cut = _sides.cut_sides(picture, extent, looks)
    for side in sorted(cut):
        extent, looks = _sides.unclipped(picture, extent, looks, side)
    frameless = _sides.frameless(picture, extent, looks)
    sight = _cells.sight(looks, cut | frameless)
    if frameless and not cut and _is_whole(picture, extent, sight.view, frameless):
        sight = _cells.sight(looks, cut)
    else:
        cut |= frameless
    if _border.is_pasted(picture, extent, cut):
        (extent, looks), cut = _border.without_part_cells(picture, extent, looks), frozenset(SIDES)
        sight = _cells.sight(looks, cut)
    # A last line that is mostly unclear may be no cells at all, but labels in small type.
    for side in SIDES:
        if min(sight.view.shape) > 3 and facing(sight.unsure, side)[-1].mean() > 0.55:
            (extent, looks), cut = _sides.without(extent, looks, side), cut | {side}
            sight = _cells.sight(looks, cut)
    if _has_clues_outside(looks) or not _is_board(picture, extent, sight.view):
        raise _cells.no_board()
    found = _fit.fit(sight, cut)
    if len(found.unread) > max((found.view > 0).sum(), 4):
        raise _cells.no_board()
    position = Position(found.view, _total(picture, extent, found), cut=found.cut)
    return Screenshot(position, found.unread, found.doubtful, extent.box)


def _is_whole(picture: Picture, extent: Extent, view: Tensor, frameless: frozenset[str]) -> bool:
    """Whether a board with no frame on some sides is whole, and not a crop pasted on a page.

    It must have a level's size, or else a counter and a skin that draws no frame.
    """
    if _fit.misfit(view):
        return False
    flags = int((view == FLAG).sum())
    return _counter.is_level(extent) or bool(
        len(frameless) > 2 and _counter.totals(picture, extent, flags)
    )


def _board(picture: Picture) -> tuple[Extent, Looks] | None:
    """The grid with the most numbers."""
    boards: list[tuple[Extent, Looks]] = []
    guesses = _lattice.guesses(picture)
    for guess in guesses:
        if len(boards) == _MOST_BOARDS or guess.strength < guesses[0].strength / 4:
            break
        if not any(_explains(*board, guess) for board in boards):
            boards += filter(None, [_extent.find(picture, guess)])
    boards = [board for board in boards if board[1].numbers.any()]
    # The likeliest lattice gets a bonus, as a wrong one may frame a few digits just as well.
    return max(boards, key=lambda one: _worth(one[1]) + 2 * (one is boards[0]), default=None)


def _worth(looks: Looks) -> float:
    return float(looks.numbers.sum() - _strays(looks) / 2)


def _strays(looks: Looks) -> int:
    """How many cells show nothing that a cell should. A wrong lattice has many."""
    return int(((looks.chances.max(axis=-1) < SURE) | looks.shows(OTHER)).sum())


def _explains(extent: Extent, looks: Looks, guess: Guess) -> bool:
    """Whether the guess is this board again, or a worse lattice for it."""
    left, top, right, bottom = extent.box
    if left > guess.box[2] or guess.box[0] > right or top > guess.box[3] or guess.box[1] > bottom:
        return False
    pitches = zip(extent.lattice[2:], guess.lattice[2:], strict=True)
    is_clean = looks.numbers.sum() > 6 + 10 * _strays(looks)
    return is_clean or all(abs(one / other - 1) < 0.02 for one, other in pitches)


def _has_clues_outside(looks: Looks) -> bool:
    """Many puzzles have their numbers round a ruled grid, and none in it."""
    if looks.numbers[1:-1, 1:-1].any() or min(looks.numbers.shape) < 5:
        return False
    inner, clues = np.concatenate(looks.pixels[1:-1, 1:-1]), looks.pixels[looks.numbers]
    return is_ruled(inner[:, 3:5]) and not is_ruled(clues[:, 3:5])


def _is_board(picture: Picture, extent: Extent, view: Tensor) -> bool:
    """A few digits may fit some layout by chance, so a grid with few must pass more checks."""
    numbers = view[view > 0]
    if min(view.shape) < 3 or len(numbers) < (1 if view.size >= 36 else 3):
        return False
    if len(numbers) >= 16:
        return True
    # In a calendar or a table, the grid goes on with things that no board shows.
    rows, cols = extent.lattice.within(picture.box)
    for side in SIDES:
        line = extent.beyond(side)
        if line.rows[0] in rows and line.cols[0] in cols:
            new = _sides.line_beyond(picture, extent, side)
            if new.shows(PLAIN).mean() < 0.5 and is_ruled(new.pixels[:, 4:-4]):
                return False
    return bool(numbers.mean() < 3.5 or (view == FLAG).any())


def _total(picture: Picture, extent: Extent, found: Fit) -> int | None:
    if found.cut or found.unread:  # A cell that was not read may be a flag.
        return None
    flags, shown = (int((found.view == code).sum()) for code in (FLAG, DETONATED))
    totals = [
        total
        for total in _counter.totals(picture, extent, flags)
        if _DENSITIES[0] <= total / found.view.size <= _DENSITIES[1]
        # A lost game may draw its flags as mines, and some flags may be wrong.
        and (not shown or shown <= total <= flags + shown)
        and not _fit.misfit(found.view, mines=total)
    ]
    return totals[0] if len(totals) == 1 else None
