"""Review recorded games: the statistics, each move that was not safe, and how the game ended.

FILE is a replay (.avf, .evf, .mvf, .rmv or RAWVF) or a saved game. Several files, a folder or an
.evfs session give a table. Flags are not trusted. Cells are (row, col), from 0.

examples:
  sweepcore review game.avf
  sweepcore review game.avf -o page.html
  sweepcore review saved.json -o game.evf
  sweepcore review replays/ -o progress.html
  sweepcore review replays/ -o games.csv
  sweepcore review replays/ --json
"""

import argparse
import json
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from sweepcore import formats, render, study
from sweepcore.cli import _input, _output, _progress
from sweepcore.cli._output import PAGES
from sweepcore.cli._review_data import document, spreadsheet, spreadsheet_row
from sweepcore.cli._review_text import account, table_of_games, table_row
from sweepcore.cli._review_threads import for_each
from sweepcore.errors import InputError, TooHardError, printable
from sweepcore.formats import replays
from sweepcore.study import GameFile, Replay, Review

_SOME_FAILED = 2
_SUFFIXES = (*PAGES, ".csv", *replays.WRITTEN)


class _Reviewed(NamedTuple):
    """All that is kept of one game among many."""

    printed: dict[str, Any]  # Its row of the table, or its JSON.
    written: Any  # Its part of the file that -o names.
    problem: str = ""  # Why it could not be reviewed.


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a replay, a saved game, a folder or .evfs of them, or - for standard input",
    )
    parser.add_argument("--json", action="store_true", help="print everything as JSON")
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help="also write a page (.html) of one game or of the progress over many, a table (.csv),"
        " or one game as a replay (.evf or .rawvf)",
    )


def run(arguments: argparse.Namespace) -> int:
    output, as_json = arguments.output, arguments.json
    games = [game for name in arguments.files for game in _games(name)]
    suffix = _output.checked_suffix(output, _SUFFIXES, inputs=[game.file for game in games])
    if suffix in replays.WRITTEN and len(games) > 1:
        raise InputError(f"{suffix} holds one game; name one file, or one game as FILE.evfs/NAME")
    if suffix not in replays.WRITTEN and (len(games) > 1 or not games[0].is_named):
        return _review_many(games, as_json, output, suffix)
    name, game = games[0].name, study.game_in(games[0].read())
    with _progress.bar("Reviewing", len(game.moves)) as progress:
        report = Review(game, progress)
    spent = study.economy_of(report)
    if suffix in PAGES:
        with _progress.bar("Drawing", len(report.steps)) as progress:
            text = render.write_page(study.film_of(report, progress))
        formats.write_file(output, text.encode())
    elif suffix in replays.WRITTEN:
        (game if isinstance(game, Replay) else study.replay_of(game)).save(output)
    elif suffix:
        formats.write_file(output, spreadsheet([spreadsheet_row(name, report, spent)]))
    print(json.dumps(document(name, report, spent)) if as_json else account(report, spent))
    return 0


def _games(name: str) -> list[GameFile]:
    return study.split_games(name, _input.read(name)) if name == "-" else study.find_games(name)


def _review_many(games: Sequence[GameFile], as_json: bool, output: str | None, suffix: str) -> int:
    results = for_each(games, partial(_reviewed, as_json, suffix))
    rows = [one.printed for one in results if not one.problem]
    if output is not None and rows:  # This comes first, since a pipe may close on the table.
        parts = [one.written for one in results if not one.problem]
        data = render.write_progress(parts).encode() if suffix in PAGES else spreadsheet(parts)
        formats.write_file(output, data)
    if as_json:
        print(json.dumps([one.printed for one in results]), flush=True)
    elif rows:
        print(table_of_games(rows), flush=True)
    for game, one in zip(games, results, strict=True):
        if one.problem:
            print(printable(f"sweepcore review: {game.name}: {one.problem}"), file=sys.stderr)
    return _SOME_FAILED if len(rows) < len(games) else 0


def _reviewed(as_json: bool, suffix: str, game: GameFile) -> _Reviewed:
    try:
        report = Review(study.game_in(game.read()))
    except (OSError, InputError, TooHardError) as error:
        problem = getattr(error, "strerror", None) or str(error)
        return _Reviewed({"file": game.name, "error": problem}, None, problem)
    facts = game.name, report, study.economy_of(report)
    written: object = None
    if suffix:
        written = study.charted(*facts) if suffix in PAGES else spreadsheet_row(*facts)
    return _Reviewed(document(*facts) if as_json else table_row(*facts), written)
