"""Show a click step by step, depth-first beside breadth-first.

Prints each order as a grid of step numbers. With -o it writes a page that
plays them, with the stack and the queue. FILE is as for sweepcore click.

--solution runs the file as sweepcore judge does: confined on Linux, and
elsewhere with all your rights.

examples:
  sweepcore trace board.txt 3 0
  sweepcore trace cases.txt --solution solution.py -o page.html
"""

import argparse
import os
from pathlib import Path

from sweepcore import _arguments, formats, trace
from sweepcore.cli import _input, _options, _output
from sweepcore.render import write_page


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [-h] FILE [ROW COL] [options]"
    parser.add_argument("file", metavar="FILE", help="the board, a link, or - for standard input")
    _options.add_click(parser)
    parser.add_argument("-o", "--output", metavar="PAGE", help="write an .html page")
    parser.add_argument(
        "--solution", type=Path, metavar="S.py", help="add the writes of a Python solution"
    )
    parser.add_argument(
        "--trust", action="store_true", help="run the solution unconfined, with all your rights"
    )
    parser.add_argument(
        "--case", type=int, default=1, metavar="N", help="which case of FILE (default: the first)"
    )
    _input.add_legend(parser)


def run(arguments: argparse.Namespace) -> int:
    given = _options.given_click(arguments)
    output = arguments.output
    inputs = filter(None, [arguments.file, arguments.solution])
    _output.checked_suffix(output, _output.PAGES, inputs=inputs)
    data = _input.read(arguments.file)
    cases = formats.read_cases(data, legend=arguments.legend)
    board, click = cases[_arguments.integer("--case", arguments.case, 1, len(cases)) - 1]
    click = _options.click_on(board, given or click)
    steps = trace.Trace(board, click, arguments.solution, trust=arguments.trust)

    case = f"case {arguments.case} of {len(cases)}" if len(cases) > 1 else ""
    if output is None:
        print(f"{case.capitalize()}. " * bool(case) + trace.grids(steps))
    else:
        name = "a board" if arguments.file == "-" else os.path.basename(arguments.file)
        page = write_page(trace.film(steps, f"{name}, {case}" if case else name))
        formats.write_file(output, page.encode())
    return 0
