"""A text being read: the cells of one row, and errors that point into the text.

The readers seldom loop over cells. They translate each row to its *pattern*, in which every cell
is a `c`, and look closely only at a row whose pattern differs from that of the row before:

    "E","m","1"    row
    "c","c","c"    pattern
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from sweepcore.errors import BoardError, brief
from sweepcore.formats._legend import PUNCTUATION, SPACE_CELL, Legend

CLICK = re.compile(rb"[\[(]\s*(-?\d{1,30})\s*,\s*(-?\d{1,30})\s*[\])]")
FIELD = re.compile(rb"""[^ \t\n,;"']+""")

# The message for rows of two numbers, which may be no grid at all.
PLACES = (
    "these pairs may be the places of mines; write the board out, or give a legend such as"
    " '0=E 1=M' if they are its rows"
)

_TOTAL = re.compile(
    rb"""(?im)^[^\w\n]*(?:total[ _])?mines[ "']*[=:,;\t][ \t,;"']*(\d{1,18})(?:\.0)?"""
    rb"""(?=[^\w\n]*$|["']?, *["'a-z])|^[ "#]*(\d{1,18}) mines[^\w\n]*$"""
)
_QUOTED = re.compile(rb""""[^"]*+"|'[^']*+'""")
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
_QUOTED_BYTES = 80


class FileText(NamedTuple):
    """Normalized text. A place in it is a byte offset until an error needs its line."""

    text: bytes
    legend: Legend

    def symbols(self, row: bytes) -> bytes:
        """The cells of a row that has one byte for each."""
        return row.translate(self.legend.to_symbols, PUNCTUATION)

    def reader(self, pattern: bytes) -> Callable[[bytes], bytes]:
        """As `symbols`, for the rows of one pattern. Evenly spaced cells are quicker to slice."""
        first = pattern.find(b"c")
        cells = slice(first, pattern.rfind(b"c") + 1, max(pattern.find(b"c", first + 1) - first, 1))
        if pattern[cells] != b"c" * pattern.count(b"c"):
            return self.symbols
        return lambda row: row[cells].translate(self.legend.to_symbols)

    def pattern(self, row: bytes) -> bytes:
        return row.translate(self.legend.to_pattern)

    def run(self, start: int, row: bytes) -> bytes:
        """The cells of a row that has them side by side. A space among them is a cell."""
        if not self.pattern(row).translate(None, b"c "):
            return row.translate(self.legend.to_symbols)
        if all(map(bytes.isascii, self.legend.given)):  # Then every cell is one byte.
            raise self.bad_cell(start + len(row) - len(self.pattern(row).lstrip(b"c ")))
        return self._spell(start, row, self.legend.character)

    def fields(self, start: int, row: bytes) -> tuple[bytes, bytes]:
        """The pattern and the cells of a row that has them apart, however long each is."""
        row = with_space_cells(row)
        pattern = self.pattern(row)
        if b"!" not in pattern and b"cc" not in pattern:
            return pattern, self.symbols(row)
        return FIELD.sub(b"c", row), self._spell(start, row, FIELD)

    def _spell(self, start: int, row: bytes, cell: re.Pattern[bytes]) -> bytes:
        spellings = cell.findall(row)
        symbols = {one: symbol for one in set(spellings) if (symbol := self.legend.symbol(one))}
        try:
            return b"".join(map(symbols.__getitem__, spellings))
        except KeyError:
            bad = next(found for found in cell.finditer(row) if found[0] not in symbols)
            raise self.bad_cell(start + bad.start(), start + bad.end()) from None

    def check_limit(self, at: int, count: int, limit: int, unit: str) -> None:
        if count > limit:
            raise self.error(at, f"the file is past the limit of {limit:,} {unit}")

    def error(self, at: int, problem: str) -> BoardError:
        before = self.text[self.text.rfind(b"\n", 0, at) + 1 : at]
        column = len(before.translate(None, _CONTINUATION_BYTES)) + 1
        line = self.text.count(b"\n", 0, at) + 1
        return BoardError(f"line {line}, column {column}: {problem}")

    def quote(self, start: int, end: int | None = None) -> str:
        """The text from `start` to `end`, or the one character at `start`, for a message."""
        text = self.text[start : min(end or len(self.text), start + _QUOTED_BYTES)].decode(
            "utf-8", "ignore"
        )
        return brief(text[:1] if end is None else text)

    def bad_cell(self, start: int, end: int | None = None, advice: str = "") -> BoardError:
        return self.error(
            start,
            f"{self.quote(start, end)} is not a cell letter; use one of"
            f" {self.legend.choices}, or say what it means with a legend{advice}",
        )

    def ragged(self, start: int, row: bytes, length: int, cols: int) -> BoardError:
        """For a row that has not `cols` cells: points at its first extra one, or past its last."""
        pattern = self.pattern(row)
        if pattern.count(b"c") != length or b"!" in pattern:  # Some cell is longer than a byte.
            at = 0
        elif length > cols:
            at = pattern.replace(b"c", b" ", cols).find(b"c")
        else:
            at = pattern.rfind(b"c") + 1
        return self.error(
            start + at,
            f"this row has length {length} but the first row has length {cols};"
            " make every row the same length",
        )


def with_space_cells(row: bytes) -> bytes:
    """The row, with each space that has quotes of its own told from the spaces between cells."""
    if b'" "' not in row and b"' '" not in row:
        return row
    spaces = {quote + b" " + quote: quote + SPACE_CELL + quote for quote in (b'"', b"'")}
    return _QUOTED.sub(lambda found: spaces.get(found[0], found[0]), row)


def stated_total(words: bytes) -> int | None:
    """The total of mines, if the words around a board give it as `mines: 10` or `10 mines`."""
    found = _TOTAL.search(words)
    return int(found[1] or found[2]) if found else None
