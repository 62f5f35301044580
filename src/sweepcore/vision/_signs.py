"""Finds the signs in some ink beside the board, and reads those that are digits."""

from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from sweepcore.vision import _network
from sweepcore.vision._looks import SURE
from sweepcore.vision._network import SIDE, SLASH, Tensor


class Blot(NamedTuple):
    """The box round some ink, in pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def of(self, pixels: Tensor) -> Tensor:
        return pixels[self.top : self.bottom, self.left : self.right]


def blots_in(mask: Tensor) -> list[Blot]:
    boxes = cv2.connectedComponentsWithStats(mask)[2][1:].tolist()
    return [Blot(x, y, x + wide, y + high) for x, y, wide, high, _ in boxes]


def gap(one: Blot, other: Blot) -> int:
    across = max(one.left - other.right, other.left - one.right)
    return max(across, one.top - other.bottom, other.top - one.bottom)


def split(ink: Tensor, blot: Blot, aspect: float) -> list[Blot]:
    """Parts digits that touch, at the faintest cols. `aspect` is a digit's usual shape."""
    width = blot.right - blot.left
    count = round(width / blot.height / aspect)
    if not 2 <= count <= 4 or blot.height < 7:
        return [blot]
    profile, play = blot.of(ink).sum(axis=0), max(width // count // 4, 1)
    starts = [round(width * at / count) - play for at in range(1, count)]
    cuts = [blot.left + start + int(profile[start : start + 2 * play].argmin()) for start in starts]
    ends = pairwise([blot.left, *cuts, blot.right])
    return [blot._replace(left=left, right=right) for left, right in ends]


def as_cell(pixels: Tensor, ground: Tensor | float, share: float) -> Tensor:
    """The pixels in the middle of a cell of that ground, filling `share` of its side."""
    rows, cols = pixels.shape[:2]
    zoom = share * SIDE * 2 / max(rows, cols)
    rows, cols = max(round(rows * zoom), 1), max(round(cols * zoom), 1)
    how = cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
    cell = np.full((SIDE * 2, SIDE * 2, 3), ground, np.float32)
    glyph = cv2.resize(pixels.astype(np.float32), (cols, rows), interpolation=how)
    cell[SIDE - rows // 2 :, SIDE - cols // 2 :][:rows, :cols] = np.atleast_3d(glyph)
    return cv2.resize(cell, (SIDE, SIDE), interpolation=cv2.INTER_AREA)


def text_of(inks: list[Tensor], others: float = 1) -> str:
    """A digit or a slash for each sign that reads the same at two sizes, and "?" for the rest.

    `others` is how likely any other sign is here, beside how likely it is in a line of text.
    """
    inks = [ink / max(ink.max(), 1e-6) for ink in inks]
    cells = np.array([[as_cell(ink * 255, 0, share) for share in (0.6, 0.72)] for ink in inks])
    chances = _network.chances(cells)
    chances[..., SLASH + 1 :] *= others
    chances = (chances / chances.sum(axis=2, keepdims=True)).min(axis=1)[:, : SLASH + 1]
    return "".join("0123456789/"[one.argmax()] if one.max() > SURE else "?" for one in chances)
