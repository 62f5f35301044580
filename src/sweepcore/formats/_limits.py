"""The limits that bound the time and memory of reading a file."""

from sweepcore.errors import BoardError

MAX_BYTES = 2**28
MAX_ROWS = 2**22  # each costs a step of Python however short it is, as do blank lines and comments
MAX_CASES = 100_000
MAX_POSITION_CELLS = 2**24  # a view takes eight bytes a cell
MAX_TITLE_LINES = 100
MAX_TITLE_BYTES = 2**16  # a spreadsheet pads a title with a separator for each column


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BoardError(f"the file is past the limit of {MAX_BYTES:,} bytes")
