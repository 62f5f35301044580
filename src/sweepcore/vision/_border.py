"""A crop may have been pasted on a page, whose margin then passes for an edge or for cells."""

import numpy as np

from sweepcore.vision._extent import Extent
from sweepcore.vision._lines import facing
from sweepcore.vision._looks import Looks
from sweepcore.vision._network import SIDE
from sweepcore.vision._picture import Picture
from sweepcore.vision._sides import FLAT, margins_of, without


def is_pasted(picture: Picture, extent: Extent, cut: frozenset[str]) -> bool:
    """Whether a margin lies beyond a cut side. No side can then be trusted to be the board's."""
    margins = margins_of(picture, extent)
    return any(margins[side] > 2 and _is_margin(picture, side, 2) for side in cut)


def without_part_cells(picture: Picture, extent: Extent, looks: Looks) -> tuple[Extent, Looks]:
    """Leaves out each last line that the margin reaches into, since it may hide their digits."""
    for side, margin in margins_of(picture, extent).items():
        pitch = extent.lattice.height if side in ("top", "bottom") else extent.lattice.width
        lines = round((margin / SIDE + 0.2) * pitch)
        if len(facing(looks.pixels, side)) > 3 and _is_margin(picture, side, lines):
            extent, looks = without(extent, looks, side)
    return extent, looks


def _is_margin(picture: Picture, side: str, lines: int) -> bool:
    """Whether the picture's last lines of pixels on that side are all of one colour."""
    pixels = facing(picture.levels[0], side)[-lines:]
    along = pixels[:, :: pixels.shape[1] // 200 + 1]
    return bool(np.ptp(np.percentile(along, [2, 98], axis=1), axis=(0, 1)).max() < FLAT)
