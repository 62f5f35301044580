"""Boards, test cases and positions as files: bytes in and out, and no game logic.

The rules of each format are in docs/formats.md.
"""

from sweepcore.formats._encoding import decode
from sweepcore.formats._files import read_file, read_stream, windows_name, write_file
from sweepcore.formats._limits import MAX_BYTES
from sweepcore.formats._mask import letter_rows
from sweepcore.formats._position import read_board_or_position, read_position, write_position
from sweepcore.formats._read import (
    SAVED_GAME,
    first_click,
    is_link,
    is_picture,
    is_saved_game,
    may_be_saved_game,
    read_board,
    read_cases,
    stated_shape,
)
from sweepcore.formats._saved import write_board
from sweepcore.formats._spreadsheet import write_spreadsheet
from sweepcore.formats._values import FlatBoard, Seen
from sweepcore.formats.replays import Action, Meddling, Recording, holds_replay, read_recording

__all__ = [
    "MAX_BYTES",
    "SAVED_GAME",
    "Action",
    "FlatBoard",
    "Meddling",
    "Recording",
    "Seen",
    "decode",
    "first_click",
    "holds_replay",
    "is_link",
    "is_picture",
    "is_saved_game",
    "letter_rows",
    "may_be_saved_game",
    "read_board",
    "read_board_or_position",
    "read_cases",
    "read_file",
    "read_position",
    "read_recording",
    "read_stream",
    "stated_shape",
    "windows_name",
    "write_board",
    "write_file",
    "write_position",
    "write_spreadsheet",
]
