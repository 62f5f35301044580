"""Reads a glyph that someone has drawn over, by wiping the pen's stroke off it."""

from typing import Final

import cv2
import numpy as np

from sweepcore.vision import _network
from sweepcore.vision._looks import SURE, Looks, distances, tolerance
from sweepcore.vision._network import FLAGGED, PLAIN, SIDE, Tensor

# A stroke or a ring crosses this band round the glyph, and the glyph itself does not.
_BAND: Final = np.pad(np.ones((SIDE - 2, SIDE - 2), bool), 1)
_BAND[3:-3, 4:-4] = False
_PEN_CONTRAST: Final = 60  # The least by which a stroke stands out, in levels of 255.
_MOST_WIPED: Final = 100  # Cells.
_MOST_COMPARED: Final = 500  # Cells.


def unmarked(looks: Looks) -> Tensor:
    """The chances of each kind, with those of the glyphs under strokes mended."""
    chances = looks.chances.copy()
    where = np.argwhere(~looks.shows(PLAIN))
    cells = looks.pixels[*where.T]
    bands = cells[:, _BAND].astype(np.int16)
    grounds = np.median(bands, axis=1)
    strange = np.abs(bands - grounds[:, None]).max(axis=2)
    for kind in looks.numbers, looks.shows(FLAGGED), looks.shows(PLAIN):
        if kind.sum() > 2:  # Lines and bevels are in the usual cell of some kind.
            usual = np.median(looks.pixels[kind][:200, _BAND], axis=0)
            strange = np.minimum(strange, np.abs(bands - usual).max(axis=2))
    crossed = np.flatnonzero((strange > _PEN_CONTRAST).sum(axis=1) >= 4)
    # No two strokes are alike, so what a board shows again and again is a large glyph.
    flat = cells.reshape(len(cells), -1)
    gaps = distances(flat[crossed], flat[:: len(flat) // _MOST_COMPARED + 1])
    for at in crossed[(gaps < 1.5 * tolerance(looks.rims)).sum(axis=1) <= 3][:_MOST_WIPED]:
        cell, own = cells[at], chances[*where[at]]
        wiped = _wiped(cell, grounds[at], bands[at, strange[at].argmax()])
        clean = _network.chances(wiped)
        # If little is left, the glyph had the pen's colour, or is what was taken for a stroke.
        if clean[[*range(1, 9), FLAGGED]].max() > SURE and _ink(wiped) > _ink(cell) / 3:
            clean[1:9] += own[1:9] / 5  # Keep the first reading for the solver to weigh.
            own[:] = clean / clean.sum()
    return chances


def _ink(cell: Tensor) -> int:
    """How many pixels in the cell's middle stand out."""
    middle = cell[4:-4, 4:-4]
    return int((np.abs(middle - np.median(cell, axis=(0, 1))).max(axis=2) > 30).sum())


def _wiped(cell: Tensor, ground: Tensor, pen: Tensor) -> Tensor:
    """The cell without the strokes of that colour that reach the band."""
    tints, ink = cell - ground, pen - ground
    shares = tints @ ink / (ink @ ink)
    is_pen = (shares > 0.3) & (np.abs(tints - shares[..., None] * ink).max(axis=2) < 30)
    labels = cv2.connectedComponents(is_pen.astype(np.uint8))[1]
    strokes = is_pen & np.isin(labels, labels[_BAND])
    wide = cv2.dilate(strokes.astype(np.uint8), cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    return cv2.inpaint(cell, wide, 1, cv2.INPAINT_NS)
