"""What every command that reads a board or a position shares."""

import pytest

from sweepcore import Position

READERS = [["show"], ["click", 0, 0], pytest.param(["solve"], marks=pytest.mark.solver)]


@pytest.mark.parametrize("words", READERS)
def test_a_legend_may_start_with_a_dash(command, words):
    name, *rest = words
    clean = command(name, "-", *rest, stdin="EM\nEE")
    assert clean[0] == 0
    assert command(name, "-", *rest, "--legend", "-=E", stdin="-*\n--") == clean
    assert "legend" in command(name, "-", *rest, stdin="-*\n--")[2]


@pytest.mark.parametrize("words", READERS)
def test_a_link_stands_in_place_of_a_file(command, words):
    name, *rest = words
    clean = command(name, "-", *rest, stdin="EEM\nEEE")
    for link in "https://llamasweeper.com/#/game/board-editor?b=32&m=40", "03 02 00 01 02 00":
        assert command(name, link, *rest) == clean
    assert "nothing is fetched" in command(name, "https://example.invalid/board.txt", *rest)[2]


def test_a_file_wins_over_a_code_of_the_same_name(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "030200010200").write_text("ME")
    assert command("show", "030200010200") == (0, "ME\n", "")
    assert command("show", "030200010100", "-o", "030200010200") == (0, "", "")
    assert "No such file" in command("show", "missing")[2]


@pytest.mark.parametrize(
    "words",
    ["show a.svg", "solve a.svg", "trace a.html 0 0", "trace - --solution a.html", "judge a.csv"],
)
def test_no_output_replaces_the_input(command, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    name = next(word for word in words.split() if "." in word)
    (tmp_path / name).write_text("EM")
    status, _, errors = command(*words.split(), "-o", name)
    assert (status, (tmp_path / name).read_text()) == (2, "EM") and "would overwrite" in errors


def test_a_folder_as_output_is_refused_before_any_work(command, tmp_path):
    (tmp_path / "marks.csv").mkdir()
    status, _, errors = command("judge", "missing.py", "-o", str(tmp_path / "marks.csv"))
    assert status == 2 and "this is a folder" in errors


def test_click_makes_the_first_click_of_a_game_id(command):
    assert command("click", "3x2:0,1,u20") == (0, "B1M\nB1E\n", "")


def test_show_prints_a_position(command):
    assert command("show", "-", stdin="3x1x1\n01H\nMSG:hello") == (0, "mines: 1\nB1H\n", "")
    assert command("show", "-", stdin="[[1, -1, -3]]") == (0, "1HF\n", "")


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".json"])
@pytest.mark.parametrize("text", ["1F#", "mines: 1\n1#F", "cut: all\nstart: safe\n1#F"])
def test_show_converts_a_position(command, tmp_path, text, suffix):
    path = tmp_path / f"position{suffix}"
    assert command("show", "-", "-o", path, stdin=text) == (0, "", "")
    assert Position.load(path) == Position.parse(text)
