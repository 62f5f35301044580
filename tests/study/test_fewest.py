"""The fewest clicks, against a search over real moves and against a sweep that drops nothing."""

import pickle
import random
import signal
import threading
from itertools import product

import pytest
from helpers import around

from sweepcore import EXPERT, Board, Game, _backend, fewest_clicks, measure, solver
from sweepcore.study import _fewest
from sweepcore.study._measure import measure_progress

pytestmark = pytest.mark.solver


def play(layout, moves):
    game = Game.from_board(layout)
    assert all(getattr(game, kind)(row, col) for kind, row, col in moves)
    return game


def by_real_moves(layout, is_done):
    """Breadth first, through every move that a Game takes, wrong flags included."""
    games, seen, depth = [Game.from_board(layout)], set(), 0
    moves = list(product(("click", "flag", "chord"), *map(range, games[0].shape)))
    while not any(map(is_done, games)):
        before, games, depth = games, [], depth + 1
        for game, (kind, row, col) in product(before, moves):
            if getattr(game, kind)(row, col):
                if game.status != "lost" and (view := str(game)) not in seen:
                    seen.add(view)
                    games.append(game.copy())
                game.undo()
    return depth


def units_of(layout):
    """The mines, the numbers, and each opening or lone number as a set of cells."""
    rows, cols = len(layout), len(layout[0])
    near = {at: {at, *around(rows, cols, *at)} for at in product(range(rows), range(cols))}
    mines = {(row, col) for row, col in near if layout[row][col] == "M"}
    blanks = {cell for cell in near if not near[cell] & mines}
    numbers = near.keys() - mines - blanks
    units = [{cell} for cell in numbers if not near[cell] & blanks]
    for cell in blanks:
        joined = [unit for unit in units if unit & near[cell] & blanks]
        units = [unit for unit in units if unit not in joined] + [{cell}.union(*joined)]
    return near, mines, numbers, blanks, list(map(frozenset, units))


def by_plain_sweep(layout, is_wanted=lambda unit: True):
    """Takes every number in turn, and merges only the plans that are alike to all later ones."""
    near, mines, numbers, blanks, units = units_of(layout)
    order, wanted = sorted(numbers), set(filter(is_wanted, units))
    opens = {cell: {unit for unit in units if unit & near[cell]} for cell in order}
    items = {cell: opens[cell] & wanted | near[cell] & mines for cell in order}
    plans = {(frozenset(), ()): len(wanted)}
    for turn, cell in enumerate(order, 1):
        later, following = frozenset(order[turn:]), {}
        live = set().union(*(items[one] for one in later))
        rims = (one for one in later if any(unit & blanks for unit in opens[one] & opens[cell]))
        reach = later & near[cell] | {*rims}
        for (had, groups), cost in plans.items():
            joined, new = [one for one in groups if cell in one], items[cell] - had
            apart = [one for one in groups if cell not in one]
            more = 2 - len(joined) + len(new & mines) - len(new - mines)
            chorded = had | new, [*apart, reach.union(*joined)], cost + more
            for has, left, clicks in (had, groups, cost), chorded:
                left = sorted((one & later for one in left if one & later), key=sorted)
                key = has & live, tuple(left)
                following[key] = min(following.get(key, clicks), clicks)
        plans = following
    return min(plans.values())


def layout_of(rows, cols, seed, densities=(0.1, 0.2, 0.3)):
    mines = round(rows * cols * densities[seed % len(densities)])
    return str(Board.random(rows, cols, mines, seed=seed)).split()


def test_it_equals_a_search_over_real_moves():
    every = (["".join(one[:3]), "".join(one[3:])] for one in product("EM", repeat=6))
    larger = (layout_of(*shape, seed) for shape in [(3, 3), (2, 5)] for seed in range(6))
    for layout in *every, *larger, ["EEE", "EME", "EEE"]:
        moves = fewest_clicks(layout)
        assert play(layout, moves).status == "won"
        assert len(moves) == by_real_moves(layout, lambda game: game.status == "won"), layout


@pytest.mark.parametrize("seed", range(60))
def test_what_the_search_drops_is_never_needed(seed):
    layout = layout_of(12, 5, seed)
    turned = ["".join(line) for line in zip(*layout, strict=True)]
    assert len(fewest_clicks(layout)) == len(fewest_clicks(turned)) == by_plain_sweep(layout)


@pytest.mark.parametrize("seed", range(60))
def test_the_shortest_way_to_a_part_of_the_3bv(seed):
    layout, generator = layout_of(10, 5, seed), random.Random(seed)
    game = Game.from_board(layout)
    for row, col in generator.sample(list(product(range(10), range(5))), 30):
        if layout[row][col] == "E":
            (game.flag if generator.random() < 0.1 else game.click)(row, col)
    moves = _fewest.shortest_way(game.board(), is_whole=False)
    after = play(layout, moves)
    solved = [unit for unit in units_of(layout)[-1] if all(game[cell] >= 0 for cell in unit)]
    assert len(solved) == measure_progress(game.board())[1]
    assert all(after[cell] >= 0 for unit in solved for cell in unit)
    assert len(moves) == by_plain_sweep(layout, solved.__contains__)


@pytest.mark.parametrize("seed", range(10))
def test_an_expert_board_is_won_in_as_few_from_any_side_and_no_more_than_zini(seed):
    layout = str(Board.random(*EXPERT, seed=seed)).split()
    moves, game = fewest_clicks(layout), Game.from_board(layout)
    assert play(layout, moves).status == "won" and len(moves) <= measure(layout).zini
    assert len(fewest_clicks(["".join(one) for one in zip(*layout[::-1], strict=True)])) == len(
        moves
    )
    for kind, row, col in moves[:40]:
        getattr(game, kind)(row, col)
    assert fewest_clicks(game.board()) == moves


def test_a_large_board_whose_mines_lie_apart():
    board = Board.random(200, 200, 300, seed=1)
    assert play(board, fewest_clicks(board)).status == "won"


def test_past_a_limit_it_gives_up(monkeypatch):
    for board in Board.random(100, 100, 2000, seed=1), Board.random(1001, 1000, 0):
        with pytest.raises(solver.TooHardError, match="limit"):
            fewest_clicks(board)
    monkeypatch.setattr(_fewest, "WORK_LIMIT", 3_000_000)
    with pytest.raises(solver.TooHardError, match="limit of work or memory"):
        fewest_clicks(Board.random(24, 30, 150, seed=1))


HARD = Board.random(30, 40, 300, seed=0)  # It takes all of the limit of work.


def test_ctrl_c_stops_it_and_other_threads_run_meanwhile(hears_ctrl_c, monkeypatch):
    monkeypatch.setattr(_fewest, "WORK_LIMIT", 2**35)
    begun = threading.Event()
    monkeypatch.setattr(solver, "check_stop", begun.set)
    thread = threading.Thread(target=lambda: begun.wait(60) and signal.raise_signal(signal.SIGINT))
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        fewest_clicks(HARD)
    thread.join()


def test_a_thread_can_be_stopped():
    stop = solver.Stop()
    stop.is_set = True
    with stop.watched(), pytest.raises(solver.Stopped):
        fewest_clicks(HARD)


def test_the_python_backend_says_what_is_missing(monkeypatch):
    monkeypatch.setattr(_backend, "BACKEND", "python")
    with pytest.raises(ImportError, match="needs the compiled extension"):
        fewest_clicks(["EM"])


def test_a_pickle_names_the_public_path():
    assert b"study" not in pickle.dumps((fewest_clicks, fewest_clicks(["EM"])))
