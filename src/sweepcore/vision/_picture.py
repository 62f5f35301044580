"""A picture's pixels, and the cells that a lattice cuts out of them."""

from typing import NamedTuple

import cv2
import numpy as np

from sweepcore.vision._network import SIDE, Tensor

Bounds = tuple[float, float, float, float]  # The left, top, right and bottom, in pixels.


class Lattice(NamedTuple):
    """An endless grid of cells. All four values are in pixels."""

    left: float  # The left edge of the cell (0, 0).
    top: float
    width: float  # The width of each cell.
    height: float

    def box(self, rows: range, cols: range) -> Bounds:
        left, right = (self.left + col * self.width for col in (cols.start, cols.stop))
        top, bottom = (self.top + row * self.height for row in (rows.start, rows.stop))
        return left, top, right, bottom

    def within(self, box: Bounds, slack: float = 0.13) -> tuple[range, range]:
        """The rows and the cols that lie in the box, but for `slack` of a cell."""
        first_col, last_col = ((x - self.left) / self.width for x in box[::2])
        first_row, last_row = ((y - self.top) / self.height for y in box[1::2])
        return (
            range(int(np.ceil(first_row - slack)), int(np.floor(last_row + slack))),
            range(int(np.ceil(first_col - slack)), int(np.floor(last_col + slack))),
        )


class Picture:
    def __init__(self, pixels: Tensor) -> None:
        self.height, self.width = pixels.shape[:2]
        self.box: Bounds = 0, 0, self.width, self.height
        self.levels: list[Tensor] = [pixels]  # Each is half as large as the last.
        while min(self.levels[-1].shape[:2]) >= 64:
            self.levels.append(halved(self.levels[-1]))

    def level_for(self, pitch: float) -> int:
        """The smallest level in which a cell of this size still has SIDE pixels."""
        return int(np.clip(np.log2(pitch / SIDE), 0, len(self.levels) - 1))

    def cells(self, lattice: Lattice, rows: range, cols: range) -> Tensor:
        """Of shape (rows, cols, SIDE, SIDE, 3). Past the picture's edge, its last pixels repeat."""
        level = self.level_for(min(lattice.width, lattice.height))
        left, top, width, height = (value / 2**level for value in lattice)
        # To shrink by interpolation would skip thin lines, so enlarge and then average.
        side = SIDE * 2 if max(width, height) > 1.2 * SIDE else SIDE
        where = [
            [width / side, 0, left + (cols.start + 0.5 / side) * width - 0.5],
            [0, height / side, top + (rows.start + 0.5 / side) * height - 0.5],
        ]
        pixels: Tensor = cv2.warpAffine(
            self.levels[level],
            np.array(where),
            (len(cols) * side, len(rows) * side),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        pixels = pixels if side == SIDE else halved(pixels)
        return pixels.reshape(len(rows), SIDE, len(cols), SIDE, 3).swapaxes(1, 2)


def halved(pixels: Tensor) -> Tensor:
    rows, cols = len(pixels) // 2, pixels.shape[1] // 2
    return cv2.resize(pixels[: rows * 2, : cols * 2], (cols, rows), interpolation=cv2.INTER_AREA)
