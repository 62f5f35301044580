"""Proposes lattices for a picture, and ranks them by the digits that their cells hold."""

from collections.abc import Iterator
from itertools import product
from typing import Final

import numpy as np

from sweepcore.vision import _network
from sweepcore.vision._align import refined
from sweepcore.vision._network import FLAGGED, SIDE, Tensor
from sweepcore.vision._periods import Guess, periods
from sweepcore.vision._picture import Bounds, Lattice, Picture

# The sides of the squares in which periods are sought. Small squares are more easily fooled, but
# find a board of a few rows that a window's frames and menus would drown.
_WINDOWS: Final = 160, 80
_SAMPLE: Final = 24  # How many cells of each lattice the network sees.


def guesses(picture: Picture) -> list[Guess]:
    """The lattices that frame any digits, the best first."""
    ranked: list[Guess] = []
    for window in _WINDOWS:
        for strength, rough, box in periods(picture, window):
            if any(_is_within(box, one) for one in ranked if one.strength > _SAMPLE * strength):
                continue  # Even if it framed nothing but digits, it would lose to that one.
            lattices = _phases(picture, rough, box)
            digits, lattice = max((_digits_in(picture, one, box), one) for one in lattices)
            if digits > 0.8:
                ranked.append(Guess(digits * strength, lattice, box))
        if ranked and max(ranked).strength > _SAMPLE / 4:
            break
    return sorted(ranked, reverse=True)


def unopened(picture: Picture) -> Iterator[Guess]:
    """The strongest lattices whose cells are empty, as on a board with no open cell."""
    for strength, rough, box in periods(picture, _WINDOWS[0])[:4]:
        ink, lattice = min(
            (_ink(picture, one, box).mean(), one) for one in _phases(picture, rough, box)
        )
        if ink < 40:
            yield Guess(strength, lattice, box)


def _phases(picture: Picture, rough: Lattice, box: Bounds) -> list[Lattice]:
    """Four lattices, half a cell apart: edges alone cannot tell a cell's border from its middle."""
    left, top, width, height = refined(picture, rough, box, play=0.06)
    halves = product((left, left + width / 2), (top, top + height / 2))
    return [Lattice(x, y, width, height) for x, y in halves]


def _is_within(box: Bounds, guess: Guess) -> bool:
    left, top, right, bottom = guess.box
    return left <= (box[0] + box[2]) / 2 <= right and top <= (box[1] + box[3]) / 2 <= bottom


def _ink(picture: Picture, lattice: Lattice, box: Bounds) -> Tensor:
    """How much a few pixels differ in the middle of each of the box's cells."""
    rows, cols = lattice.within(box)
    if not rows or not cols:
        return np.zeros((1, 1))
    level = picture.level_for(min(lattice.width, lattice.height) * 2)
    pixels, spots = picture.levels[level], np.linspace(0.32, 0.68, 5)
    ys = (lattice.top + np.add.outer(rows, spots) * lattice.height) / 2**level
    xs = (lattice.left + np.add.outer(cols, spots) * lattice.width) / 2**level
    dots = pixels.take(ys.astype(int), 0, mode="clip").take(xs.astype(int), 2, mode="clip")
    ink: Tensor = (dots.max(axis=1).max(axis=2) - dots.min(axis=1).min(axis=2)).max(axis=2)
    return ink


def _digits_in(picture: Picture, lattice: Lattice, box: Bounds) -> float:
    """How many digits and flags there are in a sample of the box's cells that show anything."""
    (rows, cols), ink = lattice.within(box), _ink(picture, lattice, box)
    inked = np.argwhere(ink > max(20, ink.max() / 4))
    chosen = inked[np.random.default_rng(0).permutation(len(inked))[:_SAMPLE]]
    cells = [
        picture.cells(lattice, rows[row : row + 1], cols[col : col + 1]) for row, col in chosen
    ]
    chances = _network.chances(np.array(cells, np.uint8).reshape(-1, SIDE, SIDE, 3))
    return float((chances[:, [*range(1, 7), FLAGGED]] ** 4).sum())
