"""Times solutions that passed, beside sweepcore, on boards of growing size."""

import threading
import time
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from sweepcore import BACKEND
from sweepcore.errors import InputError
from sweepcore.judge._build import Program
from sweepcore.judge._cases import Case
from sweepcore.judge._runner import Fault, Runner
from sweepcore.judge._verdict import our_seconds

SIDES = (10, 25, 50, 100, 200, 400)
DENSITY = 0.05

_FEWEST_RUNS, _MOST_RUNS = 3, 200
_SECONDS_A_BOARD = 0.2  # enough runs for a just-in-time compiler to warm up


class Timing(NamedTuple):
    name: str
    seconds: list[float]  # its best time on each board, as far as it got
    stopped_by: str | None = None  # why it got no further


def plotter() -> Callable[[Sequence[Timing], str], bytes]:
    """What draws a race. It raises ImportError without the plot extra."""
    from sweepcore.judge._plot import plot

    return plot


def course(seed: int) -> list[Case]:
    """For each side, a random board on which a click at the centre floods over half the cells."""
    random, cases = Random(seed), []
    for side in SIDES:
        while True:
            rows = (random.choices("ME", (DENSITY, 1 - DENSITY), k=side) for _ in range(side))
            case = Case(tuple(map("".join, rows)), (side // 2, side // 2))
            if 2 * sum(row.count("E") + row.count("M") for row in case.expected()) < side * side:
                cases.append(case)
                break
    return cases


def our_timing(cases: Sequence[Case]) -> Timing:
    return Timing(f"sweepcore ({BACKEND})", [_our_best(case) for case in cases])


def _our_best(case: Case) -> float:
    stopwatch = _Stopwatch()
    while stopwatch.wants_more():
        stopwatch.times.append(our_seconds(case))
    return min(stopwatch.times)


def their_timing(program: Program, cases: Sequence[Case], timeout: float) -> Timing:
    timing = Timing(program.source.name, [])
    with Runner(program, timeout, threading.Event()) as runner:
        for case in cases:
            try:
                # One load for all boards, so that a just-in-time compiler keeps its work.
                fault = None if timing.seconds else runner.load("deepest")
                best = fault or _their_best(runner, case)
            except InputError as error:  # a larger board can reach code that no case did
                best = Fault("refused", f"could not be run: {error}")
            if isinstance(best, Fault):
                return timing._replace(stopped_by=best.detail)
            timing.seconds.append(best)
    return timing


def _their_best(runner: Runner, case: Case) -> float | Fault:
    """The driver times the call alone. Each answer is checked."""
    stopwatch = _Stopwatch()
    while stopwatch.wants_more():
        runner.seconds = 0.0
        if fault := runner.check(case):
            return fault
        stopwatch.times.append(runner.seconds)
    return min(stopwatch.times)


class _Stopwatch:
    def __init__(self) -> None:
        self.times: list[float] = []
        self._end = time.monotonic() + _SECONDS_A_BOARD

    def wants_more(self) -> bool:
        runs = len(self.times)
        return runs < _FEWEST_RUNS or (runs < _MOST_RUNS and time.monotonic() < self._end)
