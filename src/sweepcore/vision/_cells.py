"""Turns what the cells look like into what they may be."""

from typing import Final, NamedTuple

import cv2
import numpy as np

from sweepcore.cells import DETONATED, FLAG, HIDDEN, SIDES
from sweepcore.errors import BoardError
from sweepcore.vision._extent import around
from sweepcore.vision._looks import SURE, Looks, nearest, tolerance
from sweepcore.vision._network import FLAGGED, MINE, PLAIN, QUESTION, Array

_LEAST_CONTRAST: Final = 5  # Between a hidden cell and an open one, in levels of 255.


class Sight(NamedTuple):
    """A board as the picture alone shows it."""

    view: Array  # View codes. A cell that is not sure is HIDDEN.
    unsure: Array
    numbers: Array  # For each cell, the chance that it shows each of 0 to 8.


def no_board() -> BoardError:
    return BoardError(
        "the picture shows no Minesweeper board that can be read; it needs an open number, and"
        " cells of at least 12 pixels in straight rows"
    )


def sight(looks: Looks, cut: frozenset[str]) -> Sight:
    chances, rims, numbers = looks.chances, looks.rims, looks.numbers
    plain, flags = looks.shows(PLAIN), chances[..., FLAGGED] > 0.7
    mines = chances[..., MINE] > SURE
    if mines.sum() < 2:  # A lost game shows many. One alone is more likely a button or a pointer.
        mines[:] = False
    closed = flags | looks.shows(QUESTION)
    blank, hidden, examples = _blank_or_hidden(looks, plain, closed, cut)

    # A digit on a hidden cell is a hint, a note or a flag that was misread.
    to_hidden = nearest(rims, examples)
    on_hidden = (to_hidden < 0.4 * np.median(to_hidden[numbers])) & (to_hidden < tolerance(rims))
    numbers &= ~on_hidden
    clashing = blank & (around(hidden | closed | mines) > 0)
    if clashing.sum() > max(3, blank.sum() / 4):
        raise no_board()
    blank &= ~clashing

    kinds = [numbers, blank, flags, mines]
    view = np.select(kinds, [chances.argmax(axis=-1), 0, FLAG, DETONATED], HIDDEN)
    unsure = (view == HIDDEN) & ~hidden & ~looks.shows(QUESTION)
    counts = chances[..., :9] * ~on_hidden[..., None]
    counts[..., 0] = 0  # A ring that someone drew looks like that digit.
    return Sight(view.astype(np.int8), unsure, counts)


def _blank_or_hidden(
    looks: Looks, plain: Array, closed: Array, cut: frozenset[str]
) -> tuple[Array, Array, Array]:
    """Which plain cells are surely blank, which are hidden, and some rims of hidden cells.

    A blank never touches a hidden cell, so a patch of plain cells is all of one kind. The numbers
    show that some patches are hidden, and the other cells go by what they look like.
    """
    rims = looks.rims
    count, labels = cv2.connectedComponents(plain.astype(np.uint8))
    patches: Array = labels.astype(int)
    to_open = nearest(rims, rims[looks.numbers])
    mined = np.isin(patches, _mined_patches(looks, patches, cut))
    if mined.any() and np.percentile(to_open[mined], 75) < _LEAST_CONTRAST:
        raise no_board()  # As in a sudoku, the empty cells are just like those with digits.
    proven = mined & (to_open > np.percentile(to_open[mined], 75) / 2) if mined.any() else mined
    examples = rims[proven] if proven.any() else rims[closed]
    to_hidden = nearest(rims, np.concatenate([rims[proven], rims[closed]]))
    if not len(examples):
        to_hidden[:] = 2 * tolerance(rims)

    def per_patch(cells: Array) -> Array:
        return np.bincount(patches[cells & plain], minlength=count)[patches]

    # Some skins tint the cells with numbers, so a wide patch that needs no mine is an example too.
    is_free = per_patch(mined | (around(closed) > 0) | (to_hidden < tolerance(rims))) == 0
    free = plain & is_free & (per_patch(plain) >= 4) & (to_open < 2 * to_hidden)
    if len(examples):
        to_open = np.minimum(to_open, nearest(rims, rims[free]))
    blank = plain & (to_open < 0.6 * to_hidden)
    hidden = plain & (to_open > to_hidden)
    # A cell under a mark looks like neither, and goes with its patch.
    between = plain & ~blank & (to_hidden > 0.6 * to_open)
    blanks, sure_hidden = per_patch(blank), per_patch(hidden & ~between)
    blank |= between & (blanks > per_patch(between)) & (sure_hidden == 0)
    hidden |= between & (sure_hidden > blanks)
    return blank, hidden & ~blank, examples


def _mined_patches(looks: Looks, patches: Array, cut: frozenset[str]) -> list[int]:
    """The patches without which some number has too few cells for its mines."""
    top, bottom, left, right = (side in cut for side in SIDES)
    room = np.pad(~looks.numbers, 1, constant_values=True)
    room[0] &= top
    room[-1] &= bottom
    room[:, 0] &= left
    room[:, -1] &= right
    spare = around(room)[1:-1, 1:-1] - looks.chances.argmax(axis=-1)
    blocks = np.lib.stride_tricks.sliding_window_view(np.pad(patches, 1), (3, 3))
    near = blocks[looks.numbers].reshape(-1, 9)
    sizes = (near[:, :, None] == near[:, None, :]).sum(axis=2)
    return list(set(near[(near > 0) & (sizes > spare[looks.numbers][:, None])].tolist()))
