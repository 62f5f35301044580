"""Draws the solver's answer on the picture that it was asked about."""

import io
from collections.abc import Collection
from typing import Final

from PIL import Image, ImageDraw

from sweepcore import render
from sweepcore.cells import FLAG, Cell
from sweepcore.vision._decode import decode
from sweepcore.vision._read import Screenshot

_SIDE: Final = 200  # Stamps are drawn this large and then shrunk, which smooths them.


def draw_answer(
    data: bytes,
    reading: Screenshot,
    suffix: str,
    *,
    safe: Collection[Cell],
    mines: Collection[Cell],
    move: Cell | None,
) -> bytes:
    """The picture in `data` with a stamp on each of those cells, as a file of that suffix."""
    image, view = Image.fromarray(decode(data)), reading.position.view
    left, top, right, bottom = reading.box
    width, height = (right - left) / len(view[0]), (bottom - top) / len(view)
    flagged = {(row, col) for row, col in mines if view[row][col] == FLAG}
    stamps = [
        (_tick(), safe),
        (_mine(), set(mines) - flagged),
        (_in_corner(_mine()), flagged),  # The player can still see which have their flags.
        (_question(), reading.unread),
        (_frame(), [move] if move else []),
    ]
    for large, cells in stamps:
        stamp = large.resize((round(width), round(height)), Image.Resampling.LANCZOS)
        for row, col in cells:
            image.paste(stamp, (round(left + col * width), round(top + row * height)), stamp)
    file = io.BytesIO()
    image.save(file, Image.registered_extensions()[suffix], quality=92)
    return file.getvalue()


def _badge(colour: str) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """A disc with a white rim, which shows on any skin."""
    stamp = Image.new("RGBA", (_SIDE, _SIDE))
    pen = ImageDraw.Draw(stamp)
    pen.ellipse((26, 26, 174, 174), colour, render.WHITE, 9)
    return stamp, pen


def _tick() -> Image.Image:
    stamp, pen = _badge(render.DARK.safe)
    pen.line([(62, 102), (90, 130), (138, 70)], render.WHITE, 18, "curve")
    return stamp


def _mine() -> Image.Image:
    stamp, pen = _badge(render.DARK.blast)
    pen.ellipse((68, 68, 132, 132), render.WHITE)
    for ends in (100, 50, 100, 150), (50, 100, 150, 100), (65, 65, 135, 135), (65, 135, 135, 65):
        pen.line(ends, render.WHITE, 11)
    return stamp


def _in_corner(stamp: Image.Image) -> Image.Image:
    small = Image.new("RGBA", stamp.size)
    small.paste(stamp.resize((130, 130), Image.Resampling.LANCZOS), (85, 85))
    return small


def _question() -> Image.Image:
    stamp, pen = _badge(render.DARK.tile)
    pen.text((100, 100), "?", render.WHITE, anchor="mm", font_size=120, stroke_width=3)
    return stamp


def _frame() -> Image.Image:
    stamp = Image.new("RGBA", (_SIDE, _SIDE))
    pen = ImageDraw.Draw(stamp)
    pen.rectangle((0, 0, 199, 199), None, render.DARK.paper, 40)
    pen.rectangle((8, 8, 191, 191), None, render.DARK.flag, 24)
    return stamp
