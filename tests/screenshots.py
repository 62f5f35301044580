"""Draws screenshots of positions, in skins that share no code with the network's training."""

import io
from dataclasses import dataclass

from PIL import Image, ImageDraw

ROWS = [
    "0001HHHHH",
    "0001F2HHH",
    "000112HHH",
    "11000123H",
    "H10000011",
    "H21100000",
    "HHF211110",
    "HHHHHHH10",
    "HHHHHHH10",
]


@dataclass(frozen=True)
class Skin:
    page: str
    hidden: str
    opened: str
    line: str  # between cells
    inks: tuple[str, ...]
    bevel: bool = False
    gap: int = 1  # in 48ths of a cell


SKINS = {
    "bevelled": Skin("#dde", "#bbb", "#bbb", "#777", ("#00e", "#070", "#e00", "#007"), bevel=True),
    "dark": Skin("#101018", "#6a7890", "#262a33", "#000", ("#8cf", "#8e8", "#f88", "#d9f")),
    "tiles": Skin("#fff", "#38a", "#e8e4d8", "#fff", ("#333",), gap=3),
}
SEGMENTS = {
    (7, 0, 24, 6): "02356789",
    (7, 27, 24, 33): "2345689-",
    (7, 54, 24, 60): "0235689",
    (0, 4, 6, 28): "045689",
    (0, 32, 6, 56): "0268",
    (25, 4, 31, 28): "01234789",
    (25, 32, 31, 56): "013456789",
}
CELL = 48  # before scaling
MARGIN = 2  # cells


def draw(rows=ROWS, skin="bevelled", *, cell=24, caption=None, displays=()):
    """A window with the board in it. `rows` has H, F, ?, * and digits, and # for a smudge."""
    skin = SKINS[skin]
    wide, high, start = len(rows[0]) * CELL, len(rows) * CELL, MARGIN * CELL
    image = Image.new("RGB", (wide + 2 * start, high + 2 * start), skin.page)
    pen = ImageDraw.Draw(image)
    pen.rectangle((start - 9, start - 9, start + wide + 8, start + high + 8), "#555")
    for row, line in enumerate(rows):
        for col, letter in enumerate(line):
            image.paste(_cell(letter, skin), (start + col * CELL, start + row * CELL))
    if caption:
        pen.text((start, start // 3), caption, skin.inks[0], font_size=36)
    for left, text in zip((start, start + wide - 120), displays, strict=False):
        _display(pen, left, text)
    return image.resize([round(side * cell / CELL) for side in image.size], Image.LANCZOS)


def _display(pen, left, text):
    pen.rectangle((left, 6, left + 120, 78), "#000")
    for at, letter in enumerate(text):
        for (x, y, right, bottom), letters in SEGMENTS.items():
            start = left + 6 + 38 * at
            colour = "#f00" if letter in letters else "#400"
            pen.rectangle((start + x, 12 + y, start + right, 12 + bottom), colour)


def _cell(letter, skin):
    image, is_closed = Image.new("RGB", (CELL, CELL), skin.line), letter in "HF?"
    pen, far = ImageDraw.Draw(image), CELL - 1 - skin.gap
    pen.rectangle((skin.gap, skin.gap, far, far), skin.hidden if is_closed else skin.opened)
    if skin.bevel and is_closed:
        pen.polygon([(0, 0), (47, 0), (0, 47)], "#fff")
        pen.polygon([(47, 47), (47, 0), (0, 47)], "#777")
        pen.rectangle((6, 6, 41, 41), skin.hidden)
    if letter == "F":
        pen.rectangle((16, 10, 19, 38), "#000")
        pen.polygon([(19, 9), (37, 18), (19, 27)], "#e11")
    elif letter == "*":
        pen.ellipse((13, 13, 35, 35), skin.inks[0])
        for ends in (24, 7, 24, 41), (7, 24, 41, 24), (12, 12, 36, 36), (12, 36, 36, 12):
            pen.line(ends, skin.inks[0], 3)
    elif letter not in "H0":
        ink = skin.inks[(int(letter) - 1) % len(skin.inks)] if letter.isdigit() else "#000"
        pen.text((24, 24), letter, ink, anchor="mm", font_size=36, stroke_width=1)
    return image


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
