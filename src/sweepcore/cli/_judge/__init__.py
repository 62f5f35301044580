"""Check a solution to LeetCode 529, Minesweeper.

Runs the file's Solution().updateBoard as LeetCode would, on a few hundred
boards inside the problem's constraints. A failing case is shrunk and shown.

Exit status: 0 passed, 1 failed, 2 nothing to judge (no file, a syntax error,
no Solution.updateBoard).

This is no sandbox. The solution runs in a child process with limits on time
and memory, but with all your rights: judge only code that you would run.

example: sweepcore judge solution.py
"""

import argparse
from pathlib import Path

from sweepcore import _arguments
from sweepcore.cli._judge import cases, report, source, verdict
from sweepcore.cli._judge.runner import Runner

_LONGEST_TIMEOUT = 3600


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a Python file that defines class Solution")
    parser.add_argument(
        "--seed", type=int, default=529, help="seed of the random cases (default: %(default)s)"
    )
    parser.add_argument(
        "--timeout",
        type=float,
        default=3,
        metavar="SECONDS",
        help="time allowed for each case (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> int:
    seed = _arguments.seed(arguments.seed)
    if not 0 < arguments.timeout <= _LONGEST_TIMEOUT:
        raise ValueError(f"--timeout must be above 0 and at most {_LONGEST_TIMEOUT} seconds")
    solution = source.read(Path(arguments.file))
    with Runner(solution, arguments.timeout) as runner:
        outcome = verdict.judge(runner, list(cases.generate(seed)))
    if isinstance(outcome, verdict.Pass):
        print(report.passed(solution, outcome, seed))
        return 0
    print(report.failed(solution, outcome, seed))
    return 1
