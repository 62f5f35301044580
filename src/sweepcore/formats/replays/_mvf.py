"""The .mvf of Minesweeper Clone: 0.96 and earlier, 0.97, 2006 and 2007.

The file holds samples of the mouse: a time, a place, and which buttons are held. From 0.97 on,
the bits of each sample are shuffled, by a key that the file gives.
"""

import re
import struct
from collections.abc import Iterator
from itertools import chain
from math import cos, sin, sqrt

from sweepcore.errors import BoardError
from sweepcore.formats._encoding import decode_name
from sweepcore.formats._values import FlatBoard
from sweepcore.formats.replays import _dates
from sweepcore.formats.replays._cursor import Cursor
from sweepcore.formats.replays._recording import Recording, scan
from sweepcore.formats.replays._rules import Mode, unknown_rules
from sweepcore.formats.replays._scan import add_samples

_TITLE = b"\x11Minesweeper Clone"
_YEAR_DIGIT = 27  # The place of the last digit of the title's years, as in "2004-2005".
# Where the date starts, by the last digit of the title's years. An 8 is a modified 0.97.
_DATE_AT = {b"5": 74, b"8": 74, b"6": 71, b"7": 71}
# A file of 0.97 may have seven bytes in place of the title. Its date follows them.
_UNTITLED_097 = re.compile(rb"\0\0.{5}[\x01-\x0c][\0-\x1f]\x07", re.DOTALL)
_HEADER = struct.Struct(">BBH3BxB")  # month, day, year, hour, minute, second, level and mode
_MODES = {2: Mode.DENSITY, 3: Mode.KNOWN_LAYOUT}
_CHEAT = 4  # The first of the game modes that are cheats.
_CHECKSUM_BYTES = 32

_EARLY_SHAPES = (b"\x08\x08", b"\x10\x10", b"\x1e\x10")
_EARLY_SAMPLE_BYTES = 8  # A sample is seconds (2 bytes), hundredths, buttons, x (2) and y (2).
# What follows the samples and the time, from the latest version back: a name and a checksum.
_EARLY_ENDINGS = (
    (122, re.compile(rb"(.{100})\0.{20}\0", re.DOTALL)),
    (110, re.compile(rb"(.{97})   \d{10}", re.DOTALL)),
    (10, re.compile(rb"()\d{10}")),
)


def recognises(data: bytes) -> bool:
    if data.startswith(_TITLE) or _UNTITLED_097.match(data):
        return True
    # Early versions start as an .mbf does. Then come a byte for question marks and a time of 0.
    after = 4 + 2 * int.from_bytes(data[2:4])
    return (
        data[:2] in _EARLY_SHAPES
        and data[after : after + 3] in (b"\0\0\0", b"\1\0\0", b"\xff\0\0")
        and len(data) > after + _EARLY_SAMPLE_BYTES
    )


def read(data: bytes, path: bool = False) -> Recording:
    cursor = Cursor(data, ".mvf")
    if data[:2] in _EARLY_SHAPES:
        return _read_early(cursor, path)
    if not data.startswith(_TITLE):
        return _read_shuffled(Cursor(data, ".mvf", 7), path, is_097=True)
    digit = cursor.take(_YEAR_DIGIT + 1, "the header")[-1:]
    if digit not in _DATE_AT:
        raise BoardError(
            f"byte {_YEAR_DIGIT}: this .mvf is of an unknown version; sweepcore reads those up to"
            " 2007"
        )
    return _read_shuffled(Cursor(data, ".mvf", _DATE_AT[digit]), path, is_097=digit in b"58")


def _read_layout(cursor: Cursor, origin: int) -> FlatBoard:
    cols, rows = cursor.take(2, "the board")
    return cursor.layout(rows, cols, cursor.number(2, "the board"), origin=origin)


def _read_shuffled(cursor: Cursor, path: bool, is_097: bool) -> Recording:
    month, day, year, *clock, mode = _HEADER.unpack(cursor.take(_HEADER.size, "the header"))
    if mode >= _CHEAT:
        raise unknown_rules(f"byte {cursor.at - 1}", "cheat")
    time = cursor.take(3, "the header")
    figures = cursor.take(10 if is_097 else 0, "the header")  # 3BV, solved 3BV, and the clicks
    question_marks = bool(cursor.number(1, "the header"))
    recording = Recording(_read_layout(cursor, origin=1), path, question_marks=question_marks)
    recording.date = _dates.from_fields(year, month, day, *clock)  # Clone 2007 may save day 0.
    recording.mode = _MODES.get(mode, Mode.STANDARD)
    recording.player = decode_name(cursor.counted(1, "the name"))
    if is_097:  # Version 0.97 can state a time a hundredth out, so the events give it.
        recording.outcome = "won" if figures[:2] == figures[2:4] else "lost"
    else:
        recording.milliseconds = int.from_bytes(time)

    size = 5 if is_097 else 6
    order = _bit_order(cursor.number(2, "the mouse events"), size)
    samples = cursor.take(size * cursor.number(3, "the mouse events"), "the mouse events")
    recording.end = f"byte {cursor.at}"
    if cursor.at < len(cursor.data):  # A file has the whole checksum or none of it.
        cursor.take(_CHECKSUM_BYTES, "the checksum")
    recording.add_scanned(scan.mvf, samples, 0, order)
    return recording


def _bit_order(key: int, size: int) -> bytes:
    """Where each bit of a sample is kept: the places of some digits, sorted by those digits."""
    low, high = sqrt(key), sqrt(key + 1000)
    lower, higher = sqrt(low + 1000), sqrt(high + 1000)
    waves = (
        cos(lower + 1000),
        sin(sqrt(high)),
        cos(lower),
        sin(sqrt(low) + 1000),
        cos(higher),
        sin(higher),
    )
    digits = "".join(f"{round(abs(wave) * 10**8):08}"[:8] for wave in waves[:size])
    return bytes(sorted(range(8 * size), key=digits.__getitem__))


def _read_early(cursor: Cursor, path: bool) -> Recording:
    recording = Recording(_read_layout(cursor, origin=0), path)
    recording.question_marks = bool(cursor.number(1, "the header"))
    data, start = cursor.data, cursor.at
    for size, ending in _EARLY_ENDINGS:
        end = len(data) - size - 3
        if end >= start and (found := ending.fullmatch(data, end + 3)):
            break
    else:
        raise cursor.cut_off("the mouse events, the name or the checksum")
    recording.player = decode_name(found[1])
    recording.milliseconds = _early_time(data, end)

    places = list(_early_samples(data, start, end, recording.milliseconds))
    if not places or recording.milliseconds - _early_time(data, places[-1]) > 1000:
        raise cursor.damaged("the time of the game does not fit its mouse events", end)
    recording.end = f"byte {places[-1] + _EARLY_SAMPLE_BYTES}"

    def sample(at: int) -> tuple[int, ...]:
        return data[at + 3] & 7, _early_time(data, at), *struct.unpack_from(">HH", data, at + 4)

    released = 0, *sample(places[-1])[1:]  # The last release may be missing.
    add_samples(chain(map(sample, places), [released]), recording.events, path, recording.most)
    recording.check_size()
    return recording


def _early_time(data: bytes, at: int) -> int:
    return (data[at] << 8 | data[at + 1]) * 1000 + data[at + 2] * 10


def _early_samples(data: bytes, start: int, end: int, limit: int) -> Iterator[int]:
    """Where each sample is. Stale ones may follow the last, and their times give them away."""
    before = 0
    for at in range(start, end - _EARLY_SAMPLE_BYTES + 1, _EARLY_SAMPLE_BYTES):
        time = _early_time(data, at)
        if not before <= time <= limit:
            return
        before = time
        yield at
