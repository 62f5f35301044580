"""Judges whether a line of cells, just beyond those that are known, is on the board too."""

from typing import Final

import numpy as np

from sweepcore.cells import SIDES
from sweepcore.vision._looks import (
    SURE,
    Looks,
    around,
    distances,
    nearest,
    nearest_but_a_side,
    thinned,
    tolerance,
)
from sweepcore.vision._network import FLAGGED, MINE, OTHER, PLAIN, SIDE, Tensor

MOST: Final = 0.4  # This share of a line's cells decides for it. Marks may cover the rest.

_MIDDLE: Final = slice(SIDE // 4, -SIDE // 4)


def facing(cells: Tensor, side: str) -> Tensor:
    """An array of cells, turned so that `side` is its last row."""
    cells = cells.swapaxes(0, 1) if side in ("left", "right") else cells
    return cells[::-1] if side in ("top", "left") else cells


def depthwise(cells: Tensor, side: str) -> Tensor:
    """Cells, each turned so that its rows of pixels run from the board out towards `side`."""
    cells = cells.swapaxes(1, 2) if side in ("left", "right") else cells
    return cells[:, ::-1] if side in ("top", "left") else cells


def last_line(looks: Looks, side: str) -> Looks:
    """The cells along that side, each turned depthwise."""
    pixels, chances, rims = (facing(field, side)[-1] for field in looks)
    return Looks(depthwise(pixels, side), chances, rims)


def is_ruled(strips: Tensor) -> bool:
    """Whether the lines between cells cross these strips, of shape (cells, depth, SIDE, 3)."""
    return ruling(strips) > 10


def ruling(strips: Tensor) -> float:
    """How clear those lines are, in levels of 255."""
    bumps = strips - np.median(strips, axis=2, keepdims=True)
    # A line runs through the whole depth, and through most cells, as text beside a board does not.
    bumps = np.clip(0, bumps.min(axis=1), bumps.max(axis=1))
    usual = np.clip(0, *np.percentile(bumps, [30, 70], axis=0))
    return float(np.ptp(usual, axis=0).max())


def _crossing(strips: Tensor) -> Tensor:
    """How much each strip varies along the line."""
    spans: Tensor = np.ptp(strips.mean(axis=1), axis=1).max(axis=1)
    return spans


class Known:
    """What the cells that are known to be on the board say of a line beyond them.

    `last` is their line along one side, and `new` the next, both from `last_line`.
    """

    def __init__(self, looks: Looks) -> None:
        self.tolerance = tolerance(looks.rims)
        self._all = thinned(looks.rims[~looks.shows(OTHER)])
        self._open = thinned(looks.rims[looks.numbers])
        self._grounds = np.column_stack([self._open[:, at::3].mean(axis=1) for at in range(3)])
        plain = thinned(np.argwhere(looks.shows(PLAIN)), 200).T
        self._plain = looks.pixels[*plain]
        hidden = self._plain[self._seems_closed(looks.rims[*plain])]
        self._has_hidden = len(hidden) > 2
        self._merging = self._merging_colours(thinned(hidden, 60))

    def _merging_colours(self, hidden: Tensor) -> Tensor:
        """In some skins the hidden cells merge into one shape, and only its colour is theirs."""
        colours = hidden[:, 8:-8, 8:-8].mean(axis=(1, 2))
        is_own = np.abs(hidden - colours[:, None, None]).max(axis=3) < 6
        halves = [depthwise(is_own, side)[:, : SIDE // 2, _MIDDLE] for side in SIDES]
        merges = np.any([half.all(axis=(1, 2)) for half in halves], axis=0)
        merging: Tensor = colours[merges & (nearest(colours, self._grounds) > 2 * self.tolerance)]
        return merging

    def _seems_closed(self, rims: Tensor) -> Tensor:
        return nearest(rims, self._open) > 2.5 * self.tolerance

    def _seems_blank(self, looks: Looks) -> Tensor:
        return looks.shows(PLAIN) & (nearest(looks.rims, self._open) < self.tolerance)

    def clashes(self, last: Looks, new: Looks) -> bool:
        """Whether the line would put a blank beside a hidden cell, which no board does.

        So a board ends even where the page round it looks just like its blanks.
        """
        hidden = last.shows(PLAIN) & self._seems_closed(last.rims) | last.shows(FLAGGED)
        near = new.pixels[:, 2 : SIDE // 2 + 2]
        is_flat = np.ptp(near, axis=(1, 2)).max(axis=1) < self.tolerance
        is_empty = is_flat & (nearest(near.mean(axis=(1, 2)), self._grounds) < self.tolerance)
        touches = hidden | (around(hidden[None])[0] > 0)
        return bool((hidden & self._seems_blank(new) | touches & is_empty).any())

    def lacks_lines(self, new: Looks, side: str, depths: slice) -> bool:
        """Whether every known plain cell has lines on either hand, and these cells have none."""
        if len(self._plain) < 5:
            return False
        least = np.percentile(_crossing(depthwise(self._plain, side)[:, depths]), 5)
        return bool(least > 8 and np.median(_crossing(new.pixels[:, depths])) < least / 3)

    def goes_on(self, last: Looks, new: Looks, side: str) -> bool:
        """Whether the new line is on the board."""
        gaps = nearest(new.rims, self._all)
        signs = new.chances[:, [*range(1, 9), FLAGGED, MINE]].max(axis=1) > SURE
        signs &= gaps < 3 * self.tolerance
        if signs.mean() >= MOST:
            return True
        alike = signs | ~new.shows(OTHER) & (gaps < self.tolerance)
        if alike.mean() < MOST:
            alike |= self._are_akin(last, new, side, gaps)
        if alike.mean() < MOST or self.lacks_lines(new, side, _MIDDLE):
            return False
        if not signs.any() and self.is_bare(new, _MIDDLE):
            return False
        if (alike & ~self._seems_blank(new)).mean() > 0.1:
            return True
        is_flat = np.ptp(new.pixels[:, _MIDDLE].mean(axis=1), axis=(0, 1)).max() < 4
        return not is_flat and not self.clashes(last, new)

    def is_bare(self, new: Looks, depths: slice) -> bool:
        """Whether the line is one flat stretch of the open cells' colour, but for any marks."""
        pixels = new.pixels[:, depths]
        colour = np.median(pixels, axis=(0, 1, 2))
        gaps = np.abs(np.median(pixels, axis=1) - colour).max(axis=2)
        is_flat = (gaps < 3).mean() > 0.8 and np.median(gaps, axis=0).max() < 3
        return bool(is_flat and nearest(colour, self._grounds) < self.tolerance)

    def _are_akin(self, last: Looks, new: Looks, side: str, gaps: Tensor) -> Tensor:
        """Which cells are plain ones of the board, though no known cell is just like them."""
        strays = nearest(new.pixels[:, 3:-3:2, 3:-3:2], self._merging) > self.tolerance
        akin: Tensor = strays.mean(axis=(1, 2)) < 0.05
        # The first hidden cells may carry the outline of an opening on their near side.
        steps = new.pixels[:, 4:].astype(np.float32) - last.pixels[:, 4:]
        repeats = np.sqrt((steps**2).mean(axis=(1, 2, 3))) < self.tolerance / 2
        akin |= repeats & last.shows(PLAIN) & self._seems_closed(last.rims)
        # Where the lines between cells go on, the colour may drift, as under a gradient.
        if sum(is_ruled(new.pixels[:, depth : depth + 4]) for depth in (4, 8, 12, 16)) > 1:
            akin |= ~new.shows(OTHER) & (gaps < 2 * self.tolerance)
            # And a frame may spill into the far end of the last line.
            these, those = (
                cells[:, :-3].reshape(len(cells), (SIDE - 3) * SIDE * 3)
                for cells in (new.pixels, depthwise(self._plain, side))
            )
            akin |= nearest(these, those) < self.tolerance
        return akin

    def need(self, looks: Looks, new: Looks, side: str) -> float:
        """How likely an unfamiliar line is to be hidden cells that the numbers need, or 0."""
        rims = new.rims[new.shows(PLAIN) & ~self._seems_blank(new)]
        alike = distances(rims, rims) < 2 * self.tolerance
        count = alike.sum(axis=1).max(initial=0) + new.shows(FLAGGED, MINE).sum()
        if not len(rims) or count < 0.6 * len(new.rims) or self.is_bare(new, _MIDDLE):
            return 0
        blank = looks.shows(PLAIN) & (nearest_but_a_side(looks.rims, self._open) < self.tolerance)
        room = around(~looks.numbers & ~blank)
        lacking = facing(looks.numbers & (looks.chances.argmax(axis=-1) > room), side)[-1]
        if len(lacking) > 2:  # A corner's mines may lie beyond its other side.
            lacking = lacking[1:-1]
        if self._has_hidden:  # Others that look unlike them must be whole cells, and needed.
            return float(lacking.mean()) * is_ruled(new.pixels[:, 3:-3])
        return float(lacking.mean()) + 0.1 * is_ruled(new.pixels[:, _MIDDLE])
