"""The links and codes that players paste. A link holds its board, so nothing is ever fetched."""

import re
from contextlib import suppress
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase, digits

from sweepcore._neighbours import block
from sweepcore.cells import NUMBERS
from sweepcore.errors import BoardError, brief
from sweepcore.formats import _mbf
from sweepcore.formats._values import Contents, FileCase, FlatBoard

_MAX_LENGTH = 2**20  # No site writes a link of nearly this many characters.
_MAX_CELLS = 2**18  # A short code can claim any size, and each of its cells costs a step of Python.

_ANY_LINK = re.compile(rb"\s*+(?:https?://|\??b=|analysis=|\d++x\w++:)\S*+\s*+")
_ADDRESS = re.compile(r"(?i)https?://\S+")
_QUERY = re.compile(r"(?:\S*[?&])?(?:b=\d|m=\w|analysis=|board=\d+x)\S*")
_TATHAM = re.compile(r"(?:\S*#)?(\d{1,9})(?:x(\d{1,9}))?((?:[a-zA-Z]\w*)?)([:#])([\w,]*)")
_TATHAM_CELLS = re.compile(r"(?:(\d{1,9}),(\d{1,9}),)?([mu]?)([0-9a-fA-F]*)")
_HEX_PAIRS = re.compile(r"(?i)(?:(?:0x)?[0-9a-f]{2}(?:,? +|,)){3}(?:(?:0x)?[0-9a-f]{2}[\s,]*)+")
_LEVELS = {"1": (9, 9), "2": (16, 16), "3": (16, 30)}  # The rows and cols that a short b= means.
_TO_LETTERS = bytes.maketrans(b"01", b"EM")

# JSMinesweeper's code shares out the digits of base 62 among the symbols, this many to each.
_BASE_62 = ascii_lowercase + ascii_uppercase + digits
_BASES = dict(zip("012345678IHFO", (10, 7, 5, 5, 4, 3, 3, 1, 1, 4, 10, 8, 1), strict=True))
_DIGITS = [(symbol, value) for symbol, base in _BASES.items() for value in range(base)]
_DIGIT_OF = dict(zip(_BASE_62, _DIGITS, strict=True))


def read(text: bytes, *, positions: bool) -> Contents | None:
    """What a link or a game ID holds, or None if the text is neither."""
    if len(text) > _MAX_LENGTH and _ANY_LINK.fullmatch(text):
        raise BoardError(f"the link is past the limit of {_MAX_LENGTH:,} characters")
    link = _bare(text).rstrip(").")  # A sentence or a Markdown link may end so.
    if not link or link.split() != [link]:
        return None
    if "%" in link:
        from urllib.parse import unquote  # It is slow to import, and few links need it.

        link = unquote(link)
    if (found := _TATHAM.fullmatch(link)) and (found[4] == ":" or "n" in found[3] or "//" in link):
        return _tatham(found)
    if _QUERY.fullmatch(link):
        pairs = re.findall(r"(?<![^?&])(b|m|analysis)=([^&#?]*)", link)
        if len(set(pairs)) > len(dict(pairs)):
            raise BoardError("the text holds several links; paste only one")
        return _query(dict(pairs), positions)
    if _ADDRESS.fullmatch(link):
        raise BoardError(
            "the link holds no board, and nothing is fetched; paste a link that has b= and m=,"
            " analysis= or a game ID, or save the board as a file"
        )
    return None


def read_bare(text: bytes, *, positions: bool) -> Contents | None:
    """MBF as hex, or JSMinesweeper's code alone. A grid can look like these, so try it first."""
    code = _bare(text)
    is_pairs = _HEX_PAIRS.fullmatch(code) is not None
    if is_pairs or re.fullmatch(r"[0-9a-fA-F]{8}[0-9a-fA-F\s]*", code):
        try:
            data = bytes.fromhex(re.sub(r"0[xX]|[\s,]", "", code))
            return Contents.of(_mbf.layout(data))
        except ValueError as error:
            if is_pairs and re.search(r"\b0[0-9a-fA-Fx]", code):
                raise BoardError(f"the text looks like MBF as hex, but {error}") from None
    if code.isalnum():
        with suppress(BoardError):
            _analysis(code)
            code = f"analysis={code}"
    return read(code.encode(), positions=positions) if code.startswith("analysis=") else None


def _bare(text: bytes) -> str:
    """The text without what a chat program or a page puts round a link."""
    if len(text) > _MAX_LENGTH or not text.isascii():
        return ""
    link = text.decode().strip().removeprefix("```text").strip("<>`\"' \n")
    return link.replace("&amp;", "&")


def _query(fields: dict[str, str], positions: bool) -> Contents:
    if "analysis" in fields and (positions or "b" not in fields):
        contents = _analysis(fields["analysis"])
        if not positions:
            raise BoardError(
                "the link holds a position, which does not say where the mines are; open it with"
                " Position.parse, or sweepcore solve or show"
            )
        return contents
    if "b" not in fields:
        raise BoardError("the link holds no cells; it needs b= and m=, or analysis=")
    size, code = fields["b"], fields.get("m", "")
    if size not in _LEVELS and not re.fullmatch(r"[0-9]{2,6}", size):
        raise BoardError(f"b={brief(size)} is not 1, 2 or 3, or a width and a height")
    half = len(size) // 2
    rows, cols = _LEVELS.get(size) or (int(size[half:]), int(size[:half]))
    if not (1 <= rows <= 100 and 1 <= cols <= 100):
        raise BoardError(f"b={size} gives {rows} rows and {cols} cols; each must be from 1 to 100")
    if bad := re.search("[^0-9a-vA-V]", code):
        raise BoardError(f"character {bad.start() + 1} of m= is {brief(bad[0])}, not 0-9 or a-v")
    length = -(-rows * cols // 5)
    if "m" not in fields:  # A board with no mines may have none, but so has a link cut at its &.
        raise BoardError(
            "the link has no m=; copy the whole of it, in quotes for a shell, or for a board with"
            f" no mines add &m= and {length} zeros"
        )
    _check_length("m=", len(code), length, rows, cols)
    return Contents.of(_layout(int(code, 32), 5 * length, rows, cols))


def _check_length(name: str, length: int, needed: int, rows: int, cols: int) -> None:
    if length != needed:
        raise BoardError(
            f"{name} has {length} characters, but {rows} rows and {cols} cols need {needed};"
            " copy the whole of it again"
        )


def _layout(bits: int, length: int, rows: int, cols: int) -> FlatBoard:
    """The board of a number that has `length` bits: one for each cell, high first, then zeros."""
    cells = bytearray(f"{bits:0{length}b}".encode().translate(_TO_LETTERS))
    if b"M" in cells[rows * cols :]:
        raise BoardError("the code has a mine past the last cell; copy the whole of it again")
    return FlatBoard(cells[: rows * cols], rows, cols)


def _tatham(found: re.Match[str]) -> Contents:
    cols, rows = int(found[1]), int(found[2] or found[1])
    if found[4] == "#" or found[5].startswith("r"):
        kind = "a random seed" if found[4] == "#" else "a game ID from before the first click"
        raise BoardError(
            f"this is {kind} of Simon Tatham's Mines, which holds no layout; make the first click"
            " there, and then copy the game ID"
        )
    cells = _TATHAM_CELLS.fullmatch(found[5])
    if cells is None or not rows or not cols:
        raise BoardError("a game ID of Simon Tatham's Mines is WxH:X,Y, then m or u and hex digits")
    x, y, mask, code = cells.groups()
    _check_length("the game ID's hex", len(code), -(-rows * cols // 4), rows, cols)
    data = bytes.fromhex(code + "0" * (len(code) % 2))
    if mask == "m":
        front, back = data[: len(data) // 2], data[len(data) // 2 :]
        back = _unmasked(back, front)
        spare = 8 * len(data) - rows * cols
        back = back[:-1] + bytes([back[-1] >> spare << spare])
        data = _unmasked(front, back) + back
    grid = _layout(int.from_bytes(data), 8 * len(data), rows, cols)
    click = None if x is None else (int(y), int(x))
    if click and (click[0] >= rows or click[1] >= cols):
        raise BoardError(f"the game ID's first click, at x {x} and y {y}, is off the board")
    if click and grid.cells[click[0] * cols + click[1]] == ord("M"):
        raise BoardError("the game ID's first click is on a mine; copy the whole of it again")
    return Contents([FileCase(grid, click)])


def _unmasked(data: bytes, key: bytes) -> bytes:
    from hashlib import sha1  # It is slow to import, and only a masked ID needs it.

    start, stream = sha1(key, usedforsecurity=False), bytearray()
    for number in range(len(data) // start.digest_size + 1):
        digest = start.copy()
        digest.update(b"%d" % number)
        stream += digest.digest()
    return bytes(a ^ b for a, b in zip(data, stream, strict=False))


def _analysis(code: str) -> Contents:
    """JSMinesweeper's position: its size and total, and then runs of symbols."""
    if len(code) < 9 or not set(code) <= _DIGIT_OF.keys():
        raise BoardError("analysis= needs nine or more letters and digits, and nothing else")
    values = [_BASE_62.index(char) for char in code[:8]]
    cols, rows, mines = (_number(part, 62) for part in (values[:2], values[2:4], values[4:]))
    if rows * cols > _MAX_CELLS:
        raise BoardError(f"the link's position is past the limit of {_MAX_CELLS:,} cells")
    symbols = ""
    for symbol, run in groupby(map(_DIGIT_OF.__getitem__, code[8:]), lambda digit: digit[0]):
        values, base = [value for _, value in run], _BASES[symbol]
        length = len(values) if base == 1 else _number(values[:30], base)
        symbols += symbol * min(length, rows * cols + 1 - len(symbols))
    if len(symbols) != rows * cols or not symbols:
        raise BoardError(
            f"analysis= does not have the cells of its {rows} rows and {cols} cols; copy the whole"
            " of it again"
        )
    cells = bytearray(symbols.translate(str.maketrans("0IO", "BHF")).encode())
    # A number is stored less the F and I cells round it.
    for mine in re.finditer("[FI]", symbols):
        for cell in block(rows, cols, mine.start()):
            if cells[cell] == ord("8"):
                raise BoardError("row {}, col {}: the number is past 8".format(*divmod(cell, cols)))
            if cells[cell] in NUMBERS:
                cells[cell] = NUMBERS[NUMBERS.index(cells[cell]) + 1]
    return Contents.of(FlatBoard(cells, rows, cols), mines)


def _number(values: list[int], base: int) -> int:
    number = 0
    for value in values:
        number = number * base + value
    return number
