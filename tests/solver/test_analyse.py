import copy
import itertools
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest
from helpers import around, view
from hypothesis import given, settings
from positions import cells_of, check_proof, expert_views, forced, layouts, positions

from sweepcore import Board, Level, solver
from sweepcore.solver import easiest_safe

pytestmark = pytest.mark.solver


def truths(analysis):
    return dict.fromkeys(analysis.safe, 0) | dict.fromkeys(analysis.mines, 1)


def check_reason(codes, mines, analysis, cell):
    check_proof(codes, mines, truths(analysis), cell, analysis.reason(*cell))


def hardest_steps(analysis):
    """The hardest step that each cell rests on. A circle would never end."""

    @cache
    def hardest(cell):
        reason = analysis.reason(*cell)
        return max([reason.level, *map(hardest, reason.given)])

    return {cell: hardest(cell) for cell in truths(analysis)}


@settings(max_examples=200)
@given(positions())
def test_every_certain_cell_has_a_sound_minimal_proof_of_the_lowest_level(position):
    codes, mines = position
    analysis, fitting = solver.analyse(codes, mines), layouts(codes, mines)
    hidden = [cell for cell, code in cells_of(codes).items() if code < 0 and code != -2]
    assert analysis.safe == tuple(one for one in hidden if not any(one in m for m in fitting))
    assert analysis.mines == tuple(one for one in hidden if all(one in m for m in fitting))
    for cell in cells_of(codes):
        if cell in truths(analysis):
            check_reason(codes, mines, analysis, cell)
        else:
            assert analysis.reason(*cell) is None
    known, lowest = {}, {}
    for level in 1, 2, 3, 4:
        while found := forced(codes, known, level, mines):
            known |= found
            lowest |= dict.fromkeys(found, level)
    assert hardest_steps(analysis) == lowest


def test_proofs_from_expert_games_pass_an_independent_checker():
    checked = dict.fromkeys([1, 2, 3, 4], 0)
    for codes in expert_views(8)[::-3]:
        analysis = solver.analyse(codes, 99)
        for cell in analysis.safe + analysis.mines[::9]:
            level = analysis.reason(*cell).level
            if checked[level] < [400, 100, 30, 2][level - 1]:
                check_reason(codes, 99, analysis, cell)
                checked[level] += 1
    assert checked == {1: 400, 2: 100, 3: 30, 4: 2}


def test_nearly_every_proof_from_many_numbers_gives_its_steps_and_each_follows():
    rng, texts = random.Random(1), []
    cells = list(itertools.product(range(8), repeat=2))
    for _ in range(300):
        mines, codes = set(rng.sample(cells, 16)), [[-1] * 8 for _ in range(8)]
        for row, col in rng.sample(cells, 26):
            near = len(mines.intersection(around(8, 8, row, col)))
            codes[row][col] = rng.choice([-1, -2]) if (row, col) in mines else near
        analysis = solver.analyse(codes, None)
        for cell in truths(analysis):
            if analysis.reason(*cell).level == Level.MANY_NUMBERS:
                check_reason(codes, None, analysis, cell)
                texts.append(str(analysis.reason(*cell)))
    assert sum("cannot all" in text for text in texts) < len(texts) / 30
    assert all(any(word in text for text in texts) for word in ("would allow", " needs at least"))


def test_a_proof_that_needs_a_second_supposition_names_its_numbers():
    codes = view("EEEE11EE EEEE2EEE EEEEE4E2 EEE2EEEE EEEE12E2 EE2EE1E1 EE4EEEE1 2EEEEEEE")
    analysis = solver.analyse(codes, None)
    assert str(analysis.reason(1, 5)).endswith("right count of mines, so (1, 5) is a mine.")


def test_a_reason_does_not_depend_on_what_was_asked_before_or_on_which_thread():
    for codes in expert_views(8)[::60]:
        first, shared = solver.analyse(codes, 99), solver.analyse(codes, 99)
        cells = first.safe + first.mines
        expected = [first.reason(*cell) for cell in cells]
        easiest_safe(shared)
        with ThreadPoolExecutor(2) as pool:
            assert list(pool.map(shared.reason, *zip(*cells[::-1], strict=True)))[::-1] == expected
        assert easiest_safe(first) == easiest_safe(shared)


@pytest.mark.parametrize("strategy", ["fast", "strong"])
def test_the_odds_and_the_move_are_those_of_the_single_calls(strategy):
    for codes in expert_views(8)[::15]:
        analysis = solver.analyse(codes, 99, strategy=strategy)
        assert analysis.odds == solver.probabilities(codes, 99)
        assert analysis.move == solver.best_move(codes, 99, strategy=strategy)


@settings(max_examples=100)
@given(positions(max_hidden=8))
def test_the_win_chance_is_that_of_the_best_play(position):
    codes, mines = position
    shape = len(codes), len(codes[0])

    @cache
    def wins(fitting):
        best = 1
        for cell in (cell for cell, code in cells_of(codes).items() if code < 0):
            groups = {}
            for layout in (layout for layout in fitting if cell not in layout):
                groups.setdefault(len(layout & set(around(*shape, *cell))), set()).add(layout)
            if fitting not in groups.values():
                best = max(best, sum(map(wins, map(frozenset, groups.values()))))
        return best

    fitting = frozenset(layouts(codes, mines))
    assert solver.analyse(codes, mines).win_chance == pytest.approx(wins(fitting) / len(fitting))


def test_an_early_position_has_no_win_chance_and_a_finished_one_no_move():
    assert solver.analyse([[-1] * 30] * 16, 99).win_chance is None
    analysis = solver.analyse(view("1E"), 1)
    assert (analysis.move, analysis.win_chance, easiest_safe(analysis)) == (None, 1, None)


SENTENCES = [
    ("BE", 0, (0, 1), "The blank at (0, 0) touches no mine, so (0, 1) is safe."),
    ("X1E", 1, (0, 2), "The 1 at (0, 1) already touches the mine at (0, 0), so (0, 2) is safe."),
    ("E2E", 2, (0, 0), "The 2 at (0, 1) touches only 2 hidden cells, so (0, 0) is a mine."),
    (
        "X2E", 2, (0, 2),
        "The 2 at (0, 1) needs 1 mine besides the mine at (0, 0) and touches only 1 hidden cell,"
        " so (0, 2) is a mine.",
    ),
    (
        "BE1E", 1, (0, 3),
        "Given the safe cell at (0, 1), the 1 at (0, 2) touches only 1 other hidden cell, so"
        " (0, 3) is a mine.",
    ),
    (
        "11E EEE", 1, (0, 2),
        "The 1 at (0, 0) needs at least 1 mine among (1, 0) and (1, 1). That completes the 1 at"
        " (0, 1), so (0, 2) is safe.",
    ),
    (
        "13E EEE", 3, (0, 2),
        "The 1 at (0, 0) allows at most 1 mine among (1, 0) and (1, 1). That leaves the 3 at"
        " (0, 1) needing 2 more, with only 2 cells left, so (0, 2) is a mine.",
    ),
    (
        "1E2E1 EEEEE", 2, (1, 0),
        "The board has 2 mines in all. If (1, 0) were a mine, it would take at least 3 to satisfy"
        " the 2 at (0, 2) as well, so (1, 0) is safe.",
    ),
    (
        "1EE", 1, (0, 2),
        "Given the mine at (0, 1), the total of 1 leaves no mines to find, so (0, 2) is safe.",
    ),
    (
        "E1EE", 2, (0, 3),
        "The board has 2 mines in all. If (0, 3) were safe, the 1 at (0, 1) would leave room on"
        " the board for only 1 of them, so (0, 3) is a mine.",
    ),
    (
        "EE 22 E2 EE", 3, (2, 0),
        "The board has 3 mines in all. If (2, 0) were safe, it would take at least 4 to satisfy"
        " the 2 at (1, 0) and the 2 at (2, 1), so (2, 0) is a mine.",
    ),
    (
        "EEEEE X3E21 23E32 EEEEE", 7, (0, 2),
        "Given the mines at (1, 0), (3, 3) and (3, 4), the total of 7 leaves 4 mines to find. If"
        " (0, 2) were a mine, every way to satisfy the 3 at (1, 1), the 2 at (1, 3) and the 3 at"
        " (2, 1) would take either more or fewer, so (0, 2) is safe.",
    ),
    (
        "1E EE 2E 1E", 2, (0, 1),
        "Suppose that (0, 1) were a mine. The 1 at (0, 0) would be complete, making (1, 0) and"
        " (1, 1) safe. The 2 at (2, 0) would then need mines at (2, 1) and (3, 1). But then the 1"
        " at (3, 0) would touch at least 2 mines, so (0, 1) is safe.",
    ),
    (
        "1E E2 EE 2E", 3, (3, 1),
        "Suppose that (3, 1) were safe. The 2 at (3, 0) would need mines at (2, 0) and (2, 1). The"
        " 2 at (1, 1) would then be complete, making (0, 1) and (1, 0) safe. But then the 1 at"
        " (0, 0) could touch no mines, so (3, 1) is a mine.",
    ),
    (
        "1E1 E2E EE1", 2, (2, 0),
        "Suppose that (2, 0) were a mine. The 1 at (0, 0) needs at least 1 mine among (0, 1) and"
        " (1, 0). The 2 at (1, 1) would then be complete, making (1, 2) and (2, 1) safe. But then"
        " the 1 at (2, 2) could touch no mines, so (2, 0) is safe.",
    ),
    ("E", 1, (0, 0), "The board has 1 mine in all, and only 1 hidden cell, so (0, 0) is a mine."),
]  # fmt: skip


@pytest.mark.parametrize(("drawing", "mines", "cell", "sentence"), SENTENCES)
def test_a_reason_reads_as_a_sentence(drawing, mines, cell, sentence):
    assert str(solver.analyse(view(drawing), mines).reason(*cell)) == sentence


@pytest.mark.parametrize(
    ("drawing", "mines", "cell"),
    [("EE1E1", 1, (0, 1)), ("EF1E1", 1, (0, 0)), ("FF1E1", 1, (0, 1)), ("1E1EEB", 1, (0, 4))],
)
def test_a_hint_takes_the_easiest_safe_cell_with_no_flag(drawing, mines, cell):
    assert easiest_safe(solver.analyse(view(drawing), mines)) == cell


def test_a_long_chain_and_a_total_are_explained_on_a_large_board():
    analysis = solver.analyse([[1, -1] + [1, -1] * 20_000 + [-1]], 10_001)
    assert analysis.reason(0, 40_001).given == ((0, 39_999),)
    reason = analysis.reason(0, 40_002)
    assert (reason.level, len(reason.given)) == (Level.MINE_TOTAL, 10_001)
    assert str(reason).startswith("Given 10001 known mines, the total of 10001 leaves no mines")


def test_the_cells_that_touch_no_number_share_one_proof(monkeypatch):
    from sweepcore.solver._explain.chain import Chain

    proved, prove = [], Chain._total_proof
    monkeypatch.setattr(Chain, "_total_proof", lambda *args: proved.append(1) or prove(*args))
    analysis = solver.analyse(view("E1EEE"), 1)
    for cell in analysis.safe:
        check_reason(view("E1EEE"), 1, analysis, cell)
    assert (len(analysis.safe), len(proved)) == (2, 1)


def test_a_reason_from_the_total_looks_at_no_far_cell_in_python(monkeypatch):
    from sweepcore.solver._explain.facts import Facts

    looks, block = [], Facts.block
    monkeypatch.setattr(Facts, "block", lambda *args: looks.append(1) or block(*args))
    codes = [[-1] * 200 for _ in range(200)]
    codes[0][0] = 1
    reason = solver.analyse(codes, 1).reason(199, 199)
    assert (reason.clues, reason.given, reason.uses_total) == (((0, 0),), (), True)
    assert len(looks) < 10


@pytest.mark.parametrize("hard", ["_effort", "_proof"])
def test_what_is_too_hard_is_tried_once_and_spoils_no_other_reason(monkeypatch, hard):
    from sweepcore.solver._explain.chain import Chain

    def fail(*_):
        tries.append(1)
        raise solver.TooHardError

    tries = []
    monkeypatch.setattr(Chain, hard, fail)
    analysis = solver.analyse(view("1E EE 2E 3E XX EE BB"), None)
    for _ in range(2):
        with pytest.raises(solver.TooHardError):
            analysis.reason(0, 1)
        assert analysis.reason(5, 0).clues == ((6, 0),)
    assert len(tries) == 1


def test_a_trial_counts_its_work_from_each_renewal():
    from sweepcore.solver._explain.trial import Trial

    trial = Trial(b"\x01\xff", 1, 2, 0, {1})
    for _ in range(2):
        trial.renew()
        assert trial.spent() == 0
        assert trial.forces(1, [0], [], False) and 0 < trial.spent() < 1e-6


def test_an_analysis_keeps_its_own_view_and_can_be_copied():
    codes = Board(["1M1E"]).view()
    analysis = solver.analyse(codes, 1)
    codes[0][0] = analysis.odds[0][3] = 0.5
    reason = analysis.reason(0, 3)
    assert reason.given == ((0, 1),) and pickle.loads(pickle.dumps(reason)) == reason
    for other in copy.deepcopy(analysis), pickle.loads(pickle.dumps(analysis)):
        assert (other.safe, other.move, other.reason(0, 3)) == (((0, 3),), (0, 3), reason)


def test_bad_arguments_are_refused():
    analysis = solver.analyse(view("1E"), 1)
    with pytest.raises(IndexError, match="off the board"):
        analysis.reason(0, -1)
    with pytest.raises(TypeError, match="two integers"):
        analysis.reason(0, 1.0)
    for function in solver.analyse, solver.best_move:
        with pytest.raises(ValueError, match="'fast' or 'strong', not 'best'"):
            function(view("EE"), 1, strategy="best")
