"""The board that Metasweeper copies: fields, then a [real] section, a [view] section or both."""

import re

from sweepcore.errors import BoardError, brief
from sweepcore.formats._reachable import fault
from sweepcore.formats._values import Contents, FlatBoard

# What the numbers past 8 mean in its other style, which is a view as JSON lists.
ARRAY_LEGEND = "10=? 12=? 16=? 18=? 11=F 14=F 15=X"

_HEADER = re.compile(rb"\s*+(?:```\w*\s*+)?# *MINESWEEPER-BOARD")
_FIELD = re.compile(r"(rows|columns|mines) *: *([0-9]{1,9})")
# Its rows have three cells or more, since pairs may be the places of mines.
_ARRAY = re.compile(rb"[\[\s]*+(?:\d++,\s*+){2}[\[\],\s\d]*+")
_FROM_EMOJI = str.maketrans(
    "\u2b1c\U0001f6a9\u2753\U0001f4a5\u274c\U0001f4a3", "UF?X#*", "\ufe0f\u20e3 "
)
_LETTER_OF = {
    "[real]": dict(zip("*012345678", "MB12345678", strict=True)),
    "[view]": dict(zip("U?@*F#X012345678", "HHHHFFXB12345678", strict=True)),
}


def holds_board(text: bytes) -> bool:
    return _HEADER.match(text) is not None


def holds_array(text: bytes) -> bool:
    return bool(_ARRAY.fullmatch(text) and re.search(rb"\d\d", text))


def read(text: bytes, *, positions: bool) -> Contents:
    """The view if a position is wanted and there is one, or else the layout."""
    fields: dict[str, int] = {}
    grids: dict[str, FlatBoard] = {}
    lines = [(at, line.strip()) for at, line in enumerate(text.decode().split("\n"), 1)]
    left = (line for line in lines if line[1] and not line[1].startswith("```"))
    for at, line in left:
        if found := _FIELD.fullmatch(line):
            fields[found[1]] = int(found[2])
        elif line in _LETTER_OF and line not in grids:
            rows, cols = fields.get("rows"), fields.get("columns")
            if not rows or not cols or "mines" not in fields:
                raise BoardError(f"line {at}: {line} needs rows:, columns: and mines: above it")
            # Rows are counted, because a row of a view may start with # as a comment does.
            section = [_row(*row, line, cols) for _, row in zip(range(rows), left, strict=False)]
            if len(section) < rows:
                raise BoardError(f"line {at}: {line} has {len(section)} of its {rows} rows")
            grids[line] = FlatBoard(bytearray().join(section), rows, cols)
        elif ":" not in line and not line.startswith("#"):
            raise BoardError(f"line {at}: expected a field or a new section, not {brief(line)}")

    real, view = grids.get("[real]"), grids.get("[view]")
    if real and (problem := fault(real, {one: one for one in real.cells}, is_board=True)):
        raise BoardError(f"[real], {problem}")
    if real and (mines := real.cells.count(b"M")) != fields["mines"]:
        raise BoardError(f"the file gives {fields['mines']} mines, but [real] has {mines}")
    if view and positions:
        return Contents.of(view, fields["mines"])
    if real:
        layout = real._replace(cells=real.cells.translate(bytes.maketrans(b"B12345678", b"E" * 9)))
        return Contents.of(layout, fields["mines"])
    raise BoardError(
        "the text has no [real] section, so it does not say where the mines are"
        + ("; open it with Position.parse, or sweepcore solve or show" if view else "")
    )


def _row(at: int, line: str, section: str, cols: int) -> bytes:
    cells, letter_of = line.translate(_FROM_EMOJI), _LETTER_OF[section]
    if bad := next((cell for cell in cells if cell not in letter_of), None):
        raise BoardError(f"line {at}: {brief(bad)} is not a cell of {section}")
    if len(cells) != cols:
        raise BoardError(f"line {at}: this row has {len(cells)} cells, but columns: is {cols}")
    return "".join(map(letter_of.__getitem__, cells)).encode()
