"""The mistakes that students often make, each as a flood with just that mistake.

A mistake is named only if its flood does what the solution did on every case.
"""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from sweepcore._neighbours import block_sides
from sweepcore.cells import Cell
from sweepcore.judge._cases import Case, opened
from sweepcore.judge._runner import Fault

_Near = Callable[[int, int, int, int], list[Cell]]  # of rows, cols, row and col
_Tried = Sequence[tuple[Case, Fault | None]]


def _eight(rows: int, cols: int, row: int, col: int) -> list[Cell]:
    down, across = block_sides(rows, cols, row, col)
    return [(r, c) for r in down for c in across if (r, c) != (row, col)]


def _four(rows: int, cols: int, row: int, col: int) -> list[Cell]:
    return [(r, c) for r, c in _eight(rows, cols, row, col) if r == row or c == col]


def _unbounded(row: int, col: int) -> list[Cell]:
    return [(row + r - 1, col + c - 1) for r, c in _eight(3, 3, 1, 1)]


def _negative(rows: int, cols: int, row: int, col: int) -> list[Cell]:
    """Python takes the index -1 for the last."""
    return [(r, c) for r, c in _unbounded(row, col) if -rows <= r < rows and -cols <= c < cols]


def _torus(rows: int, cols: int, row: int, col: int) -> list[Cell]:
    return [(r % rows, c % cols) for r, c in _unbounded(row, col)]


def _flat(rows: int, cols: int, row: int, col: int) -> list[Cell]:
    """With one index for a cell, the end of a row is next to the start of another."""
    indexes = (r * cols + c for r, c in _unbounded(row, col))
    return [divmod(index, cols) for index in indexes if 0 <= index < rows * cols]


def _swapped(rows: int, cols: int, row: int, col: int) -> list[Cell]:
    return [(r, c) for r, c in _unbounded(row, col) if 0 <= r < cols and 0 <= c < rows]


class _Flood(NamedTuple):
    """A flood that is right, except in the fields that are given."""

    counted: _Near = _eight  # the cells in which it looks for mines
    flooded: _Near = _eight  # the cells to which it goes on
    stops: Callable[[bool], bool] = lambda clicked: True  # at a number, clicked or reached
    blank: object = "B"
    digit: Callable[[int], object] = str
    mine: str | None = "X"  # what a clicked mine becomes; None if it is opened as any cell is
    start: Callable[[Case], Cell | None] = lambda case: case.click
    # How it keeps its cells, which matters only where one cell has two names, as -1 and the last.
    search: Literal["queue", "stack", "queue and set"] = "queue"

    def play(self, case: Case) -> list[list[str]] | None:
        """The repr of each cell that it returns, or None if it raises an error."""
        board: list[list[object]] = [list(row) for row in case.board]
        try:
            if start := self.start(case):
                self._run(board, *start)
        except IndexError:
            return None
        return [list(map(repr, row)) for row in board]

    def _run(self, board: list[list[object]], row: int, col: int) -> None:
        shape, click = (len(board), len(board[0])), (row, col)
        if board[row][col] == "M":
            board[row][col] = self.mine or "E"
        waiting, seen = deque([click]), {click}
        while waiting:
            cell = row, col = waiting.pop() if self.search == "stack" else waiting.popleft()
            if board[row][col] != "E" and (self.search != "queue and set" or cell == click):
                continue
            mines = sum(board[r][c] == "M" for r, c in self.counted(*shape, row, col))
            board[row][col] = self.digit(mines) if mines else self.blank
            if not (mines and self.stops(cell == click)):
                near = [(r, c) for r, c in self.flooded(*shape, row, col) if board[r][c] == "E"]
                if self.search == "queue and set":
                    near = [one for one in near if one not in seen]
                    seen.update(near)
                waiting.extend(near[::-1] if self.search == "stack" else near)


def _inside_swapped(case: Case) -> Cell | None:
    """A recursive solution checks the click against its bounds too, after it looks for a mine."""
    row, col = case.click
    inside = row < len(case.board[0]) and col < len(case.board)
    return case.click if inside or case.board[row][col] == "M" else None


_MISTAKES = {
    "The flood goes four ways and not eight: it leaves out the diagonals.": [_Flood(flooded=_four)],
    "Mines are counted in four neighbours and not eight: the diagonals are left out.": [
        _Flood(counted=_four)
    ],
    "The count and the flood go four ways and not eight: they leave out the diagonals.": [
        _Flood(_four, _four)
    ],
    "It wraps round at an edge, and takes cells on the far side for neighbours.": [
        _Flood(counted, flooded, search=search)
        for wrong in (_negative, _torus, _flat)
        for counted, flooded in ((wrong, _eight), (wrong, wrong), (_eight, wrong))
        for search in ("queue", "stack", "queue and set")
    ],
    "The flood goes on past a number; it must stop at each cell that touches a mine.": [
        _Flood(stops=lambda clicked: False)
    ],
    "It floods from a number: a click on a cell that touches a mine must open that cell alone.": [
        _Flood(stops=lambda clicked: not clicked)
    ],
    'It writes "0" for a cell that touches no mine, where the problem wants "B".': [
        _Flood(blank="0")
    ],
    'It writes a count as an integer, where the problem wants a digit such as "1".': [
        _Flood(digit=digit, blank=blank)
        for digit in (int, chr)  # in C, the integer 1 is stored as the character of that code
        for blank in ("B", digit(0))
    ],
    "It has rows and cols swapped.": [
        _Flood(start=lambda case: case.click[::-1]),
        _Flood(_swapped, _swapped),
        _Flood(_swapped, _swapped, start=_inside_swapped),
    ],
    'A mine that is clicked is not turned to "X".': [_Flood(mine="M"), _Flood(mine=None)],
}

_MARKS_LATE = (
    "Cells join the queue many times, because each is marked only as it leaves."
    " Mark a cell as it joins."
)
_MANY_VISITS = 2000
# Two rows are enough to make such a queue double at each step. One row of blanks is not, on a
# board of any size, and nor is a short flood.
_DOUBLING = (Case(("E" * 50,) * 2, (0, 0)), Case(("EE",) * 50, (49, 1)))
_HARMLESS = (
    Case(("E" * 50,) * 2 + ("M" * 50,) * 48, (0, 0)),
    Case(("E" * 8,) * 2, (0, 0)),
    Case(("EEM" + "E" * 47,) * 50, (49, 0)),
)


def diagnose(tried: _Tried, check: Callable[[Case], Fault | None]) -> str | None:
    """The mistake that explains each case's fault or pass, if just one does."""
    if any(fault and fault.runaway for _, fault in tried):
        return _MARKS_LATE if _marks_late(tried, check) else None
    # Most floods differ from the solution on its first fault, or on a small board.
    ordered = sorted(tried, key=lambda one: (one[1] is None, sum(map(len, one[0].board))))
    if not any(fault and fault.cells for _, fault in tried):
        return None  # an error alone does not show which error
    fitting = [
        sentence
        for sentence, floods in _MISTAKES.items()
        if any(all(_agrees(flood, *one) for one in ordered) for flood in floods)
    ]
    return fitting[0] if len(fitting) == 1 else None


def _agrees(flood: _Flood, case: Case, fault: Fault | None) -> bool:
    board = flood.play(case)
    if fault is None:
        return board == [list(map(repr, row)) for row in case.expected()]
    return fault.kind != "shape" and board == (fault.cells or None)


def _marks_late(tried: _Tried, check: Callable[[Case], Fault | None]) -> bool:
    def too_slow(fault: Fault | None) -> bool:
        return fault is not None and fault.kind in ("time", "memory")

    return (
        all(too_slow(fault) and _queue_swells(case) for case, fault in tried if fault)
        and not any(map(check, _HARMLESS))
        and all(too_slow(check(case)) for case in _DOUBLING)
    )


def _queue_swells(case: Case) -> bool:
    """Whether a queue that marks cells as they leave it takes many more turns than it has cells."""
    board, right = case.grid(), case.expected()
    queue = deque([case.click])
    for _ in range(max(_MANY_VISITS, 3 * opened(case))):
        if not queue:
            return False
        row, col = queue.popleft()
        board[row][col] = right[row][col]
        if board[row][col] == "B":
            near = _eight(len(board), len(board[0]), row, col)
            queue.extend((r, c) for r, c in near if board[r][c] == "E")
    return True
