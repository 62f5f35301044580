"""What a Position adds to a view: no total, cut sides and the start rule."""

import itertools
import pickle
from fractions import Fraction

import pytest
from helpers import around, view
from hypothesis import given, settings
from hypothesis import strategies as st
from positions import cells_of, check_proof, crops, expert_views, layouts, tangle, uncropped

from sweepcore import EXPERT, BoardError, Game, Position, simulate, solver

pytestmark = pytest.mark.solver

FUNCTIONS = solver.probabilities, solver.best_move, solver.analyse


def exact_odds(codes, density):
    """Lists every layout of the cells beside a number, and gives each its chance."""
    shape, cells = (len(codes), len(codes[0])), cells_of(codes)
    fitting = [{cell: 1 for cell in cells if cells[cell] == -2}]
    for number in (cell for cell in cells if cells[cell] >= 0):
        near = [cell for cell in around(*shape, *number) if cells[cell] < 0]
        new = [cell for cell in near if cell not in fitting[0]]
        tries = [
            old | dict(zip(new, bits, strict=True))
            for old in fitting
            for bits in itertools.product((0, 1), repeat=len(new))
        ]
        fitting = [one for one in tries if sum(map(one.get, near)) == cells[number]]
    chances = [(density / (1 - density)) ** sum(one.values()) for one in fitting]
    odds = {cell: density if code < 0 else 0 for cell, code in cells.items()}
    for cell in fitting[0]:
        mined = (chance for chance, one in zip(chances, fitting, strict=True) if one[cell])
        odds[cell] = sum(mined) / sum(chances)
    return odds


@settings(max_examples=250)
@given(crops(), st.sampled_from([0.2, 0.0625, 0.75]), st.sampled_from(["fast", "strong"]))
def test_no_total_and_cut_sides_agree_with_brute_force(position, density, strategy):
    codes, (top, left) = uncropped(position)
    exact = {
        (row - top, col - left): chance
        for (row, col), chance in exact_odds(codes, Fraction(str(density))).items()
    }
    analysis = solver.analyse(position, density=density, strategy=strategy)
    assert analysis.odds == solver.probabilities(position, density=density)
    assert cells_of(analysis.odds) == {
        cell: exact[cell] if exact[cell] in (0, 1) else pytest.approx(exact[cell], rel=1e-13)
        for cell in cells_of(position.view)
    }
    hidden = [cell for cell, code in cells_of(position.view).items() if code in (-1, -3)]
    assert analysis.safe == tuple(cell for cell in hidden if exact[cell] == 0)
    assert analysis.mines == tuple(cell for cell in hidden if exact[cell] == 1)

    moves = analysis.safe or [cell for cell in hidden if exact[cell] < 1]
    assert analysis.move in (moves or [None])
    if moves:
        assert analysis.move == solver.best_move(position, density=density, strategy=strategy)
    is_decided = not position.cut and len(hidden) == len(analysis.safe + analysis.mines)
    assert analysis.win_chance == (1 if is_decided else None)

    truth = {
        (row + top, col + left): chance
        for (row, col), chance in exact.items()
        if chance in (0, 1) and codes[row + top][col + left] in (-1, -3)
    }
    for row, col in exact:
        reason = analysis.reason(row, col)
        assert (reason is not None) == ((row + top, col + left) in truth)
        if reason:
            check_proof(codes, None, truth, (row, col), reason, (top, left))


@settings(max_examples=60)
@given(crops().filter(lambda position: not position.cut))
def test_with_no_total_the_certain_cells_are_those_that_hold_for_every_total(position):
    hidden = [cell for cell, code in cells_of(position.view).items() if code < 0]
    fitting = [one for total in range(len(hidden) + 1) for one in layouts(position.view, total)]
    analysis = solver.analyse(position.view, None)
    assert set(analysis.safe) == set(hidden).difference(*fitting)
    assert set(analysis.mines) == {
        (row, col) for row, col in frozenset.intersection(*fitting) if position.view[row][col] != -2
    }


def test_a_crop_of_a_real_game_proves_only_what_the_whole_game_does():
    proved = 0
    for codes in expert_views(8)[::25]:
        whole = solver.probabilities(codes, 99)
        crop = solver.analyse(Position([line[2:12] for line in codes[2:9]], cut="all"))
        for row, col in crop.safe + crop.mines:
            assert crop.odds[row][col] == whole[row + 2][col + 2]
            proved += 1
    assert proved > 200


def test_guesses_with_no_total_or_a_cut_stay_near_the_safest_cell():
    guesses = 0
    for codes, strategy in itertools.product(expert_views(8)[::12], ["fast", "strong"]):
        for position in Position(codes), Position([line[:9] for line in codes], cut=["right"]):
            analysis = solver.analyse(position, strategy=strategy)
            if analysis.move and not analysis.safe:
                odds = cells_of(analysis.odds)
                risk = odds[analysis.move]
                assert risk <= 0.5 or risk < min(filter(None, odds.values())) + 0.15
                guesses += 1
    assert guesses > 10


@pytest.mark.parametrize("density", [5e-324, 1e-200, 1 - 2**-53])
def test_an_extreme_density_makes_no_cell_look_certain(density):
    analysis = solver.analyse(view("E1E1EE"), None, density=density)
    assert (analysis.safe, analysis.mines) == ((), ())
    assert analysis.odds[0][5] == density and analysis.move[1] in (0, 2, 4, 5)


def test_a_reason_says_which_cells_are_beyond_the_cut():
    analysis = solver.analyse(Position(view("2 2 E"), cut=["left"]))
    assert (analysis.safe, analysis.mines, analysis.reason(2, 0).given) == (
        ((2, 0),), (), ((0, -1), (1, -1))
    )  # fmt: skip
    beyond = "The cells of col -1 lie beyond the cut, and count as hidden. "
    assert str(analysis.reason(2, 0)) == beyond + (
        "The 2 at (1, 0) already touches the mines at (0, -1) and (1, -1), so (2, 0) is safe."
    )
    assert str(analysis.reason(0, -1)) == beyond + (
        "The 2 at (0, 0) touches only 2 hidden cells, so (0, -1) is a mine."
    )
    for cell in (0, -2), (0, 1), (-1, 0):
        with pytest.raises(IndexError, match="cols from 0 to 0"):
            analysis.reason(*cell)
    copy = pickle.loads(pickle.dumps(analysis))
    assert (repr(copy), copy.reason(2, 0)) == (repr(analysis), analysis.reason(2, 0))
    assert repr(copy) == "<Analysis: 1 safe, 0 mined, move (2, 0)>"
    assert str(pickle.loads(pickle.dumps(copy.reason(0, -1)))) == str(analysis.reason(0, -1))


def test_a_reason_that_needs_nothing_beyond_the_cut_does_not_speak_of_it():
    analysis = solver.analyse(Position(view("BE"), cut="all"))
    assert solver.easiest_safe(analysis) == (0, 1)
    assert str(analysis.reason(0, 1)) == "The blank at (0, 0) touches no mine, so (0, 1) is safe."


def test_a_cell_beyond_the_cut_is_never_a_move_or_a_hint():
    analysis = solver.analyse(Position(view("BB"), cut="all"))
    assert (analysis.move, analysis.win_chance, solver.easiest_safe(analysis)) == (None,) * 3
    assert solver.best_move(Position(view("B1E"), cut=["top"])) == (0, 2)


def test_a_contradiction_in_a_cut_position_is_named_by_its_place_in_the_view():
    with pytest.raises(BoardError, match="row 0, col 1: no layout"):
        solver.probabilities(Position(view("E6"), cut=["top", "left"]))


@pytest.mark.slow
def test_a_cut_position_that_is_too_hard_still_gets_a_move_in_view():
    codes, mined = tangle(21)
    row, col = solver.analysis_or_estimate(Position(codes, cut="all"))
    assert row >= 0 and col >= 0 and codes[row][col] == -1 and not mined[row, col]


@settings(max_examples=60)
@given(
    st.integers(1, 4),
    st.integers(1, 4),
    st.integers(0, 15),
    st.sampled_from(["safe", "opening"]),
)
def test_the_risk_of_a_first_click_is_the_share_of_deals_that_it_loses(rows, cols, mines, start):
    position = Position([[-1] * cols] * rows, min(mines, rows * cols), start=start)
    try:
        Game(rows, cols, position.mines, start=start)
    except ValueError:
        with pytest.raises(BoardError, match="do not fit"):
            solver.analyse(position)
        return
    analysis = solver.analyse(position)
    assert analysis.odds == solver.probabilities(position) == [[0] * cols] * rows
    assert (analysis.safe, analysis.mines, analysis.win_chance) == ((), (), None)
    assert analysis.move == solver.best_move(position)
    for cell, seed in itertools.product(cells_of(position.view), range(5)):
        game = Game(rows, cols, position.mines, start=start, seed=seed)
        try:
            game.click(*cell)
        except ValueError:  # An opening here would leave no room for the mines.
            assert cell != analysis.move
        assert game.status != "lost"


@pytest.mark.parametrize("start", ["safe", "opening", "no-guess"])
def test_following_best_move_from_the_start_is_the_built_in_strategy(start):
    summary = simulate(9, 9, 20, games=12, seed=1, start=start)
    for number in range(12):
        game = Game(9, 9, 20, seed=summary.game_seed(number), start=start)
        while game.status == "playing":
            game.click(*solver.best_move(game.position()))
        assert (game.status == "lost") == (number in summary.lost)
    first = solver.best_move(Game(*EXPERT, start=start).position())
    assert first == ((0, 0) if start == "safe" else (3, 3))


def test_the_first_click_avoids_a_flag_and_needs_no_total():
    assert solver.best_move(Position(view("FEE EEE"), start="safe")) == (0, 2)


@pytest.mark.parametrize(
    "position",
    [
        Position(view("EEEEE"), 1),
        Position(view("XEEEEE"), 2, start="safe"),
        Position(view("BEEEEEE"), 1, start="opening"),
        Position(view("EEEEE"), cut=["left"], start="safe"),  # A cell may be open past the cut.
    ],
)
def test_the_start_rule_counts_only_while_no_cell_is_open(position):
    assert solver.probabilities(position)[0][-1] == pytest.approx(0.2)


@pytest.mark.parametrize("function", FUNCTIONS)
def test_mine_types_are_refused(function):
    game = Game(6, 6, {1: 3, 2: 2}, seed=3, start="opening")
    game.click(0, 0)
    with pytest.raises(ValueError, match="mine types"):
        function(game.view(), game.mines)


def test_a_mapping_of_weight_1_is_its_count():
    for mines in {1: 1}, {1: 1, 2: 0}:
        assert solver.probabilities(view("EE"), mines) == [[0.5, 0.5]]


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_total_is_given_exactly_once_and_a_density_is_a_chance(function):
    with pytest.raises(TypeError, match="or None if it is not known"):
        function(view("EE"))
    with pytest.raises(TypeError, match="its own total"):
        function(Position(view("EE")), 1)
    with pytest.raises(TypeError, match="density must be a number"):
        function(view("EE"), None, density="0.2")
    for density in 0, 1, -0.2, 20, float("nan"), 10**400, Fraction(1, 10**400):
        with pytest.raises(ValueError, match="above 0 and below 1"):
            function(view("EE"), None, density=density)
