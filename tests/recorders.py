"""Writes replay files, in every format and version, for the tests to read.

A script is (milliseconds, event, row, col) tuples, with RAWVF's names for the events.
"""

import math
import struct
from typing import NamedTuple

CODES = ["", "mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"]
GESTURES = {"click": "lc lr", "flag": "rc rr", "chord": "rc lc rr lr"}


class Take(NamedTuple):
    """One game, as a recorder knows it."""

    layout: list[str]
    script: list[tuple[int, str, int, int]]
    won: bool = True
    marks: bool = False
    player: bytes = b"Ada"
    mode: int = 0

    @property
    def shape(self):
        return len(self.layout), len(self.layout[0])

    @property
    def mines(self):
        lines = enumerate(self.layout)
        return [(row, col) for row, line in lines for col, one in enumerate(line) if one == "M"]

    @property
    def time(self):
        return self.script[-1][0]

    def points(self, size=16):
        for time, event, row, col in self.script:
            yield time, event, col * size + size // 2, row * size + size // 2


def script_of(moves, gap=100):
    """The events of some moves, with movements between. The last event ends the last move."""
    script = []
    for number, (kind, row, col) in enumerate(moves):
        events = ["mv"] * bool(number) + GESTURES[kind].split()
        script += [(number * gap, event, row, col) for event in events]
    return script[:-1] if moves[-1][0] == "chord" else script


def _pairs(cells, origin=0):
    return b"".join(bytes([col + origin, row + origin]) for row, col in cells)


def avf(take, version=52, filler=b"\x0c\x05\x03", point="."):
    rows, cols = take.shape
    level = {(8, 8, 10): 3, (16, 16, 40): 4, (16, 30, 99): 5}.get((rows, cols, len(take.mines)), 6)
    data = bytes([version, 10, take.mode, 7, 9, level])
    if level == 6:
        data += struct.pack(">BBH", cols - 1, rows - 1, len(take.mines))
    data += _pairs([(col, row) for row, col in take.mines], 1) + b"\x07\xd3[\x04" * 5
    size = f"W{cols}H{rows}M{len(take.mines)}|" * (level == 6)
    time = f"{take.time / 1000 + 1:.2f}".replace(".", point)
    time = time if version else f"{take.time / 1000:.3f}"
    bbbv = "5/5" if 0 < version < 47 else "5"
    summary = f"[{level - 3}|{size}1.2.2020.10:00:00:0000|1.10:00:09:0000|B{bbbv}T{time}]".encode()
    data += bytes([17 if take.marks else 127, len(summary)]) + summary + filler
    codes = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65, "sc": 11}
    for time, event, x, y in take.points():
        second, hundredths = time // 1000 + 1, time % 1000 // 10
        data += bytes([codes[event], x >> 8, second & 255, x & 255])
        data += bytes([hundredths, y >> 8, second >> 8, y & 255])
    data += b"\1\0\0\0\0\0\0\0" * 6 + b"0123\rcs="
    if version == 0:
        return data + b"\r" * (len(take.script) + 17) + take.player + b"\rFreeSweeper R10"
    data += b"\r" * 17 + b"RealTime: 1.00\rSkin: 3.1\r" * (version >= 47) + take.player
    return data + b"\rMinesweeper Arbiter 0.%d. Copyright \xa9 Its author" % version


def rmv(take, version=2, size=16, flags=(), ending=None):
    """An event named "open" is a board event. The first press is left out, as real files do."""
    rows, cols = take.shape
    result = b"\nLEVEL:Custom#\n" * (version == 1)
    names = b"\0\2" + bytes([len(take.player)]) + take.player + b"\4nick"
    board = struct.pack(">IBBH", 0, cols, rows, len(take.mines)) + _pairs(take.mines)
    early = struct.pack(">H", len(flags)) + _pairs(flags) if flags else b""
    properties = bytes([take.marks, 0, take.mode, 3] + [5, 0, size, 99] * (version == 2))
    extensions = b"\0\1\3key\2\xff\0" * (version == 2)
    left, top = (12, 56) if version == 1 else (0, 0)
    events = b"\0\1\2\3\4" * (version == 1)
    for time, event, x, y in list(take.points(size))[1:]:
        if event == "open":
            events += bytes([19, x // size, y // size])
            continue
        events += bytes([CODES.index(event)]) + struct.pack(">Ihh", time << 8, x + left, y + top)
        if event == "mv":
            events += b"\x09\0\0" + b"\x1c\x00\xf1" * (version == 2)
    events += bytes([ending or (16 if take.won else 15)]) + take.time.to_bytes(3)
    parts = [result, b"Program 1.0", names, board, early, properties, extensions, events, b"c" * 18]
    lengths = list(map(len, parts))
    del lengths[6 if version == 1 else 0]
    total = sum(lengths) + (28 if version == 1 else 30)
    start = b"*rmv\0\1" if version == 1 else b"*rmv\0\2\1\5"
    return start + struct.pack(">I6HIH", total, *lengths) + b"".join(parts)


def evf(take, version=4, size=20, transcoded=False, extra=b""):
    """`extra` is more events of version 4, to go before the rest."""
    rows, cols = take.shape
    data = bytes([version, 0x80 * take.won | 8 * transcoded] + [0] * (version >= 3))
    data += struct.pack(">BBHBHH", rows, cols, len(take.mines), size, take.mode, 5)
    if version == 4:
        data += take.time.to_bytes(4) + b"XX" + bytes(16) + b"Program\0"
        data += b"Other\0utf-8\0" * transcoded + take.player + b"\0race\0unique\0\0\3i\0d"
    else:
        data += take.time.to_bytes(3) + b"Program\0" + take.player + b"\0race\0unique\0"
        data += b"1\0002\0XX\0" + b"device\0" * (version >= 2)
    bits = "".join(take.layout).replace("E", "0").replace("M", "1")
    bits += "0" * (-len(bits) % 8)
    data += int(bits, 2).to_bytes(len(bits) // 8)
    if version < 4:
        for time, event, x, y in take.points(size):
            data += bytes([CODES.index(event)]) + time.to_bytes(3) + struct.pack(">HH", x, y)
        return data + (b"\xff" if transcoded else b"\0" + b"c" * 32)
    data += b"\0\1metric\0" + extra
    then = at_x = at_y = 0
    for time, event, x, y in take.points(size):
        while time - then > 255:
            pause = min(time - then, 65535)
            data, then = data + b"\xff" + pause.to_bytes(2), then + pause
        data += struct.pack(">BBhh", CODES.index(event), time - then, x - at_x, y - at_y)
        then, at_x, at_y = time, x, y
    return data + b"\0\0\4cccc"


def evfs(games, checksum=b"c" * 32):
    """`games` is pairs of a name and the bytes of an .evf."""
    units = (name.encode() + b"\0" + len(one).to_bytes(4) + one + checksum for name, one in games)
    return b"\0" + len(checksum).to_bytes(2) + b"".join(units)


def _samples(take):
    held = set()
    for time, event, x, y in take.points():
        if event != "mv":
            (held.add if event[1] == "c" else held.discard)(event[0])
        yield time, x, y, "l" in held, "m" in held, "r" in held


def _shuffled(value, key, size):
    first, second = math.sqrt(key), math.sqrt(key + 1000)
    third, fourth = math.sqrt(first + 1000), math.sqrt(second + 1000)
    numbers = [math.cos(third + 1000), math.sin(math.sqrt(second)), math.cos(third)]
    numbers += [math.sin(math.sqrt(first) + 1000), math.cos(fourth), math.sin(fourth)]
    digits = "".join(str(round(abs(one) * 1e8)).zfill(8) for one in numbers[:size])
    places = [place for digit in "0123456789" for place, one in enumerate(digits) if one == digit]
    return sum((value >> bit & 1) << to for bit, to in enumerate(places)).to_bytes(size, "little")


def mvf(take, version="2007", key=4242):
    rows, cols = take.shape
    shape = struct.pack(">BBH", cols, rows, len(take.mines))
    time = struct.pack(">HB", take.time // 1000, take.time % 1000 // 10)
    if version in ("0.75", "0.76", "0.96"):
        data = shape + _pairs(take.mines) + bytes([take.marks])
        for at, x, y, left, middle, right in _samples(take):
            buttons = left | middle << 1 | right << 2
            data += struct.pack(">HBBHH", at // 1000, at % 1000 // 10, buttons, x, y)
        name = take.player.ljust(100) * (version != "0.75")
        checksum = b"\0" + b"c" * 20 + b"\0" if version == "0.96" else b"0123456789"
        return data + b"\0\0\0\1\0\5\0" + time + name + checksum
    is_097 = version.startswith("0.97")
    year = {"0.97": "2005", "0.97 funny": "2008"}.get(version, version)
    data = f"\x11Minesweeper Clone\t2004-{year}".encode().ljust(74 if is_097 else 71, b".")
    data = bytes(7) if version == "0.97 untitled" else data
    data += struct.pack(">BBH3BBB", 1, 2, 2007, 10, 0, 0, 4, {0: 1, 2: 4}[take.mode])
    data += time + struct.pack(">5H", 5, 4 + take.won, 0, 0, 0) if is_097 else take.time.to_bytes(3)
    data += bytes([take.marks]) + shape + _pairs(take.mines, 1)
    data += bytes([len(take.player)]) + take.player + key.to_bytes(2) + len(take.script).to_bytes(3)
    for at, x, y, left, middle, right in _samples(take):
        if is_097:
            value = y << 3 | x << 12 | at % 1000 // 10 << 21 | at // 1000 << 28
        else:
            value = y + 32 << 3 | x + 32 << 14 | at << 25
        data += _shuffled(value | right | middle << 1 | left << 2, key, 5 if is_097 else 6)
    return data + b"c" * 32


def rawvf(take, options="", size=16, ending=""):
    rows, cols = take.shape
    lines = [f"RawVF_Version: Rev6\n{options}Width: {cols}\nHeight: {rows}"]
    lines += [f"Mines: {len(take.mines)}\nSquareSize: {size}"]
    lines += [f"Marks: {'On' if take.marks else 'Off'}\nPlayer: {take.player.decode('latin-1')}"]
    lines += ["Board:", *(line.replace("E", "0").replace("M", "*") for line in take.layout)]
    lines += ["Events:", "0.000 start"]
    for time, event, x, y in take.points(size):
        lines += [f"{time / 1000:.3f} {event} {x // size + 1} {y // size + 1} ({x} {y})"]
    return "\n".join([*lines, ending]).encode("latin-1")


def _with(write, **options):
    return lambda take: write(take, **options)


MVF_VERSIONS = "0.75", "0.76", "0.96", "0.97", "0.97 funny", "0.97 untitled", "2006", "2007"
RECORDERS = {
    "avf": avf,
    "avf 0.35": _with(avf, version=35, filler=b"", point=","),
    "avf of FreeSweeper": _with(avf, version=0),
    "rmv 1": _with(rmv, version=1),
    "rmv 2": _with(rmv, size=24),
    **{f"evf {version}": _with(evf, version=version) for version in range(5)},
    "evf 3 transcoded": _with(evf, version=3, transcoded=True),
    "evf 4 transcoded": _with(evf, transcoded=True),
    **{f"mvf {version}": _with(mvf, version=version) for version in MVF_VERSIONS},
    "rawvf": _with(rawvf, size=21),
}

# A beginner game with a click, a flag and a chord.
LAYOUT = ["EEEEEEEE"] * 3 + ["MEEEEEEE", "EEEEEEEE", "EEEEEEEE", "MMMEEEMM", "MMMEEEEM"]
WON_MOVES = [("click", 0, 7), ("flag", 3, 0), ("chord", 3, 1), ("click", 5, 0), ("click", 7, 6)]
LOST_MOVES = [*WON_MOVES[:-1], ("click", 7, 7)]
WON = Take(LAYOUT, script_of(WON_MOVES))
LOST = Take(LAYOUT, script_of(LOST_MOVES), won=False)
