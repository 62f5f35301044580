"""Threads, meddling callbacks, leaks and failed allocations."""

import gc
import random
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from helpers import drawn, lists, python, view

from sweepcore import Board, BoardError, Game, Position, _backend, simulate, solver, update_board
from sweepcore._compiled import twin


def together(*jobs):
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(len(jobs)) as pool:
            return [future.result() for future in [pool.submit(job) for job in jobs]]
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize("make", [Board.random, Game])
def test_threads_that_share_a_board_or_a_game_move_one_at_a_time(backend, make):
    side = 600 if backend == "compiled" else 40
    for _ in range(10):
        shared, start = make(side, side, 0), threading.Barrier(4)

        def click(shared=shared, start=start):
            changed = shared.click(start.wait(), 0)
            return changed if make is not Game else len(changed)

        assert sorted(together(*[click] * 4)) == [0, 0, 0, side * side]


def test_threads_on_one_game_leave_a_history_that_replays(backend):
    game = Game(12, 12, {1: 8, 2: 4}, seed=1)

    def play():
        rng = random.Random(threading.get_ident())
        for _ in range(500):
            rng.choice([game.click, game.flag, game.chord])(rng.randrange(12), rng.randrange(12))
            if game.copy().status != "playing" or rng.random() < 0.3:
                game.undo()

    together(*[play] * 4)
    replay = Game(12, 12, {1: 8, 2: 4}, seed=1)
    assert all(getattr(replay, kind)(row, col) for kind, row, col in game.moves)
    assert replay.view() == game.view()


def test_threads_on_separate_boards_do_not_meet():
    boards = [Board.random(500, 500, 10_000, seed=1) for _ in range(5)]
    expected = boards.pop()
    counts = together(*[lambda board=board: board.click(250, 250) for board in boards])
    assert counts == [expected.click(250, 250)] * 4 and counts[0] > 100_000
    assert boards == [expected] * 4


def test_a_large_flood_lets_other_threads_run():
    def seen_half_written():
        cells = bytearray(b"E") * 6000**2
        thread = threading.Thread(target=twin.click, args=(cells, 6000, 6000, 0, 0))
        thread.start()
        while thread.is_alive():
            if cells[0] != cells[-1]:
                return True
        return False

    assert any(seen_half_written() for _ in range(200))  # a busy machine may look too late


def test_a_list_that_another_thread_resizes_never_crashes(backend):
    board, stop = lists(("E" * 70 + " ") * 30), threading.Event()

    def meddle():
        rng = random.Random(0)
        while not stop.is_set():
            row = board[rng.randrange(30)]
            row.clear()
            row.extend("E" * 70)
            board.append(board.pop(rng.randrange(30)))

    def click():
        try:
            for _ in range(5000 if backend == "compiled" else 100):
                with suppress(BoardError, IndexError):
                    update_board(board, [0, 0])
        finally:
            stop.set()

    together(meddle, click)
    assert set("".join(map("".join, board))) <= {"E", "B"}


@pytest.mark.solver
def test_a_view_that_another_thread_resizes_never_crashes():
    codes, stop = view(("E" * 70 + " ") * 30), threading.Event()

    def meddle():
        rng = random.Random(0)
        while not stop.is_set():
            row = codes[rng.randrange(30)]
            row.clear()
            row.extend([-1] * 70)

    def solve():
        answers = []
        try:
            while len(answers) < 300:
                with suppress(BoardError):
                    answers.append(solver.probabilities(codes, 21)[29][69])
        finally:
            stop.set()
        return answers

    assert together(meddle, solve)[1] == pytest.approx([0.01] * 300)


def test_an_index_that_changes_the_board_is_read_first(backend):
    board = lists("EEE EEE EEE")

    class Shrinking:
        def __index__(self):
            del board[1:]
            return 2

    with pytest.raises(IndexError, match="rows run from 0 to 0"):
        update_board(board, [Shrinking(), 0])
    assert drawn(board) == "EEE"


@pytest.mark.parametrize("victim", ["board", "rows"])
def test_a_cell_whose_finalizer_empties_the_board_is_an_error(backend, victim):
    board = lists("EEE EEE EEE")

    class Saboteur(str):
        def __del__(self):
            for target in [board] if victim == "board" else board:
                target.clear()

    board[0][0] = Saboteur("E")
    with pytest.raises(BoardError, match="changed shape during the click"):
        update_board(board, (0, 0))


def test_a_str_subclass_is_asked_nothing(backend):
    class Liar(str):
        def __eq__(self, other):
            raise AssertionError

        __hash__ = __len__ = __str__ = __eq__

    board = [[Liar("E"), Liar("M")]]
    assert update_board(board, (0, 0))[0][0] == "1"


@pytest.mark.solver
@pytest.mark.parametrize("read", [solver.probabilities, Position])
def test_a_view_whose_cells_empty_it_never_crashes(read):
    class Emptying:
        def __index__(self):
            for line in codes:
                line.clear()
            codes.clear()
            return -1

    codes = [[Emptying(), -1], [-1, -1]]
    with pytest.raises(BoardError, match=r"no rows|changed while"):
        read(codes, 1)


def kept_by(call, times, watched):
    """The bytes that so many calls keep, and the references to each watched object."""

    def run(times):
        for _ in range(times):
            with suppress(BoardError, IndexError, TypeError):
                call()
        # The interpreter's method cache keeps thousands of the names that reprlib makes up.
        (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
        gc.collect()
        return [tracemalloc.get_traced_memory()[0], *map(sys.getrefcount, watched)]

    tracemalloc.start()
    try:
        before, after = run(times // 10), run(times)
    finally:
        tracemalloc.stop()
    memory, *references = (new - old for old, new in zip(before, after, strict=True))
    return memory, references


def check_for_leaks():
    bad_cell, click, cells = object(), (0, 0), bytearray(b"E" * 300 * 300)
    played, game, position = lists("1M"), Game(9, 9, 10, seed=0), view("1EE EEE")
    wide, shared = [["E"] * 5000 + [bad_cell]], [["E"]] * 100
    large = Game.from_board(Board.random(300, 300, 0))
    watched = bad_cell, click, cells, played, played[0], position[0], "E", "B", "1"
    calls = [
        (5000, lambda: update_board(played, click)),
        (5000, lambda: update_board([["E", "E", "M"]], click)),
        (5000, lambda: twin.click(cells, 300, 300, 300, 0)),
        (2000, lambda: update_board(played, (2, 0))),
        (2000, lambda: update_board([["E", bad_cell]], click)),
        (2000, lambda: update_board(played, bad_cell)),
        (2000, lambda: update_board(shared, click)),
        (2000, lambda: (game.click(0, 0), game.undo())),
        (1000, lambda: solver.probabilities(position, 2)),
        (1000, lambda: solver.probabilities(position, 9)),
        (1000, lambda: solver.best_move(position, 1)),
        (1000, lambda: update_board(wide, click)),
        (300, lambda: (large.click(0, 0), large.undo())),
        (300, lambda: simulate(5, 5, 3, games=2, start="no-guess")),
        (300, lambda: simulate(5, 5, 9, games=2, start="no-guess-dense")),
    ]
    for number, (times, call) in enumerate(calls):
        memory, references = kept_by(call, times, watched)
        # Under a word a call, which is less than any object or block.
        assert memory < 4 * times and not any(references), (number, memory, references)

    hoard = []
    memory, references = kept_by(lambda: hoard.append(click), 300, [click])
    assert memory >= 4 * 300 and references == [300], "a leak of one pointer a call must show"


def in_a_new_interpreter(code):
    """No thread that another test left can allocate there, or be hit by a failed allocation."""
    result = python(f"import sys; sys.path[:0] = {sys.path!r}; from test_safety import *; {code}")
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.solver
def test_calls_leak_neither_memory_nor_references():
    in_a_new_interpreter("check_for_leaks()")


def failing_in_turn(make, act, look):
    """Fails the first allocation of `act`, then the second, and so on, until it gets through."""
    import _testcapi

    expected = make()
    act(expected)
    number = failures = 0
    taken = []
    while number <= failures + 20:
        subject = make()
        taken += range(1000, 1200)  # Python 3.14 keeps spare ints, which need no allocation.
        _testcapi.set_nomemory(number, number + 1)
        try:
            act(subject)
        except MemoryError:
            _testcapi.remove_mem_hooks()
            assert look(subject) == look(make()), number
            failures += 1
        else:
            _testcapi.remove_mem_hooks()
            assert look(subject) == look(expected), number
        number += 1
    return failures


def game_state(game):
    return game.view(), game.moves, game.status, game.mines_left


def chord_ready():
    game = Game.from_board(["E" * 400] * 199 + ["E" * 399 + "B"])
    game.flag(0, 0)
    return game


def flooded():
    game = chord_ready()
    game.chord(199, 399)
    return game


ALLOCATIONS = {
    "lists": (lambda: lists(("E" * 300 + " ") * 200), lambda b: update_board(b, (0, 0)), drawn),
    "board": (lambda: Board.random(600, 600, 0), lambda board: board.click(0, 0), str),
    "window": (lambda: Board.random(40, 40, 0), lambda board: board.click(0, 0), str),
    "deal": (lambda: Game(300, 300, 9, seed=1), lambda game: game.click(0, 0), game_state),
    "chord": (chord_ready, lambda game: game.chord(199, 399), game_state),
    "flag": (chord_ready, lambda game: game.flag(199, 0), game_state),
    "undo": (flooded, Game.undo, game_state),
    "solver": (lambda: view("1EEE EEEE EE2E"), lambda v: solver.best_move(v, 3), str),
}


def check_failed_allocations():
    for name, steps in ALLOCATIONS.items():
        print(name, file=sys.stderr)  # so that a crash shows which one it was
        assert failing_in_turn(*steps) > 0


@pytest.mark.solver
def test_a_failed_allocation_is_a_memory_error_that_changes_nothing():
    pytest.importorskip("_testcapi")
    assert _backend.BACKEND == "compiled"
    in_a_new_interpreter("check_failed_allocations()")
