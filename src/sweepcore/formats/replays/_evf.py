"""The .evf of Metasweeper, versions 0 to 4, as github.com/eee555/ms-toollib gives them."""

import struct
from collections.abc import Container, Iterator
from datetime import datetime

from sweepcore.cells import E, M
from sweepcore.errors import BoardError, InputError
from sweepcore.formats._encoding import decode_name
from sweepcore.formats._values import FlatBoard
from sweepcore.formats.replays import _dates
from sweepcore.formats.replays._cursor import Cursor
from sweepcore.formats.replays._events import EVENT
from sweepcore.formats.replays._recording import PROGRAM, Recording, scan
from sweepcore.formats.replays._remarks import Remarks
from sweepcore.formats.replays._rules import checked_mode
from sweepcore.formats.replays._scan import EVF_MOUSE, EVF_PAUSE, EVF_SIZES

_LAST_VERSION = 4
# Bits of the header's second byte, which sums the game up. 0x40 is "official" and 0x20 is "fair".
_WON, _NO_FLAGS, _TRANSCODED = 0x80, 0x10, 0x08
_SHAPE = struct.Struct(">BBHB")  # The rows, the cols, the mines, and a cell's width in pixels.
_MOST_ROWS = 255
_FEWEST_PIXELS = 5
_BITS_TO_LETTERS = bytes.maketrans(b"01", bytes((E, M)))
_LETTERS_TO_BITS = bytes.maketrans(bytes((E, M)), b"01")
_END, _END_WITHOUT_CHECKSUM = 0, 255
_RELATIVE_EVENT = struct.Struct(">BBhh")  # The code, and the change in time, x and y.


def recognises(data: bytes) -> bool:
    """The format has no signature, so the header must make sense. Later versions pass too."""
    at = 3 if data[:1] >= b"\3" else 2
    if len(data) < at + _SHAPE.size or data[0] > 8 or data[1] & 0x07:
        return False
    rows, cols, mines, pixels = _SHAPE.unpack_from(data, at)
    return bool(mines < rows * cols and pixels >= _FEWEST_PIXELS)


def read(data: bytes, path: bool = False, *, any_mode: bool = False) -> Recording:
    """With `any_mode`, a game under rules that sweepcore lacks is read as a standard one."""
    version, summary = data[:2]
    if version > _LAST_VERSION:
        raise BoardError(f"byte 0: this is .evf version {version}; sweepcore reads 0 to 4")
    cursor = Cursor(data, ".evf", 3 if version >= 3 else 2)
    rows, cols, mines, pixels = _SHAPE.unpack(cursor.take(_SHAPE.size, "the header"))
    mode = cursor.number(2, "the header")
    mode = 0 if any_mode else checked_mode(mode, cursor.at - 2)
    cursor.take(2, "the header")  # 3BV
    milliseconds = cursor.number(4 if version == 4 else 3, "the header")
    program, player, date = _read_names(cursor, version, summary)
    recording = Recording(
        _read_layout(cursor, rows, cols, mines),
        has_path=path,
        cell_pixels=pixels,
        player=player,
        date=date,
        # The header has a bit for question marks. The standard says that it means "off", its
        # authors' library sets it for "on", and Metasweeper, which has none, leaves it clear.
        question_marks=False if program == PROGRAM.encode() else None,
        mode=mode,
        milliseconds=milliseconds,
        outcome="won" if summary & _WON else "not won",
    )
    (_read_relative_events if version == 4 else _read_absolute_events)(cursor, recording)
    return recording


def _read_names(cursor: Cursor, version: int, summary: int) -> tuple[bytes, str, datetime | None]:
    """Returns the program, the player and the date."""
    if version < 4:  # They are the program, three of the player, the start, the end, and more.
        names = [cursor.until_zero("the names") for _ in range(8 if version >= 2 else 7)]
        return names[0], decode_name(names[1]), _dates.from_text(names[4].decode("latin-1"))
    (start,) = struct.unpack(">2xQ8x", cursor.take(18, "the header"))  # country, start and end
    names = [cursor.until_zero("the names") for _ in range(6 if summary & _TRANSCODED else 4)]
    cursor.counted(2, "the names")  # This names the player's device.
    return names[0], decode_name(names[-3]), _dates.from_microseconds(start)


def _read_layout(cursor: Cursor, rows: int, cols: int, mines: int) -> FlatBoard:
    at, size = cursor.at, (rows * cols + 7) // 8
    bits = f"{cursor.number(size, 'the mines'):0{8 * size}b}"[: rows * cols]
    if bits.count("1") != mines:
        raise cursor.damaged(f"its board has {bits.count('1')} mines, not {mines}", at)
    return FlatBoard(bytearray(bits.encode().translate(_BITS_TO_LETTERS)), rows, cols)


def _read_absolute_events(cursor: Cursor, recording: Recording) -> None:
    cursor.at = recording.add_scanned(scan.evf_absolute, cursor.data, cursor.at)
    recording.end = f"byte {cursor.at}"
    if _closing_code(cursor, (_END, _END_WITHOUT_CHECKSUM), EVF_MOUSE) == _END:
        cursor.take(32, "the checksum")


def _read_relative_events(cursor: Cursor, recording: Recording) -> None:
    if metrics := [
        cursor.until_zero("the metrics") for _ in range(cursor.number(2, "the metrics"))
    ]:
        recording.remarks = Remarks.from_lines(name.decode("latin-1") for name in metrics)
    cursor.at = recording.add_scanned(scan.evf_relative, cursor.data, cursor.at)
    recording.end = f"byte {cursor.at}"
    _closing_code(cursor, (_END,), EVF_SIZES)
    cursor.counted(2, "the checksum")


def _closing_code(cursor: Cursor, ends: Container[int], events: Container[int]) -> int:
    code = cursor.number(1, "the events")
    if code in events:
        raise cursor.cut_off("the events")
    if code not in ends:
        raise cursor.damaged(f"{code} is not an event", cursor.at - 1)
    return code


def write(recording: Recording, bbbv: int, flagged_a_mine: bool) -> bytes:
    """Version 4. "Official", "fair" and the checksum are a recorder's word, so none is given."""
    (cells, rows, cols), date = recording.layout, recording.date
    if max(rows, cols) > _MOST_ROWS:
        raise InputError(f"it has {rows} rows and {cols} cols, and the most is {_MOST_ROWS}")
    if "\0" in recording.player:
        raise InputError("the player's name has a zero byte")
    milliseconds, is_own = recording.milliseconds or 0, recording.remarks.played_here
    start = _dates.to_microseconds(date) if date else 0
    summary = _WON * (recording.outcome == "won") | _NO_FLAGS * (not flagged_a_mine)
    names = [PROGRAM, *([] if is_own else [PROGRAM, "utf-8"]), recording.player, "", ""]
    metrics = recording.remarks.lines()
    size = (rows * cols + 7) // 8
    parts = [
        bytes((_LAST_VERSION, summary | _TRANSCODED * (not is_own), 0)),
        _SHAPE.pack(rows, cols, cells.count(M), recording.cell_pixels),
        struct.pack(">HHI2s", recording.mode, bbbv, milliseconds, b"XX"),  # XX is no country.
        struct.pack(">QQ", start, start and start + milliseconds * 1000),
        *(name.encode() + b"\0" for name in names),
        bytes(2),  # The device has no name.
        int(cells.translate(_LETTERS_TO_BITS).ljust(8 * size, b"0"), 2).to_bytes(size),
        len(metrics).to_bytes(2),
        *(name.encode() + b"\0" for name in metrics),
        *_relative_events(recording),
        bytes((_END, 0, 0)),  # The checksum has no bytes.
    ]
    return b"".join(parts)


def _relative_events(recording: Recording) -> Iterator[bytes]:
    then = at_x = at_y = 0
    for time, action, x, y in EVENT.iter_unpack(recording.events):
        while time - then > 255:
            pause = min(time - then, 2**16 - 1)
            yield bytes((EVF_PAUSE,)) + pause.to_bytes(2)
            then += pause
        yield _RELATIVE_EVENT.pack(action, time - then, x - at_x, y - at_y)
        then, at_x, at_y = time, x, y
