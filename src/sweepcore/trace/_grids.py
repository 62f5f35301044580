"""A trace as text: each order is a grid in which a cell holds its step's number."""

from collections.abc import Iterable

from sweepcore._words import counted
from sweepcore.cells import Cell
from sweepcore.errors import printable
from sweepcore.trace._steps import Trace


def grids(trace: Trace) -> str:
    parts = [trace.summary]
    for title, greatest, visits in (
        ("Depth-first; the stack", trace.greatest_stack, trace.depth_first),
        ("Breadth-first; the queue", trace.greatest_queue, trace.breadth_first),
    ):
        grid = _grid(trace, (trace.at(visit.cell) for visit in visits))
        parts.append(f"{title} holds at most {counted(greatest, 'cell')}:\n{grid}")
    if attempt := trace.attempt:
        grid = _grid(trace, (cell for cell, _ in attempt.writes), attempt.first_wrong_cell)
        title = f"{printable(attempt.name)} makes {counted(len(attempt.writes), 'write')}"
        parts.append(f"{title}:\n{grid}\n{attempt.verdict}")
    return "\n\n".join(parts)


def _grid(trace: Trace, order: Iterable[Cell], wrong: Cell | None = None) -> str:
    """A cell with no step is a dot, unless it is a mine or a flag. A digit would read as a step."""
    steps: dict[Cell, str] = {}
    for number, cell in enumerate(order, 1):
        steps.setdefault(cell, str(number))
    words = {cell: letter if letter in "MXFW" else "." for cell, letter in trace.letters.items()}
    words |= steps
    width = max(map(len, words.values()))
    rows, cols = trace.shape
    return "\n".join(
        "".join(
            words[row, col].rjust(width) + ("!" if (row, col) == wrong else " ")
            for col in range(cols)
        ).rstrip()
        for row in range(rows)
    )
