import itertools
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest
from bots import all_hidden

from sweepcore import BEGINNER, EXPERT, HIDDEN, Game, Summary, compare, simulate, solver


def first_hidden(view, mines):
    return next((row, line.index(HIDDEN)) for row, line in enumerate(view) if HIDDEN in line)


def replayed(summary, size, start, strategy):
    for i in range(summary.games):
        game = Game(*size, seed=summary.game_seed(i), start=start)
        game.click(*(summary.first or strategy(game.view(), game.mines)))
        while game.status == "playing":
            game.click(*strategy(game.view(), game.mines))
        yield game.status == "won"


@pytest.mark.solver
@pytest.mark.parametrize(
    ("size", "start", "games"),
    [(EXPERT, "safe", 30), ((7, 7, 12), "any", 150), ((8, 8, 17), "opening", 150)],
)
def test_the_built_in_strategy_plays_each_game_as_best_move_does_from_the_view(size, start, games):
    summary = simulate(*size, games=games, seed=1, start=start)
    outcomes = list(replayed(summary, size, start, solver.best_move))
    assert 0 < summary.wins == sum(outcomes) < games
    for count in range(1, 30, 4):
        assert simulate(*size, games=count, seed=1, start=start).wins == sum(outcomes[:count])


@pytest.mark.solver
def test_the_built_in_strategy_is_strong():
    assert simulate(*BEGINNER, games=5000, seed=1).win_rate > 0.9
    assert simulate(*EXPERT, games=20, seed=1, start="no-guess").wins == 20


def test_a_users_strategy_plays_the_games_of_the_seed(backend):
    calls = []
    summary = simulate(
        4, 4, 2, games=200, seed=3, strategy=first_hidden, progress=lambda *call: calls.append(call)
    )
    assert 0 < summary.wins == sum(replayed(summary, (4, 4, 2), "safe", first_hidden))
    assert calls == sorted(set(calls)) and calls[-1] == (200, 200)


@pytest.mark.parametrize(
    ("move", "kind"),
    [
        ((0, 0), ValueError),
        ((9, 9), IndexError),
        (None, TypeError),
        ([], ValueError),
        ([(0, 0), (0, 0)], ValueError),
        ([*itertools.product(range(9), repeat=2), (0, -1)], IndexError),
        ([(0, 0), 1], TypeError),
        ((0, 1, 2), TypeError),
        ({(0, 0): 0.5}, TypeError),
        (itertools.repeat((0, 0)), ValueError),
        (range(10**12), ValueError),
    ],
)
def test_a_strategys_bad_move_is_an_error_that_names_the_game(move, kind):
    with pytest.raises(kind, match="in the game with seed"):
        simulate(9, 9, 30, games=1, seed=0, strategy=lambda view, mines: move)


@pytest.mark.parametrize("kind", [iter, list, tuple, np.array, lambda cells: cells[:2] * 2])
def test_several_cells_are_clicked_in_turn_but_for_those_that_have_opened_meanwhile(kind):
    def several(view, mines):
        return kind(list(all_hidden(view, mines)))

    result = compare(4, 4, 2, first_hidden, several, games=150, seed=3)
    assert result.a.wins > 0 and (result.only_a, result.only_b) == (0, 0)


def test_too_many_cells_are_refused_from_any_kind_of_iterable():
    class Plan:
        def __iter__(self):
            yield from [(0, 0)] * 145  # It stands for an endless one, which would hang a failure.

    with pytest.raises(ValueError, match="gave over 144 cells from one view"):
        simulate(4, 4, 2, games=1, seed=3, strategy=lambda view, mines: Plan())


@pytest.mark.solver
def test_a_bot_that_returns_every_safe_cell_wins_what_the_built_in_one_does():
    def bot(view, mines):
        calls.append(analysis := solver.analyse(view, mines))
        return set(analysis.safe) or analysis.move

    calls = []
    result = compare(*EXPERT, "fast", bot, games=20, seed=1)
    assert (result.only_a, result.only_b) == (0, 0) and len(calls) < 40 * 20


@pytest.mark.parametrize("place", ["a log", "a terminal", "a terminal without Rich"])
def test_progress_true_draws_a_bar_on_standard_error(place, capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: place != "a log")
    if "without" in place:
        monkeypatch.setitem(sys.modules, "rich.console", None)
    quiet = simulate(4, 4, 2, games=30, seed=3, strategy=first_hidden, progress=False)
    assert capsys.readouterr() == ("", "")
    assert compare(4, 4, 2, first_hidden, first_hidden, games=30, seed=3, progress=True).a == quiet
    output, errors = capsys.readouterr()
    full = "30/30" if place == "a terminal" else f"Playing 30 of 30 [{'#' * 20}]\r{' ' * 39}\r"
    assert not output and full in errors


@pytest.mark.solver
@pytest.mark.parametrize("name", ["fast", "strong"])
@pytest.mark.parametrize("start", ["any", "opening", "no-guess", "no-guess-dense"])
def test_from_one_first_click_a_name_and_its_function_win_the_same_games(name, start):
    def run(strategy):
        return simulate(7, 8, 13, games=25, seed=2, start=start, first=(6, 3), strategy=strategy)

    named = run(name)
    called = run(lambda view, mines: solver.analyse(view, mines, strategy=name).move)
    assert (named, named.lost) == (called, called.lost)
    assert bool(named.lost) != start.startswith("no-guess")


@pytest.mark.parametrize("first", [None, (3, 1)])
def test_lost_has_the_first_hundred_lost_games(first):
    summary = simulate(4, 4, 2, games=150, seed=3, strategy=first_hidden, first=first)
    outcomes = replayed(summary, (4, 4, 2), "safe", first_hidden)
    lost = [i for i, won in enumerate(outcomes) if not won]
    assert 100 < len(lost) < 150 and summary.lost == tuple(lost[:100])
    again = pickle.loads(pickle.dumps(summary))
    assert (again.lost, again.first) == (summary.lost, first)
    assert summary == Summary(150, 150 - len(lost), 3)


def test_the_losses_of_a_comparison_replay_from_its_first_click():
    result = compare(5, 5, 2, first_hidden, first_hidden, games=60, seed=1, start="opening")
    assert result.a.first == result.b.first == (2, 2)
    outcomes = replayed(result.a, (5, 5, 2), "opening", first_hidden)
    assert () != result.a.lost == tuple(i for i, won in enumerate(outcomes) if not won)


def test_an_old_summary_opens_with_what_it_had():
    stored = Path(__file__).parents[1] / "data"
    first, second = (
        pickle.loads((stored / f"pickles-{release}" / "summary.pickle").read_bytes())
        for release in ("0.1", "0.2")
    )
    assert (first.lost, first.first, second.first) == ((), None, None)
    assert len(second.lost) == second.games - second.wins > 0


def test_the_interval_is_wilsons():
    assert Summary(100, 40, 0).interval == pytest.approx((0.309401, 0.497997), abs=1e-6)
    assert Summary(10, 0, 0).interval == (0, pytest.approx(0.277533, abs=1e-6))
    assert Summary(10, 10, 0).interval == (pytest.approx(0.722467, abs=1e-6), 1)


def test_neighbouring_seeds_share_no_games():
    assert (
        len({Summary(500, 0, seed).game_seed(i) for seed in range(9) for i in range(500)}) == 4500
    )


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        ({"games": 0}, ValueError),
        ({"mines": 81}, ValueError),
        ({"mines": {1: 1}}, TypeError),
        ({"strategy": "best"}, ValueError),
        ({"strategy": 1}, TypeError),
        ({"first": (9, 0)}, IndexError),
        ({"first": "00"}, TypeError),
        ({"first": (4, 4), "mines": 75, "start": "opening"}, ValueError),
        ({"progress": 1}, TypeError),
        ({"executor": 4}, TypeError),
    ],
)
def test_impossible_arguments_are_refused(change, kind):
    with pytest.raises(kind):
        simulate(
            **{"rows": 9, "cols": 9, "mines": 10, "games": 1, "strategy": first_hidden} | change
        )
