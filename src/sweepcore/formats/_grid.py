"""The ways to split a grid's text into cells: plain text, CSV, contest input and .mine files.

A split has a *frame* (nothing, a size line, or labels) and takes the gaps for padding or for cells.
"""

import re

from sweepcore.errors import BoardError
from sweepcore.formats import _rows, _titles
from sweepcore.formats._frames import CLICK_LINE, Framing, frames
from sweepcore.formats._legend import SPACE_CELL
from sweepcore.formats._readings import Split, gap_meanings
from sweepcore.formats._rows import Fill, Line
from sweepcore.formats._source import PLACES, FileText
from sweepcore.formats._split import ends_grid, split_of

_PAIR = re.compile(rb"[ \t,;\"]*+\d++[ \t,;\"]++\d++[ \t,;\"]*+")
_FLOAT = re.compile(rb"[ \t,;]*+[01]\.0[ \t,;]*+")  # In a column, this is one cell and not three.
_PLACES_HEADING = re.compile(rb"(?i)\W*+(?:(?:row|col|column)\W++){2}")


def splits(source: FileText) -> list[Split]:
    """Every split that gives whole grids. If there is none, the likeliest one's BoardError."""
    lines = _rows.lines_of(source.text)
    titles, top = _titles.skip(source, lines, 0)
    lines = lines[top:]
    filled = [line for line in lines if not line.is_empty]
    if not filled and (
        titles or b" " not in source.legend.given or not any(line.text for line in lines)
    ):
        if titles:
            raise _rows.not_a_row(source, titles[0])
        raise BoardError("line 1, column 1: the file is empty; it needs a row of cells")
    if all(_FLOAT.fullmatch(line.text) for line in filled[1:] or filled):
        for line in filled:
            line.text = line.text.replace(b".0", b"")
    is_pairs = not source.legend.given and all(_PAIR.fullmatch(line.text) for line in filled)
    if is_pairs and any(_PLACES_HEADING.fullmatch(title.text + b" ") for title in titles):
        raise source.error(filled[0].start, PLACES)

    found: list[Split] = []
    errors: list[BoardError] = []
    for frame in frames(lines, filled, may_have_labels=not is_pairs):
        is_rival = bool(found) and not found[0].frame  # The frame's numbers may also be cells.
        if is_rival and frame.taken <= _sure_cells(source, found[0], frame):
            continue
        try:
            for split in _fillings(source, frame, titles):
                found.append(split._replace(checks_total=is_rival and split.checks_total))
        except BoardError as error:
            errors.append(error)
            if is_rival and frame.size:
                found[0] = found[0]._replace(doubt=f"or, at {error}")
    if is_pairs and len(filled) > 1:
        if not found:
            raise BoardError(f"{errors[-1]}; or else {PLACES}")
        found[0] = found[0]._replace(doubt=PLACES)
    if not found:
        raise errors[-1]
    return found


def _sure_cells(source: FileText, plain: Split, frame: Framing) -> set[bytes]:
    """The numbers that are surely cells: the legend's, and a mask's own 0 and 1."""
    is_mask = not frame.size and not plain.fill and plain.symbols <= set(b"01")
    return {*source.legend.given, *([b"0", b"1"] if is_mask else [])}


def _fillings(source: FileText, frame: Framing, titles: list[Line]) -> list[Split]:
    """The frame's splits: with its gaps as padding, and with them as cells where they can be."""
    given = source.legend.given
    found, errors = [], []
    if b" " not in given or any(quote in source.text for quote in b"\"'"):
        try:
            found.append(split_of(source, frame, titles, None))
        except BoardError as error:
            errors.append(error)
    if found and b" " not in given:
        symbols = found[0].symbols
        # Gaps are only padding in a text with E or M, or with just a * that the legend names.
        is_plain = symbols & set(b"EM") or (b"*" in given and len(symbols) == 1)
        if is_plain or not gap_meanings(symbols, source.legend):
            return found
    for fill in _fills(source, frame, found[0] if found else None):
        try:
            split = split_of(source, frame, titles, fill)
        except BoardError as error:
            errors.append(error)
            continue
        symbols = split.symbols
        if b" " in given or (ord(" ") in symbols and gap_meanings(symbols, source.legend)):
            found.append(split)
    if not found:
        raise errors[0]
    return [split for split in found if split.fill or b" " not in given] or found


def _fills(source: FileText, frame: Framing, padded: Split | None) -> list[Fill]:
    """The ways in which the frame's gaps may be cells. `padded` is its split if they are not."""

    def is_row(line: Line) -> bool:
        return not CLICK_LINE.fullmatch(line.text) and not (frame.size and ends_grid(source, line))

    is_given = b" " in source.legend.given
    # If the rows split alike as they are, the first shows where the gaps of all of them lie.
    first = _rows.next_filled(frame.lines, 0)
    sample = [line for line in frame.lines if line.is_empty and line.text]
    rows = frame.lines[first : first + 1 if padded else None]
    sample += [line for line in rows if not line.is_empty and is_row(line)]
    text = b"\n".join(line.text for line in sample)
    if any(mark in text for mark in b",;\t"):
        fills: list[Fill] = [_rows.fill_fields]
    else:
        symbols = padded.symbols if padded else {digit for digit in b"12345678" if digit in text}
        # If every cell stands apart, the spaces between can be cells only if no other sign
        # spells a hidden or a blank cell.
        is_apart = padded and padded.cases[0].grid.cols > 1 and b"cc" not in source.pattern(text)
        is_spaced = is_apart and not is_given and gap_meanings(symbols, source.legend) != b"EB"
        has_numbers = bool(symbols & set(b"12345678"))
        fills = [] if is_spaced else [_rows.fill_spaces]
        if has_numbers:
            fills.append(_rows.fill_pairs)
    return [one for one in fills if is_given or any(SPACE_CELL in one(row.text) for row in sample)]
