"""The .rmv of Viennasweeper, versions 1 and 2, as github.com/ralokt/rmv_spec gives them."""

import struct
from typing import NamedTuple

from sweepcore.errors import BoardError
from sweepcore.formats._encoding import decode_name
from sweepcore.formats.replays import _dates
from sweepcore.formats.replays._cursor import Cursor
from sweepcore.formats.replays._events import EVENT, Action
from sweepcore.formats.replays._recording import ClaimedResult, Recording, scan
from sweepcore.formats.replays._rules import checked_mode
from sweepcore.formats.replays._scan import RMV_SIZES

_OUTCOMES: dict[int, ClaimedResult] = {15: "lost", 16: "won", 17: "not won"}


class _Sizes(NamedTuple):
    """The lengths of the sections that do not give their own."""

    titles: int
    early_flags: int
    properties: int
    extensions: int
    events: int
    checksum: int


def recognises(data: bytes) -> bool:
    return data.startswith(b"*rmv") and data[4:5] in (b"", b"\0")


def read(data: bytes, path: bool = False) -> Recording:
    cursor = Cursor(data, ".rmv", 4)
    version = cursor.number(2, "the header")
    if version not in RMV_SIZES:
        raise BoardError(f"byte 4: this is .rmv version {version}; sweepcore reads 1 and 2")
    sizes = _read_sizes(cursor, version)
    cursor.take(sizes.titles, "the header")
    names = [cursor.counted(1, "the names") for _ in range(cursor.number(2, "the names"))]
    dealt, cols, rows, mines = struct.unpack(">IBBH", cursor.take(8, "the board"))
    recording = Recording(cursor.layout(rows, cols, mines, origin=0), path)
    recording.date = _dates.from_microseconds(dealt * 10**6)
    recording.player = decode_name(next(filter(None, names[:2]), b""))  # The second is a nickname.
    flags = _read_early_flags(cursor, rows, cols) if sizes.early_flags else []
    _read_properties(cursor, recording, version, sizes.properties)
    size = recording.cell_pixels
    for row, col in flags:
        recording.add(0, Action.EARLY_FLAG, col * size + size // 2, row * size + size // 2)
    cursor.take(sizes.extensions, "the properties")
    end = cursor.at + sizes.events
    _read_events(cursor, recording, version)
    cursor.take(max(end - cursor.at, 0) + sizes.checksum, "the checksum")
    return recording


def _read_sizes(cursor: Cursor, version: int) -> _Sizes:
    if version == 1:
        result, program, flags, properties, events, checksum = struct.unpack(
            ">4xHH4xHHIH", cursor.take(22, "the header")
        )
        return _Sizes(result + program, flags, properties, 0, events, checksum)
    return _Sizes(*struct.unpack(">6xH4xHHHIH", cursor.take(24, "the header")))


def _read_early_flags(cursor: Cursor, rows: int, cols: int) -> list[tuple[int, int]]:
    flags = []
    for _ in range(cursor.number(2, "the early flags")):
        col, row = cursor.take(2, "the early flags")
        if row >= rows or col >= cols:
            raise cursor.damaged(f"a flag is off the board, at row {row}, col {col}", cursor.at - 2)
        flags.append((row, col))
    return flags


def _read_properties(cursor: Cursor, recording: Recording, version: int, size: int) -> None:
    at = cursor.at
    properties = cursor.take(size, "the properties")
    if size < (3 if version == 1 else 7):
        raise cursor.damaged(f"{size} properties are too few", at)
    recording.question_marks = bool(properties[0])
    recording.mode = checked_mode(properties[2], at + 2)
    if version == 2:
        recording.cell_pixels = properties[6]
        if not recording.cell_pixels:
            raise cursor.damaged("a cell is 0 pixels wide", at + 6)


def _read_events(cursor: Cursor, recording: Recording, version: int) -> None:
    pixels = recording.cell_pixels
    cursor.at = at = recording.add_scanned(scan.rmv, cursor.data, cursor.at, version, pixels)
    code = cursor.number(1, "the events")
    if code in RMV_SIZES[version]:
        raise cursor.cut_off("the events")
    if code not in _OUTCOMES:
        raise cursor.damaged(f"{code} is not an event", at)
    stated = cursor.number(3, "the events")
    recording.outcome, recording.end = _OUTCOMES[code], f"byte {at}"
    recording.milliseconds = stated if recording.outcome == "not won" else _last_press(recording)


def _last_press(recording: Recording) -> int:
    """The millisecond of the last press or release."""
    for at in reversed(range(0, len(recording.events), EVENT.size)):
        time, action, _, _ = EVENT.unpack_from(recording.events, at)
        if action != Action.MOVE:
            return int(time)
    return 0
