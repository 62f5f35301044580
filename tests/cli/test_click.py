import io
import sys
from pathlib import Path

import pytest

from sweepcore.cli import main

EXAMPLES = str(Path(__file__).parents[2] / "examples" / "leetcode.txt")


@pytest.fixture
def click(monkeypatch, capsys):
    """Runs the command, and returns its status, its output and its errors."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return main(["click", *arguments]), *capsys.readouterr()

    return run


def test_the_official_examples_give_the_official_boards(click):
    boards = "B1E1B\nB1M1B\nB111B\nBBBBB\n\nB1E1B\nB1X1B\nB111B\nBBBBB\n"
    assert click(EXAMPLES) == (0, boards, "")


def test_json_is_one_compact_line_a_case(click):
    cases = '[["E","M"]]\n[0,0]\n[["E"],["M"]]\n[1,0]\n'
    assert click("-", "--json", stdin=cases) == (0, '[["1","M"]]\n[["E"],["X"]]\n', "")


def test_row_and_col_override_every_click_of_the_file(click):
    assert click("-", "0", "0", stdin='["EM"] [0,1] ["EE"]') == (0, "1M\n\nBB\n", "")


def test_json_may_come_before_row_and_col(click):
    assert click("-", "--json", "0", "1", stdin="EM") == (0, '[["E","X"]]\n', "")


@pytest.mark.parametrize(
    ("arguments", "stdin", "problem"),
    [
        ([], "EM", "the board has no click; give ROW COL after FILE, or [row, col] in it"),
        (["0"], "EM", "ROW needs a COL after it"),
        (["0", "-1"], "EM", "row 0, col -1: off the board"),
        (["0", "0"], "EM\nEQ", "line 2, column 2: 'Q' is not a cell letter"),
        ([], '["EM"] [0,0] ["EM"] [1,0]', "case 2: row 1, col 0: off the board"),
        ([], '["EM"] [0,0] ["EM"]', "case 2: the board has no click"),
        ([], '["EM"] [0,0]\n["EQ"] [0,0]', "case 2: line 2, column 4: 'Q' is not a cell letter"),
        ([], '["EM"] [0]\n["EM"] [0,0]', "line 1, column 8: a click is two integers"),
    ],
)
def test_bad_input_is_one_line_and_status_2_and_no_board(click, arguments, stdin, problem):
    status, output, errors = click("-", *arguments, stdin=stdin)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert errors.startswith(f"sweepcore click: {problem}")


def test_a_missing_file_is_named(click, tmp_path):
    path = str(tmp_path / "missing.txt")
    assert click(path) == (2, "", f"sweepcore click: {path}: No such file or directory\n")


def test_closed_standard_input_is_an_error(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", None)
    assert main(["click", "-"]) == 2
    assert capsys.readouterr().err == "sweepcore click: standard input is closed; name a file\n"
