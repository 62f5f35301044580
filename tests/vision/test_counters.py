"""A counter gives the total of mines only where it can be trusted."""

import pytest

pytest.importorskip("cv2")

from PIL import Image
from readings import pixels, position, read
from screenshots import ROWS, draw

from sweepcore import BoardError

pytestmark = pytest.mark.solver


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


@pytest.mark.parametrize(("left", "total"), [("008", 10), ("013", None)])
def test_a_green_display_only_confirms_the_total_of_a_level(left, total):
    red, green, blue = draw(cell=32, displays=(left, "031")).split()
    assert read(Image.merge("RGB", (green, red, blue))).position == position(mines=total)
