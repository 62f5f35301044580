"""The FILE argument that several commands take."""

import sys

from sweepcore import formats


def read(name: str) -> bytes:
    """The bytes of the named file, or of standard input for `-`."""
    if name != "-":
        return formats.read_file(name)
    if sys.stdin is None:
        raise ValueError("standard input is closed; name a file")
    return formats.read_stream(sys.stdin.buffer)
