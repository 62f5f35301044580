"""Makes one split of a grid's text into cells, given its frame and what its gaps are."""

from itertools import pairwise

from sweepcore.cells import LETTERS
from sweepcore.formats import _limits, _rows, _saved, _titles
from sweepcore.formats._frames import CLICK_LINE, Framing, size_of
from sweepcore.formats._legend import PUNCTUATION, SPACE_CELL
from sweepcore.formats._readings import Split, gap_meanings
from sweepcore.formats._rows import Fill, Line, next_filled
from sweepcore.formats._source import FileText, stated_total
from sweepcore.formats._values import FileCase

_COMMA = ord(",")  # Every click has one, and a byte is quicker to find than a pattern.


def split_of(source: FileText, frame: Framing, titles: list[Line], fill: Fill | None) -> Split:
    """The grids of a frame. Only a size line says where one ends, so only then may more follow."""
    lines, size, at = frame.lines, frame.size, 0
    cases: list[FileCase] = []
    words = b"\n".join(title.text for title in titles)
    given = size_of(size) if size else []
    is_mine_file = size is not None and size.text.count(b"x") == 2
    while True:
        case, row, at = _case(source, lines, at, size, fill)
        cases.append(case)
        remarks, at = _titles.skip(source, lines, at)
        for line in titles + remarks * (not is_mine_file):
            if _titles.may_be_row(line.text, row.text, case.grid.cols, source.legend):
                raise _rows.not_a_row(source, line, ", or delete the line if it is a title")
        titles = []
        if len(cases) == 1:
            words = b"\n".join([words, *(remark.text for remark in remarks)])
        at = next_filled(lines, at)
        if at == len(lines):
            break
        size, at = lines[at], at + 1
        if not size_of(size):
            raise source.error(size.start, "expected the size line of another grid")
        if not any(size_of(size)):
            if (at := next_filled(lines, at)) < len(lines):
                raise source.error(lines[at].start, "the line of zeros above ends the file")
            break
        source.check_limit(size.start, len(cases) + 1, _limits.MAX_CASES, "cases")
    if frame.grids and (count := int(frame.grids.text.strip(PUNCTUATION))) != len(cases):
        problem = f"this line counts {count} grids, but {len(cases)} follow"
        raise source.error(frame.grids.start, problem)
    if frame.cols not in (None, case.grid.cols):
        problem = f"expected {frame.cols} cells, one to a label; any row labels must count up"
        raise source.error(row.start, problem)
    symbols = source.legend.symbols_in(grid.cells for grid, _ in cases)
    if not size and not fill and gap_meanings(symbols - set(b"M"), source.legend) == b"EB":
        _refuse_shifts(source, lines, row)
    has_total = len(given) == 3
    mines = given[2] if has_total else stated_total(words)
    as_written = not frame.name and case.grid.cols > 1 and _is_saved_row(row.text, symbols)
    return Split(cases, symbols, mines, frame.name, fill, as_written, has_total, is_mine_file)


def _is_saved_row(row: bytes, symbols: set[int]) -> bool:
    """Rows as `save` writes them are taken as written under a title too."""
    has_own_letters = ord("E") in symbols and symbols <= set(LETTERS)
    return has_own_letters and b'"' not in row and _saved.read_saved(row, LETTERS) is not None


def _case(
    source: FileText, lines: list[Line], at: int, size: Line | None, fill: Fill | None
) -> tuple[FileCase, Line, int]:
    """The grid that starts at line `at`, with its click; its first row; and where it ends."""
    sides = size_of(size)[:2] if size else []
    if size and not all(sides):
        raise source.error(size.start, "the size line gives a grid with no cells")
    body: list[Line] = []  # Its lines as they are written, with the empty ones.
    rows: list[Line] = []  # Its rows, in which the gaps that are cells are filled.
    click = None
    height = sides[0] if sides else 0
    for line in map(lines.__getitem__, range(at, len(lines))):
        if rows and _COMMA in line.text and (found := CLICK_LINE.fullmatch(line.text)):
            click = int(found[1]), int(found[2])
            break
        if size and len(rows) >= height and ends_grid(source, line):
            break
        body.append(line)
        if fill and line.text:
            rows.append(_filled(line, fill, sides))
        elif not line.is_empty:
            rows.append(line)
        else:
            continue
        if len(body) == 2 == len(rows) and not (body[0].is_empty or line.is_empty):
            _rows.read(source, rows)  # Most wrong splits fail here, before a huge grid is copied.
        if size and len(rows) == 1 and _rows.read(source, rows).cols != sides[1]:
            height = sides[1]  # The size line gives the width first.
    at += len(body) + (click is not None)
    if fill:
        _drop_indentation(rows)
    if not rows:
        raise source.error((size or lines[0]).start, "no rows follow the size line; is it cut off?")
    if not size and (end := next_filled(lines, at)) < len(lines):
        problem = "a grid ends at its click; write several cases as JSON lists"
        raise source.error(lines[end].start, problem)
    grid = _rows.read(source, rows)
    if size and sorted(sides) != sorted(grid[1:]):
        raise source.error(
            size.start,
            f"the size line gives {sides[0]} rows and {sides[1]} cols, but the grid below it has"
            f" {grid.rows} and {grid.cols}; mend the grid or the line",
        )
    if not size:
        _refuse_blocks(source, body, rows)
    return FileCase(grid, click), next((one for one in body if not one.is_empty), rows[0]), at


def _filled(line: Line, fill: Fill, sides: list[int]) -> Line:
    """Spaces past the width that a size line gives are padding, and not cells."""
    is_padded = sides and fill is _rows.fill_spaces and len(line.text) not in sides
    is_padded = is_padded and not line.text[sides[1] :].strip()
    return Line(line.start, fill(line.text[: sides[1]] if is_padded else line.text))


def _drop_indentation(rows: list[Line]) -> None:
    """A line of spaces above or below a grid may be the indentation of the quotes that held it."""
    width = max((len(row.text) for row in rows if row.text.strip(SPACE_CELL)), default=0)
    for end in 0, -1:
        if width and not rows[end].text.strip(SPACE_CELL) and len(rows[end].text) != width:
            del rows[end]


def ends_grid(source: FileText, line: Line) -> bool:
    return line.is_empty or bool(size_of(line)) or _titles.is_words(line.text, source.legend)


def _refuse_blocks(source: FileText, body: list[Line], rows: list[Line]) -> None:
    """An empty line parts two boards, unless every row has one after it."""
    if len(body) == len(rows):
        return
    index_of = {line.start: index for index, line in enumerate(body)}
    steps = list(pairwise(index_of[row.start] for row in rows))
    gaps = [body[above + 1] for above, below in steps if below > above + 1]
    if gaps and (len(gaps) < len(steps) or (len(gaps) == 1 and not gaps[0].text.strip(b" "))):
        raise source.error(
            gaps[0].start,
            "the rows above and below this empty line may be one board or two; delete the line to"
            " join them, or put a ROWS COLS line above each",
        )


def _refuse_shifts(source: FileText, body: list[Line], first: Line) -> None:
    """If nothing else spells an empty cell, spaces only pad rows that they all pad alike."""
    pattern = source.pattern(first.text).rstrip()
    for line in body if b"!" not in pattern and b" " in source.text else ():
        is_row = not line.is_empty or (len(line.text) == len(first.text) and line.text.isspace())
        is_row = is_row and not CLICK_LINE.fullmatch(line.text)
        if is_row and source.pattern(line.text).rstrip() != pattern:
            raise source.error(
                line.start,
                "the spaces seem to be cells, but the rows differ in length; put back the spaces"
                " that an editor trimmed, or line the rows up",
            )
