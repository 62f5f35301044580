"""solve and show take a screenshot, and say what they read."""

import json

import pytest

pytest.importorskip("cv2")

from helpers import python
from PIL import Image
from screenshots import ROWS, draw

from sweepcore import Position

pytestmark = pytest.mark.solver


@pytest.fixture(autouse=True)
def shots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    draw(caption="2/11", cell=32).save("shot.png")
    draw().crop((48, 48, 264, 264)).save("tight.png")


def test_solve_prints_what_it_read_and_advises_as_on_the_text(command):
    assert command("show", "shot.png", "-o", "position.txt") == (0, "", "")
    text = command("show", "shot.png")[1]
    assert text.replace("B", "0") == "\n".join(["mines: 11", *ROWS, ""])
    assert Position.load("position.txt") == Position.load("shot.png")
    advice = command("solve", "position.txt")[1]
    assert command("solve", "shot.png") == (0, f"Read from the picture:\n{text}{advice}", "")


@pytest.mark.parametrize("suffix", ["png", "JPG", "webp"])
def test_solve_draws_on_the_screenshot(command, suffix):
    assert command("solve", "shot.png", "-o", f"answer.{suffix}")[0] == 0
    with Image.open(f"answer.{suffix}") as answer, Image.open("shot.png") as shot:
        assert (answer.format, answer.size) == (suffix.upper().replace("JPG", "JPEG"), shot.size)


def test_an_answer_needs_a_screenshot_and_never_replaces_it(command):
    assert "only on a screenshot" in command("solve", "-", "-o", "a.png", stdin="1H\n1H")[2]
    assert "would overwrite" in command("solve", "shot.png", "-o", "shot.png")[2]


def test_cells_that_were_not_read_are_named(command):
    draw([ROWS[0], "0001#2HHH", *ROWS[2:]]).save("covered.png")
    status, output, errors = command("solve", "covered.png", "--mines", 11, "--json")
    assert (status, errors) == (0, "sweepcore: note: not read, and so taken as hidden: (1, 4)\n")
    answer = json.loads(output)
    assert answer["unread"] == [[1, 4]]
    assert Position.parse(answer["position"]).mines == 11


def test_a_picture_with_no_edge_takes_only_the_total_of_a_level_of_its_size(command):
    assert "cut: top bottom left right" in command("solve", "tight.png")[1]
    assert "picture:\nmines: 10\nBBB1" in command("solve", "tight.png", "--mines", 10)[1]
    status, output, errors = command("solve", "tight.png", "--mines", 11)
    assert (status, output) == command("solve", "tight.png")[:2]
    assert "not used: the picture does not show the board's edge at the top, bottom," in errors
    assert "change its cut: line to mines: 11" in errors
    text = command("show", "tight.png")[1].replace("cut: top bottom left right", "mines: 11")
    assert Position.parse(text) == Position.load("shot.png")


def test_the_missing_extra_is_named():
    result = python("""
        import sys
        sys.modules["cv2"] = None
        from sweepcore.cli import main
        print(main(["solve", "shot.png"]))
    """)
    assert result.stdout == "2\n" and "needs the vision extra" in result.stderr
