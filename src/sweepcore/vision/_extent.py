"""Finds which of a lattice's cells are the board: it grows from the numbers, a line at a time."""

from typing import Final, NamedTuple

import cv2
import numpy as np

from sweepcore.cells import SIDES
from sweepcore.vision._lattice import Guess, refined
from sweepcore.vision._looks import SURE, Looks, distances, look, nearest, thinned, tolerance
from sweepcore.vision._network import FLAGGED, MINE, OTHER, PLAIN, QUESTION, Array
from sweepcore.vision._picture import Box, Lattice, Picture

MOST: Final = 0.4  # The share of a line that speaks for all of it. Marks may cover the rest.
_SEED_SIDE: Final = 40


class Extent(NamedTuple):
    """A rectangle of a lattice's cells."""

    lattice: Lattice
    rows: range
    cols: range

    @property
    def box(self) -> Box:
        return self.lattice.box(self.rows, self.cols)

    def beyond(self, side: str) -> "Extent":
        """The line of cells just outside."""
        lattice, rows, cols = self
        along = rows if side in ("top", "bottom") else cols
        at = along.start - 1 if side in ("top", "left") else along.stop
        line = range(at, at + 1)
        return (
            Extent(lattice, line, cols)
            if side in ("top", "bottom")
            else Extent(lattice, rows, line)
        )


def facing(cells: Array, side: str) -> Array:
    """An array of cells, turned so that `side` is its last row."""
    cells = cells.swapaxes(0, 1) if side in ("left", "right") else cells
    return cells[::-1] if side in ("top", "left") else cells


def around(marked: Array) -> Array:
    """How many marked neighbours each cell has."""
    ones = marked.astype(np.uint8)
    sums: Array = cv2.boxFilter(ones, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
    return (sums - ones).astype(int)


def find(picture: Picture, guess: Guess) -> tuple[Extent, Looks] | None:
    """The board that the guess lies on, or None if it frames no number."""
    extent = _seed(picture, guess)
    if extent is None:
        return None
    looks = look(picture, *extent)
    for _ in range(5):
        before = extent
        extent, looks = _grown(picture, extent, looks)
        # The more of the board is known, the better its lattice fits, and the further it reaches.
        lattice, rows, cols = extent
        left, top, right, bottom = extent.box
        x, y = lattice.width / 6, lattice.height / 6
        if min(len(rows), len(cols)) >= 3:
            play = min(0.03, 0.3 / max(len(rows), len(cols)))
            lattice = refined(picture, lattice, (left - x, top - y, right + x, bottom + y), play)
        rows, cols = map(_common, (rows, cols), lattice.within(picture.box))
        if not rows or not cols:
            return None
        extent = Extent(lattice, rows, cols)
        drift = np.abs(np.subtract(extent.box, (left, top, right, bottom))).max()
        if drift < lattice.width / 100:
            break
        looks = look(picture, *extent)
        if before[1:] == extent[1:] and drift < lattice.width / 20:
            break
    return extent, looks


def _common(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def _seed(picture: Picture, guess: Guess) -> Extent | None:
    """The rectangle round the largest group of adjacent numbers."""
    rows, cols = guess.lattice.within(guess.box)
    for reach in _SEED_SIDE // 4, _SEED_SIDE * 2:  # Far from the middle, the lattice may drift.
        near = [line[max(len(line) // 2 - reach, 0) :][: 2 * reach] for line in (rows, cols)]
        looks = look(picture, guess.lattice, *near)
        if looks.numbers.sum() >= 6 or near == [rows, cols]:
            break
    numbers = looks.numbers
    if numbers.sum() > 3:  # A digit of a counter or a clock stands on another ground.
        rims = looks.rims[numbers]
        twins = np.partition(distances(rims, rims), 1, axis=1)[:, 1]
        numbers[numbers] = twins <= max(25, 2 * np.median(twins))
    count, _, groups, _ = cv2.connectedComponentsWithStats(numbers.astype(np.uint8))
    if count < 2:
        return None
    left, top, wide, high, _ = max(groups[1:].tolist(), key=lambda group: group[-1])
    return Extent(guess.lattice, near[0][top : top + high], near[1][left : left + wide])


def _grown(picture: Picture, extent: Extent, looks: Looks) -> tuple[Extent, Looks]:
    all_rows, all_cols = extent.lattice.within(picture.box)
    while True:
        known = Known(looks)
        has_grown, needs = False, []
        for side in SIDES:
            while True:
                line = extent.beyond(side)
                if line.rows[0] not in all_rows or line.cols[0] not in all_cols:
                    break
                new = look(picture, *line)
                if not known.goes_on(looks, new, side):
                    needs.append((known.need(looks, new, side), side, line, new))
                    break
                extent, looks = _joined(extent, looks, side, line, new)
                has_grown = True
        if not has_grown:
            if not needs or not max(needs)[0]:
                return extent, looks
            extent, looks = _joined(extent, looks, *max(needs)[1:])


def _joined(
    extent: Extent, looks: Looks, side: str, line: Extent, new: Looks
) -> tuple[Extent, Looks]:
    rows, cols = (
        range(min(one.start, other.start), max(one.stop, other.stop))
        for one, other in ((extent.rows, line.rows), (extent.cols, line.cols))
    )
    parts = (new, looks) if side in ("top", "left") else (looks, new)
    axis = side in ("left", "right")
    fields = (np.concatenate(pair, axis=int(axis)) for pair in zip(*parts, strict=True))
    return Extent(extent.lattice, rows, cols), Looks(*fields)


class Known:
    """What the cells that are known to be on the board say of a line beyond them."""

    def __init__(self, looks: Looks) -> None:
        self.tolerance = tolerance(looks.rims)
        self._all = thinned(looks.rims[~looks.shows(OTHER)])
        self._open = thinned(looks.rims[looks.numbers])

    def seems_open(self, rims: Array) -> Array:
        return nearest(rims, self._open) < self.tolerance

    def clashes(self, looks: Looks, new: Looks, side: str) -> bool:
        """Whether the line would put a blank beside a hidden cell, which no board does.

        So a board ends even where the page round it looks just like its blanks.
        """
        last = Looks(*(facing(field, side)[-1:] for field in looks))
        is_unlike = nearest(last.rims, self._open) > 2.5 * self.tolerance
        hidden = last.shows(PLAIN) & is_unlike | last.shows(FLAGGED)
        blank = facing(new.shows(PLAIN) & self.seems_open(new.rims), side)
        return bool((hidden & blank).any())

    def goes_on(self, looks: Looks, new: Looks, side: str) -> bool:
        gaps = nearest(new.rims, self._all)
        signs = new.chances[..., [*range(1, 9), FLAGGED, MINE]].max(axis=-1) > SURE
        signs &= gaps < 3 * self.tolerance
        alike = signs | new.shows(PLAIN, QUESTION) & (gaps < self.tolerance)
        if alike.mean() < MOST:
            return False
        if signs.mean() >= MOST:
            return True
        if (signs | alike & ~self.seems_open(new.rims)).mean() > 0.1:
            return True
        lines = depthwise(facing(new.pixels, side)[0], side)
        is_bare = np.ptp(lines[:, 6:18].mean(axis=1), axis=(0, 1)).max() < 4
        return not is_bare and not self.clashes(looks, new, side)

    def need(self, looks: Looks, new: Looks, side: str) -> float:
        """How much speaks for a line of cells unlike any so far: the first hidden ones."""
        rims = new.rims[new.shows(PLAIN) & ~self.seems_open(new.rims)]
        alike = distances(rims, rims) < 2 * self.tolerance
        if alike.sum(axis=1).max(initial=0) < 0.6 * new.rims[..., 0].size:
            return 0
        closed = ~looks.numbers & ~(looks.shows(PLAIN) & self.seems_open(looks.rims))
        lacking = looks.numbers & (looks.chances.argmax(axis=-1) > around(closed))
        share = float(facing(lacking, side)[-1].mean())
        if (nearest(looks.rims[looks.shows(PLAIN)], self._open) > 2.5 * self.tolerance).sum() > 2:
            return 0
        return share + 0.1 * is_ruled(depthwise(facing(new.pixels, side)[0], side)[:, 6:18])


def depthwise(cells: Array, side: str) -> Array:
    """Cells, turned so that a cell's first line of pixels is the one that is met going out."""
    cells = cells.swapaxes(1, 2) if side in ("left", "right") else cells
    return cells[:, ::-1] if side in ("top", "left") else cells


def is_ruled(strips: Array) -> bool:
    """Whether the lines between cells cross these strips, of shape (cells, depth, SIDE, 3)."""
    usual = np.median(strips.mean(axis=1), axis=0)
    return bool(np.ptp(usual, axis=0).max() > 14)
