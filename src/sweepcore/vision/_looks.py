"""Compares cells with the others in their own picture, which is all that is known of a skin."""

from typing import Final, NamedTuple

import cv2
import numpy as np

from sweepcore.vision import _network
from sweepcore.vision._network import PLAIN, SIDE, Tensor
from sweepcore.vision._picture import Lattice, Picture, halved

SURE: Final = 0.9  # A reading with a higher chance than this is taken as it is.

_RIM: Final = np.pad(np.zeros((SIDE // 2 - 4,) * 2, bool), 2, constant_values=True)
_RIM[[1, -2], 3:-3] = False  # Tall digits reach here.
# For each side, the values of a rim that lie away from it.
_THREE_SIDES: Final = [
    np.rot90(np.indices(_RIM.shape)[0] > 1, turn)[_RIM].repeat(3) for turn in range(4)
]
_MOST_EXAMPLES: Final = 400


class Looks(NamedTuple):
    """What some cells look like. Each field has the cells on its first axes."""

    pixels: Tensor
    chances: Tensor  # The chance of each kind that the network knows.
    rims: Tensor  # The pixels round the glyph, which show whether a cell is open.

    @property
    def numbers(self) -> Tensor:
        """Which cells surely show a number."""
        found: Tensor = self.chances[..., 1:9].max(axis=-1) > SURE
        return found

    def shows(self, *kinds: int) -> Tensor:
        """Which cells more likely than not show one of these kinds."""
        found: Tensor = self.chances[..., kinds].sum(axis=-1) > 0.5
        return found


def look(picture: Picture, lattice: Lattice, rows: range, cols: range) -> Looks:
    pixels = picture.cells(lattice, rows, cols)
    small = halved(pixels.reshape(-1, SIDE, 3)).reshape(len(rows), len(cols), *_RIM.shape, 3)
    rims = small[:, :, _RIM].reshape(len(rows), len(cols), -1)
    chances = _network.chances(pixels)
    # A small glyph reads better close up, so an unclear one gets a second look.
    unclear = (chances.max(axis=2) < 0.97) & (chances[..., PLAIN] < 0.5)
    middles = pixels[unclear][:, 4:-4, 4:-4]
    edges = np.concatenate([middles[:, [0, -1]], middles[:, :, [0, -1]].swapaxes(1, 2)], axis=1)
    ground, ink = (np.ptp(part, axis=(1, 2)).max(axis=1) for part in (edges, middles))
    unclear[unclear] = ground < ink / 3
    if unclear.any():
        closer = [cv2.resize(cell[4:-4, 4:-4], (SIDE, SIDE)) for cell in pixels[unclear]]
        chances[unclear] = (chances[unclear] + 2 * _network.chances(np.array(closer))) / 3
    return Looks(pixels, chances, rims)


def around(marked: Tensor) -> Tensor:
    """How many marked neighbours each cell has."""
    ones = marked.astype(np.uint8)
    sums: Tensor = cv2.boxFilter(ones, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
    return (sums - ones).astype(int)


def thinned(examples: Tensor, most: int = _MOST_EXAMPLES) -> Tensor:
    """Enough of the examples, each taken once, to compare with."""
    if len(examples) <= most:
        return examples
    distinct = list({example.tobytes(): at for at, example in enumerate(examples)}.values())
    return examples[distinct[:: len(distinct) // most + 1]]


def distances(these: Tensor, those: Tensor) -> Tensor:
    """The root mean square of the difference between each of these vectors and each of those."""
    these, those = these.astype(np.float32) - 128, those.astype(np.float32) - 128
    squares = (these**2).sum(axis=-1)[..., None] + (those**2).sum(axis=-1) - 2 * these @ those.T
    found: Tensor = np.sqrt(np.maximum(squares, 0) / these.shape[-1])
    return found


def nearest(these: Tensor, examples: Tensor) -> Tensor:
    """How far each of these is from the nearest example."""
    found: Tensor = distances(these, thinned(examples)).min(axis=-1, initial=1000)
    return found


def nearest_but_a_side(rims: Tensor, examples: Tensor) -> Tensor:
    """As `nearest`, but a frame, an outline or a stroke along one side does not count."""
    examples = thinned(examples)
    whole = nearest(rims, examples)
    least = np.min([nearest(rims[..., on], examples[:, on]) for on in _THREE_SIDES], axis=0)
    return np.where(least < whole / 2, least, whole)


def nearest_other(cells: Tensor) -> Tensor:
    """How far each of two or more cells is from the nearest other."""
    sample = cells[:: len(cells) // _MOST_EXAMPLES + 1]
    return np.partition(distances(cells, sample), 1, axis=1)[:, 1]


def tolerance(rims: Tensor) -> float:
    """How far apart two cells of one kind may be, given this picture's blur and noise."""
    sample = rims.reshape(-1, rims.shape[-1])
    sample = sample[:: len(sample) // _MOST_EXAMPLES + 1]
    noise = np.median(nearest_other(sample)) if len(sample) > 1 else 0
    return float(np.clip(8 + 1.5 * noise, 10, 22))
