"""A screenshot gives its position, and never one that claims more than the picture shows."""

import io
import random

import pytest

pytest.importorskip("cv2")

from PIL import Image, ImageDraw, ImageOps
from readings import CELL, changed, pixels, position, read
from screenshots import MARGIN, ROWS, SKINS, draw, saved

from sweepcore import BoardError, Game, Position, solver, vision

pytestmark = pytest.mark.solver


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
    assert reading.box == pytest.approx((1032, 532, 1176, 676), abs=1.5)


@pytest.mark.parametrize("mode", ["L", "I;16", "P", "RGBA", "CMYK"])
def test_any_mode(mode):
    image = draw()
    if mode == "I;16":
        image = image.convert("L").convert("I").point(lambda grey: grey * 257)
    data = saved(image.convert(mode, palette=Image.ADAPTIVE), "JPEG" if mode == "CMYK" else "PNG")
    assert Position.parse(data) == position()


@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_what_is_transparent_shows_white_down_to_the_last_row(mode):
    from sweepcore.vision._decode import decode

    image = Image.new("RGBA", (3, 130))
    image.putpixel((2, 129), (255, 0, 0, 255))
    found = decode(saved(image.convert(mode))).reshape(-1, 3).tolist()
    assert found == [[255, 255, 255]] * 389 + [[255, 0, 0]]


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


@pytest.mark.parametrize(
    ("skin", "box", "page"),
    [
        ("bevelled", (0.6, 1, 8, 8.5), "#a9c"),  # along the lines on two sides only
        ("bevelled", (0.86, 0.3, 8.1, 8.12), "#cab"),  # slivers of cells look like a frame
        ("dark", (0.3, 0.9, 8.12, 8.1), "#342a44"),
        ("tiles", (0.4, 0.83, 8.13, 8.7), "#f4d8c0"),  # the page is close to the blanks' colour
    ],
)
def test_so_is_every_side_of_a_crop_on_a_page_of_a_similar_colour(skin, box, page):
    image = ImageOps.expand(draw(skin=skin).crop(pixels(*box)), 20, page)
    assert read(image).position == position([row[1:8] for row in ROWS[1:8]], cut="all")


@pytest.mark.parametrize("skin", SKINS)
def test_a_board_of_a_level_needs_no_frame(skin):
    image = ImageOps.expand(draw(skin=skin).crop(pixels(0, 0, 9, 9)), 40, "#fdf")
    assert read(image).position == position()


@pytest.mark.parametrize("skin", SKINS)
def test_a_row_that_a_bar_cuts_through_is_left_out(skin):
    image = draw(skin=skin).crop(pixels(0.5, -2, 8.5, 11))
    image.paste("#642", (0, pixels(7.8)[0], *image.size))
    assert read(image).position.view == position([row[1:8] for row in ROWS[:7]], cut="all").view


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
