"""The numbers that are blamed for a contradiction, held to a checker that is not the solver."""

import random

import pytest
from helpers import view
from positions import can_be, cells_of, expert_views, tangle

from sweepcore import BoardError, Position, solver

pytestmark = pytest.mark.solver


def blame(position):
    try:
        solver.probabilities(position)
    except BoardError as error:
        return solver.conflict(position, error)
    return None


def test_a_number_is_blamed_with_just_those_that_it_clashes_with():
    assert blame(Position(view("1E1E4 EEEEE"))) == [(0, 4)]
    assert blame(Position(view("1EEE1 1EEEE"))) is None
    assert blame(Position(view("1EEE1 BEEEE"))) == [(0, 0), (1, 0)]


def test_a_cut_side_has_room_for_mines():
    assert blame(Position(view("4E EE"), cut="top left")) is None
    assert blame(Position(view("E8 EE"), cut="top left")) == [(0, 1)]


def test_the_total_blames_no_number():
    assert blame(Position(view("2E EE"), 1)) == []


def test_a_clash_is_found_at_the_far_end_of_a_position_that_is_too_hard():
    codes, _ = tangle(61)
    codes[60][60], codes[59][59] = 0, 7
    assert blame(Position(codes)) == [(59, 59), (60, 60)]


def test_the_blamed_numbers_clash_and_none_can_be_dropped():
    rng, sizes = random.Random(1), set()
    for codes in rng.sample(expert_views(3), 150):
        codes = [list(line) for line in codes]
        row, col = rng.choice([cell for cell, code in cells_of(codes).items() if 0 < code < 8])
        codes[row][col] += rng.choice([-1, 1])
        blamed = blame(Position(codes))
        if blamed is None:
            continue
        sizes.add(len(blamed))
        assert (row, col) in blamed and not can_be(codes, blamed, {})
        assert all(can_be(codes, [*{*blamed} - {cell}], {}) for cell in blamed)
    assert {1, 2, 3} < sizes
