"""Print the safe cells, the certain mines, the odds and the best move, with why it is best.

FILE is a screenshot of your game, or its position typed: a digit for an open cell, F for a flag,
and ?, H, E or # for a hidden cell. It may also be a board or a saved game, of which the solver
sees only what a player would. Flags are not trusted. Cells are (row, col), from 0.

examples:
  sweepcore solve shot.png -o answer.png
  sweepcore solve position.txt --mines 10
  sweepcore solve corner.txt --cut right,bottom --density 0.15
  sweepcore solve saved.json --why -o odds.svg
  sweepcore solve typed.txt --mines 10 --legend 'x=? .=B' --json
"""

import argparse
import json

from sweepcore import DETONATED, BoardError, Position, Status, formats, solver
from sweepcore.cli import _input, _output
from sweepcore.cli._solve_answer import Solved, as_json, print_text
from sweepcore.errors import InputError

_SCREENSHOTS = ".png", ".jpg", ".jpeg", ".webp"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a board, a position, a screenshot, a saved game, a link, or - for standard input",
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
        help=f"with no total, the share of hidden cells that are mines (default: {solver.DENSITY})",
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
    output = arguments.output
    suffix = _output.checked_suffix(output, (".svg", *_SCREENSHOTS), inputs=[arguments.file])
    cut = arguments.cut and ",".join(arguments.cut)
    data = _input.read(arguments.file)
    reading = _input.picture(data) if formats.is_picture(data) else None
    if reading:
        position = _input.pictured(reading.position, mines=arguments.mines, cut=cut)
    elif suffix in _SCREENSHOTS:
        raise InputError(f"-o draws a {suffix} only on a screenshot; name an .svg file")
    else:
        position = _input.position(data, arguments.legend, mines=arguments.mines, cut=cut)
    solved = _solved(position, arguments.density, arguments.why)
    analysis, move = solved.analysis, solved.move

    if reading and suffix in _SCREENSHOTS:
        from sweepcore.vision import draw_answer

        safe, mines = (analysis.safe, analysis.mines) if analysis else ((), ())
        drawn = draw_answer(data, reading, suffix, safe=safe, mines=mines, move=move)
        formats.write_file(output, drawn)
    elif suffix:
        odds = analysis.odds if analysis else None
        _output.view_picture(output, position, odds, move, density=solved.density)

    if arguments.json:
        seen = {"position": str(position), "unread": reading.unread} if reading else {}
        print(json.dumps(as_json(solved) | seen))
    else:
        if reading:
            print("Read from the picture:")
            _output.position(position)
        print_text(solved)
    return 0


def _solved(position: Position, given_density: float | None, with_reasons: bool) -> Solved:
    density = solver.DENSITY if given_density is None else given_density
    try:
        found = solver.analysis_or_estimate(position, strategy="strong", density=density)
    except BoardError as error:
        if position.mines is not None or position.cut:
            raise
        raise BoardError(f"{error}; if this is part of a larger board, add --cut") from None
    if given_density is not None and position.mines is not None:
        _output.note(f"--density is not used, since the total of mines is known: {position.mines}")
    analysis, move = (found, found.move) if isinstance(found, solver.Analysis) else (None, found)
    status = Status.PLAYING if move or position.cut else Status.WON
    if any(DETONATED in line for line in position.view):
        status, move = Status.LOST, None
    reasons = solver.all_reasons(analysis) if analysis and with_reasons else None
    assumed = density if position.mines is None else None
    return Solved(position, status, analysis, move, reasons, assumed)
