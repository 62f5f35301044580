"""3BV, openings, islands and greedy ZiNi.

A target is what takes one click without flags: an opening, or a lone number, which touches no
blank. ZiNi plays greedily. A number's premium is the clicks saved by opening and chording it:
the targets that this solves, less the flags still needed, less 1 for the chord, less 1 if it is
hidden. Play the best premium that is at least 0, or else click a target. Ties go by column order.
"""

from collections.abc import Iterator
from heapq import heappop, heappush

from sweepcore._neighbours import block
from sweepcore.cells import MINES, NUMBERS


class _Transposed:
    """The board transposed, so that the order of its indexes is column order."""

    def __init__(self, cells: bytes, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        letters = b"".join(cells[col::cols] for col in range(cols))
        self.cells = range(len(letters))
        self.mines = {cell for cell in self.cells if letters[cell] in MINES}
        self.revealed = {cell for cell in self.cells if letters[cell] in NUMBERS}
        self.counts = [0] * len(letters)
        for mine in self.mines:
            for near in self.around(mine):
                self.counts[near] += 1
        self.blanks = {cell for cell in self.cells if not self.counts[cell]}
        self.openings = list(self.regions(self.blanks))
        self.lone = set(self.cells) - self.mines
        for opening in self.openings:
            self.lone -= self.with_border(opening)

    def around(self, cell: int) -> list[int]:
        return block(self.cols, self.rows, cell)

    def with_border(self, region: list[int]) -> set[int]:
        return {near for cell in region for near in self.around(cell)}

    def regions(self, cells: set[int]) -> Iterator[list[int]]:
        left = set(cells)
        while left:
            region = [left.pop()]
            for cell in region:
                found = left.intersection(self.around(cell))
                left -= found
                region += found
            yield region


class _Greedy:
    def __init__(self, layout: _Transposed) -> None:
        self.layout = layout
        self.opening_of = {cell: opening for opening in layout.openings for cell in opening}
        self.done: set[int] = set()  # opened or flagged
        self.clicks = 0
        self.queue: list[tuple[int, int]] = []  # (-premium, cell), with stale entries
        self.premiums = [-count - 2 for count in layout.counts]
        for cell in layout.lone:
            self.add(layout.around(cell), 1)
        for opening in layout.openings:
            self.add(layout.with_border(opening), 1)

    def add(self, cells: list[int] | set[int], step: int) -> None:
        for cell in cells:
            self.premiums[cell] += step
            if self.premiums[cell] >= 0 and cell not in self.layout.mines:
                heappush(self.queue, (-self.premiums[cell], cell))

    def best(self) -> int | None:
        while self.queue:
            premium, cell = heappop(self.queue)
            if self.premiums[cell] == -premium:
                return cell
        return None

    def open(self, cell: int) -> None:
        if cell in self.done:
            return
        opened = {cell}
        if cell in self.opening_of:
            opened = self.layout.with_border(self.opening_of[cell])
            self.add(opened, -1)
        elif cell in self.layout.lone:
            self.add(self.layout.around(cell), -1)
        self.add(opened - self.done, 1)
        self.done |= opened

    def click(self, cell: int) -> None:
        self.clicks += cell not in self.done
        self.open(cell)

    def chord(self, cell: int) -> None:
        self.clicks += 1
        for near in self.layout.around(cell):
            if near not in self.layout.mines:
                self.open(near)
            elif near not in self.done:
                self.clicks += 1
                self.done.add(near)
                self.add(self.layout.around(near), 1)

    def play(self) -> int:
        targets = iter(sorted(self.layout.lone | self.layout.blanks))
        while True:
            while (cell := self.best()) is not None:
                self.click(cell)
                self.chord(cell)
            target = next((cell for cell in targets if cell not in self.done), None)
            if target is None:
                return self.clicks
            self.click(target)


def measure(cells: bytes, rows: int, cols: int, /) -> tuple[int, ...]:
    """3BV, openings, islands, ZiNi, and the solved 3BV: the targets that are revealed."""
    layout = _Transposed(cells, rows, cols)
    openings = len(layout.openings)
    islands = sum(1 for _ in layout.regions(layout.lone))
    solved = sum(map(layout.revealed.issuperset, layout.openings))
    solved += len(layout.lone & layout.revealed)
    zini = _Greedy(layout).play()
    return openings + len(layout.lone), openings, islands, zini, solved
