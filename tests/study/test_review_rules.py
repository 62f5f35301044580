"""Reviews of games whose program moved or added mines."""

import random
from itertools import product

import pytest
from recorders import Take, evf, script_of

from sweepcore import Game, Replay, review
from sweepcore.study import film_of

pytestmark = pytest.mark.solver


def in_mode(mode, layout, *moves, won=False):
    return Replay.parse(evf(Take(layout.split(), script_of(moves), won=won, mode=mode)))


@pytest.mark.parametrize("mode", [6, 7, 8, 9, 10])
def test_a_guess_has_no_risk_where_the_program_moves_mines(mode):
    replay = in_mode(mode, "EEEM EEEE", ("click", 0, 0), ("click", 1, 3), won=True)
    for report in review(replay), review(Game.loads(replay.game().dumps())):
        assert (report.steps[1][1:], report.luck) == (("guess", None, None, None), None)
        assert str(report) == "Won after 1 forced guess."
        assert all(frame.odds is None for frame in film_of(report).reels[0].frames)


def test_a_certain_mine_is_a_blunder_where_mines_are_only_moved():
    moves = ("click", 0, 0), ("click", 0, 2)
    assert review(in_mode(10, "EEME", *moves)).steps[1][1:3] == ("blunder", 1)


@pytest.mark.parametrize("mode", [6, 7])
def test_a_mine_that_may_have_been_added_makes_no_blunder(mode):
    """The player saw two 1s and guessed (1, 3). The program then put a second mine there."""
    moves = ("click", 0, 0), ("click", 1, 3)
    assert review(in_mode(0, "EEEMEM EEEMEE", *moves)).steps[1].verdict == "blunder"
    report = review(in_mode(mode, "EEEMEM EEEMEE", *moves))
    assert (report.steps[1][1:3], report.luck) == (("unknown", None), None)
    assert "(1, 3) cannot be judged" in str(report) and "iframe" in report._repr_html_()


def test_what_was_safe_far_from_an_added_mine_is_still_safe():
    moves = ("click", 0, 0), ("click", 0, 3), ("click", 0, 4), ("click", 0, 9)
    steps = review(in_mode(7, "EEMEEMEEEM", *moves)).steps
    assert [step.verdict for step in steps] == ["first", "unknown", "safe", "unknown"]


def test_what_is_called_safe_beside_an_added_mine_was_safe_on_the_numbers_that_were_seen():
    generator, safe = random.Random(2), 0
    for seed in range(80):
        game = Game(6, 6, 7, seed=seed)
        game.click(0, 0)
        layout = [["EM"[(row, col) in game.weights()] for col in range(6)] for row in range(6)]
        empty = sorted({*product(range(6), repeat=2)} - game.weights().keys())
        for cell in generator.sample(empty, 10):
            game.click(*cell)
        if len(hidden := [cell for cell in empty if game[cell] < 0]) < 2:
            continue
        row, col = generator.choice(hidden)
        layout[row][col] = "M"
        replay = in_mode(7, " ".join(map("".join, layout)), *game.moves, ("click", row, col))
        *steps, last = review(replay).steps
        assert last.verdict == "unknown"
        for step, true in zip(steps, review(game).steps, strict=True):
            assert step.verdict in (true.verdict, "unknown")
            safe += step.verdict == "safe"
    assert safe > 20


def test_a_chord_that_was_punished_with_mines_lost_the_game():
    """The player saw a 1, flagged a wrong cell and chorded. The file has a 2 there."""
    moves = ("click", 0, 0), ("flag", 0, 1), ("chord", 0, 0)
    report = review(in_mode(7, "EE MM", *moves))
    assert (report.steps[-1].verdict, repr(report)) == ("unknown", "<Review of 3 moves: lost>")
    assert in_mode(0, "EE MM", *moves).game().status == "playing"
    given_up = Take(["EE", "MM"], [*script_of(moves), (900, "mv", 0, 0)], won=False, mode=7)
    assert Replay.parse(evf(given_up)).game().status == "playing"
