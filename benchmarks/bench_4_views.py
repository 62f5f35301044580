"""Arrays, batches, reasons and ratings at expert size."""

import time

import numpy as np
import pytest
from bench_4_solver import positions

import sweepcore
from sweepcore import EXPERT, Game, solver

MINES = EXPERT[2]
TABLE = "Expert views"
ODDS = {
    "a loop over lists": lambda lists, _: [solver.probabilities(v, MINES) for v in lists],
    "a loop over arrays": lambda _, array: [solver.probabilities(v, MINES) for v in array],
    "a batch": lambda _, array: solver.batch_probabilities(array, MINES, threads=1),
    "on 2 threads": lambda _, array: solver.batch_probabilities(array, MINES, threads=2),
}
MOVES = {
    "a loop over lists": lambda lists, _: [solver.best_move(v, MINES) for v in lists],
    "a loop over arrays": lambda _, array: [solver.best_move(v, MINES) for v in array],
    "a batch": lambda _, array: solver.batch_best_moves(array, MINES, threads=1),
    "on 2 threads": lambda _, array: solver.batch_best_moves(array, MINES, threads=2),
}


@pytest.mark.parametrize("contender", ODDS)
@pytest.mark.parametrize("row", ["odds", "moves"])
def test_many_views(measure, row, contender):
    lists, array = positions(), np.array(positions(), np.int8)
    expected = solver.batch_probabilities(array, MINES)
    call = (ODDS if row == "odds" else MOVES)[contender]

    def check(_, found):
        if row == "odds":
            assert np.allclose(found, expected, 1e-12, 0)
        else:
            at = np.arange(len(array)), *np.transpose(found)
            has_safe = ((expected == 0) & (array < 0)).any(axis=(1, 2))
            assert (array[at] < 0).all() and ((expected[at] == 0) == has_safe).all()

    def run(_):
        return call(lists, array)

    measure(TABLE, row, contender, fresh=list, run=run, check=check, rounds=7, per=len(lists))


@pytest.mark.parametrize("which", ["median", "slowest"])
@pytest.mark.parametrize("contender", ["a reason", "probabilities"])
def test_reasons(measure, contender, which):
    """Each reason is the first that its analysis is asked for, so it pays for all that it needs."""

    def fresh(view):
        return solver.analyse(view, MINES) if contender == "a reason" else view

    def run(given, cell):
        return given.reason(*cell) if cell else solver.probabilities(given, MINES)

    def seconds(case):
        times = []
        for given in [fresh(case[0]) for _ in range(5)]:
            start = time.perf_counter()
            run(given, case[1])
            times.append(time.perf_counter() - start)
        return min(times)

    cases = [(view, None) for view in positions()]
    if contender == "a reason":  # the safe cells, which hints ask about and which are the harder
        cases = [(view, cell) for view in positions() for cell in fresh(view).safe]
    # Several passes, since a slow spell of the machine outlasts all the tries of one case.
    least = np.min([[seconds(case) for case in cases] for _ in range(5)], axis=0)
    view, cell = cases[least.argsort()[len(cases) // 2 if which == "median" else -1]]

    def check(_, found):
        assert found is not None

    measure(
        "Reasons at expert size",
        f"the {which} call",
        contender,
        fresh=lambda: fresh(view),
        run=lambda given: run(given, cell),
        check=check,
        rounds=2000,
    )


@pytest.mark.parametrize("which", ["median", "slowest"])
@pytest.mark.parametrize("contender", ["ten outcomes", "why"])
def test_guesses(measure, contender, which):
    """Where no cell is safe. The ten cells are the safest, or all that are left."""

    def fresh(view):
        analysis = solver.analyse(view, MINES, strategy="strong")
        risks = np.array(analysis.odds)
        cells = np.argwhere((risks > 0) & (risks < 1)).tolist()
        return analysis, sorted(cells, key=lambda cell: risks[*cell])[:10]

    def run(given):
        analysis, cells = given
        return analysis.why if contender == "why" else [analysis.outcome(*cell) for cell in cells]

    def seconds(view):
        given, start = fresh(view), time.process_time()
        run(given)
        return time.process_time() - start

    def check(_, found):
        assert found

    stuck = sorted((one for one in positions() if not solver.analyse(one, MINES).safe), key=seconds)
    view = stuck[len(stuck) // 2 if which == "median" else -1]
    table, row = "Guesses at expert size", f"the {which} position"
    measure(table, row, contender, fresh=lambda: fresh(view), run=run, check=check, rounds=7)


@pytest.mark.parametrize("contender", ["difficulty", "a simulated game"])
def test_difficulty(measure, contender):
    """It rates layouts that need no guess, the slowest kind: at a guess it would stop early."""
    games = [Game(*EXPERT, seed=seed, start="no-guess") for seed in range(200)]
    boards = [game.board() for game in games if game.click(3, 3)]
    run = {
        "difficulty": lambda _: [sweepcore.difficulty(board, 3, 3) for board in boards],
        "a simulated game": lambda _: sweepcore.simulate(*EXPERT, games=2000, seed=0),
    }[contender]

    def check(_, found):
        assert max(found) < sweepcore.Level.GUESS if contender == "difficulty" else found.wins

    per = len(boards) if contender == "difficulty" else 2000
    measure("Rating", "expert", contender, fresh=list, run=run, check=check, rounds=3, per=per)
