import json
from xml.etree import ElementTree

import pytest
from helpers import view

from sweepcore import Game, Level, solver

pytestmark = pytest.mark.solver

ANSWER = """\
Safe: (0, 2) (1, 2)
Mines: none
Odds of a mine:
  |   0   1   2
--+------------
0 |   1 50%  0%
1 |   1 50%  0%
Best move: (0, 2)
  The board has 1 mine in all. If (0, 2) were a mine, it would take at least 2 to satisfy the 1 at\
 (0, 0) as well, so (0, 2) is safe.
"""


@pytest.mark.parametrize(
    ("text", "flags"),
    [("1ME\n1EE", []), ("1 ? ?\n1 ? ?", ["--mines", 1]), ("3x2x1\r\n1HH\r\n1HH\r\n", [])],
)
def test_a_board_a_typed_position_and_a_mine_file_give_the_same_answer(command, text, flags):
    assert command("solve", "-", *flags, stdin=text) == (0, ANSWER, "")


def test_with_no_total_the_answer_says_what_density_it_assumes(command):
    assert command("solve", "-", "--density", 0.125, stdin="1??\n1??")[1].splitlines()[-3] == (
        "With no total of mines, the odds assume a density of 12.5%."
    )
    answer = json.loads(command("solve", "-", "--json", stdin="1??\n1??")[1])
    assert (answer["density"], answer["odds"][0], answer["safe"]) == (0.2, [0, 0.5, 0.2], [])


def test_a_density_beside_a_total_is_said_to_be_unused(command):
    status, output, errors = command("solve", "-", "--density", 0.5, stdin="1ME\n1EE")
    assert (status, output) == (0, ANSWER) and "--density is not used" in errors


def test_a_number_on_a_cut_side_may_count_mines_beyond_it(command):
    assert "Mines: (0, 1)" in command("solve", "-", stdin="1?")[1]
    output = command("solve", "-", "--cut", "left,top", stdin="1?")[1]
    assert "Mines: none" in output and output == command("solve", "-", stdin="cut: top left\n1?")[1]


@pytest.mark.parametrize(
    ("title", "flags"),
    [
        ("", ["--cut", "left", "--cut", "bottom"]),
        ("cut: left\n", ["--cut", "bottom"]),
        ("cut: left bottom\n", ["--cut", ""]),
        ("cut: left\n", ["--cut", "left,bottom"]),
        ("", ["--cut", "Left, BOTTOM"]),
    ],
)
def test_every_side_that_is_said_to_be_cut_counts(command, title, flags):
    output = command("solve", "-", "--json", *flags, stdin=title + "1?")[1]
    assert json.loads(output)["odds"] == [[0, pytest.approx(1 / 5)]]


def test_the_reasons_include_those_of_the_cells_beyond_the_cut_that_they_lean_on(command):
    output = command("solve", "-", "--cut", "left", "--why", "--json", stdin="2\n2\n?")[1]
    assert [one["cell"] for one in json.loads(output)["reasons"]] == [[0, -1], [1, -1], [2, 0]]


def test_numbers_that_do_not_fit_suggest_a_cut_only_where_one_may_be_missing(command):
    assert command("solve", "-", stdin="3?\n1?")[2].endswith("larger board, add --cut\n")
    for flags in ["--mines", "1"], ["--cut", "right"]:
        assert command("solve", "-", *flags, stdin="3?\n1?")[2].endswith("those around it\n")


def test_a_cut_position_with_no_move_is_not_a_won_game(command):
    output = command("solve", "-", "--cut", "left", stdin="?2\n?2")[1]
    assert "over" not in output and output.endswith("every hidden cell in view is a mine\n")


def test_before_a_safe_first_click_any_cell_is_safe(command):
    lines = command("solve", "-", "--why", stdin=Game(9, 9, 10, start="opening").dumps())[1]
    assert lines.startswith("Safe: any one cell, as the first click\n")
    assert " 0%\nBest move: (2, 2)\n  The first click is sure to make an opening" in lines


def test_a_reason_that_is_too_hard_leaves_the_rest_of_the_answer(command, monkeypatch):
    def fail(*_):
        raise solver.TooHardError

    monkeypatch.setattr("sweepcore.solver._explain.chain.Chain._total_proof", fail)
    status, output, _ = command("solve", "-", "--why", stdin="1ME")
    assert status == 0 and "Best move: (0, 2)" in output
    assert output.splitlines()[3:5] == [
        "  The 1 at (0, 0) touches only 1 hidden cell, so (0, 1) is a mine.",
        "  (0, 2) is certain, but the reason is too hard to find.",
    ]
    reasons = json.loads(command("solve", "-", "--why", "--json", stdin="1ME")[1])["reasons"]
    assert [(one["cell"], one["level"]) for one in reasons] == [
        ([0, 1], "ONE_NUMBER"),
        ([0, 2], None),
    ]


@pytest.mark.parametrize("fails", [True, False], ids=["too hard", "nearly too hard"])
def test_the_hard_proofs_of_why_share_two_work_limits(command, monkeypatch, fails):
    from sweepcore.solver._explain import chain

    class Costly:
        """A trial in which each proof of many numbers takes a whole work limit."""

        def __init__(self, *arguments):
            self.real = real_trial(*arguments)
            self.renew, self.forces = self.real.renew, self.real.forces

        def spent(self):
            return 1 if levels[-1] == Level.MANY_NUMBERS else self.real.spent()

    def proof(self, cell, level, time):
        levels.append(level)
        if fails and level == Level.MANY_NUMBERS:
            raise solver.TooHardError
        return real_proof(self, cell, level, time)

    def reasons():
        output = command("solve", "-", "--why", "--json", stdin=text)[1]
        return [one["level"] for one in json.loads(output)["reasons"]]

    text = "1??3???1???2\n????5???????\n?2????2?3454\n????3?11?2??\n1??3332???32\n?1?2????????"
    levels, real_trial, real_proof = [], chain.Trial, chain.Chain._proof
    usual = reasons()
    monkeypatch.setattr(chain, "Trial", Costly)
    monkeypatch.setattr(chain.Chain, "_proof", proof)
    bounded = reasons()
    assert usual.count("MANY_NUMBERS") > 2 == levels.count(Level.MANY_NUMBERS)
    assert bounded.count("MANY_NUMBERS") == (0 if fails else 2) and len(bounded) == len(usual)
    for easy in "ONE_NUMBER", "TWO_NUMBERS":
        assert bounded.count(easy) == usual.count(easy) > 0


def test_a_saved_game_is_solved_from_its_view(command, tmp_path):
    Game.from_board(["1ME", "1EE"]).save(tmp_path / "game.json")
    assert command("solve", tmp_path / "game.json") == (0, ANSWER, "")


@pytest.mark.parametrize(
    ("text", "ending"),
    [("1HF", "(0, 2); take its flag off first\n"), ("1H", "none; every hidden cell is a mine\n")],
)
def test_the_best_move_says_what_stands_in_its_way(command, text, ending):
    assert f"Best move: {ending}" in command("solve", "-", "--mines", 1, stdin=text)[1]


def test_a_position_too_hard_for_odds_still_gets_a_move(command, monkeypatch, tmp_path):
    monkeypatch.setattr("sweepcore.solver._views.analyse", lambda *_: (None, None, (0, 2), None, 0))
    assert command("solve", "-", "--why", "-o", tmp_path / "move.svg", stdin="1ME")[1] == (
        "Odds: too hard to find exactly\nBest move, by estimate: (0, 2)\n"
    )
    assert "Best move: (0, 2)" in (tmp_path / "move.svg").read_text()
    assert json.loads(command("solve", "-", "--json", stdin="1ME")[1]) == {
        "status": "playing",
        "move": [0, 2],
        **dict.fromkeys(["win_chance", "safe", "mines", "odds", "why"]),
    }
    with pytest.raises(solver.TooHardError):
        solver.analyse([[1, -1, -1]], 1)


@pytest.mark.parametrize(("cell", "status"), [((0, 1), "lost"), ((0, 2), "won")])
def test_a_finished_game_is_said_to_be_over_and_gets_no_move(command, tmp_path, cell, status):
    game = Game.from_board(["1ME"])
    game.click(*cell)
    flags = "--mines", 1, "--json", "-o", tmp_path / "end.svg"
    for text in game.dumps(), str(game.board()):
        lines = command("solve", "-", "--mines", 1, "--why", stdin=text)[1].splitlines()
        assert lines[0] == f"The game is over: it is {status}."
        assert lines[-1].startswith("Best move: none")
        output = command("solve", "-", *flags, stdin=text)[1]
        found = [json.loads(output)[key] for key in ("status", "move", "win_chance")]
        assert found == [status, None, status == "won"]
        assert "Best move" not in (tmp_path / "end.svg").read_text()


def test_a_guess_is_explained_and_why_sets_its_rivals_beside_it(command):
    text, analysis = "mines: 3\n1???\n????", solver.analyse(view("1EEE EEEE"), 3, strategy="strong")
    assert command("solve", "-", stdin=text)[1].endswith(f"\n  {analysis.why}\n")
    lines = command("solve", "-", "--why", stdin=text)[1].splitlines()
    why, head, first, second, third, last = lines[-6:]
    assert (why, last) == (f"  {analysis.why}", "Chance to win with best play: 28%")
    assert head == "Guess    Risk  Safe cell next  Likeliest number    Win"
    assert first[6:] == second[6:] == "  33.3%           22.2%          2: 44.4%  27.8%"
    assert third == "(1, 0)  33.3%            0.0%          1: 66.7%  16.7%"
    answer = json.loads(command("solve", "-", "--why", "--json", stdin=text)[1])
    assert answer["guesses"][2] == {
        "cell": [1, 0],
        "risk": pytest.approx(1 / 3),
        "numbers": pytest.approx([0, 2 / 3] + [0] * 7),
        "progress": 0,
        "win_chance": 1 / 6,
    }
    assert "Win" not in command("solve", "-", "--why", stdin="1???\n????")[1]


def test_each_reason_comes_after_those_that_it_leans_on(command):
    assert command("solve", "-", "--why", stdin="E1M1")[1].splitlines()[2:5] == [
        "Why:",
        "  The 1 at (0, 3) touches only 1 hidden cell, so (0, 2) is a mine.",
        "  The 1 at (0, 1) already touches the mine at (0, 2), so (0, 0) is safe.",
    ]


def test_one_solve_gives_the_json_the_reasons_and_the_picture(command, monkeypatch, tmp_path):
    from sweepcore.solver import _views

    calls, analyse = [], _views.analyse
    monkeypatch.setattr(_views, "analyse", lambda *given: calls.append(given) or analyse(*given))
    for name in "probabilities", "best_move":
        monkeypatch.delattr(_views, name)
    output = command("solve", "-", "--json", "--why", "-o", tmp_path / "a.SVG", stdin="E1M1")[1]
    assert [given[-1] for given in calls] == [solver.STRATEGIES["strong"]]
    answer = json.loads(output)
    assert answer.pop("reasons")[1] == {
        "cell": [0, 0],
        "level": "ONE_NUMBER",
        "clues": [[0, 1]],
        "given": [[0, 2]],
        "uses_total": False,
        "text": "The 1 at (0, 1) already touches the mine at (0, 2), so (0, 0) is safe.",
    }
    assert answer == {
        "status": "playing",
        "move": [0, 0],
        "win_chance": 1,
        "safe": [[0, 0]],
        "mines": [[0, 2]],
        "odds": [[0, 0, 1, 0]],
        "why": "The 1 at (0, 1) already touches the mine at (0, 2), so (0, 0) is safe.",
        "guesses": [],
    }
    words = "".join(ElementTree.parse(tmp_path / "a.SVG").getroot().itertext())
    assert "100%" in words and "Best move: (0, 0)" in words


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("1HH", ["--density", 20], "as 0.2 is for 20%"),
        ("1HH", ["--density", "nan"], "above 0 and below 1"),
        ("1HH", ["--cut", "up"], "not a side"),
        ("1HH", ["--cut", "all", "--mines", 1], "cut has no total"),
        ("1HH", ["--mines", 3], "at most 2"),
        ("1HH", ["--mines", 1, "-o", "odds.png"], "name an .svg file"),
        ("2H", ["--mines", 1], "col 0"),
    ],
)
def test_bad_input_is_one_line(command, text, flags, cause):
    status, output, errors = command("solve", "-", *flags, stdin=text)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors
