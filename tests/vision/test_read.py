"""A screenshot gives its position, and never one that claims more than the picture shows."""

import io
import random
import struct
import zlib

import pytest

pytest.importorskip("cv2")

from PIL import Image, ImageDraw, ImageOps
from screenshots import MARGIN, ROWS, SKINS, draw, saved

from sweepcore import Board, BoardError, Game, Position, solver, vision

pytestmark = pytest.mark.solver

CELL = 24


def position(rows=ROWS, **facts):
    codes = {"H": -1, "?": -1, "*": -2, "F": -3}
    return Position([[codes.get(one) or int(one) for one in row] for row in rows], **facts)


def read(image):
    return vision.read(saved(image, compress_level=1))


def pixels(*cells):
    """Places on the board, given in cells, as pixels of the picture."""
    return [round((at + MARGIN) * CELL) for at in cells]


def changed(row, col, letter):
    return [
        line[:col] + letter + line[col + 1 :] if at == row else line for at, line in enumerate(ROWS)
    ]


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize(("kind", "cell"), [("PNG", 12), ("JPEG", 27), ("WEBP", 41)])
def test_any_skin_size_and_format(skin, kind, cell):
    assert Position.parse(saved(draw(skin=skin, cell=cell), kind, quality=85)) == position()


def test_huge_cells_that_are_not_square():
    image = draw().crop(pixels(2.5, 0.5, 7.5, 5.5)).resize((1200, 960))
    assert read(image).position == position([row[3:7] for row in ROWS[1:5]], cut="all")


def test_a_small_board_is_found_on_a_busy_page():
    page = Image.new("RGB", (1600, 900), "white")
    lines = [f"Row {at} has 1 2 3 and other words " * 7 for at in range(45)]
    ImageDraw.Draw(page).text((9, 9), "\n".join(lines), "black", font_size=14)
    page.paste(draw(cell=16), (1000, 500))
    reading = read(page)
    assert reading.position == position()
    assert reading.size == page.size
    assert reading.box == pytest.approx((1032, 532, 1176, 676), abs=1.5)


@pytest.mark.parametrize("mode", ["L", "I;16", "P", "RGBA", "CMYK"])
def test_any_mode(mode):
    image = draw()
    if mode == "I;16":
        image = image.convert("L").convert("I").point(lambda grey: grey * 257)
    data = saved(image.convert(mode, palette=Image.ADAPTIVE), "JPEG" if mode == "CMYK" else "PNG")
    assert Position.parse(data) == position()


def test_a_picture_is_turned_as_its_exif_says():
    exif = Image.Exif()
    exif[0x112] = 6
    assert Position.parse(saved(draw().rotate(90), "JPEG", exif=exif)) == position()


@pytest.mark.parametrize("skin", SKINS)
def test_hidden_cells_may_be_the_lighter_or_the_darker(skin):
    assert read(ImageOps.invert(draw(skin=skin))).position == position()


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize("spare", [0, 0.15, 0.6])
def test_a_crop_is_cut_and_leaves_out_part_cells(skin, spare):
    image = draw(skin=skin).crop(pixels(-1, 1 - spare, 7 + spare, 10))
    assert read(image).position == position([row[:7] for row in ROWS[1:]], cut="top right")


@pytest.mark.parametrize(("border", "start"), [(2, 0.6), (40, 0.6), (40, 1)])
def test_a_crop_that_was_pasted_on_a_page_is_still_cut(border, start):
    image = ImageOps.expand(draw().crop(pixels(start, start, 7.4, 7.4)), border, "white")
    assert read(image).position == position([row[1:7] for row in ROWS[1:7]], cut="all")


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize("page", ["#fdf", "#313338"])
def test_so_is_a_crop_along_the_lines_though_its_numbers_fit_a_whole_board(skin, page):
    image = ImageOps.expand(draw(skin=skin).crop(pixels(1, 0, 9, 9)), 40, page)
    assert read(image).position == position([row[1:] for row in ROWS], cut="all")


@pytest.mark.parametrize("skin", SKINS)
def test_a_board_of_a_level_needs_no_frame(skin):
    image = ImageOps.expand(draw(skin=skin).crop(pixels(0, 0, 9, 9)), 40, "#fdf")
    assert read(image).position == position()


@pytest.mark.parametrize("skin", SKINS)
def test_a_row_that_a_bar_cuts_through_is_left_out(skin):
    image = draw(skin=skin).crop(pixels(0.5, -2, 8.5, 11))
    image.paste("#642", (0, pixels(7.8)[0], *image.size))
    assert read(image).position.view == position([row[1:8] for row in ROWS[:7]], cut="all").view


@pytest.mark.parametrize(
    ("caption", "total"),
    [
        ("2/11", 11),
        ("Marked: 2 / 11", 11),
        ("9 / 11", 11),
        ("3/11", None),
        ("2/80", None),
        ("11", None),
    ],
)
def test_a_total_must_agree_with_the_flags_and_the_numbers(caption, total):
    assert read(draw(cell=32, caption=caption)).position == position(mines=total)


@pytest.mark.parametrize(
    ("left", "right", "total"),
    [
        ("008", "013", 10),
        ("013", "031", 15),
        ("013", "008", None),  # The right one makes the level's total, so the left may be a clock.
        ("009", "008", None),
        ("-09", "012", None),
    ],
)
def test_the_left_display_counts_the_mines_that_have_no_flag(left, right, total):
    assert read(draw(cell=32, displays=(left, right))).position == position(mines=total)


def test_a_game_that_has_not_begun_is_known_by_its_counter():
    rows = ["H" * 9] * 9
    assert read(draw(rows, cell=32, displays=("010", "000"))).position == position(rows, mines=10)
    with pytest.raises(BoardError, match="no Minesweeper board"):
        read(draw(rows))


def test_a_cut_board_has_no_total():
    image = draw(caption="2/11").crop(pixels(-2, -2, 11, 7.5))
    assert read(image).position == position(ROWS[:7], cut="bottom")


def test_marks_and_question_marks_change_nothing():
    image = draw(changed(7, 1, "?"))
    pen = ImageDraw.Draw(image)
    pen.ellipse(pixels(5, 1, 6, 2), None, "red", 2)
    pen.rectangle(pixels(3, 6, 4, 7), None, "blue", 2)
    pen.ellipse(pixels(7.4, 1.4, 7.6, 1.6), "red")
    pen.line(pixels(2.5, 8.5, 5.5, 8.5), "orange", 3)
    assert read(image).position == position()


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize("count", [1, 4])
def test_dots_on_hidden_cells_are_no_mines(skin, count):
    image = draw(skin=skin)
    for col in range(count):
        ImageDraw.Draw(image).ellipse(pixels(col + 1.35, 8.35, col + 1.65, 8.65), "#f70")
    assert read(image).position == position()


@pytest.mark.parametrize(
    ("skin", "stroke", "colour"),
    [("tiles", (4.9, 3.4, 8.8, 3.4), "#fa0"), ("dark", (4.6, 4, 8.6, 3.1), "#f0f")],
)
def test_a_stroke_through_digits_is_wiped_off(skin, stroke, colour):
    image = draw(skin=skin)
    ImageDraw.Draw(image).line(pixels(*stroke), colour, 3)
    assert read(image).position == position()


def test_the_solver_chooses_between_two_digits_that_are_mixed_in_one_cell():
    settled = set()
    for share in 0.4, 0.45, 0.5, 0.55, 0.6:
        reading = read(Image.blend(draw(skin="tiles"), draw(changed(3, 7, "8"), "tiles"), share))
        if reading.doubtful:
            settled.add((reading.doubtful, reading.position == position()))
    assert settled == {(((3, 7),), True)}


def test_a_covered_cell_is_hidden_and_named_and_the_total_is_dropped():
    reading = read(draw(changed(1, 4, "#"), caption="1/11"))
    assert (reading.position, reading.unread) == (position(changed(1, 4, "H")), ((1, 4),))


@pytest.mark.parametrize("skin", SKINS)
def test_the_labels_of_rows_and_cols_are_no_cells(skin):
    image = draw(skin=skin)
    pen = ImageDraw.Draw(image)
    for at in range(9):
        for place in pixels(at + 0.5, -0.6), pixels(-0.6, at + 0.5):
            pen.text(place, str(at + 1), SKINS[skin].inks[0], anchor="mm", font_size=15)
    assert read(image).position.view == position().view


def test_a_lost_game_shows_its_mines():
    rows = [row.replace("F", "*") for row in ROWS]
    assert read(draw(rows, "dark")).position == position(rows)


def test_numbers_that_no_layout_fits_are_refused():
    with pytest.raises(BoardError, match=r"misread.*no layout fits"):
        read(draw(changed(2, 3, "4")))


def test_the_solver_settles_a_close_reading_only_if_one_fits():
    import numpy as np

    from sweepcore.vision._cells import Sight
    from sweepcore.vision._fit import fit

    def settled(view, cell):
        unsure, numbers = np.zeros(np.shape(view), bool), np.zeros((*np.shape(view), 9))
        unsure[cell], numbers[*cell, 1], numbers[*cell, 2] = True, 0.4, 0.59
        return fit(Sight(np.array(view, np.int8), unsure, numbers), frozenset())

    found = settled(position(changed(2, 3, "H")).view, (2, 3))
    assert (found.view.tolist(), found.doubtful) == (position().view, ((2, 3),))
    found = settled([[-1, -1, -1]], (0, 1))
    assert (found.view.tolist(), found.unread) == ([[-1, -1, -1]], ((0, 1),))


@pytest.mark.parametrize("seed", range(9))
def test_no_mine_is_proved_safe_in_any_crop_with_any_flags(seed):
    rng, game = random.Random(seed), Game(12, 12, 24, seed=seed, start="opening")
    game.click(6, 6)
    mines = {(r, c) for r in range(12) for c in range(12) if game.board()[r, c] == "M"}
    for cell in rng.sample(sorted({(r, c) for r in range(12) for c in range(12)} - mines), 25):
        game.click(*cell)
    rows = [
        "".join(str(code) if code >= 0 else rng.choice("HHHHF") for code in row)
        for row in game.view()
    ]
    box = pixels(*(rng.uniform(*span) for span in [(-1, 3), (-1, 3), (9, 13), (9, 13)]))
    reading = read(draw(rows, list(SKINS)[seed % 3]).crop(box))
    left, top = (round((box[at] + reading.box[at]) / CELL) - MARGIN for at in (0, 1))
    safe = {(row + top, col + left) for row, col in solver.analyse(reading.position).safe}
    assert safe and not safe & mines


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


def test_the_answer_is_drawn_on_its_cells_and_nowhere_else():
    data = saved(draw())
    drawn = vision.draw_answer(
        data, vision.read(data), ".png", safe=[(0, 4)], mines=[(4, 0)], move=(8, 2)
    )
    before, after = draw(), Image.open(io.BytesIO(drawn))
    red, green, _ = after.getpixel(pixels(4.5, 0.25))
    assert green > 2 * red
    red, green, _ = after.getpixel(pixels(0.37, 4.21))
    assert red > 2 * green
    assert after.getpixel(pixels(2.1, 8.5)) != before.getpixel(pixels(2.1, 8.5))
    for row, col in (0, 4), (4, 0), (8, 2):
        for image in before, after:
            image.paste("black", pixels(col - 0.1, row - 0.1, col + 1.1, row + 1.1))
    assert before.tobytes() == after.tobytes()
