"""Prints a board, or writes it to a file, for `new` and `show`."""

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from sweepcore import Board, formats
from sweepcore.cli import _terminal
from sweepcore.errors import brief

_SUFFIXES = (".txt", ".csv", ".json", ".mbf", ".svg")
_PICTURE_SIDE = 256  # some 10 to 20 MB, which a browser still opens

_STYLES = {"E": "90", "B": "2", "M": "1", "X": "1;97;41", "F": "1;31", "W": "1;4;35"}
_NUMBER_STYLES = ("94", "32", "91", "35", "33", "36", "95", "96")
_ODDS_STYLES = {"0%": "30;42", "100%": "97;41"}
_LETTER_RUN = re.compile(r"E+|B+|\S")
_WORD = re.compile(r"\S+")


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
        raise ValueError(f"{brief(found)} names no format; use one of {' '.join(_SUFFIXES)}")
    return found


def board(board: Board, output: str | None) -> None:
    if output is None:
        grid(str(board))
    elif suffix(output) == ".svg":
        picture(output, board.shape, board.__getitem__)
    else:
        board.save(output)


def picture(
    output: str,
    shape: tuple[int, int],
    cell: Callable[[tuple[int, int]], int | str],
    odds: Sequence[Sequence[float]] | None = None,
) -> None:
    formats.write_file(output, formats.write_svg(shape, cell, odds, side=_PICTURE_SIDE).encode())


def grid(text: str, *, spaced: bool = False) -> None:
    """Prints cells, a letter each or `spaced` out. Colour adds to the text and never alters it."""
    if not _terminal.wants_colour():
        print(text)
        return
    for line in text.split("\n"):
        print(_WORD.sub(_painted, line) if spaced else _LETTER_RUN.sub(_painted, line))


def _painted(found: re.Match[str]) -> str:
    word = found[0]
    if word.endswith("%"):
        style = _ODDS_STYLES.get(word.removeprefix("F"), "1")
    elif word.isdigit():
        style = _NUMBER_STYLES[(int(word) - 1) % len(_NUMBER_STYLES)]
    else:
        style = _STYLES[word[0]]
    return _terminal.paint(word, style)
