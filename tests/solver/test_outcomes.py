"""Outcomes against brute force, which shares no code with the solver, and the words of `why`."""

import itertools
import pickle
import re
from collections import defaultdict
from fractions import Fraction
from functools import cache

import pytest
from helpers import around, view
from hypothesis import given, settings
from hypothesis import strategies as st
from positions import cells_of, crops, expert_views, layouts, positions, tangle, uncropped

from sweepcore import EXPERT, Position, solver
from sweepcore.solver import _outcome
from sweepcore.solver._explain import why

pytestmark = pytest.mark.solver


def hidden_in(codes):
    return [cell for cell, code in cells_of(codes).items() if code < 0 and code != -2]


def by_number(codes, fitting, cell):
    near, groups = set(around(len(codes), len(codes[0]), *cell)), defaultdict(set)
    for layout in fitting:
        if cell not in layout:
            groups[len(layout & near)].add(layout)
    return {number: frozenset(group) for number, group in groups.items()}


def best_play(codes):
    """Gives a function: how many of some layouts the best play wins."""
    hidden = hidden_in(codes)

    @cache
    def wins(fitting):
        splits = [by_number(codes, fitting, cell).values() for cell in hidden]
        return max([1, *(sum(map(wins, groups)) for groups in splits if fitting not in groups)])

    return wins


def exactly(chance):
    return chance if chance in (0, 1) else pytest.approx(float(chance), rel=1e-12)


def check_outcome(outcome, codes, weights, cell, clickable, *, can_win=True):
    """Holds all but the chance to win. Returns the layouts that show each number."""
    total, groups = sum(weights.values()), by_number(codes, weights, cell)
    others = set(clickable) - {cell}
    chances = {n: Fraction(sum(map(weights.get, group)), total) for n, group in groups.items()}
    safe = {n: len(others.difference(*group)) for n, group in groups.items()}
    won = {n: can_win and all(others <= one for one in group) for n, group in groups.items()}
    assert outcome.risk == exactly(1 - sum(chances.values()))
    assert outcome.numbers == tuple(exactly(chances.get(n, 0)) for n in range(9))
    assert outcome.progress == exactly(sum(chances[n] for n in groups if safe[n] or won[n]))
    assert outcome._safe_cells == pytest.approx(float(sum(chances[n] * safe[n] for n in groups)))
    return list(groups.values())


@settings(max_examples=150)
@given(positions(max_hidden=8), st.sampled_from(["fast", "strong"]))
def test_an_outcome_agrees_with_brute_force(position, strategy):
    codes, mines = position
    analysis, wins = solver.analyse(codes, mines, strategy=strategy), best_play(codes)
    weights, hidden = dict.fromkeys(layouts(codes, mines), 1), hidden_in(codes)
    for cell in hidden:
        outcome = analysis.outcome(*cell)
        groups = check_outcome(outcome, codes, weights, cell, hidden)
        assert outcome.win_chance == sum(map(wins, groups)) / len(weights)
        assert outcome.risk == analysis.odds[cell[0]][cell[1]]
    if analysis.move:
        assert analysis.outcome(*analysis.move).win_chance == analysis.win_chance
    check_why(analysis)


@settings(max_examples=100)
@given(
    crops().filter(lambda position: len(hidden_in(uncropped(position)[0])) <= 10),
    st.sampled_from(["0.2", "0.75"]),
)
def test_so_does_one_with_no_total_or_with_cut_sides(position, density):
    codes, (top, left) = uncropped(position)
    per_mine = Fraction(density) / (1 - Fraction(density))
    totals = range(sum(code < 0 for code in cells_of(codes).values()) + 1)
    weights = {one: per_mine**total for total in totals for one in layouts(codes, total)}
    analysis = solver.analyse(position, density=float(density))
    clickable = [(row + top, col + left) for row, col in hidden_in(position.view)]
    for row, col in clickable:
        outcome = analysis.outcome(row - top, col - left)
        groups = check_outcome(
            outcome, codes, weights, (row, col), clickable, can_win=not position.cut
        )
        is_decided = all(len(group) == 1 and not position.cut for group in groups)
        assert outcome.win_chance == (pytest.approx(1 - outcome.risk) if is_decided else None)
    check_why(analysis)


@pytest.mark.parametrize("start", ["any", "safe", "opening"])
@pytest.mark.parametrize(("drawing", "mines"), [("EEE EEE", 2), ("EFEE EEEE", 2), ("EEEEE", 1)])
def test_a_first_click_counts_only_the_layouts_that_its_start_rule_deals(drawing, mines, start):
    codes = view(drawing)
    analysis, wins = solver.analyse(Position(codes, mines, start=start)), best_play(codes)
    for cell in cells_of(codes):
        block = [cell, *around(len(codes), len(codes[0]), *cell)]
        spared = {"any": [], "safe": [cell], "opening": block}[start]
        weights = {one: 1 for one in layouts(codes, mines) if one.isdisjoint(spared)}
        if not weights:
            with pytest.raises(ValueError, match=r"2 mines do not fit .* leaves room for 0"):
                analysis.outcome(*cell)
            continue
        outcome = analysis.outcome(*cell)
        groups = check_outcome(outcome, codes, weights, cell, hidden_in(codes))
        assert outcome.win_chance == sum(map(wins, groups)) / len(weights)


def test_a_first_click_with_no_total_or_on_a_board_that_needs_no_guess():
    untouched = [[-1] * 30] * 16
    outcome = solver.analyse(Position(untouched, start="safe"), density=0.5).outcome(0, 0)
    assert (outcome.risk, outcome.numbers[:5]) == (
        0,
        pytest.approx([1 / 8, 3 / 8, 3 / 8, 1 / 8, 0]),
    )
    for start in "no-guess", "no-guess-dense":
        outcome = solver.analyse(Position(untouched, 99, start=start)).outcome(5, 5)
        assert (outcome.risk, outcome.numbers[0], outcome.progress) == (0, 1, 1)
        assert outcome.win_chance == 1


def test_an_untouched_four_by_four_board_is_won_in_961_layouts_of_1820():
    analysis = solver.analyse([[-1] * 4] * 4, 4, strategy="strong")
    chances = [analysis.outcome(*cell).win_chance for cell in [(0, 0), (0, 1), (1, 1)]]
    assert max(chances) == analysis.win_chance == 961 / 1820


@cache
def stuck():
    analyses = (solver.analyse(codes, 99) for codes in expert_views(8))
    return [
        (codes, one) for codes, one in zip(expert_views(8), analyses, strict=True) if not one.safe
    ]


def test_at_expert_size_the_odds_after_each_number_average_to_the_odds_before():
    assert stuck()
    for codes, analysis in stuck():
        (row, col), mean, progress = analysis.move, defaultdict(float), 0
        outcome = analysis.outcome(row, col)
        for number, chance in enumerate(outcome.numbers):
            if chance:
                after = [list(line) for line in codes]
                after[row][col] = number
                found = solver.analyse(after, 99)
                progress += chance * bool(found.safe or not found.move)
                mean["mines"] += chance * number
                for near in around(*EXPERT[:2], row, col):
                    mean["odds"] += chance * found.odds[near[0]][near[1]]
        after[row][col] = -2
        mined = solver.probabilities(after, 99)
        near = around(*EXPERT[:2], row, col)
        before = sum(analysis.odds[r][c] - outcome.risk * mined[r][c] for r, c in near)
        assert (mean["mines"], mean["odds"]) == pytest.approx((before, before))
        assert outcome.progress == pytest.approx(progress)
        assert outcome.risk + sum(outcome.numbers) == pytest.approx(1)


def test_only_a_hidden_cell_in_view_has_an_outcome():
    analysis = solver.analyse(Position(view("2XE"), cut="left"))
    for cell in (0, 0), (0, 1):
        with pytest.raises(ValueError, match=f"row 0, col {cell[1]}: the cell is revealed"):
            analysis.outcome(*cell)
    for cell in (0, -1), (1, 0), (0, 10**30):
        with pytest.raises(IndexError, match="off the board"):
            analysis.outcome(*cell)
    with pytest.raises(TypeError, match="two integers"):
        analysis.outcome(0, 2.0)


def test_a_pickle_keeps_what_outcomes_and_why_need():
    for analysis in (
        solver.analyse(view("1EE 1EE"), None, density=0.4),
        solver.analyse(Position(view("EEE EEE"), 2, start="safe")),
    ):
        copy, outcome = pickle.loads(pickle.dumps(analysis)), analysis.outcome(1, 2)
        assert (copy.why, copy.outcome(1, 2)) == (analysis.why, outcome)
        assert pickle.loads(pickle.dumps(outcome)) == outcome


def test_why_still_answers_where_outcomes_are_too_hard(monkeypatch):
    monkeypatch.setattr(_outcome, "_SHARE", 1e-7)
    codes, mined = tangle(7)
    analysis = solver.analyse(codes, int(mined.sum()))
    assert analysis.why.endswith("what it would lead to is too hard to find.")
    assert solver.best_guesses(analysis) == {}


CELL, CHANCE = r"\((\d+), (\d+)\)", r"([<>]?[\d.]+)%"


def check_why(analysis):
    """Each figure is one of a cell that is named, and what is said of safety is true."""
    text, move = analysis.why, analysis.move
    assert len(re.findall(r"\.( |$)", text)) <= 2
    if move is None or analysis.safe:
        assert text.endswith(f"so {move} is safe.") if move else text.startswith("No cell is left")
        return
    named = [(int(row), int(col)) for row, col in re.findall(CELL, text)]
    outcomes = [analysis.outcome(*cell) for cell in named]
    figures = [100 * (x or 0) for one in outcomes for x in (one.risk, one.progress, one.win_chance)]
    for figure in re.findall(CHANCE, text):
        error = (1 if figure[0] in "<>" else 0.5001) / 10 ** len(figure.partition(".")[2])
        assert any(abs(float(figure.lstrip("<>")) - true) <= error for true in figures), text
    least = min(filter(None, itertools.chain(*analysis.odds)))
    assert named[0] == move
    if outcomes[0].risk > least + 1e-9:
        assert "No guess is safer" not in text
        assert "A longer search" in text or min(one.risk for one in outcomes) < least + 1e-9
    else:
        assert "is safer," not in text
    if "hold one mine" in text:
        assert named[0] != named[1] and [one.risk for one in outcomes[:2]] == [0.5, 0.5]
    if "no cell beats" in text:
        assert outcomes[0].win_chance == analysis.win_chance


def test_why_is_true_in_expert_games():
    for _, analysis in stuck():
        check_why(analysis)
        assert next(iter(solver.best_guesses(analysis))) == analysis.move


@pytest.mark.parametrize(
    ("position", "words"),
    [
        (Position(view("1EE"), 1), "so (0, 2) is safe."),
        (Position(view("1E"), 1), "No cell is left to click: every hidden cell is a mine."),
        (Position(view("EEE EEE"), 2, start="safe"), "the best chance of an opening: 10%."),
        (Position(view("EEEE EEEE"), 2, start="opening"), "is sure to make an opening"),
        (Position(view("1E 1E"), 1), "(0, 1) and (1, 1) hold one mine, and no number can ever"),
        (Position(view("BB2EE1 BB3E6E 125EEE 2EEEEE EEEEEE EEEEEE"), 15), "only put that off"),
        (Position(view("EE1EEEE 123EEEE B2EEEEE B2E6EEE B114EEE BBB2EEE"), 12), "waiting cannot"),
        (Position(view("111BBB 3E31BB EEE332 EE5EEE EEEEEE E22EEE"), 12), "34% of the time with"),
    ],
)  # fmt: skip
def test_why_names_the_ground(position, words):
    assert words in solver.analyse(position).why


@pytest.mark.parametrize(
    ("position", "words"),
    [
        (
            Position(view("1E EE 2E 1E"), 2),
            "If (0, 1) were a mine, the 1 at (0, 0), the 2 at (2, 0) and the 1 at (3, 0) could not"
            " all have the right count of mines, so (0, 1) is safe.",
        ),
        (
            Position(view("11E EEE"), cut="top"),
            "The cells of row -1 lie beyond the cut, and count as hidden. If (0, 2) were a mine,"
            " the 1 at (0, 0) and the 1 at (0, 1) could not both have the right count of mines, so"
            " (0, 2) is safe.",
        ),
    ],
)
def test_why_sums_up_a_long_reason(position, words):
    analysis = solver.analyse(position)
    assert analysis.why == words and str(analysis.reason(*analysis.move)).count(". ") >= 2


def figures(risk, progress, win_chance=None, numbers=(0.1, 0.1), safe_cells=1):
    return solver.Outcome(risk, numbers, progress, win_chance, safe_cells)


@pytest.mark.parametrize(
    ("ground", "ours", "theirs", "words"),
    [
        (
            "LOOKAHEAD", figures(0.2, 0.6), figures(0.1, 0, numbers=(0, 0, 0.9)),
            "(0, 0) has a risk of 20%, and leads to a safe cell 60% of the time. (1, 1) is safer,"
            " at 10%, but can only show a 2, which tells nothing.",
        ),
        (
            "LOOKAHEAD", figures(0.104, 0.6), figures(0.101, 0.3),
            "10.4%, and leads to a safe cell 60% of the time. (1, 1) is safer, at 10.1%, but does"
            " so only 30% of the time.",
        ),
        (
            "LOOKAHEAD", figures(0.2, 0.8, safe_cells=4), figures(0.1, 0.9),
            "leads to 4.0 safe cells on average. (1, 1) is safer, at 10%, but leads to only 1.0.",
        ),
        (
            "LOOKAHEAD", figures(0.2, 0.3), figures(0.1, 0.6),
            "20%, and leads to a safe cell 30% of the time. (1, 1) is safer, at 10%, and does so"
            " 60% of the time, but the solver's estimate of what follows favours (0, 0).",
        ),
        ("LOOKAHEAD", figures(0.2, 0), figures(0.1, 0.6), "20%, and never leads to a safe cell."),
        ("LOOKAHEAD", figures(0.2, 0), figures(0.1, 0), "and like (1, 1) never leads to a safe"),
        ("NARROW", figures(0.2, 0.3), figures(0.1, 0.6), "but (0, 0) did best in a search"),
        ("UNSTATED", figures(0.2, 0.3), figures(0.1, 0.6), "but the solver's choice is (0, 0)."),
        (
            "EXACT", figures(0.2, 0.3, 0.5), figures(0.1, 0.6, 0.4),
            "wins 50% of the time with best play, which no cell beats. (1, 1) is safer, at 10%, but"
            " wins only 40%.",
        ),
        ("NARROW", figures(0.2, 0.3, 0.5), figures(0.1, 0.6, 0.5), "play. (1, 1) is safer, at 10%,"
         " but wins no more often."),
        ("NARROW", figures(0.1, 0.3, 0.5), figures(0.2, 0.3, 0.6), "finds that (1, 1) wins 60%."),
        ("LOOKAHEAD", figures(0.1, 0.4), figures(0.1, 0), "(1, 1) is as safe, but never does."),
        ("LOOKAHEAD", figures(0.1, 0), figures(0.2, 0), "another guess will follow."),
    ],
)  # fmt: skip
def test_why_claims_only_what_the_figures_and_the_ground_show(ground, ours, theirs, words):
    assert words in why.guess(None, why.Ground[ground], {(0, 0): ours, (1, 1): theirs})
