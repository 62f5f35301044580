"""A picture's pixels, and the cells that a lattice cuts out of them."""

import io
import struct
import warnings
from typing import Final, NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageOps

from sweepcore.errors import BoardError
from sweepcore.vision._network import SIDE, Tensor

MAX_PIXELS: Final = 40_000_000  # An 8K screen has 33 million.
_MAX_SIDE: Final = 16_384
_FORMATS: Final = "PNG", "JPEG", "WEBP"

Bounds = tuple[float, float, float, float]  # left, top, right, bottom


def decode(data: bytes) -> Image.Image:
    """The picture in RGB, upright. What is transparent shows white, as on most pages."""
    if not data.startswith((b"\x89PNG", b"\xff\xd8", b"RIFF")):
        raise BoardError("the picture is no PNG, JPEG or WebP; save it as one of those")
    too_big = BoardError(
        f"the picture is past the limit of {MAX_PIXELS:,} pixels, or {_MAX_SIDE:,} a side;"
        " crop it to the board"
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS or max(image.size) > _MAX_SIDE:
                raise too_big
            if image.format != "MPO" and getattr(image, "is_animated", False):  # MPO is a JPEG.
                raise BoardError("the picture is animated; take a screenshot of one frame")
            Image.open(io.BytesIO(data), formats=_FORMATS).verify()  # Decoding skips checksums.
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode == "I;16":  # Pillow would clip these greys, not scale them.
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            if not image.has_transparency_data:
                return image.convert("RGB")
            image, page = image.convert("RGBA"), Image.new("RGB", image.size, "white")
            page.paste(image, mask=image)
            return page
    except BoardError:
        raise
    except Image.DecompressionBombError:
        raise too_big from None
    except (OSError, SyntaxError, ValueError, EOFError, TypeError, struct.error):
        raise BoardError("the picture is damaged or cut short; save or copy it again") from None


class Lattice(NamedTuple):
    """Cells without end. All four values are in pixels."""

    left: float  # of the cell (0, 0)
    top: float
    width: float  # of each cell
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
    def __init__(self, image: Image.Image) -> None:
        self.width, self.height = self.size = image.size
        self.box: Bounds = 0, 0, *image.size
        self.levels: list[Tensor] = [np.asarray(image)]  # Each is half as large as the last.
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
