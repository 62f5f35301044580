"""A position for each way to guess, where the player would choose otherwise without it.

The counts of wins come from an exhaustive search that shares no code with the solver. Unless a
test says otherwise, it accepts just the cells that win the most. Apart from the exact endgame, the
methods are heuristics: after a refit of their weights, a test may need a new position.
"""

import pytest
from helpers import view

from sweepcore import BEGINNER, EXPERT, INTERMEDIATE, _settings, compare, simulate, solver
from sweepcore.solver import first_click

pytestmark = pytest.mark.solver


def assert_takes_a_risk(drawing, mines, best):
    codes = view(drawing)
    row, col = solver.best_move(codes, mines)
    assert (row, col) in best
    odds = solver.probabilities(codes, mines)
    assert odds[row][col] > min(risk for line in odds for risk in line if risk) + 0.01


@pytest.mark.parametrize(
    ("drawing", "best"),
    [
        # It wins 1,690 of 2,212 layouts, and no other cell more than 1,591.
        ("BB1EEEE 122E22E E3E211E EE2EE1E EEEEEEE EEEEEEE", [(3, 6)]),
        # They win 1,253 of 1,768, and no other more than 1,222.
        ("1122EEE 1E2EEEE 2233EEE EE2EEEE EEE2EEE E211EEE", [(0, 4), (2, 4)]),
    ],
)
def test_a_cell_that_tells_more_is_worth_some_risk(drawing, best):
    assert_takes_a_risk(drawing, 10, best)


@pytest.mark.parametrize(
    ("drawing", "best"),
    [
        # They win 1,387 of 3,080 layouts, and no other cell more than 1,244.
        ("1122EEEEEE 1E3EEEEEEE 224EEEEEEE 1E225EEEEE 111B2EEEEE", [(0, 4), (1, 4)]),
        # They win 1,052 of 2,992, and no other more than 957.
        ("BB1E2EEEEE B1234EEEEE 12E2EEEEEE EE2335EEEE 111EE2EEEE", [(0, 5), (1, 5)]),
    ],
)
def test_a_toss_that_cannot_be_avoided_comes_first(drawing, best):
    assert_takes_a_risk(drawing, 12, best)


def guess(drawing, mines, strategy="fast"):
    return solver.best_move(view(drawing), mines, strategy=strategy)


@pytest.mark.parametrize("strategy", ["fast", "strong"])
def test_a_small_endgame_is_searched_exactly(strategy):
    # They win 24 of 71 layouts. No other cell wins more than 22, as the narrow search's does.
    assert guess("111BBB 3E31BB EEE332 EE5EEE EEEEEE E22EEE", 12, strategy) in [(3, 1), (5, 3)]


def test_an_endgame_too_hard_to_search_exactly_is_searched_narrowly():
    # They win 171 of 1,080 layouts, and no other cell more than 165.
    assert guess("11B1E E323E EEEEE EEEEE EEEEE", 9) in [(2, 1), (2, 4)]


def test_strong_searches_larger_endgames_narrowly():
    # It wins 1,646 of 4,410 layouts, and no other cell more than 1,573.
    assert guess("112EEEE 1E3E2EE 34E2EEE EE4EEEE EEEEEEE", 12, "strong") == (1, 3)


def test_a_toss_comes_first_even_if_its_cells_only_touch_at_a_corner():
    # The toss wins 241 of 3,168 layouts. So do (4, 2) and (5, 2), and no other cell more than 224.
    assert guess("BB2EE1 BB3E6E 125EEE 2EEEEE EEEEEE EEEEEE", 15) in [(0, 4), (1, 5)]


def test_a_cell_that_is_a_mine_only_in_a_toss_is_a_free_guess():
    # They win 453 of 1,729 layouts, and no other cell more than 437.
    assert guess("EE1EEEE 123EEEE B2EEEEE B2E6EEE B114EEE BBB2EEE", 12) in [(0, 3), (1, 3)]


def test_a_cell_gets_credit_for_a_toss_that_it_would_settle():
    # It wins 1,121 of 2,184 layouts, and no other cell more than 1,106.
    assert guess("1E3E4EEE 114EEEEE B14EEEEE B1EEEEEE B123EEEE", 12) == (0, 7)


def test_a_cell_gets_credit_for_a_toss_that_it_would_rule_out():
    # It wins 1,868 of 7,007 layouts, and no other cell more than 1,786.
    assert guess("BB2EEEE BB3EEEE 123EEEE E3E5EEE 13EEEEE B123EEE", 14) == (2, 4)


def test_a_cell_of_a_likely_toss_joins_the_shortlist():
    # They win 2,920 of 4,845 layouts, and no other cell more than 2,699.
    assert guess("3EEEEE EEEEEE EEEEEE EEEEEE", 7) in [(2, 0), (3, 0)]


def test_the_lookahead_overrules_the_order_of_the_shortlist():
    # It wins 560 of 2,142 layouts, and no other cell more than 526.
    assert guess("112E2EE 1E22EEE 3432E2E EEE32EE 4EEEEEE EEEEEEE", 14) == (1, 5)


def test_the_shortlist_goes_by_what_a_cell_would_tell_as_well_as_by_safety():
    # It wins 728 of 1,596 layouts, and no other cell more than 704.
    assert guess("12EEEE EEEEEE 2EE2EE 13EEEE B1EEEE", 11) == (3, 2)


def test_strong_settles_a_close_call_by_a_second_click():
    # It wins 17,633 of 39,676 layouts, and no other cell more than 17,027.
    assert guess("B2EEEEE 24EEEEE EE4EEEE EEEEEEE 1E1EEEE", 12, "strong") == (4, 3)


@pytest.mark.parametrize(
    ("size", "start", "first"),
    [
        (BEGINNER, "safe", (0, 0)),
        (BEGINNER, "any", (0, 0)),
        (BEGINNER, "opening", (2, 2)),
        (INTERMEDIATE, "opening", (2, 2)),
        (EXPERT, "opening", (3, 3)),
        ((3, 20, 10), "opening", (1, 2)),  # no further in than the middle
        ((20, 3, 10), "opening", (2, 1)),
    ],
)
def test_the_first_click_is_the_corner_unless_an_opening_is_sure(size, start, first):
    # This pins clicks that were chosen by their win rates. Another click loses other games.
    default = simulate(*size, games=100, seed=1, start=start)
    assert 0 < default.wins < 100
    assert default.lost == simulate(*size, games=100, seed=1, start=start, first=first).lost


def test_the_first_click_is_the_corner_if_a_larger_opening_leaves_no_room_for_the_mines():
    assert first_click(_settings.checked(5, 5, 16, "opening")) == (2, 2)
    assert first_click(_settings.checked(5, 5, 17, "opening")) == (0, 0)


def test_strong_solves_an_untouched_four_by_four_board():
    analysis = solver.analyse([[-1] * 4] * 4, 4, strategy="strong")
    assert analysis.win_chance == 961 / 1820


# The counts for these are from a search of every layout that tries three cells at later guesses.
@pytest.mark.parametrize(
    ("drawing", "best"),
    [
        # It wins 12,432 of 27,405 layouts, and no other cell more than 12,025.
        ("1EEE1BBBBB EEEE1BBBBB EEE31BB111 EEEE2123E2 EEEE4EEEEE EEEEEEEEEE", [(5, 0)]),
        # It wins 24,109 of 42,840, and no other more than 22,107.
        ("BBB1EEEEE1 B1123EEEEE 13E21EEEEE E3E212EEEE 23211EEEEE 1E1B1EEEEE", [(0, 6)]),
        # It wins 24,898 of 34,680, and no other more than 24,331.
        ("1EEEEE211B EEEEE32E1B EEEEE21121 EEEEE21B2E EEEE3E213E EEEEEEEEEE", [(5, 0)]),
        # They win 14,939 of 25,772, and no other more than 14,074. They are in a likely chain.
        ("BBBBB1EEEE 11BB12EEEE E2213E3EEE 3E3E3EEEEE EEE343EEEE EEEEEEEEEE", [(4, 0), (4, 2)]),
        # It wins 19,698 of 37,752, and no other more than 18,687. It is in a chain with a wall.
        ("1EEEEEEE1B 23EEEEEE21 1EEEEEE4EE 23EEEEEE21 EE2EEEE31B 111EEEE1BB", [(0, 7)]),
    ],
)
def test_strong_searches_over_the_forecast_where_the_outlook_errs(drawing, best):
    assert guess(drawing, 14, "strong") in best
    assert guess(drawing, 14, "fast") not in best


def test_strong_takes_a_long_toss_that_cannot_be_avoided():
    # Row 4 has mines in cols 0 and 3, or in cols 1 and 4, and only mines touch more of either pair.
    codes = view("BBBBB1EEEEE 111B12EEEEE 1E213E4EEEE 223E5EEEEEE EE2EEEEEEEE 11113EEEEEE")
    analysis = solver.analyse(codes, 15, strategy="strong")
    assert analysis.move in [(4, 0), (4, 1), (4, 3), (4, 4)]
    assert "risk of 50%, but any mine there is part of a 50/50" in analysis.why


def test_strong_plays_as_best_move_does_whatever_games_came_before():
    # Games on these boards begin with the same cells and numbers, which must not be mixed up.
    def best_move(view, mines):
        return solver.best_move(view, mines, strategy="strong")

    for size in [(12, 12, 20), (12, 12, 36), (11, 12, 20), (12, 12, 20)]:
        result = compare(*size, "strong", best_move, games=40, seed=1)
        assert (result.only_a, result.only_b) == (0, 0)
