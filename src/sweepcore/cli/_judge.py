"""Check solutions to LeetCode 529, Minesweeper.

Runs each updateBoard as LeetCode would, on a few hundred boards inside the
problem's constraints. A failing case is shrunk and shown. A folder is a class:
each file, folder, .zip or .ipynb in it is one student, and gets one row.

The suffix picks the language: Python, Java, C++, C, C#, Kotlin, JavaScript,
TypeScript, Go or Rust, with the toolchain on your PATH.

On Linux a solution is confined: it reaches none of your files, no network and
no other process. Where it cannot be, one file runs with all your rights, and
more than one needs --trust.

Exit status, the worst of the rows': 0 passed, 1 failed, 2 nothing to judge
(no file, no toolchain, a compile error, no updateBoard).

examples:
  sweepcore judge solution.py
  sweepcore judge homework/ -o marks.csv -o marks.html
  sweepcore judge Solution.java solution.rs --bench -o race.png
  sweepcore judge --cases cases.json
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from sweepcore import _arguments, formats, judge
from sweepcore.cli import _output, _progress
from sweepcore.errors import InputError, missing_extra

_LONGEST_TIMEOUT = 3600
_PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_NO_RACE = "No solution passed, so none was timed."
_MARKS = {".csv": judge.marks_csv, ".html": judge.marks_html, ".htm": judge.marks_html}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="a solution, or a folder of them")
    parser.add_argument(
        "--language",
        type=_language,
        help=f"use this, whatever the suffix says: {', '.join(judge.LANGUAGES)}",
    )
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
    parser.add_argument("--json", action="store_true", help="print the verdicts as JSON")
    parser.add_argument("--cases", metavar="OUT", help="write the cases and answers, as JSON")
    parser.add_argument(
        "--bench", action="store_true", help="time the passing solutions beside sweepcore"
    )
    parser.add_argument(
        "-o",
        "--output",
        action="append",
        default=[],
        metavar="OUT",
        help=f"write the marks (.csv .html), or plot the times ({' '.join(_PLOT_SUFFIXES)})",
    )
    parser.add_argument(
        "--trust", action="store_true", help="run solutions unconfined, with all your rights"
    )


def _language(name: str) -> judge.Language:
    try:
        return judge.language_named(name)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def run(arguments: argparse.Namespace) -> int:
    seed = _arguments.seed(arguments.seed)
    _check(arguments)
    outputs = {Path(output): _kind(output, arguments) for output in arguments.output}
    plot = _plotter() if set(outputs.values()) - set(_MARKS) else None
    paths = [Path(path) for path in arguments.paths]
    own = [*outputs, *map(Path, filter(None, [arguments.cases]))]
    roster = None
    if paths:
        roster = judge.Roster(paths, timeout=arguments.timeout, trust=arguments.trust, outputs=own)
    cases = list(judge.generate(seed))
    if arguments.cases is not None:
        formats.write_file(arguments.cases, f"{judge.cases_json(cases)}\n".encode())
    if not roster:
        return 0

    with _progress.bar("Judged") as progress:
        rows = roster.judge(cases, arguments.language, progress)
    for output, kind in outputs.items():
        if kind in _MARKS:
            formats.write_file(output, _MARKS[kind](rows, cases, seed))
    if not arguments.json:
        _print(rows, seed, roster.is_class)

    lanes = []
    if arguments.bench:
        with _progress.bar("Timed") as progress:
            lanes = roster.race(rows, seed, progress)
    if arguments.json:
        print(judge.verdicts_json(rows, lanes))
    elif arguments.bench:
        print("", judge.times_table(lanes) if lanes else _NO_RACE, sep="\n")
    for output, kind in outputs.items():
        if plot and lanes and kind not in _MARKS:
            formats.write_file(output, plot(lanes, kind[1:]))
    return max(row.status for row in rows)


def _check(arguments: argparse.Namespace) -> None:
    if not 0 < arguments.timeout <= _LONGEST_TIMEOUT:
        raise InputError(f"--timeout must be above 0 and at most {_LONGEST_TIMEOUT} seconds")
    needs_paths = arguments.bench or arguments.json or arguments.output
    if not arguments.paths and (arguments.cases is None or needs_paths):
        raise InputError("name a solution, or a folder of them (see sweepcore judge --help)")
    if "" in arguments.paths:
        raise InputError("a path is empty; name a solution, or a folder of them")
    if "-" in (arguments.cases, *arguments.paths):
        devices = "" if sys.platform == "win32" else ", or use /dev/stdin or /dev/stdout"
        raise InputError(f"- is no file here; name one{devices}")
    # Without this, `judge --cases solution.py` would write over the solution.
    if arguments.cases is not None and (
        Path(arguments.cases).suffix.lower() in judge.BY_SUFFIX
        or Path(arguments.cases).resolve() in [Path(path).resolve() for path in arguments.paths]
    ):
        raise InputError(f"{arguments.cases} is a solution's name; try --cases cases.json")


def _kind(output: str, arguments: argparse.Namespace) -> str:
    suffix = _output.checked_suffix(output, (*_MARKS, *_PLOT_SUFFIXES), inputs=arguments.paths)
    if suffix in _PLOT_SUFFIXES and not arguments.bench:
        raise InputError(f"-o {output} plots the times of --bench; add that option")
    return suffix


def _plotter() -> Callable[[Sequence[judge.Timing], str], bytes]:
    try:
        return judge.plotter()
    except ImportError:
        raise missing_extra("a plot", "plot") from None


def _print(rows: Sequence[judge.Row], seed: int, is_class: bool) -> None:
    if is_class:
        print(judge.verdicts_table(rows, seed), flush=True)
    elif rows[0].verdict == "error":
        print(f"sweepcore judge: {judge.report(rows[0], seed)}", file=sys.stderr)
    else:
        print(judge.report(rows[0], seed), flush=True)
