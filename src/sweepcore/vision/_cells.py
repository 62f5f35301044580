"""Turns what the cells look like into what they may be."""

from typing import Final, NamedTuple

import cv2
import numpy as np

from sweepcore.cells import DETONATED, FLAG, HIDDEN, SIDES
from sweepcore.errors import BoardError
from sweepcore.vision._looks import (
    SURE,
    Looks,
    around,
    distances,
    nearest,
    nearest_but_a_side,
    nearest_other,
    thinned,
    tolerance,
)
from sweepcore.vision._marks import unmarked
from sweepcore.vision._network import FLAGGED, KINDS, MINE, OTHER, PLAIN, QUESTION, SIDE, Tensor

_LEAST_CONTRAST: Final = 5  # Between a hidden cell and an open one, in levels of 255.


class Sight(NamedTuple):
    """A board as the picture alone shows it."""

    view: Tensor  # View codes. A cell that is not sure is HIDDEN.
    unsure: Tensor  # Which cells are HIDDEN only because they were not clear.
    numbers: Tensor  # For each cell, the chance that it shows each of 0 to 8.


def no_board() -> BoardError:
    return BoardError(
        "the picture shows no Minesweeper board that can be read; it needs an open number or a"
        " counter, and at least 3 by 3 cells, of 12 pixels or more, in straight rows"
    )


def sight(looks: Looks, cut: frozenset[str]) -> Sight:
    if not looks.numbers.any():
        raise no_board()
    looks = looks._replace(chances=unmarked(looks))
    looks = looks._replace(chances=_pooled(looks))
    chances, rims, numbers = looks.chances, looks.rims, looks.numbers
    if not numbers.any():
        raise no_board()
    plain, flags, mines = looks.shows(PLAIN), _flags(looks), looks.shows(MINE)
    if mines.sum() < 3:  # A lone mine may be an icon on a button, which covers more cells.
        mines = (chances[..., MINE] > SURE) & (around(~(plain | numbers | flags | mines)) == 0)
    closed = flags | looks.shows(QUESTION)
    blank, hidden, examples = _blank_or_hidden(looks, plain, closed, mines, cut)

    # A digit on a hidden cell is a hint, a note or a flag that was misread.
    to_hidden = nearest(rims, examples)
    seems_closed = to_hidden < 0.4 * np.median(to_hidden[numbers])
    on_hidden = seems_closed & (to_hidden < tolerance(rims))
    numbers &= ~on_hidden
    # A lost game has a mine on an open cell. With none, the mines are dots that someone drew.
    if mines.any():
        grounds = np.median(looks.pixels, axis=(2, 3))  # The outlines of merged tiles vary.
        seems_closed |= nearest(grounds, grounds[numbers]) > 10 + 4 * nearest(
            grounds, grounds[hidden]
        )
        mines &= (mines & ~seems_closed).any() and (len(examples) > 0 or mines.sum() > 2)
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


def _pooled(looks: Looks) -> Tensor:
    """The chances of each kind, with what the rest of the picture says of the unclear cells."""
    chances = looks.chances.copy()
    middles = looks.pixels[:, :, 6:-6, 6:-6]
    ink = (middles.max(axis=2).max(axis=2) - middles.min(axis=2).min(axis=2)).max(axis=2)
    # Compression leaves faint shapes. A dimmed digit or a dull flag is faint too, but clear.
    faintness = np.where(looks.shows(*range(1, 9), FLAGGED, MINE) & (chances.max(-1) > 0.5), 5, 3)
    chances[ink * faintness < np.median(ink[looks.numbers])] = np.eye(KINDS)[PLAIN]

    glyphs = chances[..., PLAIN] < 0.5
    unclear = glyphs & (chances.max(axis=-1) < 0.97)
    where = thinned(np.argwhere(glyphs)).T
    these, those = (
        cells[:, 3:-3, 3:-3].reshape(len(cells), (SIDE - 6) ** 2 * 3)
        for cells in (looks.pixels[unclear], looks.pixels[*where])
    )
    own, others = chances[unclear], chances[*where]
    alike = distances(these, those) < ink[unclear][:, None] / 8
    alike &= own.argmax(axis=1)[:, None] == others.argmax(axis=1)
    own = (own + alike @ others) / (1 + alike.sum(axis=1, keepdims=True))
    # What a board shows again and again is one of its own glyphs, and no stray shape.
    own[alike.sum(axis=1) >= 3, OTHER] /= 5
    own[:, 9] /= 5  # No board shows it.
    chances[unclear] = own / own.sum(axis=1, keepdims=True)
    return chances


def _flags(looks: Looks) -> Tensor:
    """The flags of one board are alike. A stroke of a pen or an icon on a button is not."""
    flags: Tensor = looks.chances[..., FLAGGED] > 0.8
    if flags.sum() > 2:
        rims, chances = looks.rims[flags], looks.chances[flags][:, FLAGGED]
        middles = looks.pixels[flags][:, 6:-6, 6:-6].reshape(len(rims), -1)
        gaps = nearest_other(middles)
        is_odd = (gaps > 20 + 3 * np.median(gaps)) & (chances < 0.98)
        is_on_open = nearest_other(rims) > 2 * nearest(rims, looks.rims[looks.numbers]) + 5
        flags[flags] = ~is_odd & ~is_on_open
    else:  # A button covers more than one cell.
        flags &= around(looks.shows(OTHER)) < 2
    return flags


def _blank_or_hidden(
    looks: Looks, plain: Tensor, closed: Tensor, mines: Tensor, cut: frozenset[str]
) -> tuple[Tensor, Tensor, Tensor]:
    """Which plain cells are surely blank, which are hidden, and some rims of hidden cells.

    A blank never touches a hidden cell, so a patch of plain cells is all of one kind. The numbers
    show that some patches are hidden, and the other cells go by what they look like.
    """
    rims = looks.rims
    count, labels = cv2.connectedComponents(plain.astype(np.uint8))
    patches: Tensor = labels.astype(int)
    to_open = nearest(rims, rims[looks.numbers])
    mined = _mined(looks, patches, ~looks.numbers, cut)
    if not mined.any():  # Each number touches two patches, and the one with its ground is blank.
        like_open = plain & np.isin(patches, patches[plain & (to_open < _LEAST_CONTRAST)])
        mined = _mined(looks, patches * ~like_open, ~looks.numbers & ~like_open, cut)
    if mined.any() and np.percentile(to_open[mined], 75) < _LEAST_CONTRAST:
        raise no_board()  # As in a sudoku, the empty cells are just like those with digits.
    proven = mined & (to_open > np.percentile(to_open[mined], 75) / 2) if mined.any() else mined
    beside = np.isin(patches, patches[plain & (around(closed | mines) > 0)])
    proven = proven | beside & (to_open > 2 * tolerance(rims))  # A flag alone may be wrong.
    examples = rims[proven] if proven.any() else rims[closed]
    to_hidden = nearest(rims, np.concatenate([rims[proven], rims[closed]]))
    if not len(examples):
        to_hidden[:] = 2 * tolerance(rims)

    def per_patch(cells: Tensor) -> Tensor:
        return np.bincount(patches[cells & plain], minlength=count)[patches]

    # Some skins tint the cells with numbers, so a wide patch that needs no mine is an example too.
    middles = looks.pixels[:, :, 6:-6:2, 6:-6:2].mean(axis=(2, 3))
    unlike = np.maximum(to_hidden, nearest(middles, middles[proven]) if proven.any() else 0)
    is_free = per_patch(mined | beside | (unlike < tolerance(rims))) == 0
    free = plain & is_free & (per_patch(plain) >= 4) & (to_open < 2 * to_hidden)
    if not proven.any():  # A flag's tile may be unlike the hidden ones, so it proves no blank.
        free &= to_open < to_open[plain].min(initial=255) + 1.5 * tolerance(rims)
        to_hidden = np.minimum(to_hidden, 4 * tolerance(rims))
    if len(examples):
        to_open = np.minimum(to_open, nearest(rims, rims[free]))
    # A cell that is like neither kind may be like one but for a frame or a stroke on one side.
    odd = plain & (np.minimum(to_open, to_hidden) > tolerance(rims))
    for gaps, kind in (to_open, looks.numbers), (to_hidden, proven | closed):
        gaps[odd] = np.minimum(gaps[odd], nearest_but_a_side(rims[odd], rims[kind]))
    blank = plain & (to_open < 0.6 * to_hidden)
    hidden = plain & (to_open > to_hidden)
    # A cell under a mark looks like neither, and goes with its patch.
    between = plain & ~blank & (to_hidden > 0.6 * to_open)
    blanks, sure_hidden = per_patch(blank), per_patch(hidden & ~between)
    blank |= between & (blanks > per_patch(between)) & (sure_hidden == 0)
    hidden |= between & (sure_hidden > blanks)
    blank &= ~mined | (per_patch(plain) > 2)  # A cell under the pointer may look open.
    return blank, hidden & ~blank, examples


def _mined(looks: Looks, patches: Tensor, room: Tensor, cut: frozenset[str]) -> Tensor:
    """The cells of the patches without which some number has too little room for its mines."""
    top, bottom, left, right = (side in cut for side in SIDES)
    room = np.pad(room, 1, constant_values=True)
    room[0] &= top
    room[-1] &= bottom
    room[:, 0] &= left
    room[:, -1] &= right
    spare = around(room)[1:-1, 1:-1] - looks.chances.argmax(axis=-1)
    blocks = np.lib.stride_tricks.sliding_window_view(np.pad(patches, 1), (3, 3))
    near = blocks[looks.numbers].reshape(-1, 9)
    sizes = (near[:, :, None] == near[:, None, :]).sum(axis=2)
    return np.isin(patches, near[(near > 0) & (sizes > spare[looks.numbers][:, None])])
