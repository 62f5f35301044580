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
import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sweepcore import formats, render, study
from sweepcore._words import aligned, counted
from sweepcore.cli import _input, _progress
from sweepcore.cli._review_threads import for_each
from sweepcore.errors import InputError, TooHardError, brief, printable
from sweepcore.formats import replays
from sweepcore.study import (
    GUESSES,
    UNJUDGED,
    Economy,
    GameFile,
    Replay,
    Review,
    Statistics,
    labelled,
    summary_of,
)

_SOME_FAILED = 2
_PAGES = (".html", ".htm")
_ECONOMY = ("fewest", "idle", "unused_flags", "longer_way")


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
    suffix = "" if output is None else _checked_suffix(output, games)
    if suffix in replays.WRITTEN and len(games) > 1:
        raise InputError(f"{suffix} holds one game; name one file, or one game as FILE.evfs/NAME")
    if suffix not in replays.WRITTEN and (len(games) > 1 or not games[0].is_named):
        return _review_many(games, as_json, output, suffix)
    name, game = games[0].name, study.game_in(games[0].read())
    with _progress.bar("Reviewing", len(game.moves)) as progress:
        report = Review(game, progress)
    spent = study.economy_of(report)
    if suffix in _PAGES:
        with _progress.bar("Drawing", len(report.steps)) as progress:
            text = render.write_page(study.film_of(report, progress))
        formats.write_file(output, text.encode())
    elif suffix in replays.WRITTEN:
        (game if isinstance(game, Replay) else study.replay_of(game)).save(output)
    elif suffix:
        formats.write_file(output, _spreadsheet([_cells(name, report, spent)]))
    print(json.dumps(_document(name, report, spent)) if as_json else _account(report, spent))
    return 0


def _games(name: str) -> list[GameFile]:
    return study.split_games(name, _input.read(name)) if name == "-" else study.find_games(name)


def _checked_suffix(output: str, games: Sequence[GameFile]) -> str:
    """A name that will not do is refused before the work, which may be long."""
    path = Path(output)
    if path.suffix.lower() not in (*_PAGES, ".csv", *replays.WRITTEN):
        raise InputError(f"-o {brief(output)}: the name must end in .html, .csv, .evf or .rawvf")
    if not path.parent.is_dir():
        raise InputError(f"{output}: there is no folder {path.parent}")
    if path.exists() and any(os.path.exists(one.name) and path.samefile(one.name) for one in games):
        raise InputError(f"{output} is being reviewed, and -o would overwrite it")
    return path.suffix.lower()


def _review_many(games: Sequence[GameFile], as_json: bool, output: str | None, suffix: str) -> int:
    results = for_each(games, partial(_reviewed, as_json, suffix))
    rows = [one.printed for one in results if not one.problem]
    if as_json:
        text = json.dumps([one.printed for one in results])
    else:
        if all(row["Help"] == "-" for row in rows):
            for row in rows:
                del row["Help"]
        text = _table(rows) if rows else ""
    if output is not None and rows:  # This comes first, since a pipe may close on the table.
        parts = [one.written for one in results if not one.problem]
        data = render.write_progress(parts).encode() if suffix in _PAGES else _spreadsheet(parts)
        formats.write_file(output, data)
    if text:
        print(text, flush=True)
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
    written = study.played(*facts) if suffix in _PAGES else suffix and _cells(*facts)
    return _Reviewed(_document(*facts) if as_json else _row(*facts), written)


def _document(name: str, report: Review, spent: Economy | None) -> dict[str, Any]:
    game = summary_of(report)
    steps = zip(report.steps, game.times, study.stakes_in(report), strict=True)
    return {
        "file": name,
        "player": game.player,
        "date": game.date and game.date.isoformat(),
        "rows": game.shape[0],
        "cols": game.shape[1],
        "mines": game.mines,
        "result": game.result,
        "won": game.result == "won",
        **(game.figures._asdict() if game.figures else dict.fromkeys(Statistics._fields)),
        "clicks": game.clicks and game.clicks._asdict(),
        **{part: spent and getattr(spent, part) for part in _ECONOMY},
        "luck": report.luck,
        "help": game.assistance._asdict(),
        "ending": str(report),
        "steps": [
            step._asdict()
            | {"move": step.move._asdict(), "time": time, "stakes": stakes and stakes._asdict()}
            for step, time, stakes in steps
        ],
    }


def _spreadsheet(rows: Sequence[dict[str, Any]]) -> bytes:
    return formats.write_spreadsheet([rows[0], *(row.values() for row in rows)])


def _cells(name: str, report: Review, spent: Economy | None) -> dict[str, Any]:
    """A spreadsheet's row. It has no "2/11", which would be taken for a date."""
    game = summary_of(report)
    verdicts = [step.verdict for step in report.steps]
    cells = {
        "date": game.date and game.date.replace(tzinfo=None, microsecond=0),
        "player": game.player,
        "rows": game.shape[0],
        "cols": game.shape[1],
        "mines": game.mines,
        "result": game.result,
        **(game.figures._asdict() if game.figures else dict.fromkeys(Statistics._fields)),
        "clicks": spent and spent.clicks,
        **{part: spent and getattr(spent, part) for part in _ECONOMY},
        "forced_guesses": verdicts.count("guess"),
        "needless_guesses": verdicts.count("needless-guess"),
        "unjudged": sum(verdict in UNJUDGED for verdict in verdicts),
        "luck": report.luck,
        "lost_by": verdicts[-1] if verdicts and game.result == "lost" else None,
        "help": str(game.assistance),
        "file": name,
    }
    return {key: round(one, 4) if isinstance(one, float) else one for key, one in cells.items()}


def _row(name: str, report: Review, spent: Economy | None) -> dict[str, str]:
    game = summary_of(report)
    verdicts = [step.verdict for step in report.steps]
    guesses = sum(verdict in GUESSES for verdict in verdicts)
    return {
        "Result": game.result,
        "Board": f"{game.shape[0]}x{game.shape[1]}/{game.mines}",
        **(labelled(game.figures) | spent.labelled() if game.figures and spent else {}),
        "Guesses": str(guesses) + "+" * any(verdict in UNJUDGED for verdict in verdicts),
        "Luck": _odds(report.luck),
        "Lost by": verdicts[-1] if verdicts and game.result == "lost" else "-",
        "Help": str(game.assistance) or "-",
        "File": name,  # It is last because a name's width on a terminal is not its length.
    }


def _account(report: Review, spent: Economy | None) -> str:
    game = summary_of(report)
    player = f", played by {printable(game.player)}" if game.player else ""
    mines = counted(game.mines, "mine")
    parts = [f"{game.shape[0]}x{game.shape[1]} with {mines}{player}"]
    if game.figures and spent:
        parts += _table([labelled(game.figures) | spent.labelled()]), str(spent)
    steps = zip(report.steps, game.times, study.stakes_in(report), strict=True)
    rows = [
        {
            "Move": str(number),
            "Time": "-" if time is None else f"{time:.2f}",
            "Played": f"{step.move.kind} ({step.move.row}, {step.move.col})",
            "Verdict": step.verdict,
            "Risk": _odds(step.risk),
            "Best": str(step.best or "-"),
            "Its risk": _odds(step.best_risk),
        }
        | (_to_win(stakes) if stakes else {})
        for number, (step, time, stakes) in enumerate(steps, 1)
        if step.verdict not in ("first", "flag", "safe")
    ]
    if rows:
        parts.append(_table(rows))
    return "\n\n".join([*parts, str(report)])


def _to_win(stakes: study.Stakes) -> dict[str, str]:
    own, best = stakes.written()
    return {"To win": own, "At best": f"{best} at {stakes.best}"}


def _odds(chance: float | None) -> str:
    return "-" if chance is None else render.write_odds(chance)


def _table(rows: Sequence[dict[str, str]]) -> str:
    names = max((list(row) for row in rows), key=len)
    lines = [names, *([printable(row.get(name, "-")) for name in names] for row in rows)]
    return "\n".join(aligned(lines))
