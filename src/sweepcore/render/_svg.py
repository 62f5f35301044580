"""A board, a view or the odds over a view, as an SVG picture.

Notebooks put many pictures in one page, and some strip <style>, so there are no ids and no
classes: a cell carries its own shapes. The picture brings its own background, and so reads the
same on a light page and a dark one.
"""

from collections.abc import Callable, Sequence
from functools import cache

from sweepcore.cells import CODE_OF, DETONATED, FLAG, HIDDEN
from sweepcore.render._palette import LIGHT
from sweepcore.render._text import write_odds

_CELL = 28  # pixels
_MARGIN = 4
_LABEL_LINE = 14
_LABEL_LETTER = 7  # no narrower than a digit of a label
_CAPTION_LINE = 18
_CAPTION_LETTER = 8  # no narrower than a digit of the caption's font

_MINE = (
    '<circle cx="14" cy="14" r="5.5" fill="{0}"/>'
    '<path d="M14 5v18M5 14h18M8 8l12 12M20 8L8 20" stroke="{0}" stroke-width="1.8"/>'
)
_BLAST = (
    '<path d="M14 2l2.5 7 6.5-4-3.5 6.5 6.5 2.5-7 2.5 4 6.5-6.5-3.5-2.5 6.5'
    '-2.5-7-6.5 4 3.5-6.5-6.5-2.5 7-2.5-4-6.5 6.5 3.5z" fill="#fff"/>'
)
_FLAG = (
    f'<path d="M10 5l12 5-12 5z" fill="{LIGHT.flag}"/>'
    f'<path d="M10 5v17M6 22h8" stroke="{LIGHT.ink}" stroke-width="2"/>'
)
_CROSS = f'<path d="M5 5l18 18M23 5L5 23" stroke="{LIGHT.ink}" stroke-width="2"/>'


def write_svg(
    shape: tuple[int, int],
    cell: Callable[[tuple[int, int]], int | str],
    odds: Sequence[Sequence[float]] | None = None,
    *,
    side: int = 64,
    move: tuple[int, int] | None = None,
    density: float | None = None,
) -> str:
    """Draws the first `side` rows and cols, and asks `cell` about no others.

    `cell` gives a view code or a board's letter. `odds` are drawn on hidden and flagged cells,
    and a frame round `move`; with either, the rows and the cols are labelled. `density` is what
    the odds assume, if there is no total of mines.
    """
    rows, cols = min(shape[0], side), min(shape[1], side)
    caption = []
    if odds is not None:
        caption.append("Chance of a mine")
        if density is not None:
            caption.append(f"Assumes a density of {100 * density:.10g}%")
    if move is not None:
        caption.append(f"Best move: {move}")
    if (rows, cols) != shape:
        caption.append(f"Cropped to the top left {rows}x{cols} of {shape[0]}x{shape[1]}")
    is_labelled = odds is not None or move is not None
    left = top = _MARGIN
    if is_labelled:
        left, top = left + len(str(rows - 1)) * _LABEL_LETTER + _MARGIN, top + _LABEL_LINE
    width = left + max([cols * _CELL, *(len(line) * _CAPTION_LETTER for line in caption)]) + _MARGIN
    height = top + rows * _CELL + len(caption) * _CAPTION_LINE + _MARGIN

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="{-left} {-top} {width} {height}" role="img" text-anchor="middle"'
        ' font-family="DejaVu Sans,Verdana,sans-serif" font-weight="bold">',
        f"<title>Minesweeper, {shape[0]}x{shape[1]}</title>",
        f'<rect x="{-left}" y="{-top}" width="{width}" height="{height}" fill="{LIGHT.paper}"/>',
        _lines(rows, cols),
    ]
    if is_labelled:
        parts.append(_labels(rows, cols))
    for row in range(rows):
        for col in range(cols):
            if face := _face(cell((row, col)), None if odds is None else odds[row][col]):
                parts.append(f'<g transform="translate({col * _CELL} {row * _CELL})">{face}</g>')
    if move is not None and move[0] < rows and move[1] < cols:
        parts.append(
            f'<rect x="{move[1] * _CELL}" y="{move[0] * _CELL}" width="{_CELL}" height="{_CELL}"'
            f' rx="3" fill="none" stroke="{LIGHT.ink}" stroke-width="3"/>'
        )
    for number, line in enumerate(caption, 1):
        parts.append(
            f'<text y="{rows * _CELL + number * _CAPTION_LINE - 3}" font-size="12"'
            f' font-weight="normal" text-anchor="start" fill="{LIGHT.ink}">{line}</text>'
        )
    return "\n".join([*parts, "</svg>\n"])


def _lines(rows: int, cols: int) -> str:
    across = "".join(f"M0 {row * _CELL}h{cols * _CELL}" for row in range(rows + 1))
    down = "".join(f"M{col * _CELL} 0v{rows * _CELL}" for col in range(cols + 1))
    return f'<path d="{across}{down}" stroke="{LIGHT.line}"/>'


def _labels(rows: int, cols: int) -> str:
    across = (f'<text x="{col * _CELL + 14}" y="-5">{col}</text>' for col in range(cols))
    down = (
        f'<text x="-5" y="{row * _CELL + 17.5}" text-anchor="end">{row}</text>'
        for row in range(rows)
    )
    style = f'font-size="10" font-weight="normal" fill="{LIGHT.ink}"'
    return f"<g {style}>{''.join([*across, *down])}</g>"


def _face(cell: int | str, chance: float | None) -> str:
    if cell == "M":
        return _tile(LIGHT.tile) + _MINE.format(LIGHT.ink)
    if cell == "W":
        return _tile(LIGHT.tile) + _FLAG + _CROSS
    code = cell if isinstance(cell, int) else CODE_OF.get(ord(cell), HIDDEN)
    if chance is None or code >= 0 or code == DETONATED:
        return _plain_face(code)
    return _odds_face(chance, flagged=code != HIDDEN)


@cache
def _plain_face(code: int) -> str:
    if code == 0:
        return ""
    if code > 0:
        return _text(str(code), 14, 20, 17 if code < 10 else 15, LIGHT.number(code))
    if code == HIDDEN:
        return _tile(LIGHT.tile)
    if code == DETONATED:
        return _tile(LIGHT.blast) + _BLAST
    count = "" if code == FLAG else _text(str(FLAG + 1 - code), 21, 25, 12, LIGHT.ink)
    return _tile(LIGHT.tile) + _FLAG + count


def _odds_face(chance: float, *, flagged: bool) -> str:
    tile = _tile(LIGHT.odds(chance))
    label = write_odds(chance)
    size = 10 if len(label) < 4 and label[0] != "<" else 8
    label = label.replace("<", "&lt;").replace(">", "&gt;")
    if not flagged:
        return tile + _text(label, 14, 17.5, size, LIGHT.ink)
    flag = f'<g transform="translate(6 1) scale(.6)">{_FLAG}</g>'
    return tile + flag + _text(label, 14, 24.5, size, LIGHT.ink)


def _tile(fill: str) -> str:
    return f'<rect x="1" y="1" width="26" height="26" rx="3" fill="{fill}" stroke="{LIGHT.edge}"/>'


def _text(text: str, x: float, y: float, size: int, ink: str) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{ink}">{text}</text>'
