"""Print the safe cells, the certain mines, the odds and the best move, with why it is best.

FILE is a board with its mines in it, of which the solver sees only what a player would. Or it is
a screenshot of your own game, or its position typed: E, H, ? or # for hidden, F for a flag, and
digits. Flags are not trusted. Cells are (row, col), from 0. With no total of mines, the odds
assume a density.

examples:
  sweepcore solve shot.png -o answer.png
  sweepcore solve position.txt --mines 10
  sweepcore solve corner.txt --cut right,bottom --density 0.15
  sweepcore solve game.mine --why -o odds.svg
  sweepcore solve typed.txt --mines 10 --legend 'x=? .=B' --json
"""

import argparse
import json
from itertools import starmap
from pathlib import Path

from sweepcore import DETONATED, FLAG, BoardError, Position, Status, formats, render, solver
from sweepcore._words import aligned
from sweepcore.cells import Cell
from sweepcore.cli import _input, _output
from sweepcore.errors import InputError, brief
from sweepcore.solver import Analysis, Outcome, Reason

_Reasons = dict[Cell, Reason | None]  # None stands for a reason that is too hard to find.
_SCREENSHOTS = ".png", ".jpg", ".jpeg", ".webp"
_OF_OUTCOME = "risk", "numbers", "progress", "win_chance"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a board, a position, a screenshot or a saved game, or - for standard input",
    )
    parser.add_argument(
        "--mines", type=int, metavar="N", help="the total of mines, flagged ones included"
    )
    parser.add_argument(
        "--cut",
        action="append",
        metavar="SIDES",
        help="where the board goes on past the position: top, bottom, left, right (as in"
        " left,top), or all",
    )
    parser.add_argument(
        "--density",
        type=float,
        metavar="P",
        help=f"with no total, the share of hidden cells that are mines (default {solver.DENSITY})",
    )
    _input.add_legend(parser)
    parser.add_argument(
        "--why",
        action="store_true",
        help="give a reason for each certain cell, and compare the best guesses",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help="also draw the answer: in an .svg file, or on a screenshot as .png, .jpg or .webp",
    )


def run(arguments: argparse.Namespace) -> int:
    suffix = _checked_suffix(arguments.output)
    cut = arguments.cut and ",".join(arguments.cut)
    data = _input.read(arguments.file)
    _input.check_is_not(arguments.file, arguments.output)
    reading = _input.picture(data) if formats.is_picture(data) else None
    if reading:
        position = _input.pictured(reading.position, mines=arguments.mines, cut=cut)
    elif suffix in _SCREENSHOTS:
        raise InputError(f"-o draws a {suffix} only on a screenshot; name an .svg file")
    else:
        position = _input.position(data, arguments.legend, mines=arguments.mines, cut=cut)
    density = solver.DENSITY if arguments.density is None else arguments.density
    try:
        found = solver.analysis_or_estimate(position, strategy="strong", density=density)
    except BoardError as error:
        if position.mines is not None or position.cut:
            raise
        raise BoardError(f"{error}; if this is part of a larger board, add --cut") from None
    if arguments.density is not None and position.mines is not None:
        _input.note(f"--density is not used, since the total of mines is known: {position.mines}")
    analysis, move = (found, found.move) if isinstance(found, Analysis) else (None, found)
    view = position.view
    status = Status.PLAYING if move or position.cut else Status.WON
    if any(DETONATED in line for line in view):
        status, move = Status.LOST, None
    reasons = solver.all_reasons(analysis) if analysis and arguments.why else None
    assumed = density if position.mines is None else None

    if reading and suffix in _SCREENSHOTS:
        from sweepcore.vision import draw_answer

        safe, mines = (analysis.safe, analysis.mines) if analysis else ((), ())
        drawn = draw_answer(data, reading, suffix, safe=safe, mines=mines, move=move)
        formats.write_file(arguments.output, drawn)
    elif suffix:
        shape, odds = (len(view), len(view[0])), analysis.odds if analysis else None
        _output.picture(
            arguments.output, shape, lambda at: view[at[0]][at[1]], odds, move, density=assumed
        )
    if arguments.json:
        answer = _as_json(analysis, status, move, reasons, assumed)
        if reading:
            answer |= {"position": str(position), "unread": reading.unread}
        print(json.dumps(answer))
        return 0
    if reading:
        print("Read from the picture:")
        _output.position(position)
    if status != Status.PLAYING:
        print(f"The game is over: it is {status}.")
    if analysis is None:
        print("Odds: too hard to find exactly")
    else:
        _print_analysis(view, analysis, reasons)
    if assumed is not None:
        print(render.write_density(assumed))
    print(_advice(position, status, move, is_exact=analysis is not None))
    if analysis and move:
        _print_why(analysis, reasons)
    return 0


def _checked_suffix(output: str | None) -> str:
    suffix = Path(output or "").suffix.lower()
    if output is not None and suffix not in (".svg", *_SCREENSHOTS):
        raise InputError(
            f"-o draws a picture, so name an .svg file, or a .png for a screenshot, not"
            f" {brief(output)}"
        )
    return suffix


def _print_why(analysis: Analysis, reasons: _Reasons | None) -> None:
    """With `--why` there are `reasons`, and those of a safe move have been printed."""
    if analysis.move not in (reasons or ()):
        print(f"  {analysis.why}")
    if reasons is None:
        return
    if guesses := solver.best_guesses(analysis):
        print(*_table(guesses), sep="\n")
    if analysis.win_chance is not None:
        print(f"Chance to win with best play: {render.write_odds(analysis.win_chance)}")


def _table(guesses: dict[Cell, Outcome]) -> list[str]:
    rows = [["Guess", "Risk", "Safe cell next", "Likeliest number", "Win"]]
    for cell, one in guesses.items():
        number = max(range(9), key=lambda shown: round(one.numbers[shown], 9))
        chances = one.risk, one.progress, one.numbers[number], one.win_chance
        risk, progress, shows, win = (
            "?" if chance is None else render.write_odds(chance, 1) for chance in chances
        )
        rows.append([str(cell), risk, progress, f"{number}: {shows:>5}", win])
    if all(one.win_chance is None for one in guesses.values()):
        rows = [row[:-1] for row in rows]
    return aligned(rows, str.rjust)


def _words(cell: Cell, reason: Reason | None) -> str:
    return str(reason) if reason else f"{cell} is certain, but the reason is too hard to find."


def _print_analysis(view: list[list[int]], analysis: Analysis, reasons: _Reasons | None) -> None:
    move, no_safe_cell = analysis.move, "none"
    if move and analysis.odds[move[0]][move[1]] == 0:
        no_safe_cell = "any one cell, as the first click"
    print(f"Safe: {' '.join(map(str, analysis.safe)) or no_safe_cell}")
    print(f"Mines: {' '.join(map(str, analysis.mines)) or 'none'}")
    if reasons:
        print("Why:", *starmap(_words, reasons.items()), sep="\n  ")
    print("Odds of a mine:")
    _output.grid(render.write_odds_grid(view, analysis.odds), spaced=True)


def _advice(position: Position, status: Status, move: Cell | None, *, is_exact: bool) -> str:
    if status == Status.LOST:
        return "Best move: none; a mine has gone off"
    if move is None:
        return f"Best move: none; every hidden cell{' in view' if position.cut else ''} is a mine"
    flag = "; take its flag off first" if position.view[move[0]][move[1]] <= FLAG else ""
    return f"Best move{'' if is_exact else ', by estimate'}: {move}{flag}"


def _as_json(
    analysis: Analysis | None,
    status: Status,
    move: Cell | None,
    reasons: _Reasons | None,
    density: float | None,
) -> dict[str, object]:
    answer: dict[str, object] = {"status": status, "move": move}
    for name in "win_chance", "safe", "mines", "odds":
        answer[name] = getattr(analysis, name) if analysis else None
    if status == Status.LOST:
        answer["win_chance"] = 0.0
    if move and reasons and move in reasons:  # Its proof is not sought twice.
        found = reasons[move]
        answer["why"] = solver.in_brief(found) if found else _words(move, None)
    else:
        answer["why"] = analysis.why if analysis and move else None
    if density is not None:
        answer["density"] = density
    if analysis and reasons is not None:
        answer["guesses"] = [
            {"cell": cell} | {name: getattr(one, name) for name in _OF_OUTCOME}
            for cell, one in (solver.best_guesses(analysis) if move else {}).items()
        ]
        answer["reasons"] = [
            {
                "cell": cell,
                "level": reason and reason.level.name,
                "clues": reason and reason.clues,
                "given": reason and reason.given,
                "uses_total": reason and reason.uses_total,
                "text": _words(cell, reason),
            }
            for cell, reason in reasons.items()
        ]
    return answer
