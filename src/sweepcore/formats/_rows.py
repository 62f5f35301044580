"""The rows of one grid, one to a line, and the ways in which their gaps may be cells."""

import io
import re
from collections.abc import Callable

from sweepcore.errors import BoardError
from sweepcore.formats import _limits
from sweepcore.formats._legend import PUNCTUATION, SPACE_CELL
from sweepcore.formats._source import FIELD, FileText
from sweepcore.formats._values import FlatBoard

Fill = Callable[[bytes], bytes]  # Writes SPACE_CELL for each gap in a line that is a cell.

_SIMPLIFY = bytes.maketrans(b"\t;\"'", b",,  ")
_TO_COMMAS = bytes.maketrans(b"\t;", b",,")
_EMPTY = re.compile(rb'(?:[ \t,;]|"")*+')
_FENCE = re.compile(rb" *```\w*\s*")


class Line:
    __slots__ = ("is_empty", "start", "text")

    def __init__(self, start: int, text: bytes) -> None:
        self.start = start  # The offset of the line in the text.
        self.text = text  # The line, without its line end.
        # Whether it is blank, or a spreadsheet's empty row. One byte tells for most lines.
        self.is_empty = text[:1] in b' \t,;"' and _EMPTY.fullmatch(text) is not None


def lines_of(text: bytes) -> list[Line]:
    """All but Markdown's code fences. A stream finds line ends much faster than `split` does."""
    _limits.check_lines(text)
    lines, start = [], 0
    for line in io.BytesIO(text):
        lines.append(Line(start, line.removesuffix(b"\n")))
        start += len(line)
    return [line for line in lines if not _FENCE.fullmatch(line.text)] if b"`" in text else lines


def next_filled(lines: list[Line], at: int) -> int:
    """The index of the first line from `at` on that is not empty, or else the number of lines."""
    while at < len(lines) and lines[at].is_empty:
        at += 1
    return at


def fill_fields(line: bytes) -> bytes:
    """Each empty field of a table is a cell."""
    gap = b"," + SPACE_CELL + b","
    fields = b",%s," % line.translate(_TO_COMMAS, b" \"'")
    return fields.replace(b",,", gap).replace(b",,", gap)[1:-1]


def fill_spaces(line: bytes) -> bytes:
    """Each space is a cell."""
    return line.replace(b" ", SPACE_CELL)


def fill_pairs(line: bytes) -> bytes:
    """Every other character is a cell, even if it is a space, and those between are spaces."""
    return fill_spaces(line if line[1::2].strip() else line[::2])


def read(source: FileText, lines: list[Line]) -> FlatBoard:
    """The cells of these lines, which must all be laid out alike."""
    cells = bytearray()
    first = known = None  # The first row's layout, and the last pattern that was checked.
    symbols_of: Callable[[bytes], bytes] = source.symbols
    for line in lines:
        pattern = source.pattern(line.text)
        if pattern == known:
            cells += symbols_of(line.text)
            continue
        layout, symbols = _row(source, line, pattern)
        first = first or layout
        if layout.count(b"c") != first.count(b"c"):
            raise source.ragged(line.start, line.text, len(symbols), first.count(b"c"))
        if layout != first:
            raise source.error(
                line.start + len(line.text) - len(line.text.lstrip(PUNCTUATION)),
                "this row's cells do not line up with the first row's; fill any empty field, and"
                " separate the cells of every row alike",
            )
        if b"!" not in pattern and source.symbols(line.text) == symbols:
            known, symbols_of = pattern, source.reader(pattern)
        cells += symbols
    return FlatBoard(cells, len(lines), len(cells) // len(lines))


def _row(source: FileText, line: Line, pattern: bytes) -> tuple[bytes, bytes]:
    """A row's layout, which has `c` for a cell and `,` for an empty field, and its cells."""
    body = line.text.strip(PUNCTUATION)
    is_run = len(body) > 1 and not any(mark in body for mark in PUNCTUATION)
    # A run such as "1.0" is three cells, though it is one among other fields.
    is_word = body in source.legend.given or (b"!" in pattern and source.legend.symbol(body))
    if is_run and not is_word:
        before, _, after = line.text.partition(body)
        symbols = source.run(line.start + len(before), body)
        shape = before + b"c" * len(symbols) + after
    else:
        try:
            shape, symbols = source.fields(line.start, line.text)
        except BoardError:
            raise not_a_row(source, line) from None
    if not symbols:
        raise not_a_row(source, line)
    gaps = {gap.strip(b"\"'") for gap in set(shape.split(b"c")[1:-1])} if b";" in shape else ()
    if len({b";" in gap for gap in gaps if gap}) > 1:
        raise source.error(
            line.start + line.text.index(b";"),
            "only some cells have a semicolon between them; put each row on a line of its own,"
            " and write no decimal commas",
        )
    for quote in b'"', b"'":
        if pattern.count(quote) % 2:
            raise source.error(line.start + pattern.rfind(quote), "this quote has no partner")
    simple = shape.translate(_SIMPLIFY).rstrip(b", ")
    side_by_side = b"=" * (b"cc" in simple)  # So that EEM and E,E,M have different layouts.
    return side_by_side + simple.replace(b" ", b"").replace(b"c,", b"c"), symbols


def not_a_row(source: FileText, line: Line, advice: str = "") -> BoardError:
    """Names the first field that is no cell, or in a run or a sentence the first character."""
    fields = list(FIELD.finditer(line.text, 0, _limits.MAX_TITLE_BYTES))
    bad = [field for field in fields if not source.legend.symbol(field[0])]
    at = source.pattern(line.text).find(b"!")
    is_table = len(bad) < len(fields) or any(mark in line.text for mark in b",;\t")
    if bad and (at < 0 or is_table):
        if at < 0:
            advice = ", and separate all the cells of a row or none"
        return source.bad_cell(line.start + bad[0].start(), line.start + bad[0].end(), advice)
    if at < 0:  # The line has nothing but quotes.
        at = len(line.text) - len(line.text.lstrip(b" \t,;"))
    return source.bad_cell(line.start + at, advice=advice)
