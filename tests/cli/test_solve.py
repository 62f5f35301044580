import pytest

from sweepcore import Game, solver

pytestmark = pytest.mark.solver

ANSWER = """\
Safe: (0, 2) (1, 2)
Mines: none
Odds of a mine:
  1 50%  0%
  1 50%  0%
Best move: (0, 2)
"""


@pytest.mark.parametrize(
    ("text", "flags"),
    [("1ME\n1EE", []), ("1 ? ?\n1 ? ?", ["--mines", 1]), ("3x2x1\r\n1HH\r\n1HH\r\n", [])],
)
def test_a_board_a_typed_position_and_a_mine_file_give_the_same_answer(command, text, flags):
    assert command("solve", "-", *flags, stdin=text) == (0, ANSWER, "")


def test_a_saved_game_is_solved_from_its_view(command, tmp_path):
    Game.from_board(["1ME", "1EE"]).save(tmp_path / "game.json")
    assert command("solve", tmp_path / "game.json") == (0, ANSWER, "")


@pytest.mark.parametrize(
    ("text", "ending"),
    [("1HF", "(0, 2); take its flag off first\n"), ("1H", "none; every hidden cell is a mine\n")],
)
def test_the_best_move_says_what_stands_in_its_way(command, text, ending):
    assert command("solve", "-", "--mines", 1, stdin=text)[1].endswith(ending)


def test_a_position_too_hard_for_odds_still_gets_a_move(command, monkeypatch):
    def too_hard(*_):
        raise solver.TooHardError

    monkeypatch.setattr(solver, "probabilities", too_hard)
    assert command("solve", "-", stdin="1ME")[1].endswith("by estimate: (0, 2)\n")


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("1HH", [], "--mines N"),
        ("1HH", ["--mines", 3], "at most 2"),
        ("2H", ["--mines", 1], "col 0"),
    ],
)
def test_bad_input_is_one_line(command, text, flags, cause):
    status, output, errors = command("solve", "-", *flags, stdin=text)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors
