"""What `-o` names, and the boards and pictures that commands print or write there."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

from sweepcore import Board, Position, formats, render
from sweepcore.errors import InputError, brief

_SUFFIXES = (".txt", ".csv", ".json", ".mbf", ".svg")
_PICTURE_SIDE = 256  # some 10 to 20 MB, which a browser still opens


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help=f"write to a file, in the format of its suffix: {' '.join(_SUFFIXES)}",
    )


def suffix(name: str) -> str:
    """The format that a file's name asks for."""
    found = Path(name).suffix.lower() or ".txt"
    if found not in _SUFFIXES:
        raise InputError(f"{brief(found)} names no format; use one of {' '.join(_SUFFIXES)}")
    return found


def board(board: Board, output: str | None) -> None:
    if output is None:
        grid(str(board))
    elif suffix(output) == ".svg":
        picture(output, board.shape, board.__getitem__)
    else:
        board.save(output)


def position(position: Position) -> None:
    for line in str(position).split("\n"):
        is_row = ":" not in line
        print(render.coloured_cells(line.replace("H", "E")).replace("E", "H") if is_row else line)


def picture(
    output: str,
    shape: tuple[int, int],
    cell: Callable[[tuple[int, int]], int | str],
    odds: Sequence[Sequence[float]] | None = None,
    move: tuple[int, int] | None = None,
    *,
    density: float | None = None,
) -> None:
    drawing = render.write_svg(shape, cell, odds, side=_PICTURE_SIDE, move=move, density=density)
    formats.write_file(output, drawing.encode())


def check_page_name(output: str | None) -> None:
    if output is not None and Path(output).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"-o writes a page, so its name must end in .html, not {brief(output)}")


def grid(text: str, *, spaced: bool = False) -> None:
    print(render.coloured_cells(text, spaced=spaced))
