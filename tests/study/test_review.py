"""Verdicts and risks against a count of every layout, and the sentence on the end."""

import math
import pickle
import random
import subprocess
import sys
from itertools import combinations, product

import pytest
from helpers import around
from recorders import LAYOUT, LOST, WON, Take, evf, rawvf, script_of

from sweepcore import Game, Replay, difficulty, measure, review, solver
from sweepcore.game import Assistance
from sweepcore.study import _allowance, ending, film_of
from sweepcore.study._cells import nearest
from sweepcore.study._ending import describe

pytestmark = pytest.mark.solver


def played(board, *moves):
    game = Game.from_board(board.split())
    for kind, row, col in moves:
        assert getattr(game, kind)(row, col)
    return game


def layouts(game):
    rows, cols = game.shape
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    numbers = [(set(around(rows, cols, *cell)), game[cell]) for cell in cells if game[cell] >= 0]
    hidden = [cell for cell in cells if game[cell] < 0]
    every = map(set, combinations(hidden, game.mines))
    return hidden, [one for one in every if all(len(one & near) == n for near, n in numbers)]


def test_every_step_agrees_with_a_count_of_the_layouts():
    generator, seen = random.Random(0), set()
    for seed in range(150):
        game, expected = Game(3, 4, 3, seed=seed), []
        game.click(generator.randrange(3), generator.randrange(4))
        while game.status == "playing" and len(expected) < 25:
            kind = generator.choice(["click", "flag", "flag", "chord", "chord", "chord", "chord"])
            at, before = (generator.randrange(3), generator.randrange(4)), game.copy()
            if getattr(game, kind)(*at):
                near = {cell for cell in around(3, 4, *at) if before[cell] == -1}
                expected.append(({"click": {at}, "flag": set(), "chord": near}[kind], before))
        report, luck = review(game), 1
        assert [step.move for step in report.steps] == list(game.moves)
        assert report.steps[0][1:3] == ("first", 0)
        for step, (clicked, before) in zip(report.steps[1:], expected, strict=True):
            hidden, fits = layouts(before)
            risk = sum(bool(one & clicked) for one in fits) / len(fits)
            has_safe = bool(set(hidden).difference(*fits))
            verdict = {0: "safe", 1: "blunder"}.get(risk, "needless-" * has_safe + "guess")
            assert step.verdict == (verdict if clicked else "flag")
            assert step.risk == pytest.approx(risk)
            assert step.best in hidden and (step.best_risk == 0) == has_safe
            best_risk = sum(step.best in one for one in fits) / len(fits)
            assert step.best_risk == pytest.approx(best_risk)
            luck *= 1 - risk * verdict.endswith("guess")
            seen.add((step.move.kind, step.verdict))
        assert report.luck == pytest.approx(luck)
    assert len(seen) == 9  # a flag, and a click and a chord with each of four verdicts


def test_a_replay_and_its_game_get_the_same_review_and_are_left_alone():
    replay = Replay.parse(evf(WON))
    game = replay.game()
    report = review(game)
    assert (game.moves, game.status) == (replay.moves, "won")
    game.undo()
    assert report.steps == review(replay).steps
    assert (report.solved_bbbv, repr(report)) == (replay.board.bbbv(), "<Review of 5 moves: won>")


def test_a_game_before_its_deal_and_flags_before_the_first_click():
    game = Game(4, 4, 8, seed=1, start="any")
    game.flag(3, 3)
    report = review(game)
    assert (report.steps[0][1:], report.solved_bbbv, report.luck) == (("flag", 0, None, None), 0, 1)
    assert "iframe" in report._repr_html_()
    game.click(0, 0)
    assert review(game).steps[1][1:3] == ("guess", 0.5)


@pytest.mark.parametrize(
    ("start", "verdict", "luck", "sentence"),
    [
        ("any", "guess", 0.25, "Won after 1 forced guess, with a 25% chance of surviving."),
        ("safe", "first", 1, "Won without a guess."),
    ],
)
def test_the_first_click_is_a_guess_unless_the_start_rule_spares_it(start, verdict, luck, sentence):
    game = Game(2, 2, 3, seed=1, start=start)
    game.click(0, 0)
    report = review(game)
    assert (report.steps[0].verdict, report.luck, str(report)) == (verdict, luck, sentence)


def test_a_safe_first_click_is_safe_on_a_board_too_large_for_the_solver(monkeypatch):
    def refuse(position):
        raise solver.TooHardError("too many cells")

    monkeypatch.setattr(solver, "metered", refuse)
    game = Game(4, 4, 2, seed=1)
    game.click(0, 0)
    report = review(game)
    assert (report.steps[0].verdict, report.luck) == ("first", 1)


def test_a_replay_spares_its_first_click_unless_it_hit_a_mine():
    assert review(Game.loads(Replay.parse(evf(WON)).game().dumps())).steps[0].verdict == "first"
    report = review(Replay.parse(evf(Take(["ME", "EE"], script_of([("click", 0, 0)]), won=False))))
    assert report.steps[0][1:3] == ("guess", 0.25)


def test_help_is_told():
    game = played("1M 1E", ("click", 1, 1))
    game.notes.update(Assistance(hints=2, undone_losses=1).as_notes())
    assert str(review(game)).endswith("surviving. The player had help: 2 hints and 1 undone loss.")
    hinted = Replay.parse(rawvf(WON, "Mode: Cheat (hinted)\n"))
    assert str(review(hinted)).endswith(" The player had help: the odds.")


@pytest.mark.parametrize("note", [3, {}, {"has_odds": True, "maybe_added": [None, [[]], "ab"]}])
def test_another_programs_note_changes_no_verdict(note):
    game = played("1M 1E", ("click", 1, 1))
    game.notes["sweepcore replay"] = note
    assert review(game).luck == 0.5


def test_past_the_work_limit_moves_are_not_judged_but_the_fatal_one_is(monkeypatch):
    moves = [("click", 0, col) for col in (0, 3, 4, 6, 7, 8)]
    game = played("EEMEEMEEMEEM", *moves)
    whole = review(game)
    asked, real = [], solver.metered
    monkeypatch.setattr(solver, "metered", lambda seen: asked.append(seen) or real(seen))
    monkeypatch.setattr(_allowance, "WORK_LIMIT", 1)
    report = review(game)
    assert [step.verdict for step in report.steps] == ["guess", *["too-hard"] * 4, "blunder"]
    assert (report.steps[-1], str(report)) == (whole.steps[-1], str(whole))
    assert (len(asked), report.luck) == (2, None)
    frames = film_of(report).reels[0].frames
    assert [frame.odds is not None for frame in frames][1:-1] == [True, *[False] * 4, True]


def test_the_search_for_the_nearest_safe_cell_has_a_limit_that_costs_no_verdict(monkeypatch):
    flags = [("flag", 0, 2), ("flag", 0, 5)]
    game = played("EEMEEEEM", ("click", 0, 0), ("click", 0, 3), *flags, ("click", 0, 7))
    whole = review(game).steps
    monkeypatch.setattr(_allowance, "_STEPS_A_DISTANCE", _allowance.WORK_LIMIT)
    steps = review(game).steps
    assert [step.best for step in steps[2:]] == [(0, 4), None, (0, 4)]
    assert [step[:3] for step in steps] == [step[:3] for step in whole]


def test_the_solvers_steps_count_towards_the_limit(monkeypatch):
    game = played("EEMEEMEEMEEM", *(("click", 0, col) for col in (0, 3, 4, 6, 7)))
    real = solver.metered
    monkeypatch.setattr(solver, "metered", lambda seen: (*real(seen)[:2], 2**31))
    assert str(review(game)).endswith(" guesses, apart from 3 moves too hard to judge.")


def test_a_position_that_is_too_hard_is_marked_and_the_review_goes_on(monkeypatch):
    game = Replay.parse(evf(WON)).game()
    real = solver.metered

    def gives_up(position):
        is_hard = position.view[0][7] == 0 and position.view[4][0] < 0
        return (None, (0, 0), 0) if is_hard else real(position)

    monkeypatch.setattr(solver, "metered", gives_up)
    report = review(game)
    assert [step.verdict for step in report.steps[:4]] == ["first", "flag", "too-hard", "safe"]
    assert report.steps[2][2:] == (None, None, None)
    assert "1 move too hard to judge" in str(report) and "iframe" in report._repr_html_()


@pytest.mark.parametrize(
    ("game", "sentence"),
    [
        (played("1M1E", ("click", 0, 3)), "Won without a guess."),
        (
            played("1M 1E", ("click", 1, 1)),
            "Won after 1 forced guess, with a 50% chance of surviving.",
        ),
        (
            played("1M 1E", ("click", 0, 1)),
            "Lost on move 1: the click at (0, 1) was a forced guess, with a 50% chance of a mine;"
            " its chance to win, 50%, was the best there was.",
        ),
        (
            played("1M1E", ("click", 0, 1)),
            "Lost on move 1: the click at (0, 1) was certain to hit a mine, while (0, 3) was safe:"
            " the 1 at (0, 2) already touches the mine at (0, 1), so (0, 3) is safe.",
        ),
        (
            played("ME EE", ("click", 0, 0)),
            "Lost on move 1: the click at (0, 0) was a forced guess, with a 25% chance of a mine;"
            " its chance to win, 25%, was the best there was.",
        ),
        (
            played("M1EEEEM", ("click", 0, 0)),
            "Lost on move 1: the click at (0, 0) was a forced guess, with a 50% chance of a mine;"
            " its chance to win was 38%, while (0, 3) gave 62%.",
        ),
        (
            played("M1EEEEM " + "EEEEEEE " * 9 + "MMMMMMM", ("click", 0, 0)),
            "Lost on move 1: the click at (0, 0) was a forced guess, with a 20% chance of a mine,"
            " while (0, 6) had a risk of only 11%.",
        ),
        (played("1XE"), "The game was lost before its moves began."),
    ],
    ids=range(8),
)
def test_the_end_in_one_sentence(game, sentence):
    assert str(review(game)) == ending(game) == sentence


def test_a_riskier_guess_is_not_held_against_the_player():
    step = review(played("1M 1E", ("click", 0, 1))).steps[0]._replace(best=(1, 1), best_risk=0.6)
    assert describe(step, None).endswith("a 50% chance of a mine")
    assert describe(step._replace(risk=0.11), None).endswith("an 11% chance of a mine")


def test_the_best_cell_is_the_nearest_and_the_first_among_equals():
    rng = random.Random(1)
    board = list(product(range(30), repeat=2))
    for _ in range(500):
        at, gap = rng.choice(board), rng.randrange(12)
        far = [cell for cell in board if math.dist(cell, at) >= gap]
        cells = set(rng.sample(far, rng.randint(1, len(far))))
        assert nearest(cells, *at) == min(cells, key=lambda cell: (math.dist(cell, at), cell))


def test_a_safe_cell_close_by_is_found_without_going_through_the_rest():
    class Unlisted(set):
        def __iter__(self):
            raise AssertionError("went through every safe cell")

    assert nearest(Unlisted(product(range(5, 100), repeat=2)), 0, 0) == (5, 5)


def test_new_pickles_name_no_module_of_this_package():
    replay = Replay.parse(evf(LOST._replace(mode=7)))
    report = review(replay)
    values = replay.clicks, report.steps, measure(LAYOUT), measure, difficulty, review
    data = pickle.dumps((values, report))
    again, report_again = pickle.loads(data)
    assert b"study" not in data and again == values and str(report_again) == str(report)


def test_measure_loads_neither_the_game_nor_the_solver():
    code = "import sys, sweepcore; sweepcore.measure(['EM']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "sweepcore.study" in loaded and not {"sweepcore.game", "sweepcore.solver"} & {*loaded}


def test_what_cannot_be_reviewed():
    with pytest.raises(ValueError, match="mine types"):
        review(Game(4, 4, {1: 1, 2: 1}))
    with pytest.raises(TypeError, match="a Game or a Replay, not str"):
        review("game.avf")
    assert review(Game(101, 100, 5))._repr_html_() is None
