"""What shows no board, is damaged or is too large is refused, with its cause."""

import struct
import zlib

import pytest

pytest.importorskip("cv2")

from PIL import Image, ImageDraw, ImageOps
from readings import read
from screenshots import draw, saved

from sweepcore import Board, BoardError, Position

pytestmark = pytest.mark.solver


def table(text, shade, side=9):
    image = Image.new("RGB", (side * 40 + 41,) * 2, "white")
    pen = ImageDraw.Draw(image)
    for row in range(side):
        for col in range(side):
            x, y = 20 + col * 40, 20 + row * 40
            pen.rectangle((x, y, x + 40, y + 40), "#bbb" if shade(row, col) else "white", "black")
            pen.text((x + 20, y + 20), text(row, col), "black", anchor="mm", font_size=26)
    return image


def clues_outside():
    image = ImageOps.expand(table(lambda *_: "", lambda *_: True, 8), (0, 0, 40, 40), "white")
    for at, clue in enumerate("21121121"):
        ImageDraw.Draw(image).text((40 + at * 40, 361), clue, "black", anchor="mm", font_size=26)
    return image


def sudoku(row, col):
    return str((row * 3 + row // 3 + col) % 9 + 1) * ((row * 7 + col * col) % 3 == 0)


NO_BOARDS = {
    "sudoku": lambda: table(sudoku, lambda *_: False),
    "shaded sudoku": lambda: table(sudoku, sudoku),
    "sparse ones": lambda: table(lambda r, c: "1" * (r % 3 == c % 2 == 1), lambda *_: False),
    "clues outside": clues_outside,
    "chessboard": lambda: table(lambda *_: "", lambda row, col: (row + col) % 2, 8),
    "calendar": lambda: table(lambda row, col: str(row * 7 + col + 1), lambda _, col: col > 4, 7),
    "fractal": lambda: Image.effect_mandelbrot((400, 300), (-2, -1, 1, 1), 60),
    "dot": lambda: Image.new("RGB", (1, 1)),
    "sliver": lambda: draw().crop((0, 60, 300, 63)),
}


@pytest.mark.parametrize("name", NO_BOARDS)
def test_what_is_no_board_is_refused(name):
    with pytest.raises(BoardError, match="no Minesweeper board"):
        read(NO_BOARDS[name]())


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("length", [12, 40, 1500])
def test_a_picture_that_is_cut_short_is_refused(kind, length):
    with pytest.raises(BoardError, match="damaged"):
        Position.parse(saved(draw(), kind)[:length])


def test_a_png_with_a_wrong_checksum_is_refused():
    data = bytearray(saved(draw()))
    data[-13] ^= 1
    with pytest.raises(BoardError, match="damaged"):
        Position.parse(bytes(data))


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_no_frame_of_an_animation_is_taken_for_the_position(kind):
    with pytest.raises(BoardError, match="animated"):
        Position.parse(saved(draw(), kind, save_all=True, append_images=[draw(skin="dark")]))


@pytest.mark.parametrize("kind", ["GIF", "BMP"])
def test_other_kinds_of_picture_are_not_taken_for_text(kind):
    with pytest.raises(BoardError, match="no PNG, JPEG or WebP"):
        Position.parse(saved(draw(), kind))


@pytest.mark.parametrize("size", [(8000, 5001), (16_385, 30), (2**20, 2**20)])
def test_a_huge_picture_is_refused_by_its_header(size):
    data = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", *size) + data[24:29]
    with pytest.raises(BoardError, match="limit of 40,000,000 pixels"):
        Position.parse(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_a_grid_of_too_many_cells_is_refused(monkeypatch):
    monkeypatch.setattr("sweepcore.vision._extent._MAX_CELLS", 80)
    with pytest.raises(BoardError, match="limit of 80 cells"):
        read(draw())


def test_a_picture_is_no_layout():
    with pytest.raises(BoardError, match="is a picture"):
        Board.parse(saved(draw()))
