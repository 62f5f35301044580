"""Play many games with a strategy and report how many it wins, or compare two strategies.

A strategy is fast, strong, or FILE.py:FUNCTION. FUNCTION(view, mines) returns the (row, col) to
click, or a list of them; view[row][col] is 0 to 8, or -1 for a hidden cell. A seed gives the same
result on any number of jobs or machines. Ctrl-C prints the result so far.

examples:
  sweepcore simulate expert --games 100000 --jobs 2
  sweepcore simulate 20 30 100 --start opening --seed 1 --json
  sweepcore simulate beginner --strategy bot.py:move --against fast --first 0 0
"""

import argparse
import json
import sys
import warnings
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Any

from sweepcore import _arguments, formats, simulation
from sweepcore.cli import _options, _pools, _progress
from sweepcore.errors import REFUSALS, InputError, brief, printable
from sweepcore.simulation import Comparison, FileBot, Summary
from sweepcore.solver import STRATEGIES

_FORMS = f"{', '.join(STRATEGIES)} or FILE.py:FUNCTION"
_MAX_JOBS = 256


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [-h] SIZE [options]"
    _options.add_size(parser)
    parser.add_argument(
        "--games", type=int, default=10_000, metavar="N", help="how many to play (default: 10000)"
    )
    _options.add_seed(parser)
    _options.add_start(parser)
    parser.add_argument(
        "--first", type=int, nargs=2, metavar=("ROW", "COL"), help="every game's first click"
    )
    parser.add_argument("--strategy", default="fast", help=f"{_FORMS} (default: fast)")
    parser.add_argument(
        "--against", metavar="STRATEGY", help="play the same deals with this too, and compare"
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--jobs", type=int, default=1, metavar="N", help="games at once (default: 1)"
    )
    where.add_argument(
        "--dask", metavar="ADDRESS", help="play on the Dask cluster with this scheduler"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(arguments: argparse.Namespace) -> int:
    result = None
    try:
        with warnings.catch_warnings(), closing(_play(arguments)) as so_far:
            warnings.showwarning = _show_warning
            for latest in so_far:
                result = latest
    except KeyboardInterrupt:
        if result is not None:
            _print(result, arguments)
        _say(f"stopped after {result.a.games if result else 0:,} of {arguments.games:,} games")
        raise
    assert result is not None
    _print(result, arguments)
    return 0


def _play(arguments: argparse.Namespace) -> Generator[Comparison, None, None]:
    size = _options.size(arguments)
    jobs = _arguments.integer("--jobs", arguments.jobs, 1, _MAX_JOBS)
    named = {"--against": arguments.against, "--strategy": arguments.strategy}
    on_dask = arguments.dask is not None
    strategies = {
        name: _strategy(text, on_dask) for name, text in named.items() if text is not None
    }
    options = {name: getattr(arguments, name) for name in ("games", "seed", "start", "first")}
    plan = simulation.plan(*size, strategies, **options)
    bots = [one for one in strategies.values() if isinstance(one, FileBot)]
    with (
        _pools.cluster(arguments.dask, bots) if on_dask else _pools.threads(jobs, bots) as executor,
        _progress.bar("Playing", plan.games) as progress,
        closing(simulation.results(plan, executor)) as so_far,
    ):
        try:
            for result in so_far:
                yield result
                progress(result.a.games, plan.games)
        except (TypeError, *REFUSALS) as error:
            if not hasattr(error, "__notes__"):  # Only a bot's errors have a note, on their game.
                raise
            raise InputError(", ".join([str(error), *error.__notes__])) from error


def _strategy(text: str, on_dask: bool) -> str | FileBot:
    if text in STRATEGIES:
        return text
    path, _, name = text.rpartition(":")
    if not path or not name.isidentifier():
        raise InputError(f"{brief(text)} is not a strategy; give {_FORMS}")
    file = Path(path).expanduser()
    bot = FileBot(file.absolute(), formats.read_file(file), name)
    return bot.for_cluster() if on_dask else bot


def _print(result: Comparison, arguments: argparse.Namespace) -> None:
    if arguments.json:
        text = json.dumps(_as_json(result, arguments))
    elif arguments.against is None:
        text = f"Won {_wins(result.a)}, seed {result.a.seed}"
    else:
        text = _as_text(result, printable(arguments.against), printable(arguments.strategy))
    print(text, flush=True)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    _say(str(message))


def _say(message: str) -> None:
    print(f"sweepcore simulate: {printable(message)}", file=sys.stderr)


def _wins(summary: Summary) -> str:
    low, high = summary.interval
    return (
        f"{summary.wins:,} of {summary.games:,}: {summary.win_rate:.2%}"
        f" (95% interval {low:.2%} to {high:.2%})"
    )


def _as_text(result: Comparison, a: str, b: str) -> str:
    low, high = result.interval
    return (
        f"{b} won {_wins(result.b)}, and {result.only_b:,} that the other lost\n"
        f"{a} won {_wins(result.a)}, and {result.only_a:,} that the other lost\n"
        f"Difference: {100 * result.difference:+.2f} points for {b}"
        f" (95% interval {100 * low:+.2f} to {100 * high:+.2f}), seed {result.a.seed}"
    )


def _as_json(result: Comparison, arguments: argparse.Namespace) -> dict[str, Any]:
    rows, cols, mines = _options.size(arguments)
    heading = {"rows": rows, "cols": cols, "mines": mines, "start": arguments.start}
    heading |= _fields(result.a, "first", "seed", "games")
    each = "wins", "win_rate", "interval"
    if arguments.against is None:
        return heading | _fields(result.a, *each)
    return heading | {
        "a": {"strategy": arguments.against, **_fields(result.a, *each)},
        "b": {"strategy": arguments.strategy, **_fields(result.b, *each)},
        **_fields(result, "only_a", "only_b", "difference", "interval"),
    }


def _fields(result: Summary | Comparison, *names: str) -> dict[str, Any]:
    return {name: getattr(result, name) for name in names}
