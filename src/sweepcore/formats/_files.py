"""Reading within the size limit, and writing all or nothing."""

import errno
import io
import os
import re
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO, TypeVar

from sweepcore.formats import _limits

_CHUNK = 2**20
_DESCRIPTOR_FOLDERS = ("/dev/fd", "/proc/self/fd", "/proc/thread-self/fd")
_MOST_LINKS = 40

_PATIENCE_SECONDS = 2
_HELD = (
    "access denied; if an editor, a spreadsheet, a virus scanner or another program has the file"
    " open, close it there and try again"
)
_BAD_NAME = (
    'Windows allows no such name: it may have none of < > : " | ? * and may not be that of a'
    " device, such as con.txt or nul.txt"
)
_FORBIDDEN = r'[<>:"|?*\x00-\x1f]'
_DEVICE = r"(?i:con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[1-9\xb9\xb2\xb3]) *"

T = TypeVar("T")


def windows_name(name: str) -> str:
    """A name without its folder, changed as little as Windows needs to keep a file under it."""
    return re.sub(rf"{_FORBIDDEN}|[. ]\Z|\A(?={_DEVICE}(?:\.|\Z))", "_", name)


def _check_name(name: str) -> None:
    """Windows would take `12:30.txt` for a hidden part of the file `12`, and `nul.txt` for NUL."""
    last = os.path.basename(name)
    if sys.platform == "win32" and re.search(rf"{_FORBIDDEN}|\A{_DEVICE}\.", last):
        raise OSError(errno.EINVAL, _BAD_NAME, name)


def _patiently(step: Callable[[], T], name: str) -> T:
    """Windows denies access to a file that is open elsewhere, which is often only for a moment."""
    deadline, pause = time.monotonic() + _PATIENCE_SECONDS, 0.001
    while True:
        try:
            return step()
        except PermissionError:
            if sys.platform != "win32":
                raise
            if os.path.isdir(name):  # It says the same of a folder.
                raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), name) from None
            if time.monotonic() > deadline:
                raise OSError(errno.EACCES, _HELD, name) from None
        time.sleep(pause)
        pause = min(2 * pause, 0.02)


def read_file(path: str | os.PathLike[str]) -> bytes:
    """A file's bytes, or BoardError if it is past the size limit."""
    name = os.fspath(path)  # Without this, an int would be a descriptor.
    with _patiently(lambda: open(name, "rb", buffering=0), name) as file:
        return read_stream(file)


def read_stream(file: BinaryIO) -> bytes:
    """The rest of a binary file, or BoardError as soon as it is past the size limit."""
    size = _known_size(file)
    _limits.check_size(size)
    read = getattr(file, "read1", file.read)  # With `read`, a terminal needs Ctrl-D twice.
    data = io.BytesIO(file.read(size))
    data.seek(0, io.SEEK_END)
    while chunk := read(_CHUNK):
        _limits.check_size(data.tell() + len(chunk))
        data.write(chunk)
    return data.getvalue()


def _known_size(file: BinaryIO) -> int:
    """The bytes left in a regular file; 0 for a pipe, a device or a file in memory."""
    with suppress(OSError):
        status = os.fstat(file.fileno())
        if stat.S_ISREG(status.st_mode):
            return max(status.st_size - file.tell(), 0)
    return 0


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Replaces a file's content, or fails and leaves it whole."""
    name = os.fspath(path)
    try:
        _check_name(name)
        if (descriptor := _descriptor(name)) is not None:
            _write_open_file(descriptor, data)
            return
        mode = _patiently(lambda: _mode(name), name)
        if not os.path.basename(name) or not (mode is None or stat.S_ISREG(mode)):
            # A device or a pipe must not become a file.
            with _patiently(lambda: open(name, "wb"), name) as file:
                file.write(data)
        else:
            _replace(_target(name), mode, data)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), name) from None


def _descriptor(name: str) -> int | None:
    """The open file that a name such as /dev/stdout or /dev/fd/3 stands for, through any links."""
    folders = {os.path.realpath(one) for one in _DESCRIPTOR_FOLDERS if os.path.isdir(one)}
    for _ in range(_MOST_LINKS):
        folder, last = os.path.split(name)
        if last.isascii() and last.isdigit() and os.path.realpath(folder) in folders:
            return int(last) if os.path.lexists(name) else None
        if not os.path.islink(name):
            break
        name = os.path.join(folder, os.readlink(name))
    return None


def _write_open_file(descriptor: int, data: bytes) -> None:
    """Writes where the file stands. Opening it again by name would empty it."""
    for stream in sys.stdout, sys.stderr:  # What was printed earlier must come first.
        with suppress(AttributeError, OSError, ValueError):
            stream.flush()
    with open(descriptor, "wb", closefd=False) as file:
        file.write(data)


def _mode(name: str) -> int | None:
    try:
        return os.stat(name).st_mode
    except FileNotFoundError:
        return None


def _target(name: str) -> str:
    """Windows resolves a file by opening it, and could name one that was just then replaced."""
    if os.path.islink(name):
        return os.path.realpath(name)
    folder, last = os.path.split(name)
    return os.path.join(os.path.realpath(folder), last)


def _replace(target: str, mode: int | None, data: bytes) -> None:
    if mode is not None:  # A rename ignores the file's mode.
        may_write = mode & stat.S_IWUSR if sys.platform == "win32" else os.access(target, os.W_OK)
        if not may_write:
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))

    # The draft is not made by `tempfile`, because its files ignore the umask.
    draft = os.path.join(os.path.dirname(target), f".sweepcore-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if mode is not None:
                os.chmod(draft, stat.S_IMODE(mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _patiently(lambda: os.replace(draft, target), target)
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise
