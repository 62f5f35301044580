"""The letters of a board and the codes of a view."""

from typing import Any, Final

from sweepcore import errors

__all__ = ["DETONATED", "FLAG", "HIDDEN"]

Cell = tuple[int, int]  # (row, col)

HIDDEN: Final = -1
DETONATED: Final = -2
FLAG: Final = -3

SIDES: Final = ("top", "bottom", "left", "right")  # Where a position may be cut.

MAX_WEIGHT: Final = 9
LOWEST_CODE: Final = FLAG - (MAX_WEIGHT - 1)

E, M, B, X, F, W = b"EMBXFW"
NUMBERS: Final = b"B12345678"  # indexed by the count of mines around a cell
MINES: Final = b"MXF"
LETTERS: Final = b"EMBXFW12345678"

CODE_OF: Final = {E: HIDDEN, M: HIDDEN, X: DETONATED, F: FLAG, W: FLAG} | {
    letter: count for count, letter in enumerate(NUMBERS)
}
# The way back cannot tell where the mines are, so every hidden cell is E and every flag F.
LETTER_OF: Final = {code: letter for letter, code in CODE_OF.items() if letter not in (M, W)}

# Tables for bytes.translate: to view codes as signed bytes, and to the board before any move.
TO_VIEW: Final = bytes(CODE_OF.get(letter, HIDDEN) % 256 for letter in range(256))
TO_LAYOUT: Final = bytes(M if letter in MINES else E for letter in range(256))

TOGGLED: Final = {E: W, W: E, M: F, F: M}  # a flag put on or taken off

CHUNK: Final = 1 << 18  # Bytes that a pass copies at a time, so it never copies a whole huge board.


def view_of(cells: bytes | bytearray, rows: int, cols: int) -> memoryview:
    """What a player may know of these letters: view codes, as signed bytes of the board's shape."""
    return memoryview(cells.translate(TO_VIEW)).cast("b", (rows, cols))


def as_lists(codes: memoryview) -> list[list[int]]:
    rows: Any = codes.tolist()
    return list(rows)


def check_letters(cells: bytes | memoryview, cols: int) -> None:
    for start in range(0, len(cells), CHUNK):
        chunk = bytes(cells[start : start + CHUNK])
        if bad := chunk.translate(None, LETTERS):
            row, col = divmod(start + chunk.index(bad[0]), cols)
            raise errors.bad_letter(row, col, chr(bad[0]) if 32 <= bad[0] < 127 else bad[0])
