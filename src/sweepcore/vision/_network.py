"""Names what a cell shows, with the small network that training/vision/train.py makes."""

from functools import cache
from importlib.resources import files
from typing import Any, Final

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Tensor = NDArray[Any]  # Pixels, chances or marks, in any shape.

SIDE: Final = 24  # Each cell is resampled to this many pixels a side.
STRIDES: Final = (2, 2, 1, 2)  # The stride of each convolution.

# The kinds 0 to 9 are those digits. A plain cell is hidden or blank: its neighbours tell which.
SLASH, PLAIN, FLAGGED, MINE, QUESTION, OTHER, KINDS = range(10, 17)

_FLAT: Final = 16  # A cell whose middle varies by no more levels than this is plain.
_BATCH: Final = 128  # Keeps the unfolded patches in the CPU's cache.


def normalised(cells: Tensor) -> Tensor:
    """Takes out each cell's own colour and contrast, so that faint digits read like bold ones."""
    values = cells.astype(np.float32)
    values -= values.mean(axis=(1, 2), keepdims=True)
    values /= np.sqrt(np.square(values).mean(axis=(1, 2, 3), keepdims=True)) + 6
    return values


def chances(cells: Tensor) -> Tensor:
    """For RGB cells of shape (..., SIDE, SIDE, 3), the chance of each kind: (..., KINDS)."""
    flat = cells.reshape(-1, SIDE, SIDE, 3)
    index_of: dict[bytes, int] = {}  # A screenshot repeats few cells many times.
    firsts = [index_of.setdefault(cell.tobytes(), at) for at, cell in enumerate(flat)]
    distinct = np.array(list(index_of.values()), int)
    found = np.zeros((len(flat), KINDS), np.float32)
    found[:, PLAIN] = 1
    middles = flat[distinct, 5:-5, 5:-5]
    distinct = distinct[(middles.max(1).max(1) - middles.min(1).min(1)).max(1) > _FLAT]
    for start in range(0, len(distinct), _BATCH):
        batch = distinct[start : start + _BATCH]
        found[batch] = _forward(normalised(flat[batch]))
    return found[firsts].reshape(*cells.shape[:-3], KINDS)


def _forward(values: Tensor) -> Tensor:
    weights = _weights()
    for layer, stride in enumerate(STRIDES):
        kernel = weights[f"weight{layer}"]  # rows, cols, channels in, channels out
        size = len(kernel)
        margin = (size // 2, size // 2)
        padded = np.pad(values, ((0, 0), margin, margin, (0, 0)))
        windows = sliding_window_view(padded, kernel.shape[:3], axis=(1, 2, 3))
        patches = windows[:, ::stride, ::stride, 0]
        sums = patches.reshape(-1, kernel[..., 0].size) @ kernel.reshape(-1, kernel.shape[3])
        values = np.maximum(sums + weights[f"bias{layer}"], 0).reshape(*patches.shape[:3], -1)
    values = np.maximum(values.reshape(len(values), -1) @ weights["weight4"] + weights["bias4"], 0)
    scores = values @ weights["weight5"] + weights["bias5"]
    odds: Tensor = np.exp(scores - scores.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


@cache
def _weights() -> dict[str, Tensor]:
    with files("sweepcore.vision").joinpath("weights.npz").open("rb") as file:
        return {name: array.astype(np.float32) for name, array in np.load(file).items()}
