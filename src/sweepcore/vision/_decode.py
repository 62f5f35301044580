"""From a picture's file to its pixels."""

import io
import struct
import warnings
from typing import Final

import numpy as np
from PIL import Image, ImageOps

from sweepcore.errors import BoardError
from sweepcore.vision._network import Tensor

_MAX_PIXELS: Final = 40_000_000  # An 8K screen has 33 million.
_MAX_SIDE: Final = 16_384
_FORMATS: Final = "PNG", "JPEG", "WEBP"
_BAND: Final = 64  # How many rows are converted at once. Whole copies would double the memory.


def decode(data: bytes) -> Tensor:
    """The picture, upright, of shape (height, width, 3)."""
    if not data.startswith((b"\x89PNG", b"\xff\xd8", b"RIFF")):
        raise BoardError("the picture is no PNG, JPEG or WebP; save it as one of those")
    too_big = BoardError(
        f"the picture is past the limit of {_MAX_PIXELS:,} pixels, or {_MAX_SIDE:,} a side;"
        " crop it to the board"
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > _MAX_PIXELS or max(image.size) > _MAX_SIDE:
                raise too_big
            if image.format != "MPO" and getattr(image, "is_animated", False):  # MPO is a JPEG.
                raise BoardError("the picture is animated; take a screenshot of one frame")
            Image.open(io.BytesIO(data), formats=_FORMATS).verify()  # Decoding skips checksums.
            ImageOps.exif_transpose(image, in_place=True)
            pixels = np.empty((image.height, image.width, 3), np.uint8)
            for top in range(0, image.height, _BAND):
                band = image.crop((0, top, image.width, min(top + _BAND, image.height)))
                pixels[top : top + _BAND] = np.asarray(_in_rgb(band))
            return pixels
    except BoardError:
        raise
    except Image.DecompressionBombError:
        raise too_big from None
    except (OSError, SyntaxError, ValueError, EOFError, TypeError, struct.error):
        raise BoardError("the picture is damaged or cut short; save or copy it again") from None


def _in_rgb(image: Image.Image) -> Image.Image:
    """What is transparent shows white, as on most pages."""
    if image.mode == "I;16":  # Pillow would clip these greys, not scale them.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("RGB")
    image, page = image.convert("RGBA"), Image.new("RGB", image.size, "white")
    page.paste(image, mask=image)
    return page
