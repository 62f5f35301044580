import concurrent.futures
import multiprocessing
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from types import SimpleNamespace
from unittest import mock

import pytest
from bots import all_hidden, exhausted, nth_hidden

from sweepcore import BEGINNER, Game, Summary, compare, simulate, simulation, solver
from sweepcore.solver import _stop

pytestmark = pytest.mark.solver


class Recording(ThreadPoolExecutor):
    def __init__(self):
        super().__init__(1)
        self.futures = []

    def submit(self, *task):
        self.futures.append(super().submit(*task))
        return self.futures[-1]


def ctrl_c(*_):
    raise KeyboardInterrupt


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        yield executor


def test_a_bot_in_another_process_may_return_several_cells(processes):
    one_by_one = simulate(4, 4, 2, games=60, seed=3, strategy=nth_hidden(0))
    assert (
        simulate(4, 4, 2, games=60, seed=3, strategy=all_hidden, executor=processes) == one_by_one
    )


def test_every_executor_gives_the_same_result(processes):
    def run(executor):
        result = compare(6, 6, 8, "fast", solver.best_move, games=100, seed=5, executor=executor)
        return result, result.a.lost, result.b.lost

    with ThreadPoolExecutor(3) as threads:
        assert run(threads) == run(processes) == run(None)


def test_a_stop_iteration_keeps_its_note_on_every_executor(processes):
    note = f"in the game with seed {Summary(1, 0, 3).game_seed(0)}, at move 1"
    with ThreadPoolExecutor(1) as threads:
        for executor in None, threads, processes:
            with pytest.raises(RuntimeError, match="raised StopIteration") as caught:
                simulate(*BEGINNER, games=1, seed=3, strategy=exhausted, executor=executor)
            assert caught.value.__notes__ == [note]


def test_the_result_so_far_is_that_of_a_shorter_run_whichever_batch_ends_first():
    class LastFirst(Executor):
        """Plays the latest batch that it was handed, each time that the run waits."""

        def submit(self, *task):
            waiting.append((Future(), task))
            return waiting[-1][0]

    def play_one(*_):
        future, (function, *arguments) = waiting.pop()
        future.set_result(function(*arguments))
        return SimpleNamespace(done={future})

    waiting, both = [], {"a": nth_hidden(0), "b": nth_hidden(-1)}
    run = simulation.plan(3, 4, 2, both, games=40, seed=1, start="safe", first=None)
    with mock.patch("concurrent.futures.wait", play_one):
        results = list(simulation.results(run, LastFirst()))
    assert len(results) > 8 and results[-1].a.games == 40
    for result in results:
        shorter = compare(3, 4, 2, **both, games=result.a.games, seed=1)
        assert (result, result.a.lost, result.b.lost) == (shorter, shorter.a.lost, shorter.b.lost)


def test_work_is_handed_out_a_little_at_a_time():
    with Recording() as executor, pytest.raises(KeyboardInterrupt):
        simulate(3, 3, 1, games=10**15, executor=executor, progress=ctrl_c)
    assert len(executor.futures) <= 8


def test_ctrl_c_stops_a_thread_in_the_middle_of_a_search(monkeypatch):
    checks, check, searching = [], _stop.check, threading.Event()

    def counted():
        checks.append(check())
        if len(checks) == 2:  # the first comes before the search
            searching.set()

    monkeypatch.setattr(_stop, "check", counted)
    monkeypatch.setattr(concurrent.futures, "wait", lambda *_: ctrl_c(searching.wait(30)))
    with Recording() as executor, pytest.raises(KeyboardInterrupt):
        simulate(16, 30, 200, games=1, start="no-guess", executor=executor)
    assert searching.is_set() and executor.futures[0].result() is None


@pytest.mark.parametrize("start", ["no-guess", "no-guess-dense"])
def test_each_search_for_a_layout_can_be_stopped(start):
    stop = _stop.Stop()
    stop.is_set = True
    with stop.watched(), pytest.raises(_stop.Stopped):
        Game(200, 200, 16_000, seed=1, start=start).click(0, 0)


@pytest.mark.skipif(
    not hasattr(concurrent.futures, "InterpreterPoolExecutor"), reason="new in Python 3.14"
)
def test_a_pool_of_interpreters_is_told_what_is_true(monkeypatch):
    monkeypatch.delenv("SWEEPCORE_BACKEND", raising=False)  # or the worker cannot even import
    with (
        concurrent.futures.InterpreterPoolExecutor(1) as executor,
        pytest.raises(ImportError, match="subinterpreter") as refusal,
    ):
        simulate(*BEGINNER, games=1, executor=executor)
    assert "compiler" not in str(refusal.value)
