"""The rules of a click, on a flat buffer. A cell is its index, `row * cols + col`."""

from array import array
from collections import deque
from collections.abc import Iterator

from sweepcore._neighbours import block
from sweepcore.cells import MINES, NUMBERS, B, E, M, X

Cells = bytearray | memoryview
Plan = dict[int, int]  # the new letter of each cell that a click changes


def letter_after(cells: Cells, rows: int, cols: int, cell: int) -> int:
    """What a click makes of this one cell."""
    if cells[cell] == M:
        return X
    if cells[cell] == E:
        return NUMBERS[sum(cells[near] in MINES for near in block(rows, cols, cell))]
    return cells[cell]


def _begin(cells: Cells, rows: int, cols: int, cell: int) -> Plan:
    letter = letter_after(cells, rows, cols, cell)
    return {} if letter == cells[cell] else {cell: letter}


def _spread(cells: Cells, rows: int, cols: int, cell: int, plan: Plan) -> Plan:
    """The cells that a newly opened cell clicks in its turn. They are added to the plan."""
    if plan[cell] != B:
        return {}
    opened = {
        near: letter_after(cells, rows, cols, near)
        for near in block(rows, cols, cell)
        if cells[near] == E and near not in plan
    }
    plan.update(opened)
    return opened


def depth_first(cells: Cells, rows: int, cols: int, cell: int) -> Plan:
    plan = _begin(cells, rows, cols, cell)
    stack = list(plan)
    while stack:
        stack.extend(_spread(cells, rows, cols, stack.pop(), plan))
    return plan


def rings(cells: Cells, rows: int, cols: int, cell: int, plan: Plan) -> Iterator[list[int]]:
    """Fills an empty plan breadth-first, and yields the cells of each ring."""
    plan.update(_begin(cells, rows, cols, cell))
    ring = list(plan)
    while ring:
        yield ring
        ring = [near for inner in ring for near in _spread(cells, rows, cols, inner, plan)]


def waves(cells: Cells, rows: int, cols: int, row: int, col: int) -> list[list[tuple[int, int]]]:
    """The (row, col) of each cell that a click would change, ring by ring and in row order."""
    found = rings(cells, rows, cols, row * cols + col, {})
    return [[divmod(cell, cols) for cell in sorted(ring)] for ring in found]


def breadth_first(cells: Cells, rows: int, cols: int, cell: int) -> Plan:
    plan: Plan = {}
    for _ in rings(cells, rows, cols, cell, plan):
        pass
    return plan


def _write(cells: Cells, plan: Plan) -> None:
    # Not a loop: Ctrl-C is raised only between bytecodes, so it cannot land inside this one call.
    deque(map(cells.__setitem__, plan, plan.values()), maxlen=0)


def click(cells: Cells, rows: int, cols: int, row: int, col: int) -> int:
    """Plays a click and returns how many cells it changed."""
    plan = depth_first(cells, rows, cols, row * cols + col)
    count = len(plan)  # Made first, so that no MemoryError can come after the cells change.
    _write(cells, plan)
    return count


def bbbv(layout: Cells, rows: int, cols: int) -> int:
    """Clicks each opening of an unplayed board, and returns 3BV: those clicks and the E left."""
    openings = 0
    for cell in range(rows * cols):
        if layout[cell] == E and letter_after(layout, rows, cols, cell) == B:
            _write(layout, depth_first(layout, rows, cols, cell))
            openings += 1
    return openings + sum(letter == E for letter in layout)


def click_with_trail(
    cells: Cells, rows: int, cols: int, row: int, col: int, trails: list[bytes]
) -> int:
    """As `click`, and adds which cells changed to `trails`: Ctrl-C could lose a return value.

    A trail is pairs of native 64-bit words, in any order: a cell, then a mask whose bit i says
    that the cell i to its right changed.
    """
    plan = depth_first(cells, rows, cols, row * cols + col)
    masks: dict[int, int] = {}
    for cell in plan:
        bit = cell % cols % 64
        masks[cell - bit] = masks.get(cell - bit, 0) | 1 << bit
    trails.append(array("Q", [word for span in masks.items() for word in span]).tobytes())
    _write(cells, plan)
    return len(plan)


def take_back(cells: Cells, trail: bytes) -> None:
    """Hides the cells of a trail again. Doing it twice does no harm."""
    words = array("Q", trail)
    for start, mask in zip(words[::2], words[1::2], strict=True):
        for bit in range(mask.bit_length()):
            if mask >> bit & 1:
                cells[start + bit] = M if cells[start + bit] in MINES else E
