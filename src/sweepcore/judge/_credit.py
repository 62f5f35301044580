"""Partial credit: runs the cases after the first that fails, and counts the passes by group."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sweepcore.judge._cases import GROUPS, Case, group_of
from sweepcore.judge._runner import Fault, Runner
from sweepcore.judge._symptoms import ENDLESS_RECURSION

Results = dict[int, Fault | None]  # For each case that was tried, by its index: None if it passed.

_SHORT_LIMIT = 1 / 10  # the share of the time limit for each case, once one has passed a limit
_MOST_OVERRUNS = 3  # After so many cases of a group pass a limit, its others are not tried.
_SAMPLE = 5  # How many cases of each group must crash before the judge gives up on a solution.


class Score(NamedTuple):
    group: str
    passed: int
    total: int
    untried: int


def scores(cases: Sequence[Case], results: Results) -> list[Score]:
    groups = list(map(group_of, cases))
    totals, tried = Counter(groups), Counter(groups[index] for index in results)
    passed = Counter(groups[index] for index, fault in results.items() if not fault)
    return [
        Score(group, passed[group], totals[group], totals[group] - tried[group])
        for group in GROUPS
        if totals[group]
    ]


def try_the_rest(runner: Runner, cases: Sequence[Case], results: Results) -> float:
    """Adds to `results` the cases after the first fault. Returns the time limit that it ends on."""
    limit = runner.timeout
    if _only_crashes(runner, cases, results):
        return limit
    overruns: Counter[str] = Counter()
    runner.load()
    for index, case in enumerate(cases):
        group = group_of(case)
        if index not in results and overruns[group] < _MOST_OVERRUNS:
            results[index] = _check(runner, case, limit)
        if fault := results.get(index):
            overruns[group] += _is_overrun(fault)
            if fault.runaway:
                limit = runner.timeout * _SHORT_LIMIT
    return limit


def _only_crashes(runner: Runner, cases: Sequence[Case], results: Results) -> bool:
    """Whether every case so far crashed, and a sample of each group does too.

    Each crash costs a new process. But one result of any other kind earns the solution every case,
    since a crash on some boards says little about the others.
    """
    for index in [*results, *_sample(cases)]:
        if index not in results:
            results[index] = _check(runner, cases[index], runner.timeout)
        fault = results[index]
        if not fault or fault.kind != "crash" or _is_overrun(fault):
            return False
    return True


def _sample(cases: Sequence[Case]) -> Iterator[int]:
    """The indexes of each group's smallest board, its largest, and some evenly between."""
    by_size = sorted(range(len(cases)), key=lambda index: sum(map(len, cases[index].board)))
    for group in GROUPS:
        if members := [index for index in by_size if group_of(cases[index]) == group]:
            last = len(members) - 1
            yield from (members[last * step // (_SAMPLE - 1)] for step in range(_SAMPLE))


def _check(runner: Runner, case: Case, limit: float) -> Fault | None:
    fault = runner.check(case, limit)
    return fault and fault._replace(printed="")  # It can be long, and no report shows it.


def _is_overrun(fault: Fault) -> bool:
    """To fill a large stack can take a second, so endless recursion counts as a limit passed."""
    return fault.runaway or bool(re.search(ENDLESS_RECURSION, fault.detail))
