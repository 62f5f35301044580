"""Whether real play could have reached a grid of letters. It is the test of every reading."""

from sweepcore._neighbours import block
from sweepcore.cells import MINES, NUMBERS, X
from sweepcore.formats._values import FlatBoard

_STRIP = 1 << 16  # Cells checked at a time, so that the big integers stay in the cache.


def _table(numbers: bytes, sure: bytes, possible: bytes) -> bytes:
    """A rule, as a table that gives each letter a byte.

    Bits 0-3 are its number, and bit 4 says that it has one. Bit 5 says that it is surely a mine,
    and bit 6 that it may be one.
    """
    return bytes(
        (16 + NUMBERS.index(char) if char in numbers else 0)
        + 32 * (char in sure)
        + 64 * (char in possible)
        for char in range(256)
    )


_BOARD = _table(NUMBERS, MINES, MINES)
_POSITION = _table(NUMBERS, b"X", b"EFHX")
_CUT = _table(NUMBERS, b"X", b"")  # No number is too high, as it may count past the cut.
_FLOODED = _table(b"B", b"EH", b"")  # Counts the hidden cells round each blank, which must be 0.


def knows_mines(letters: bytes | bytearray) -> bool:
    """Only M and W show that a file knows the truth. Without them an F is just a player's flag."""
    return b"H" not in letters and (b"M" in letters or b"W" in letters)


def fault(
    grid: FlatBoard,
    meanings: dict[int, int],
    *,
    is_board: bool,
    is_cut: bool = False,
    floods: bool = False,
) -> str | None:
    """Why no game reaches a grid whose symbols mean these letters, or None if one does.

    With `floods`, no blank may touch a hidden cell.
    """
    to_letters = bytes.maketrans(bytes(meanings), bytes(meanings.values()))
    checks = []
    if set(meanings.values()) & set(NUMBERS):
        rule = _BOARD if is_board else _CUT if is_cut else _POSITION
        checks.append((rule, "this number does not fit the cells around it"))
        if floods:
            checks.append((_FLOODED, "this blank would have opened the cells around it"))
    for rule, problem in checks:
        if (cell := _wrong_number(grid, to_letters, rule)) is not None:
            return "row {}, col {}: {}".format(*divmod(cell, grid.cols), problem)
    if X in meanings.values():
        cell = _second_blast(grid._replace(cells=grid.cells.translate(to_letters)))
        if cell is not None:
            row, col = divmod(cell, grid.cols)
            return f"row {row}, col {col}: no one move sets off this mine and the others"
    return None


def _second_blast(grid: FlatBoard) -> int | None:
    """The last detonated mine, if there are several and no chord sets them all off."""
    cells, rows, cols = grid
    first, last = cells.find(b"X"), cells.rfind(b"X")
    if first == last:
        return None
    blasts = cells.count(b"X")
    for centre in block(rows, cols, first):
        around = bytes(cells[cell] for cell in block(rows, cols, centre))
        flags = around.count(b"F") + around.count(b"W")
        if around.count(b"X") == blasts and NUMBERS.find(cells[centre]) == flags > 0:
            return None
    return last


def _wrong_number(grid: FlatBoard, to_letters: bytes, rule: bytes) -> int | None:
    """The first number that is below the sure mines around it, or above the possible ones.

    A strip of rows becomes a big integer with a byte for each cell, so that adding it to itself,
    shifted, counts round every cell at once.
    """
    cells, rows, cols = grid
    step = min(max(_STRIP // cols, 8), rows)
    width = cols + 1  # A spare cell keeps the end of one row from the start of the next.
    table = to_letters.translate(rule)
    ones = int.from_bytes(b"\1" * (step + 2) * width)
    own = ones >> 16 * width << 8 * width  # A strip also has the row above it and the row below.
    for top in range(0, rows, step):
        first, end = max(top - 1, 0), min(top + step + 1, rows)
        lines = [cells[row * cols : (row + 1) * cols] for row in range(first, end)]
        strip = int.from_bytes(b"\0".join(lines).translate(table), "little")
        shown = strip >> 4 & (own if top else own >> 8 * width)
        lanes = shown * 0xF
        least = _around(strip >> 5 & ones, width) & lanes
        if rule is _BOARD:
            wrong = strip & lanes ^ least
        else:
            # A byte keeps its bit 4 where what is taken from it is no more than its value.
            marks, numbers = shown << 4, strip & lanes
            most = lanes if rule is _CUT else _around(strip >> 6 & ones, width) & lanes
            wrong = marks & (marks + numbers - least) & (marks + most - numbers) ^ marks
        if wrong:
            row, col = divmod(((wrong & -wrong).bit_length() - 1) // 8, width)
            return (first + row) * cols + col
    return None


def _around(ones: int, width: int) -> int:
    across = ones + (ones << 8) + (ones >> 8)
    return across + (across << 8 * width) + (across >> 8 * width)
