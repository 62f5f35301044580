"""Standard output and error when they are closed, full, or no longer read."""

import errno
import io
import os
import sys
from contextlib import suppress


class _ClosedOutput(io.RawIOBase):
    name = "<stdout>"

    def writable(self) -> bool:
        return True

    def write(self, _: object, /) -> int:
        raise OSError(errno.EBADF, "standard output is closed")


def prepare() -> None:
    """Python makes a closed stream None, and `print` then drops the text or sends it elsewhere."""
    if sys.stdout is None:
        sys.stdout = io.TextIOWrapper(_ClosedOutput(), "utf-8")
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    # Windows would write a file or a pipe in a code page, which lacks most of the world's letters.
    encoding = "utf-8" if sys.platform == "win32" and not os.getenv("PYTHONIOENCODING") else None
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def finish() -> None:
    """Drops what cannot be written. Python flushes once more on its way out, and would complain."""
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            with suppress(OSError), open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), stream.fileno())
