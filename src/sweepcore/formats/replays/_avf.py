"""The .avf of Minesweeper Arbiter, which FreeSweeper also writes, as .fsvf.

version, 4 bytes, level, [cols - 1, rows - 1, mines], (row, col) of each mine, filler,
question marks, length, "[level|start|end|B<3BV>T<clock>]", filler,
events of 8 bytes, a checksum, and lines of text that end with the player and the program
"""

import re
from functools import cache

from sweepcore._settings import EXPERT, INTERMEDIATE
from sweepcore.formats._encoding import decode_name
from sweepcore.formats.replays import _dates
from sweepcore.formats.replays._cursor import Cursor
from sweepcore.formats.replays._recording import Recording, scan
from sweepcore.formats.replays._rules import LAST_RILIAN_ARBITER, unknown_rules
from sweepcore.formats.replays._scan import AVF_ACTIONS

_VERSIONS = range(30, 60)  # The first byte is 52 for Arbiter 0.52, and 0 for FreeSweeper.
_LEVELS = {3: (8, 8, 10), 4: INTERMEDIATE, 5: EXPERT}
_CUSTOM = 6
_QUESTION_MARKS_ON = 17
_SUMMARY_START = re.compile(rb"[\x11\x7f].\[[0-3]\|", re.DOTALL)
# Up to 0.46 the solved 3BV is there too, as in "B154/154T60.21".
_TIME = re.compile(rb"B[\d/ ]+T(\d{1,6})(?:[.,](\d{1,3}))?\Z")
# The start follows the size of a custom board. Before 0.46.1 it has no month and no year.
_START = re.compile(rb"(?:W\d+H\d+M\d+\|)?([ -{]{1,32})\|")
_HEADER_BYTES = 2**18  # The summary starts within this, however many mines there are.
_FILLER_BYTES = 256  # The first event starts within this of the summary's end.

_EVENT_BYTES = 8
_CODE = b"[" + re.escape(bytes(AVF_ACTIONS)) + b"]"
_SLACK = 20  # The last event may be this many milliseconds from the stated time.
_CLOCK_START = 1000  # Arbiter's clock starts at one second, and FreeSweeper's at none
_TIME_LIMIT = 998_000  # Arbiter stops a game when its clock shows 999

_CHECKSUM_BYTES = 17
_PROGRAM = re.compile(rb"(?i)(?:arbiter|sweeper)\D{0,20}\d")  # The program's name and version.
_NOTICE = b"Copyright \xa9 2005-2006 Dmitriy I. Sukhomlynov"


def recognises(data: bytes) -> bool:
    if len(data) < 6 or (data[5] not in _LEVELS and data[5] != _CUSTOM):
        return False
    if data[0] in _VERSIONS and max(data[1:5]) < 32:
        return True
    return data[0] < _VERSIONS.stop and bool(_SUMMARY_START.search(data, 6, _HEADER_BYTES))


def read(data: bytes, path: bool = False) -> Recording:
    cursor = Cursor(data, ".avf", 6)
    from_freesweeper = data[0] == 0
    if from_freesweeper and data[2] & 1:
        raise unknown_rules("byte 2", "lucky")
    if data[5] == _CUSTOM:
        cols, rows = (side + 1 for side in cursor.take(2, "the header"))
        mines = cursor.number(2, "the header")
    else:
        rows, cols, mines = _LEVELS[data[5]]
    recording = Recording(cursor.layout(rows, cols, mines, origin=1, row_first=True), path)
    recording.rilian_clicks = not from_freesweeper and data[0] <= LAST_RILIAN_ARBITER
    stated = _read_summary(cursor, recording) - (0 if from_freesweeper else _CLOCK_START)
    _find_events(cursor, rows, cols)
    count, last = _read_events(cursor, recording)
    # FreeSweeper keeps a byte for each event, its thousandths, in front of the checksum.
    recording.player = _read_player(cursor, count * from_freesweeper)
    if abs(stated - last) <= _SLACK:
        recording.milliseconds = max(stated, 0)
        recording.may_time_out = stated >= _TIME_LIMIT
    return recording


def _read_summary(cursor: Cursor, recording: Recording) -> int:
    """Returns the time on the clock, in milliseconds."""
    found = _SUMMARY_START.search(cursor.data, cursor.at)
    end = cursor.data.find(b"]", found.end()) if found else -1
    if not found or end < 0:
        raise cursor.damaged("the summary of the game is missing or cut off", cursor.at)
    recording.question_marks = found[0][0] == _QUESTION_MARKS_ON
    time = _TIME.search(cursor.data, max(found.end(), end - 32), end)
    if not time:
        raise cursor.damaged("the summary of the game does not end with its time", end)
    if start := _START.match(cursor.data, found.end(), end):
        recording.date = _dates.from_text(start[1].decode())
    cursor.at = end + 1
    return int(time[1]) * 1000 + int((time[2] or b"").ljust(3, b"0"))


def _find_events(cursor: Cursor, rows: int, cols: int) -> None:
    """Passes the filler, whose length is not given, to an event on the board in second 1."""
    found = _first_event(rows * 16 >> 8, cols * 16 >> 8).search(
        cursor.data, cursor.at, cursor.at + _FILLER_BYTES
    )
    if not found:
        raise cursor.damaged("the first mouse event is missing or cut off", cursor.at)
    cursor.at = found.start()


@cache
def _first_event(y_high: int, x_high: int) -> re.Pattern[bytes]:
    x, y = (rb"[\0-\x%02x]" % high for high in (x_high, y_high))
    return re.compile(_CODE + x + rb"\x01.[\0-\x63]" + y + rb"\0." + _CODE, re.DOTALL)


def _read_events(cursor: Cursor, recording: Recording) -> tuple[int, int]:
    """Returns how many events there are, movements included, and the time of the last."""
    start = cursor.at
    cursor.at = end = recording.add_scanned(scan.avf, cursor.data, start)
    recording.end = f"byte {end}"
    closing = cursor.take(_EVENT_BYTES, "the mouse events")
    if closing[2] or closing[6]:  # Its seconds are not 0.
        raise cursor.damaged(f"{closing[0]} is not a mouse event", end)
    return (end - start) // _EVENT_BYTES, _time_of(cursor.data[end - _EVENT_BYTES : end])


def _time_of(event: bytes) -> int:
    return ((event[6] << 8 | event[2]) - 1) * 1000 + event[4] * 10


def _read_player(cursor: Cursor, skipped: int) -> str:
    checksum = cursor.data.find(b"cs=", cursor.at)
    if checksum < 0:
        raise cursor.cut_off("the checksum")
    cursor.at = checksum + len(b"cs=")
    cursor.take(skipped + _CHECKSUM_BYTES, "the checksum")
    *lines, program = cursor.data[cursor.at :].rstrip().rsplit(b"\r", 2)
    notice = program.partition(b". ")[2]
    if not lines or not _PROGRAM.search(program) or (notice and _NOTICE[:-1].startswith(notice)):
        raise cursor.cut_off("its closing lines")
    return decode_name(lines[-1])
