"""The arguments that several commands take: a click, a level or size, a seed and a start rule."""

import argparse

from sweepcore import _arguments, formats
from sweepcore._settings import SIZES, parse_size
from sweepcore._starts import STARTS
from sweepcore.errors import InputError


def add_click(parser: argparse.ArgumentParser) -> None:
    row = parser.add_argument(
        "row", metavar="ROW", type=int, help="the row to click, from 0; overrides the file's clicks"
    )
    col = parser.add_argument("col", metavar="COL", type=int, help="the col to click, from 0")
    row.required = col.required = False  # With nargs="?", argparse refuses FILE --json ROW COL.


def given_click(arguments: argparse.Namespace) -> tuple[int, int] | None:
    if arguments.row is not None and arguments.col is None:
        raise InputError("ROW needs a COL after it")
    return None if arguments.row is None else (arguments.row, arguments.col)


def click_on(grid: formats.FlatBoard, click: tuple[int, int] | None) -> tuple[int, int]:
    if click is None:
        raise InputError("the board has no click; give ROW COL after FILE, or [row, col] in it")
    return _arguments.cell(*click, grid.rows, grid.cols)


def add_size(parser: argparse.ArgumentParser, *, required: bool = True) -> None:
    parser.add_argument("size", metavar="SIZE", nargs="+" if required else "*", help=SIZES)


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=int, help="fixes the deal; from 0 to 2**64 - 1 (default: a fresh one)"
    )


def add_start(parser: argparse.ArgumentParser, *, default: str | None = "safe") -> None:
    parser.add_argument(
        "--start",
        choices=STARTS,
        default=default,
        metavar="RULE",
        help=f"{', '.join(STARTS)}: what the first click is sure to find (default: safe)",
    )


def size(arguments: argparse.Namespace) -> tuple[int, int, int]:
    """(rows, cols, mines). Whoever deals the board checks that they are possible."""
    return parse_size(arguments.size)
