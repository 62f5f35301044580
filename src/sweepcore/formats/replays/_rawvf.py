"""RAWVF, the text that other replays are translated to: options, a board, and an event a line."""

import re
from collections.abc import Iterator
from datetime import UTC
from itertools import chain

from sweepcore._settings import EXPERT, INTERMEDIATE
from sweepcore.cells import E, M
from sweepcore.errors import BoardError, InputError, brief
from sweepcore.formats._encoding import decode, decode_name
from sweepcore.formats._values import FlatBoard
from sweepcore.formats.replays import _dates
from sweepcore.formats.replays._events import EVENT, Action
from sweepcore.formats.replays._recording import PROGRAM, ClaimedResult, Recording
from sweepcore.formats.replays._remarks import Remarks
from sweepcore.formats.replays._rules import LAST_RILIAN_ARBITER, Mode, unknown_rules

_MAX_SIDE = 1000
_MAX_LINES = 1_000_000
_SNIFFED_BYTES = 4096
_OPENING_OPTION = re.compile(rb"rawvf_version|width[ \t]*:[ \t]*\d+[ \t]*[\r\n]")
_EVENT_LINE = re.compile(rb"rawvf_version|events:|\d[.,]\d{1,3} (?:[lr]c |start)")

_PLAYER = re.compile(rb"(?<![^\r\n])[ \t]*player[ \t]*:[ \t]*([^\r\n]*)", re.IGNORECASE)

_EVENT = re.compile(r"(?:(-?)([0-9]{1,7})(?:[.,]([0-9]+))?\s+)?([a-z]\w*)(.*)")
_POINT = re.compile(
    r"(?:\s+-?[0-9]+){0,2}\s*\(\s*(-?[0-9]{1,9})\s+(-?[0-9]{1,9})\s*\)(?:\s*\([lrm ]*\))?"
)
_ACTIONS = {
    "lc": Action.LEFT_DOWN,
    "lr": Action.LEFT_UP,
    "rc": Action.RIGHT_DOWN,
    "rr": Action.RIGHT_UP,
    "mc": Action.MIDDLE_DOWN,
    "mr": Action.MIDDLE_UP,
    "sc": Action.SHIFT_LEFT_DOWN,
}
_OUTCOMES: dict[str, ClaimedResult] = {
    "won": "won",
    "win": "won",
    "lost": "lost",
    "loss": "lost",
    "boom": "lost",
    "blast": "lost",
    "defeat": "not won",
    "nonstandard": "not won",
}
_NAMES = {Action.MOVE: "mv"} | {action: name for name, action in _ACTIONS.items()}
_STATUSES = {"won": "won", "lost": "lost", "not won": "nonstandard"}
_MODES = {
    "Classic": Mode.STANDARD,
    "UPK": Mode.KNOWN_LAYOUT,
    "Density": Mode.DENSITY,
    "Win7": Mode.OPENING,
    "Classic NG": Mode.NO_GUESS,
}
_LEVELS = {(8, 8, 10): "Beginner", INTERMEDIATE: "Intermediate", EXPERT: "Expert"}
_TIME = re.compile(r"([0-9]{1,7})\.([0-9]{3})")
_PASSED_TIMED = ("mv", "start", "sx", "sy", "solved")
_CHEATS = ("autoflag", "lawnmower", "elmartechnique", "nonomouse", "superflag")
_ARBITER_VERSION = re.compile(r"arbiter\D{0,100}0\.([0-9]{2})")
# Into a pipe, parser_raw writes its 42 statistics as a last line, with nothing between them.
_JOINED_STATISTICS = re.compile(r"[-0-9.]{80,}")
_SURROGATE = re.compile("[\ud800-\udfff]")  # Text that was given as a str may hold these.
_TO_LETTERS = bytes.maketrans(b"0*", bytes((E, M)))
_FROM_LETTERS = bytes.maketrans(bytes((E, M)), b"0*")

_Lines = Iterator[tuple[int, str]]
_Options = dict[str, tuple[int, str]]  # Each option's line number and value, by its name.


def recognises(data: bytes | str) -> bool:
    return bool(_OPENING_OPTION.search(_start_of(data, _SNIFFED_BYTES)))


def has_events(data: bytes | str) -> bool:
    """Whether it is more than a board under a heading."""
    return bool(_EVENT_LINE.search(_start_of(data, 2 * _MAX_SIDE**2)))


def _start_of(data: bytes | str, size: int) -> bytes:
    """In lower case, and good enough to find ASCII words in, whatever the encoding."""
    start = data[:size]
    start = start.encode("ascii", "replace") if isinstance(start, str) else start
    return start.replace(b"\0", b"").lower()


def read(data: bytes | str, path: bool = False) -> Recording:
    text = _text_of(data).replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > _MAX_LINES:
        raise BoardError(f"the replay is past the limit of {_MAX_LINES:,} lines")
    numbered = enumerate(map(str.strip, text.split("\n")), 1)
    lines: _Lines = ((number, line) for number, line in numbered if line)
    last = text.rstrip().count("\n") + 1
    options, lines = _read_options(lines, last)
    _check_rules(options)
    program = _word(options, "program")
    arbiter = _ARBITER_VERSION.search(f"{program} {_word(options, 'version')}")
    mode = _word(options, "mode")
    recording = Recording(
        _read_layout(lines, options, last),
        has_path=path,
        cell_pixels=_integer(options, "squaresize", 1, 10_000) or 16,
        player=_SURROGATE.sub("\ufffd", options.get("player", (0, ""))[1]),
        question_marks=_is_on(options, "marks") or _is_on(options, "questionmarks"),
        left_chords=_is_on(options, "superclick"),
        rilian_clicks=arbiter is not None and int(arbiter[1]) <= LAST_RILIAN_ARBITER,
        floods_clear_flags=program.startswith("llamasweeper"),
        date=_dates.from_text(options.get("timestamp", (0, ""))[1]),
        mode=next((code for name, code in _MODES.items() if name.lower() == mode), Mode.STANDARD),
        remarks=Remarks(odds="hinted" in mode),
        outcome=_OUTCOMES.get(_word(options, "status")),
        end=f"line {last}",
    )
    if program == PROGRAM:  # Other programs count their Time from 0 or from 1, and round it.
        recording.remarks = Remarks.from_lines(f"{name}: {one[1]}" for name, one in options.items())
        if time := _TIME.fullmatch(_word(options, "time")):
            recording.milliseconds = int(time[1] + time[2])
    _read_events(lines, recording)
    return recording


def _text_of(data: bytes | str) -> str:
    """The name is decoded alone: among so much English, its code page could not be told."""
    if isinstance(data, bytes) and not data.isascii() and (found := _PLAYER.search(data)):
        data = data[: found.start(1)] + decode_name(found[1]).encode() + data[found.end(1) :]
        return data.decode("utf-8-sig", "replace")  # No other text is kept.
    return decode(data)


def _damaged(line: int, problem: str) -> BoardError:
    return BoardError(f"line {line}: the RAWVF replay is damaged or cut off: {problem}")


def _read_options(lines: _Lines, last: int) -> tuple[_Options, _Lines]:
    """The options, and the lines from the board's first row on."""
    options: _Options = {}
    for number, line in lines:
        # The parser_raw translator leaves out the line "Board:", so a row also ends the options.
        if not line.strip("0*") and len(line) == _integer(options, "width", 1, _MAX_SIDE):
            options["board"] = number, ""
            return options, chain([(number, line)], lines)
        name, _, value = line.partition(":")
        name = name.strip().lower()
        options[name] = number, value.strip()
        if name == "board":
            return options, lines
    raise _damaged(last, "it has no board under its Width and Height")


def _word(options: _Options, name: str) -> str:
    return options.get(name, (0, ""))[1].lower()


def _is_on(options: _Options, name: str) -> bool:
    if _word(options, name) not in ("", "on", "off"):
        raise _damaged(options[name][0], f"{name} is {brief(options[name][1])}, not on or off")
    return _word(options, name) == "on"


def _integer(options: _Options, name: str, low: int, high: int) -> int | None:
    if not (value := _word(options, name)):
        return None
    if not (re.fullmatch("[0-9]{1,9}", value) and low <= int(value) <= high):
        raise BoardError(
            f"line {options[name][0]}: {name} must be from {low} to {high:,}, not {brief(value)}"
        )
    return int(value)


def _check_rules(options: _Options) -> None:
    for name in _CHEATS:
        if _is_on(options, name):
            raise unknown_rules(f"line {options[name][0]}", name)
    if _word(options, "lives") not in ("", "0", "1"):
        raise unknown_rules(f"line {options['lives'][0]}", "extra lives")
    for name in "level", "mode":
        value = _word(options, name)
        # SuperClick is listed among the cheats, and is the one that the replay can follow.
        is_cheat = value == "cheat" and not _is_on(options, "superclick")
        if is_cheat or value in ("marathon", "lucky") or "recursive" in value:
            raise unknown_rules(f"line {options[name][0]}", brief(value))


def _read_layout(lines: _Lines, options: _Options, last: int) -> FlatBoard:
    rows, cols = (_integer(options, name, 1, _MAX_SIDE) for name in ("height", "width"))
    start = options["board"][0]
    if rows is None or cols is None:
        raise _damaged(start, "the board needs a Width and a Height above it")
    cells = bytearray()
    for row in range(rows):
        number, line = next(lines, (last, ""))
        if len(line) != cols or line.strip("0*"):
            raise _damaged(number, f"row {row} must be {cols} of 0 and *, not {brief(line)}")
        cells += line.encode().translate(_TO_LETTERS)
    mines = _integer(options, "mines", 0, rows * cols - 1)
    if mines not in (None, cells.count(M)):
        raise _damaged(start, f"its board has {cells.count(M)} mines, not {mines}")
    return FlatBoard(cells, rows, cols)


def _milliseconds(found: re.Match[str]) -> int:
    size = int(found[2]) * 1000 + int((found[3] or "").ljust(3, "0")[:3])
    return -size if found[1] else size


def _read_events(lines: _Lines, recording: Recording) -> None:
    for number, line in lines:
        found = _EVENT.fullmatch(line.lower())
        if not found:
            if _JOINED_STATISTICS.fullmatch(line):
                continue
            raise _damaged(number, f"{brief(line)} is not an event")
        name, rest, is_timed = found[4], found[5], found[2] is not None
        if name in ("board", "description", "rawvf_version", "reset"):
            raise unknown_rules(f"line {number}", "a second board, or one that changes in play")
        if name in _OUTCOMES and not rest:
            recording.outcome = _OUTCOMES[name]
        elif not is_timed and name not in _ACTIONS:
            continue  # It is "Events:", or tells what the board showed, which the moves give too.
        elif name == "mt":
            recording.add(_milliseconds(found), Action.QUESTION_MARKS_TOGGLE, 0, 0)
        elif is_timed and name in _ACTIONS and (point := _POINT.fullmatch(rest)):
            recording.add(_milliseconds(found), _ACTIONS[name], int(point[1]), int(point[2]))
        elif name == "mv" and recording.has_path and (point := _POINT.fullmatch(rest)):
            recording.add(_milliseconds(found), Action.MOVE, int(point[1]), int(point[2]))
        elif name not in _PASSED_TIMED and name not in _OUTCOMES:
            raise _damaged(number, f"{brief(line)} is not an event")


def write(recording: Recording, bbbv: int) -> bytes:
    (cells, rows, cols), size = recording.layout, recording.cell_pixels
    remarks, player, mines = recording.remarks, recording.player, cells.count(M)
    if max(rows, cols) > _MAX_SIDE:
        raise InputError(f"it has {rows} rows and {cols} cols, and the most is {_MAX_SIDE:,}")
    if len(f"({player})".splitlines()) > 1:
        raise InputError("the player's name has a line break")
    mode = next((name for name, code in _MODES.items() if code == recording.mode), None)
    if mode is None:
        raise InputError("its program moved or added mines during the game, as only .evf can say")
    is_helped = remarks.hints or remarks.odds or remarks.undone_losses
    options = {
        "RawVF_Version": "Rev6.2",
        "Program": PROGRAM,
        "Player": player,
        "Timestamp": recording.date and recording.date.astimezone(UTC).isoformat(),
        "Level": _LEVELS.get((rows, cols, mines), "Custom"),
        "Width": cols,
        "Height": rows,
        "Mines": str(mines),
        "Marks": "Off",
        "SquareSize": size,
        "Time": _seconds(recording.milliseconds or 0),
        "BBBV": bbbv,
        "Status": recording.outcome and _STATUSES[recording.outcome],
        "Mode": "Cheat (hinted)" if is_helped else mode,  # LlamaSweeper's words for a helped game
    }
    lines = [f"{name}: {value}" for name, value in options.items() if value]
    board = cells.translate(_FROM_LETTERS).decode()
    lines += [*remarks.lines(), "Board:"]
    lines += [board[start : start + cols] for start in range(0, len(board), cols)]
    lines.append("Events:")
    lines += [
        f"{_seconds(time)} {_NAMES[action]} {x // size + 1} {y // size + 1} ({x} {y})"
        for time, action, x, y in EVENT.iter_unpack(recording.events)
    ]
    return "\n".join([*lines, ""]).encode()


def _seconds(milliseconds: int) -> str:
    return f"{milliseconds // 1000}.{milliseconds % 1000:03}"
