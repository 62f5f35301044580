"""Boards, test cases and positions as files: bytes in and out, and no game logic.

The rules of each format are in docs/formats.md.
"""

from sweepcore.formats._encoding import decode
from sweepcore.formats._files import read_file, read_stream, write_file
from sweepcore.formats._limits import MAX_BYTES
from sweepcore.formats._odds import write_odds
from sweepcore.formats._read import read_board, read_cases, read_position
from sweepcore.formats._svg import write_svg
from sweepcore.formats._values import Grid
from sweepcore.formats._view import write_view
from sweepcore.formats._write import write_board

__all__ = [
    "MAX_BYTES",
    "Grid",
    "decode",
    "read_board",
    "read_cases",
    "read_file",
    "read_position",
    "read_stream",
    "write_board",
    "write_file",
    "write_odds",
    "write_svg",
    "write_view",
]
