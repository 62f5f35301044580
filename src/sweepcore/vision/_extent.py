"""Finds which of a lattice's cells are the board: it grows from the numbers, a line at a time."""

from typing import Final, NamedTuple

import cv2
import numpy as np

from sweepcore.cells import SIDES
from sweepcore.errors import BoardError
from sweepcore.vision._align import centred, refined, spaced_as_digits
from sweepcore.vision._lines import Known, last_line
from sweepcore.vision._looks import Looks, look, nearest_other
from sweepcore.vision._network import FLAGGED, PLAIN
from sweepcore.vision._periods import Guess
from sweepcore.vision._picture import Bounds, Lattice, Picture

_MAX_CELLS: Final = 20_000
_SEED_SIDE: Final = 40


class Extent(NamedTuple):
    """A rectangle of a lattice's cells."""

    lattice: Lattice
    rows: range
    cols: range

    @property
    def box(self) -> Bounds:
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


def find(picture: Picture, guess: Guess) -> tuple[Extent, Looks] | None:
    """The board that the guess lies on, or None if it frames no number."""
    seed = _seed(picture, guess)
    return seed and _spread(picture, seed)


def find_unopened(picture: Picture, guess: Guess) -> tuple[Extent, Looks] | None:
    """The grid of plain cells that the guess lies on, or None if it has any others."""
    rows, cols = (line[len(line) // 2 - 1 :][:2] for line in guess.lattice.within(guess.box))
    found = _spread(picture, Extent(guess.lattice, rows, cols)) if rows and cols else None
    return found if found and found[1].shows(PLAIN).all() else None


def _spread(picture: Picture, extent: Extent) -> tuple[Extent, Looks] | None:
    """Grows the cells and aligns their lattice by turns, until neither changes."""
    looks = look(picture, *extent)
    for _ in range(5):
        before = extent
        extent, looks = _grown(picture, extent, looks)
        # The more of the board is known, the better its lattice fits, and the further it reaches.
        lattice, rows, cols = extent
        old = extent.box
        # A few cells have few edges, so those round them are taken too.
        x, y = (
            pitch * (0.1 if len(line) > 4 else 1.1)
            for pitch, line in ((lattice.width, cols), (lattice.height, rows))
        )
        box = old[0] - x, old[1] - y, old[2] + x, old[3] + y
        lattice = refined(picture, lattice, box, min(0.04, 0.3 / max(len(rows), len(cols))))
        if (spaced := spaced_as_digits(lattice, looks, *extent)) != lattice:
            lattice = refined(picture, spaced, box, 0)
        rows, cols = map(_common, (rows, cols), lattice.within(picture.box))
        if not rows or not cols:
            return None
        extent = Extent(lattice, rows, cols)
        drift = np.abs(np.subtract(extent.box, old)).max()
        if drift < lattice.width / 100:
            break
        looks = look(picture, *extent)
        if before[1:] == extent[1:] and drift < lattice.width / 20:
            break
    if (moved := centred(extent.lattice, looks)) != extent.lattice:
        extent = extent._replace(lattice=moved)
        looks = look(picture, *extent)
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
        gaps = nearest_other(looks.rims[numbers])
        numbers[numbers] = gaps <= max(25, 2 * np.median(gaps))
    if not numbers.any():
        return None
    groups = cv2.connectedComponents((numbers | looks.shows(FLAGGED)).astype(np.uint8))[1]
    largest = numbers & (groups == np.bincount(groups[numbers]).argmax())
    left, top, wide, high = cv2.boundingRect(largest.astype(np.uint8))
    return Extent(guess.lattice, near[0][top : top + high], near[1][left : left + wide])


def _grown(picture: Picture, extent: Extent, looks: Looks) -> tuple[Extent, Looks]:
    """Adds each line that looks like the board so far, or else one that its numbers need."""
    all_rows, all_cols = extent.lattice.within(picture.box)
    while True:
        known, before, needs = Known(looks), extent, []
        for side in SIDES:
            lines, last, stop = [looks], last_line(looks, side), None
            while (line := extent.beyond(side)).rows[0] in all_rows and line.cols[0] in all_cols:
                new = look(picture, *line)
                inner, last = last, last_line(new, side)
                if not known.goes_on(inner, last, side):
                    stop = new
                    break
                extent = _widened(extent, line)
                lines.append(new)
            looks = _joined(lines, side)
            if stop and extent == before:
                needs.append((known.need(looks, last, side), side, stop))
        if extent == before:
            if not needs or not max(needs)[0]:
                return extent, looks
            _, side, new = max(needs)
            extent, looks = _widened(extent, extent.beyond(side)), _joined([looks, new], side)


def _widened(extent: Extent, line: Extent) -> Extent:
    rows, cols = (
        range(min(one.start, other.start), max(one.stop, other.stop))
        for one, other in ((extent.rows, line.rows), (extent.cols, line.cols))
    )
    if len(rows) * len(cols) > _MAX_CELLS:
        raise BoardError(f"the picture's grid is past the limit of {_MAX_CELLS:,} cells; crop it")
    return Extent(extent.lattice, rows, cols)


def _joined(parts: list[Looks], side: str) -> Looks:
    """The parts as one rectangle. Each lies further towards `side` than the one before."""
    if len(parts) == 1:
        return parts[0]
    parts, axis = parts[::-1] if side in ("top", "left") else parts, int(side in ("left", "right"))
    return Looks(*(np.concatenate(fields, axis) for fields in zip(*parts, strict=True)))
