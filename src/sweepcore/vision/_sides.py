"""Tells on which sides a picture shows the board's edge. All the others are cut."""

from typing import Final

import numpy as np

from sweepcore.cells import SIDES
from sweepcore.vision._extent import Extent
from sweepcore.vision._lines import MOST, Known, depthwise, facing, is_ruled, last_line, ruling
from sweepcore.vision._looks import Looks, look, nearest, thinned, tolerance
from sweepcore.vision._network import PLAIN, SIDE, Tensor
from sweepcore.vision._picture import Picture

FLAT: Final = 12  # Colours that differ by less, in levels of 255, are one colour.
_NEAR: Final = SIDE // 4  # How far past a side, in a cell's pixels, the board is looked for.
_OPPOSITE: Final = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}
_UPRIGHT_PHONE: Final = 1.6  # The least height of its screen, as a multiple of the width.


def cut_sides(picture: Picture, extent: Extent, looks: Looks) -> frozenset[str]:
    """The sides past which the board may go on."""
    known = Known(looks)
    margins = margins_of(picture, extent)
    cut = set()
    thin = set()  # The sides with too little picture beyond them to tell.
    unframed = set()  # The sides where the cells end, but with no frame.
    paged = set()  # The sides where the page behind the board clearly begins.
    for side, depth in margins.items():
        new = line_beyond(picture, extent, side)
        strips, examples = new.pixels, _examples(looks, side)
        alike = _like_cells(strips, examples, depth) < known.tolerance
        # A number or a flag would show within this depth, so what looks blank is no such cell.
        is_empty = depth > 0.6 * SIDE and new.shows(PLAIN).mean() > 0.6
        # Less will do if the board is centred, as one that has been scrolled seldom is.
        is_centred = depth > 0.3 * SIDE and abs(depth - margins[_OPPOSITE[side]]) < 1.5
        is_plain = (is_centred or depth > SIDE) and new.shows(PLAIN).all()
        is_bare = is_plain and known.is_bare(new, slice(2, None))
        if is_bare or (is_empty and known.clashes(last_line(looks, side), new)):
            paged.add(side)
        is_page = depth > 6 and known.lacks_lines(new, side, slice(4, min(int(depth), 9)))
        is_page |= side in paged
        near = slice(3, min(int(depth), _NEAR + 1))
        is_busy = depth >= 4 and _is_busy(strips[:, near], examples[:, near])
        if not depth or is_busy or (alike.all(axis=1).mean() >= MOST and not is_page):
            cut.add(side)
        elif depth < _NEAR:
            thin.add(side)
        elif alike[:, 0].mean() >= MOST or _is_flat(strips):
            unframed.add(side)
    # Something that covers the board on one side may also cover another, exactly along a line.
    if any(margins[side] > 1.1 * SIDE for side in cut):
        cut |= set(SIDES) - paged
    if cut or len(thin) == len(SIDES):  # A crop may have been given a border of its own.
        cut |= thin
    if cut and picture.height > _UPRIGHT_PHONE * picture.width:
        # A board that scrolls slides under the app's bars, wherever there is room for one.
        room = {"top": extent.box[1], "bottom": picture.height - extent.box[3]}
        cut |= {side for side in unframed if room.get(side, 0) > picture.height / 25}
    return frozenset(cut)


def _is_busy(strips: Tensor, examples: Tensor) -> bool:
    """Whether the strips vary along the side, as cells do and a frame or a page does not."""
    if ruling(strips) > np.clip(ruling(examples) / 2, 4, 10):  # A skin's lines may be faint.
        return True
    return bool((np.ptp(strips, axis=2).max(axis=(1, 2)) > 40).mean() > 0.5)


def frameless(picture: Picture, extent: Extent, looks: Looks) -> frozenset[str]:
    """The sides on which one flat colour starts with no frame before it, as round a pasted crop."""
    return frozenset(side for side in SIDES if _lacks_frame(picture, extent, looks, side))


def _lacks_frame(picture: Picture, extent: Extent, looks: Looks, side: str) -> bool:
    strips = line_beyond(picture, extent, side).pixels
    if _is_flat(strips):
        return True
    colours = np.median(strips, axis=(0, 2))
    is_page = np.abs(colours - colours[-1]).max(axis=1) < FLAT
    if not is_page[_NEAR + 2 :].all():
        return False
    # A crop may end in a sliver of the next cells. A frame must show what they could not.
    gaps = _like_cells(strips, _examples(looks, side), SIDE)
    is_cell = (gaps < tolerance(looks.rims)).mean(axis=0) >= MOST
    return bool((~is_cell & ~is_page[1:_NEAR]).sum() < 2)  # Blur makes one odd line.


def _is_flat(strips: Tensor) -> bool:
    """Whether the colour stays the same going out, so that no frame lies across the strips."""
    return bool(np.ptp(np.median(strips[:, 2:16], axis=(0, 2)), axis=0).max() < FLAT)


def line_beyond(picture: Picture, extent: Extent, side: str) -> Looks:
    """What lies where one more line of cells would be, turned as `last_line` turns it."""
    return last_line(look(picture, *extent.beyond(side)), side)


def unclipped(picture: Picture, extent: Extent, looks: Looks, side: str) -> tuple[Extent, Looks]:
    """Leaves out the last line on a cut side, if a bar or a window hides its far end."""
    lines = facing(looks.pixels, side)
    if margins_of(picture, extent)[side] < SIDE / 4 or len(lines) < 4:
        return extent, looks
    beyond = line_beyond(picture, extent, side).pixels[:, 1:5]
    bar, near = np.median(beyond, axis=(0, 1, 2)), tolerance(looks.rims)
    if (np.abs(beyond - bar).max(axis=3) < near).mean() < 0.7 or is_ruled(beyond):
        return extent, looks

    def covered(cells: Tensor) -> Tensor:
        """For the cells of another colour, how many lines at the far end have the bar's."""
        is_bar = np.abs(depthwise(cells, side)[:, ::-1, 4:-4] - bar).max(axis=3) < 1.5 * near
        others = is_bar[is_bar[:, -7:-2].mean(axis=(1, 2)) < 0.4]
        depths: Tensor = (others.mean(axis=2) > 0.7).argmin(axis=1)
        return depths

    last, others = covered(lines[-1]), covered(thinned(lines[1:-1].reshape(-1, SIDE, SIDE, 3)))
    if len(last):
        is_clipped = last.min() >= max(3, 2 + np.median(others) if len(others) else 0)
    else:  # The bar has the cells' own colour, so only their lines can be missing.
        ends = depthwise(lines[-1], side)[:, ::-1]
        gaps = _like_cells(ends, _examples(looks, side, far_ends=True), SIDE)
        is_clipped = (gaps.max(axis=1) > near).mean() >= 0.7
    return without(extent, looks, side) if is_clipped else (extent, looks)


def without(extent: Extent, looks: Looks, side: str) -> tuple[Extent, Looks]:
    """The board less its last line on that side."""
    kept = slice(1, None) if side in ("top", "left") else slice(-1)
    rows, cols = (kept, slice(None)) if side in ("top", "bottom") else (slice(None), kept)
    smaller = Extent(extent.lattice, extent.rows[rows], extent.cols[cols])
    return smaller, Looks(*(field[rows, cols] for field in looks))


def margins_of(picture: Picture, extent: Extent) -> dict[str, float]:
    """How much of the picture lies beyond each side, where a cell is SIDE; 0 if next to none."""
    left, top, right, bottom = extent.box
    margins = top, picture.height - bottom, left, picture.width - right
    pitches = (extent.lattice.height,) * 2 + (extent.lattice.width,) * 2
    return {
        side: margin / pitch * SIDE if margin >= max(1.5, pitch / SIDE) else 0
        for side, margin, pitch in zip(SIDES, margins, pitches, strict=True)
    }


def _examples(looks: Looks, side: str, *, far_ends: bool = False) -> Tensor:
    """The board's cells as they are met going towards `side`, less the line at the other end."""
    cells = facing(looks.pixels, side)
    if len(cells) > 2:
        cells = cells[:-1] if far_ends else cells[1:]
    examples = depthwise(thinned(cells.reshape(-1, SIDE, SIDE, 3), 200), side)
    return examples[:, ::-1] if far_ends else examples


def _like_cells(strips: Tensor, examples: Tensor, depth: float) -> Tensor:
    """How far each of the strips' first lines is from such a line of a cell: (strips, lines)."""
    # The lattice may be out by a pixel, so the lines on either side will do too.
    examples = np.concatenate([examples[:, -1:], examples], axis=1)
    gaps = []
    for at in range(1, int(np.clip(round(depth) + 1, 2, _NEAR))):
        near = examples[:, max(min(at, int(depth) - 1), 0) : at + 3].reshape(-1, SIDE * 3)
        gaps.append(nearest(strips[:, at].reshape(-1, SIDE * 3), near))
    return np.column_stack(gaps)
