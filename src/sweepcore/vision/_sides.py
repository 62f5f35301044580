"""Tells on which sides a picture shows the board's edge. All the others are cut."""

from typing import Final

import numpy as np

from sweepcore.cells import SIDES
from sweepcore.vision._extent import MOST, Extent, Known, depthwise, facing, is_ruled
from sweepcore.vision._looks import Looks, look, nearest, thinned
from sweepcore.vision._network import PLAIN, SIDE, Array
from sweepcore.vision._picture import Picture

_NEAR: Final = SIDE // 4  # How far past a side, in a cell's pixels, the board is looked for.
_UPRIGHT_PHONE: Final = 1.6  # The least height of its screen, as a multiple of the width.


def cut_sides(picture: Picture, extent: Extent, looks: Looks) -> frozenset[str]:
    left, top, right, bottom = extent.box
    margins = top, picture.height - bottom, left, picture.width - right
    pitches = (extent.lattice.height,) * 2 + (extent.lattice.width,) * 2
    known = Known(looks)
    cut, thin, bare = set(), set(), set()
    for side, margin, pitch in zip(SIDES, margins, pitches, strict=True):
        depth = margin / pitch * SIDE
        new = look(picture, *extent.beyond(side))
        strips = depthwise(facing(new.pixels, side)[0], side)
        if margin < 1.5 or depth < 1 or _goes_on(known, looks, new, side, depth):
            cut.add(side)
        elif depth < _NEAR:
            thin.add(side)
        elif np.ptp(np.median(strips[:, 3:], axis=(0, 2)), axis=0).max() < 12:
            bare.add(side)
    if cut or len(thin) == len(SIDES):  # A crop may have been given a border of its own.
        cut |= thin
    if cut and picture.height > _UPRIGHT_PHONE * picture.width:
        cut |= bare & {"top", "bottom"}  # A board that scrolls slides under the app's bars.
    return frozenset(cut)


def _goes_on(known: Known, looks: Looks, new: Looks, side: str, depth: float) -> bool:
    """Whether what can be seen beyond the side may be the start of more cells."""
    strips = depthwise(facing(new.pixels, side)[0], side)
    if depth >= 4 and is_ruled(strips[:, 3 : min(int(depth), _NEAR)]):
        return True
    # A number or a flag would show within this depth, so what looks blank is no such cell.
    if depth > 0.6 * SIDE and new.shows(PLAIN).mean() > 0.6 and known.clashes(looks, new, side):
        return False
    examples = depthwise(thinned(looks.pixels.reshape(-1, SIDE, SIDE, 3), 200), side)
    # The last lines come first too, since the lattice may be out by a pixel.
    examples = np.concatenate([examples[:, -1:], examples], axis=1)
    alike: Array = np.ones(len(strips), bool)
    for at in range(1, min(round(depth) + 1, _NEAR)):
        near = examples[:, max(min(at, int(depth) - 1), 0) : at + 3].reshape(-1, SIDE * 3)
        alike &= nearest(strips[:, at].reshape(-1, SIDE * 3), near) < known.tolerance
    return bool(alike.mean() >= MOST)
