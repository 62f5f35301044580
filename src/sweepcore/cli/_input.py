"""The FILE argument that several commands take, and the legend that goes with it."""

import argparse
import os
import sys
from typing import TYPE_CHECKING

from sweepcore import BEGINNER, EXPERT, INTERMEDIATE, Position, formats
from sweepcore._words import listed
from sweepcore.cells import SIDES
from sweepcore.cli import _output
from sweepcore.errors import InputError

if TYPE_CHECKING:
    from sweepcore.vision import Screenshot


def add_legend(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--legend",
        metavar="PAIRS",
        help="what the file's spellings mean, as in 'x=? .=B' or '#=M space=E'",
    )


def is_pasted(word: str) -> bool:
    """Whether a link or a code stands in place of a file's name."""
    return not os.path.lexists(word) and formats.is_link(word)


def read(name: str) -> bytes:
    """The bytes of the named file, of standard input for `-`, or of a pasted link or code."""
    if is_pasted(name):
        return name.encode(errors="replace")
    if name != "-":
        return formats.read_file(name)
    if sys.stdin is None:
        raise InputError("standard input is closed; name a file")
    return formats.read_stream(sys.stdin.buffer)


def picture(data: bytes) -> "Screenshot":
    """What a screenshot shows. The cells that were not clear are named in a note."""
    from sweepcore import vision  # It needs an extra, and is slow to import.

    reading = vision.read(data)
    for cells, words in (
        (reading.unread, "not read, and so taken as hidden"),
        (reading.doubtful, "not clear, and so read to fit the rest"),
    ):
        if cells:
            _output.note(f"{words}: {' '.join(map(str, cells))}")
    return reading


def pictured(found: Position, *, mines: int | None = None, cut: str | None = None) -> Position:
    """As `position`, for what a screenshot showed. A total is of no use if its edges are cut."""
    if found.cut and mines is not None and not cut:
        rows, cols = len(found.view), len(found.view[0])
        if not {(rows, cols, mines), (cols, rows, mines)} & {BEGINNER, INTERMEDIATE, EXPERT}:
            sides = listed([side for side in SIDES if side in found.cut])
            _output.note(
                f"--mines is not used: the picture does not show the board's edge at the {sides},"
                " so some mines may lie outside it. If this is the whole board, run sweepcore show"
                f" FILE -o position.txt, change its cut: line to mines: {mines}, and solve that"
            )
            return found
        found = Position(found.view)  # It has the size and the total of a level, so it is whole.
    return _amended(found, mines, cut)


def position(
    data: bytes, legend: str | None, *, mines: int | None = None, cut: str | None = None
) -> Position:
    """The position that FILE holds. `mines` replaces its total, and `cut` adds to its cut sides.

    A position that is cut has no total, so `cut` drops it.
    """
    if formats.is_picture(data):
        return pictured(picture(data).position, mines=mines, cut=cut)
    if formats.is_saved_game(data):
        found = Position.parse(data)
    else:  # The reader must know of a cut, or it would find the numbers on that side too high.
        seen = formats.read_position(data, legend=legend, is_cut=bool(cut))
        found = Position(seen.view, seen.mines, cut=seen.cut, start=seen.start)
    return _amended(found, mines, cut)


def _amended(found: Position, mines: int | None, cut: str | None) -> Position:
    if mines is None and not cut:
        return found
    sides = ",".join([*found.cut, cut or ""])
    return Position(found.view, mines, cut=sides, start=found.start)
