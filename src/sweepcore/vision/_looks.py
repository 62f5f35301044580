"""Compares cells with the others in their own picture, which is all that is known of a skin."""

from typing import Final, NamedTuple

import numpy as np

from sweepcore.vision import _network
from sweepcore.vision._network import SIDE, Array
from sweepcore.vision._picture import Lattice, Picture, halved

SURE: Final = 0.9  # The chance from which a reading needs no support.

_RIM: Final = np.pad(np.zeros((SIDE // 2 - 4,) * 2, bool), 2, constant_values=True)
_MOST_EXAMPLES: Final = 500


class Looks(NamedTuple):
    """What some cells look like. Each field has the cells on its first axes."""

    pixels: Array
    chances: Array  # Of each kind.
    rims: Array  # The pixels round the glyph, which show whether a cell is open.

    @property
    def numbers(self) -> Array:
        """Which cells surely show a number."""
        found: Array = self.chances[..., 1:9].max(axis=-1) > SURE
        return found

    def shows(self, *kinds: int) -> Array:
        found: Array = self.chances[..., kinds].sum(axis=-1) > 0.5
        return found


def look(picture: Picture, lattice: Lattice, rows: range, cols: range) -> Looks:
    pixels = picture.cells(lattice, rows, cols)
    small = halved(pixels.reshape(-1, SIDE, 3)).reshape(len(rows), len(cols), *_RIM.shape, 3)
    rims = small[:, :, _RIM].reshape(len(rows), len(cols), -1)
    return Looks(pixels, _network.chances(pixels), rims)


def thinned(examples: Array, most: int = _MOST_EXAMPLES) -> Array:
    """Enough of the examples, each taken once, to compare with."""
    distinct = list({example.tobytes(): at for at, example in enumerate(examples)}.values())
    return examples[distinct[:: len(distinct) // most + 1]]


def distances(these: Array, those: Array) -> Array:
    """The root mean square of the difference between each of these vectors and each of those."""
    these, those = these.astype(np.float32) - 128, those.astype(np.float32) - 128
    squares = (these**2).sum(axis=-1)[..., None] + (those**2).sum(axis=-1) - 2 * these @ those.T
    found: Array = np.sqrt(np.maximum(squares, 0) / these.shape[-1])
    return found


def nearest(these: Array, examples: Array) -> Array:
    """How far each of these is from the nearest example."""
    found: Array = distances(these, thinned(examples)).min(axis=-1, initial=1000)
    return found


def tolerance(rims: Array) -> float:
    """How far apart two cells of one kind may be, given this picture's blur and noise."""
    sample = rims.reshape(-1, rims.shape[-1])
    sample = sample[:: len(sample) // _MOST_EXAMPLES + 1]
    if len(sample) < 2:
        return 12
    twins = np.partition(distances(sample, sample), 1, axis=1)[:, 1]
    return float(np.clip(8 + 1.5 * np.median(twins), 10, 22))
