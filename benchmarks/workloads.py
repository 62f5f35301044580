"""The boards that are clicked, and the right answers by way of SciPy."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from sweepcore import Board

E, M = b"EM"
TOOLLIB_HIDDEN = 10
DENSITIES = {"no mines": 0, "1% mines": 0.01, "5% mines": 0.05, "9% mines": 0.09}
FIELDS = [*DENSITIES, "corridor up and down", "corridor side to side"]


class Workload(NamedTuple):
    cells: np.ndarray
    click: tuple[int, int]
    expected: np.ndarray


def mine_counts(cells: np.ndarray) -> np.ndarray:
    return ndimage.correlate((cells == M).view(np.uint8), np.ones((3, 3)), mode="constant")


def opening(cells: np.ndarray, click: tuple[int, int] | None = None) -> Workload:
    """The opening under `click`, or else the largest one."""
    counts = mine_counts(cells)
    labels, _ = ndimage.label(counts == 0, np.ones((3, 3)))
    if click is None:
        largest = np.bincount(labels.ravel())[1:].argmax() + 1
        click = divmod(int((labels == largest).argmax()), cells.shape[1])
    opened = ndimage.maximum_filter(labels == labels[click], 3)
    letters = np.frombuffer(b"B123456789", np.uint8)[counts]
    return Workload(cells, click, np.where(opened, letters, cells))


def corridor(side: int) -> np.ndarray:
    """A wall every 4th col, with a gap at the bottom and the top by turns."""
    cells = np.full((side, side), E, np.uint8)
    cells[:-3, 3::8] = M
    cells[3:, 7::8] = M
    return cells


@lru_cache(maxsize=1)
def field(name: str, side: int) -> Workload:
    if name in DENSITIES:
        mines = round(DENSITIES[name] * side * side)
        return opening(np.array(Board.random(side, side, mines, seed=0)))
    return opening(corridor(side) if name == "corridor up and down" else corridor(side).T.copy())


def as_lists(cells: np.ndarray) -> list[list[str]]:
    return [list(line.tobytes().decode()) for line in cells]


def toollib_layout(cells: np.ndarray) -> list[list[int]]:
    return np.where(cells == M, -1, mine_counts(cells).astype(int)).tolist()


def toollib_view(view: list[list[int]]) -> list[list[int]]:
    return [[TOOLLIB_HIDDEN if code < 0 else code for code in line] for line in view]
