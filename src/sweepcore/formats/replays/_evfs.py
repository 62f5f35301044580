"""The .evfs of Metasweeper, which holds a session of games, as github.com/eee555/ms-toollib has it.

version, length of a checksum, and for each game: name (UTF-8), size, a whole .evf, checksum
"""

import re
from collections.abc import Iterator

from sweepcore.formats.replays import _evf
from sweepcore.formats.replays._cursor import Cursor

_UP_TO_FIRST_GAME = re.compile(rb"\0..[^\0]{0,1024}\0(\0...)", re.DOTALL)
_EVF_HEADER_BYTES = 16


def holds_session(data: bytes | str) -> bool:
    """Whether a file is meant as an .evfs. It has no signature, so an .evf must start inside it."""
    found = isinstance(data, bytes) and _UP_TO_FIRST_GAME.match(data)
    if not found or int.from_bytes(found[1]) > len(data):
        return False
    return _evf.recognises(found.string[found.end() : found.end() + _EVF_HEADER_BYTES])


def split_session(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Each game's name and bytes. A cut-off file gives its whole games, and then BoardError."""
    cursor = Cursor(data, ".evfs", 1)
    checksum_bytes = cursor.number(2, "the header")
    while cursor.at < len(data):
        name = cursor.until_zero("the name of a game").decode(errors="replace")
        at, game = cursor.at, cursor.counted(4, "a game")
        if not _evf.recognises(game):  # A size is wrong, so the next game cannot be found.
            raise cursor.damaged("no .evf starts here", at + 4)
        yield name, game
        cursor.take(checksum_bytes, "the checksum of a game")
