"""The FILE argument that several commands take, and the legend that goes with it."""

import argparse
import os
import sys
from typing import TYPE_CHECKING

from sweepcore import BEGINNER, EXPERT, INTERMEDIATE, Board, Position, formats
from sweepcore._words import listed
from sweepcore.board import board_of
from sweepcore.cells import SIDES
from sweepcore.errors import InputError

if TYPE_CHECKING:
    from sweepcore.vision import Screenshot


def add_legend(parser: argparse.ArgumentParser) -> None:
    """Adds --legend. Pass `arguments.legend` on to `board` or `position`."""
    parser.add_argument(
        "--legend",
        metavar="PAIRS",
        help="what the file's spellings mean, as in 'x=? .=B' or '#=M space=E'",
    )


def note(message: str) -> None:
    if sys.stderr is not None:  # or print would write to standard output
        print(f"sweepcore: note: {message}", file=sys.stderr)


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


def check_is_not(name: str, output: str | None) -> None:
    """Refuses an output that would replace the file being read."""
    if name == "-" or output is None or not os.path.isfile(output) or not os.path.exists(name):
        return
    if os.path.samefile(name, output):
        raise InputError(f"{output} is the file being read; write to another")


def board(data: bytes, legend: str | None) -> Board:
    """The one board in a file."""
    return board_of(*formats.read_board(data, legend=legend))


def picture(data: bytes) -> "Screenshot":
    """What a screenshot shows. The cells that were not clear are named in a note."""
    from sweepcore import vision  # It needs an extra, and is slow to import.

    reading = vision.read(data)
    if reading.unread:
        note(f"not read, and so taken as hidden: {' '.join(map(str, reading.unread))}")
    if reading.doubtful:
        note(f"not clear, and so read to fit the rest: {' '.join(map(str, reading.doubtful))}")
    return reading


def pictured(found: Position, *, mines: int | None = None, cut: str | None = None) -> Position:
    """As `position`, for one that a picture gave."""
    if found.cut and mines is not None and not cut:
        rows, cols = len(found.view), len(found.view[0])
        if not {(rows, cols, mines), (cols, rows, mines)} & {BEGINNER, INTERMEDIATE, EXPERT}:
            sides = listed([side for side in SIDES if side in found.cut])
            note(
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
