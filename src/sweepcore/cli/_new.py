"""Deal a board, and print it or write it to a file.

M is a mine and E is an empty cell. The same size and seed give the same board everywhere.

examples:
  sweepcore new expert --seed 1
  sweepcore new 20 30 100 -o board.mbf
"""

import argparse

from sweepcore import Board
from sweepcore.cli import _options, _output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [-h] SIZE [--seed SEED] [-o OUT]"
    _options.add_size(parser)
    _options.add_seed(parser)
    _output.add_output(parser)


def run(arguments: argparse.Namespace) -> int:
    suffix = _output.checked_suffix(arguments.output)
    board = Board.random(*_options.size(arguments), seed=arguments.seed)
    _output.board(board, arguments.output, suffix)
    return 0
