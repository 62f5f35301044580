"""Draws a case's input, expected and actual boards side by side, within 80 columns."""

from collections.abc import Callable, Collection, Sequence

from sweepcore.cells import Cell
from sweepcore.judge._cases import Case
from sweepcore.render import GREEN, RED, YELLOW, styled

Paint = Callable[[str, str], str]  # gives a text one of the styles

_MAX_ROWS, _MAX_COLS = 12, 8
_NO_LETTER = "?"


def side_by_side(
    case: Case, actual: Sequence[Sequence[str]], wrong: Sequence[Cell], paint: Paint = styled
) -> list[str]:
    """`actual` holds the repr of each returned cell, and is empty if no board came back."""
    height, width = len(case.board), len(case.board[0])
    focus = wrong[0] if wrong else case.click
    rows, cols = _window(focus[0], height, _MAX_ROWS), _window(focus[1], width, _MAX_COLS)
    margin = len(str(rows[-1]))
    span = max(3 * len(cols), len(" expected"))

    def panel(
        title: str,
        board: Sequence[Sequence[str]],
        marked: Collection[Cell],
        mark: str,
        style: str,
    ) -> list[str]:
        def cell(row: int, col: int) -> str:
            letter = board[row][col]
            return paint(mark.format(letter), style) if (row, col) in marked else f" {letter} "

        padding = " " * (span - 3 * len(cols))
        return [
            f" {title}".ljust(span),
            "".join(f"{col:2} " for col in cols) + padding,
            *("".join(cell(row, col) for col in cols) + padding for row in rows),
        ]

    panels = [
        [f"{label:>{margin}}" for label in ("", "", *rows)],
        panel("input", case.board, [case.click], "({})", YELLOW),
        panel("expected", case.expected(), wrong, "[{}]", GREEN),
    ]
    legend = f"( ) the click: row {case.click[0]}, col {case.click[1]}"
    if actual:
        letters = [[_letter(shown) for shown in row] for row in actual]
        panels.append(panel("actual", letters, wrong, "[{}]", RED))
        legend += "   [ ] a wrong cell"
    lines = ["  ".join(parts).rstrip() for parts in zip(*panels, strict=True)]
    lines += ["", legend]
    if (len(rows), len(cols)) != (height, width):
        lines.append(
            f"Showing rows {rows[0]}-{rows[-1]} and cols {cols[0]}-{cols[-1]}"
            f" of a {height}x{width} board."
        )
    return lines


def _window(centre: int, length: int, most: int) -> range:
    start = max(0, min(centre - most // 2, length - most))
    return range(start, min(start + most, length))


def _letter(shown: str) -> str:
    """The letter inside a repr such as 'B', if it takes exactly one column."""
    quoted = len(shown) == 3 and shown[0] == shown[2] == "'"
    return shown[1] if quoted and " " <= shown[1] <= "~" else _NO_LETTER
