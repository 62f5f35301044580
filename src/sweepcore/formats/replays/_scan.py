"""The loops over the events of the binary formats. Its twin is _quick_scan.pyx.

Each function adds to `events` what it finds in `data` from `at` on, with the movements only if
`path` is set. It returns the place of the first byte that starts no whole event, for its caller to
judge, or it stops once `events` has more than `most`.
"""

import struct
from collections.abc import Iterable, Iterator

from sweepcore.formats.replays._events import EVENT, Action

_MOVE = int(Action.MOVE)

AVF_ACTIONS = {
    1: Action.MOVE,
    3: Action.LEFT_DOWN,
    5: Action.LEFT_UP,
    9: Action.RIGHT_DOWN,
    11: Action.SHIFT_LEFT_DOWN,
    17: Action.RIGHT_UP,
    21: Action.LEFT_UP,
    33: Action.MIDDLE_DOWN,
    65: Action.MIDDLE_UP,
    145: Action.RIGHT_UP,
    193: Action.MIDDLE_UP,
}
# An event is: code, x high, seconds low, x low, hundredths, y high, seconds high, y low.
_AVF_EVENT = struct.Struct("8B")

EVF_MOUSE = range(1, 13)
EVF_PAUSE, _EVF_TEXT = 255, 201
# The bytes in each event of version 4. One with a text goes on to a zero.
EVF_SIZES = {
    **dict.fromkeys(EVF_MOUSE, 6),
    **dict.fromkeys((81, 82, 83, 99), 2),  # the end of the game
    **dict.fromkeys(range(100, 122), 4),  # a change on the board
    200: 12,  # a metric that is a number
    _EVF_TEXT: 4,
    EVF_PAUSE: 3,
}

# The bytes in each event, by version. Code 0 is a change of clock, and 28 a short movement.
_RMV_SHARED = dict.fromkeys(range(1, 8), 9) | dict.fromkeys((*range(9, 15), *range(18, 28)), 3)
RMV_SIZES = {1: _RMV_SHARED | {0: 5}, 2: _RMV_SHARED | {28: 3}}
_RMV_MOUSE = struct.Struct(">xIhh")  # The time in 3 bytes, the held buttons in 1, then x and y.
_RMV_OPENED = (14, *range(18, 28))  # The codes of the board events that reveal a cell.

_LEFT, _MIDDLE, _RIGHT = 1, 2, 4  # The bits of the held buttons in a sample of an .mvf.
_BUTTONS = (
    (_LEFT, Action.LEFT_DOWN, Action.LEFT_UP),
    (_RIGHT, Action.RIGHT_DOWN, Action.RIGHT_UP),
    (_MIDDLE, Action.MIDDLE_DOWN, Action.MIDDLE_UP),
)


def avf(data: bytes, at: int, events: bytearray, path: bool, most: int, /) -> int:
    """An event's seconds count from 1, and 0 ends the list."""
    while at + 8 <= len(data) and len(events) <= most * EVENT.size:
        code, x_high, low, x, hundredths, y_high, high, y = _AVF_EVENT.unpack_from(data, at)
        if code not in AVF_ACTIONS or not (high or low):
            break
        if path or code != _MOVE:
            time = ((high << 8 | low) - 1) * 1000 + hundredths * 10
            events += EVENT.pack(time, AVF_ACTIONS[code], x_high << 8 | x, y_high << 8 | y)
        at += 8
    return at


def evf_absolute(data: bytes, at: int, events: bytearray, path: bool, most: int, /) -> int:
    while at + 8 <= len(data) and data[at] in EVF_MOUSE and len(events) <= most * EVENT.size:
        if path or data[at] != _MOVE:
            time, x, y = struct.unpack_from(">IHH", data, at)
            events += EVENT.pack(time % 2**24, data[at], x, y)
        at += 8
    return at


def evf_relative(data: bytes, at: int, events: bytearray, path: bool, most: int, /) -> int:
    """Each event gives the change in time and place. Places add up modulo 2**16."""
    time = x = y = 0
    while at < len(data) and data[at] in EVF_SIZES and len(events) <= most * EVENT.size:
        code = data[at]
        end = at + EVF_SIZES[code]
        if code == _EVF_TEXT:
            end = data.find(0, end) + 1
        if not at < end <= len(data):
            break
        time += data[at + 1] << 8 | data[at + 2] if code == EVF_PAUSE else data[at + 1]
        if code in EVF_MOUSE:
            x = (x + (data[at + 2] << 8 | data[at + 3])) % 2**16
            y = (y + (data[at + 4] << 8 | data[at + 5])) % 2**16
            if path or code != _MOVE:
                events += EVENT.pack(time, code, x, y)
        at = end
    return at


def rmv(
    data: bytes, at: int, events: bytearray, path: bool, most: int, version: int, pixels: int, /
) -> int:
    sizes = RMV_SIZES[version]
    left, top = (12, 56) if version == 1 else (0, 0)  # Version 1 measures from the window's corner.
    started, time, x, y = False, 0, 0, 0
    while at < len(data) and data[at] in sizes and len(events) <= most * EVENT.size:
        code = data[at]
        end = at + sizes[code]
        if end > len(data):
            break
        if code == 28 and path:  # The last byte is two signed steps, of four bits each.
            time += data[at + 1]
            x += (data[at + 2] >> 4 ^ 8) - 8
            y += (data[at + 2] & 15 ^ 8) - 8
            events += EVENT.pack(time, _MOVE, x, y)
        elif 1 <= code <= 7 and (path or code != _MOVE):
            time, x, y = _RMV_MOUSE.unpack_from(data, at)
            time, x, y = time >> 8, x - left, y - top
            if not started and code != _MOVE:
                # The clock starts on a release, so the first press is not in the file.
                events += EVENT.pack(time, Action.LEFT_DOWN, x, y)
                started = True
            is_next = tuple(data[end + 1 : end + 3]) == (x // pixels, y // pixels)
            if code == Action.LEFT_UP and is_next and data[end] in _RMV_OPENED:
                code = Action.LEFT_UP_OPENING
            events += EVENT.pack(time, code, x, y)
        at = end
    return at


def mvf(data: bytes, at: int, events: bytearray, path: bool, most: int, order: bytes, /) -> int:
    """`data` ends with the samples, and `order` gives the place of each bit of one."""
    size = len(order) // 8
    places = range(at, len(data) - size + 1, size)
    samples = (int.from_bytes(data[place : place + size], "little") for place in places)
    add_samples(_unshuffled(samples, order, path), events, path, most)
    return len(data)


def _unshuffled(samples: Iterable[int], order: bytes, path: bool) -> Iterator[tuple[int, ...]]:
    right, middle, left = order[:3]
    before = 0
    for sample in samples:
        held = sample >> left & 1 | (sample >> middle & 1) << 1 | (sample >> right & 1) << 2
        if held == before and not path:
            continue
        before = held
        bits = sum((sample >> source & 1) << place for place, source in enumerate(order[3:]))
        if len(order) == 40:  # In 0.97 it is y, x, hundredths and seconds, in 9, 9, 7 and 10 bits.
            time = (bits >> 25 & 1023) * 1000 + (bits >> 18 & 127) * 10
            yield held, time, bits >> 9 & 511, bits & 511
        else:  # A later sample is y, x and milliseconds, in 11, 11 and 22 bits.
            yield held, bits >> 22 & 2**22 - 1, (bits >> 11 & 2047) - 32, (bits & 2047) - 32


def add_samples(
    samples: Iterable[tuple[int, ...]], events: bytearray, path: bool, most: int
) -> None:
    """Adds a press or a release wherever the held buttons change, presses first."""
    before = 0
    for held, time, x, y in samples:
        if len(events) > most * EVENT.size:
            return
        if held == before and path:
            events += EVENT.pack(time, _MOVE, x, y)
        elif held != before:
            actions = [down for button, down, _ in _BUTTONS if held & ~before & button]
            actions += [up for button, _, up in _BUTTONS if before & ~held & button]
            for action in actions:
                events += EVENT.pack(time, action, x, y)
        before = held
