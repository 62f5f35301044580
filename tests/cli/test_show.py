import io
import re
import sys
from pathlib import Path

import pytest

from sweepcore import Board, BoardError, Game, Position
from sweepcore.cli import main

EVERY_LETTER = "EEMBBXFW\n12345678\n"


@pytest.fixture
def show(capsys, monkeypatch, tmp_path):
    """Runs the command in an empty folder, and returns its status, its output and its errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin="", terminal=False):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
        return main(["show", *arguments]), *capsys.readouterr()

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sweepcore.render._ansi._obeys_escapes", lambda: True)  # Windows is asked
    monkeypatch.delenv("NO_COLOR", raising=False)
    return run


def saved(rows, *moves, weights=None, name="game.json"):
    game = Game.from_board(rows, weights)
    for kind, row, col in moves:
        getattr(game, kind)(row, col)
    game.save(name)
    return game


def plain(text):
    return re.sub(r"\x1b\[[\d;]*m", "", text)


def test_a_pipe_gets_plain_letters(show):
    assert show("-", stdin='[["E","M"],["1","1"]]') == (0, "EM\n11\n", "")


def test_a_terminal_gets_the_same_letters_in_colour(show):
    output = show("-", stdin=EVERY_LETTER, terminal=True)[1]
    assert plain(output) == EVERY_LETTER
    assert len(set(re.findall(r"\x1b\[([\d;]+)m\w", output))) == 14


def test_no_color_turns_colour_off(show, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert show("-", stdin=EVERY_LETTER, terminal=True) == (0, EVERY_LETTER, "")


def test_a_board_is_converted_or_drawn_by_the_suffix(show):
    assert show("-", "-o", "b.csv", stdin="1M") == show("b.csv", "-o", "b.svg") == (0, "", "")
    assert Path("b.csv").read_text() == '"1","M"\n'
    assert Path("b.svg").read_text() == Board(["1M"])._repr_svg_()


def test_a_game_in_play_prints_its_view(show):
    saved(["EEEM", "MEEE"], ("click", 0, 0), ("flag", 0, 1))
    title = "Saved game, playing; moves made 2, mines left 1"
    assert show("game.json") == (0, f"{title}\n1FEE\nEEEE\n", "")


def test_a_game_that_is_not_dealt_is_all_hidden(show):
    Game(1, 3, 1).save("game.json")
    assert show("game.json")[1].splitlines()[1:] == ["EEE"]


def test_a_finished_game_shows_its_mines_and_converts_to_a_board(show):
    saved(["MEEM"], ("flag", 0, 1), ("click", 0, 0))
    assert show("game.json")[1] == "Saved game, lost; moves made 2, mines left 1\nXWEM\n"
    assert show("game.json", "-o", "b.txt") == (0, "", "")
    assert Board.load("b.txt") == Board(["XWEM"])


def test_a_number_of_two_digits_has_one_colour(show):
    saved(["M", "E", "M", "E"], ("click", 1, 0), weights={(0, 0): 9, (2, 0): 3})
    output = show("game.json", terminal=True)[1]
    assert plain(output).splitlines()[1:] == [" E", "12", " E", " E"]
    assert "m12\x1b" in output


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".json", ".svg"])
def test_converting_a_game_in_play_gives_away_no_mine(show, suffix):
    saved(["1FEE", "EEEM"], name="one")
    saved(["1WME", "MEEE"], name="other")
    assert show("one", "-o", f"1{suffix}") == show("other", "-o", f"2{suffix}") == (0, "", "")
    assert Path(f"1{suffix}").read_bytes() == Path(f"2{suffix}").read_bytes()


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".json"])
@pytest.mark.parametrize("rows", [["1FEE", "EEEM"], ["E", "M"], ["EEEEEEEEM"], ["1M", "EE"]])
def test_a_game_in_play_converts_to_a_position_that_is_no_board(show, rows, suffix):
    game = saved(rows)
    assert show("game.json", "-o", f"view{suffix}") == (0, "", "")
    assert Position.load(f"view{suffix}") == Position(game.view(), game.mines)
    with pytest.raises(BoardError):
        Board.load(f"view{suffix}")


@pytest.mark.solver
def test_odds_are_printed_over_hidden_and_flagged_cells(show):
    odds = "  |    0    1    2\n--+---------------\n0 |    1  33%   0%\n1 | F33%  33%   0%\n"
    assert show("-", "--odds", "--mines", "1", stdin="1HH\nFHH") == (0, odds, "")
    coloured = show("-", "--odds", stdin="3x2x1\n1HH\nFHH", terminal=True)[1]
    assert plain(coloured) == odds and "\n1 | \x1b[" in coloured
    assert coloured.splitlines()[:2] == odds.splitlines()[:2]  # A label is not a number's colour.
    assert show("-", "--odds", "-o", "odds.txt", stdin="3x2x1\n1HH\nFHH") == (0, "", "")
    assert Path("odds.txt").read_text() == odds


@pytest.mark.solver
def test_odds_of_a_saved_game_come_from_its_view_and_can_be_drawn(show):
    saved(["M1EE"])
    assert show("game.json", "--odds")[1].endswith("\n0 | 50%   1 50%  0%\n")
    assert show("game.json", "--odds", "-o", "odds.svg") == (0, "", "")
    words = re.findall(r">(\d+%?)</text>", Path("odds.svg").read_text())
    assert words == [*"01230", "50%", "1", "50%", "0%"]


@pytest.mark.solver
def test_odds_with_no_total_say_what_density_they_assume(show):
    odds = "  |   0   1   2\n--+------------\n0 |   1 50% 20%\n1 |   1 50% 20%\n"
    odds += "With no total of mines, the odds assume a density of 20%.\n"
    assert show("-", "--odds", stdin="1??\n1??") == (0, odds, "")
    for name, words in ("odds.txt", odds), ("odds.svg", "Assumes a density of 20%"):
        assert show("-", "--odds", "-o", name, stdin="1??\n1??") == (0, "", "")
        assert words in Path(name).read_text()


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("missing", "missing: No such file or directory"),
        ("position -o out.mbf", ".mbf needs the mines, which a position does not give"),
        ("cut", "line 3, column 2: the file is damaged, cut off or not a saved game"),
        ("game.json -o out.mbf", ".mbf would give away the mines of a game in play"),
        ("game.json -o out.png", "-o out.png: the name must end in .txt"),
        ("game.json -o ./game.json", "-o ./game.json would overwrite a file that is being read"),
        ("game.json --mines 1", "--mines is only for --odds"),
        ("game.json --odds -o out.csv", ".csv cannot hold odds"),
        ("heavy --odds", "this game has mine types"),
        ("heavy -o out.txt", ".txt cannot hold mine types"),
    ],
)
def test_bad_input_is_one_line_and_status_2_and_no_file(show, words, problem):
    saved(["ME"])
    saved(["ME"], weights={(0, 0): 2}, name="heavy")
    Path("position").write_text("1H")
    Path("cut").write_text('{\n "format": "sweepcore-game",\n "vers')
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, output, errors = show(*words.split())
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert errors.startswith(f"sweepcore show: {problem}")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
