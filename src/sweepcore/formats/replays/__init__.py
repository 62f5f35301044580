"""Players' replay files, to and from a layout and mouse events. What the events do is not here.

docs/replays.md lists the formats and their versions.
"""

from collections.abc import Callable

from sweepcore.errors import BoardError
from sweepcore.formats.replays import _avf, _evf, _mvf, _rawvf, _rmv
from sweepcore.formats.replays._dates import from_text as date_from_text
from sweepcore.formats.replays._events import EVENT, Action
from sweepcore.formats.replays._evfs import holds_session, split_session
from sweepcore.formats.replays._recording import ClaimedResult, Recording
from sweepcore.formats.replays._remarks import Remarks
from sweepcore.formats.replays._rules import Meddling, Mode

__all__ = [
    "EVENT",
    "MAX_BYTES",
    "WRITTEN",
    "Action",
    "ClaimedResult",
    "Meddling",
    "Mode",
    "Recording",
    "Remarks",
    "date_from_text",
    "holds_replay",
    "holds_session",
    "is_surely_replay",
    "read_recording",
    "split_session",
    "write_recording",
]

MAX_BYTES = 2**24  # This is hours of mouse movement, in any of the formats.
WRITTEN = (".evf", ".rawvf")  # The suffixes of the formats that `write_recording` writes.

_Reader = Callable[[bytes, bool], Recording]


def holds_replay(data: bytes | str) -> bool:
    """Whether a file is meant as a replay, sound or not, and not as a board."""
    if isinstance(data, bytes) and _binary_reader(data):
        return True
    return _rawvf.recognises(data) and _rawvf.has_events(data)


def is_surely_replay(data: bytes) -> bool:
    """For a search among files of all kinds. Many start as an .evf does, so that must read."""
    if _binary_reader(data) is not _evf.read:
        return holds_replay(data)
    try:
        _evf.read(data, any_mode=True)
    except BoardError:
        return False
    return True


def read_recording(data: bytes | str, *, path: bool = False) -> Recording:
    """What a replay file holds, or BoardError. With `path`, the events include the movements."""
    if len(data) > MAX_BYTES:
        raise BoardError(f"the file is past the limit of {MAX_BYTES:,} bytes for a replay")
    if not data:
        raise BoardError("byte 0: the file is empty")
    if isinstance(data, bytes) and (read := _binary_reader(data)):
        return read(data, path)
    if _rawvf.recognises(data):
        return _rawvf.read(data, path)
    raise BoardError(
        "byte 0: the file does not start as a replay does (.avf, .evf, .mvf, .rmv or RAWVF);"
        " it is something else, or is damaged or cut off here"
    )


def write_recording(recording: Recording, suffix: str, bbbv: int, flagged_a_mine: bool) -> bytes:
    """A file's bytes, or InputError with what the format cannot hold.

    The events are movements and the left and right buttons, in order of time from 0.
    """
    if suffix == ".evf":
        return _evf.write(recording, bbbv, flagged_a_mine)
    return _rawvf.write(recording, bbbv)


def _binary_reader(data: bytes) -> _Reader | None:
    for recognises, read in _BINARY:
        if recognises(data):
            return None if _is_mbf(data, read) else read
    return None


def _read_only_game(data: bytes, path: bool) -> Recording:
    (_, first), *others = split_session(data)
    if others:
        raise BoardError(
            f"byte 0: the .evfs file holds {1 + len(others)} games, not one; sweepcore review"
            " takes them all"
        )
    return _evf.read(first, path)


# The formats with the surest signatures come first. An .evfs can start as an early .evf does.
_BINARY: tuple[tuple[Callable[[bytes], bool], _Reader], ...] = (
    (holds_session, _read_only_game),
    *((module.recognises, module.read) for module in (_rmv, _avf, _mvf, _evf)),
)


def _is_mbf(data: bytes, read: _Reader) -> bool:
    """An .mbf can start as a replay does, and by chance a replay can have the length of an .mbf."""
    if 0 in data[:2] or len(data) != 4 + 2 * int.from_bytes(data[2:4]):
        return False
    if max(data[4::2], default=0) < data[0] and max(data[5::2], default=0) < data[1]:
        return True  # Read as an .mbf, it has every mine on the board.
    try:
        read(data, False)
    except BoardError:
        return True
    return False
