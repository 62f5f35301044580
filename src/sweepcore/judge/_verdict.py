"""Runs the cases in order, and looks into the first that fails."""

import re
import time
from collections.abc import Sequence
from typing import NamedTuple

from sweepcore.errors import InputError
from sweepcore.judge import _credit
from sweepcore.judge._cases import Case, opened
from sweepcore.judge._credit import Results, Score
from sweepcore.judge._mistakes import diagnose
from sweepcore.judge._pastes import PYTHON_2
from sweepcore.judge._runner import Fault, LoadMode, Runner
from sweepcore.judge._shrink import shrink
from sweepcore.update import update_board

_SEARCH_SECONDS = 2  # for shrinking a case, or for finding the earlier one that spoils it
_RESTARTS = 20  # The search also gets the time to start the runtime this many times.
_GLANCE = 1 / 20  # the share of the time limit that a runaway gets at each step of shrinking
_DEEPEST_CASES = 6  # how many of the longest floods are tried at the runtime's own recursion limit
_PYTHON_2_TEMPLATE = re.compile(r"^[ \t]*class\s+Solution\s*\(\s*object\s*\)", re.MULTILINE)


class Pass(NamedTuple):
    total: int
    their_seconds: float
    our_seconds: float
    overflow: Case | None  # a case that fails with the runtime's usual stack
    scores: Sequence[Score]


class Failure(NamedTuple):
    fault: Fault
    case: Case | None = None  # None if the file itself failed to run
    number: int = 0  # the case's place in the list, from 1
    total: int = 0
    shrunk: bool = False
    passes_alone: bool = False
    earlier: Case | None = None  # a case that makes this one fail by running first
    scores: Sequence[Score] = ()
    mistake: str | None = None  # a sentence on the usual mistake that explains every result


def judge(runner: Runner, cases: Sequence[Case]) -> Pass | Failure:
    if fault := runner.load():
        _refuse_python_2(runner, fault, None)
        return Failure(fault, total=len(cases), scores=_credit.scores(cases, {}))
    results: Results = {}
    for index, case in enumerate(cases):
        fault = results[index] = runner.check(case)
        if fault:
            return _failure(runner, cases, results, fault)
    their_seconds, ours = runner.seconds, sum(map(our_seconds, cases))
    runner.locates = False
    return Pass(
        len(cases), their_seconds, ours, _overflow(runner, cases), _credit.scores(cases, results)
    )


def _failure(runner: Runner, cases: Sequence[Case], results: Results, fault: Fault) -> Failure:
    """`fault` is the last of the `results`, and the only one that is no pass."""
    number = len(results)
    runner.locates = False
    _refuse_python_2(runner, fault, cases[number - 1])
    failure = _explain(runner, fault, cases[number - 1], cases[: number - 1])
    limit = _credit.try_the_rest(runner, cases, results)
    tried = [(cases[index], result) for index, result in results.items()]
    mistake = diagnose(tried, lambda probe: runner.check(probe, limit))
    scores = _credit.scores(cases, results)
    return failure._replace(number=number, total=len(cases), scores=scores, mistake=mistake)


def _refuse_python_2(runner: Runner, fault: Fault, case: Case | None) -> None:
    """Raises if a file with the site's Python 2 template fails only because this is Python 3."""
    source = runner.source
    if source.language.name != "python" or not _PYTHON_2_TEMPLATE.search(source.text):
        return

    def fails(mode: LoadMode) -> bool:
        return bool(runner.load(mode) or (case and runner.check(case)))

    if not fails("python2") and fails("deep"):
        place = f", line {fault.lines[0]}" if fault.lines else ""
        raise InputError(
            f"{source.name}{place}: {PYTHON_2}, in which / gives a float, and range, map, filter"
            f" and zip give no list: it {fault.detail}"
        )


def _explain(runner: Runner, fault: Fault, case: Case, before: Sequence[Case]) -> Failure:
    """Shrinks the case or, if it passes alone, looks for the earlier case that spoils it."""
    deadline = time.monotonic() + _SEARCH_SECONDS + _RESTARTS * runner.start_seconds
    glance = runner.timeout * _GLANCE if fault.runaway else None

    def alone(case: Case, timeout: float | None) -> Fault | None:
        return runner.load() or runner.check(case, timeout)

    def alike(other: Fault | None) -> bool:
        return other is not None and (other.runaway if fault.runaway else other.kind == fault.kind)

    if not alone(case, glance):
        for earlier in reversed(before):
            if time.monotonic() > deadline:
                break
            if not alone(earlier, glance) and (again := runner.check(case, glance)):
                shown = fault if again.runaway else again
                return Failure(shown, case, passes_alone=True, earlier=earlier)
        return Failure(fault, case, passes_alone=True)

    smallest = shrink(case, lambda smaller: alike(alone(smaller, glance)), deadline)
    # A case that outlasts a glance may only be slow, so the last word has the full time limit.
    runner.locates = True
    confirmed = smallest != case and alone(smallest, None)
    runner.locates = False
    if confirmed:
        return Failure(confirmed, smallest, shrunk=True)
    return Failure(fault, case)


def our_seconds(case: Case) -> float:
    board = case.grid()
    start = time.perf_counter()
    update_board(board, case.click)
    return time.perf_counter() - start


def _overflow(runner: Runner, cases: Sequence[Case]) -> Case | None:
    """Tries the longest floods at the runtime's own limit, which a solution is free to raise."""
    if not runner.source.language.shallow_note:
        return None
    for case in sorted(cases, key=opened, reverse=True)[:_DEEPEST_CASES]:
        fault = runner.load("plain") or runner.check(case)
        if fault and not fault.runaway:
            return case
    return None
