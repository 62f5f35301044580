"""What several commands print, or write to the file that `-o` names."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from sweepcore import Board, Position, formats, render
from sweepcore._words import listed
from sweepcore.cells import Cell
from sweepcore.errors import InputError

PAGES = (".html", ".htm")
_BOARDS = (".txt", ".csv", ".json", ".mbf", ".svg")
_PICTURE_SIDE = 256  # That many rows and cols take 10 to 20 MB, which a browser still opens.


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help=f"write to a file, in the format of its suffix: {' '.join(_BOARDS)}",
    )


def checked_suffix(
    output: str | None, suffixes: Sequence[str] = _BOARDS, *, inputs: Iterable[str] = ()
) -> str:
    """The format that `-o` asks for, or "" without it. Call this before any long work.

    `inputs` are the files being read, which the output must not replace.
    """
    if output is None:
        return ""
    path = Path(output)
    suffix = path.suffix.lower() or ".txt"
    if suffix not in suffixes:
        choices = listed(suffixes).replace(" and ", " or ")
        raise InputError(f"-o {output}: the name must end in {choices}")
    if not path.parent.is_dir():
        raise InputError(f"-o {output}: there is no folder {path.parent}")
    if path.is_dir():
        raise InputError(f"-o {output}: this is a folder; name a file")
    if path.is_file() and any(os.path.exists(name) and path.samefile(name) for name in inputs):
        raise InputError(f"-o {output} would overwrite a file that is being read; name another")
    return suffix


def note(message: str) -> None:
    print(f"sweepcore: note: {message}", file=sys.stderr)


def board(board: Board, output: str | None, suffix: str) -> None:
    if output is None:
        grid(str(board))
    elif suffix == ".svg":
        picture(output, board.shape, board.__getitem__)
    else:
        board.save(output)


def position(position: Position) -> None:
    """A position spells a hidden cell H, which gets the colour of a board's E."""
    for line in str(position).split("\n"):
        is_row = ":" not in line
        print(render.coloured_cells(line.replace("H", "E")).replace("E", "H") if is_row else line)


def picture(
    output: str,
    shape: tuple[int, int],
    cell: Callable[[Cell], int | str],
    odds: Sequence[Sequence[float]] | None = None,
    move: Cell | None = None,
    *,
    density: float | None = None,
) -> None:
    drawing = render.write_svg(shape, cell, odds, side=_PICTURE_SIDE, move=move, density=density)
    formats.write_file(output, drawing.encode())


def view_picture(
    output: str,
    position: Position,
    odds: Sequence[Sequence[float]] | None = None,
    move: Cell | None = None,
    *,
    density: float | None = None,
) -> None:
    view = position.view
    shape = len(view), len(view[0])
    picture(output, shape, lambda at: view[at[0]][at[1]], odds, move, density=density)


def grid(text: str, *, spaced: bool = False) -> None:
    print(render.coloured_cells(text, spaced=spaced))
