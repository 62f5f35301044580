"""Finds where a picture's edges repeat, and at what pitch: the size of a cell in pixels."""

from collections.abc import Iterator
from typing import Final, NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sweepcore.vision._network import Tensor
from sweepcore.vision._picture import Bounds, Lattice, Picture

STRIP: Final = 5  # An edge is averaged along this many pixels, which quiets noise and curves.
_SHORTEST: Final = 10  # The least pitch, in pixels. The most is a quarter of the window.
_MOST_GUESSES: Final = 24


class Guess(NamedTuple):
    strength: float
    lattice: Lattice
    box: Bounds  # The part of the picture that repeats at the lattice's pitch.


def periods(picture: Picture, window: int) -> list[Guess]:
    """Rough lattices, the strongest first. Each is sought in squares of `window` pixels a side."""
    levels = range(len(picture.levels))
    found = [guess for level in levels for guess in _periods_at(picture, level, window)]
    return sorted(found, reverse=True)[:_MOST_GUESSES]


def _periods_at(picture: Picture, level: int, window: int) -> Iterator[Guess]:
    """Each group of adjacent windows that repeat at one pitch, both across and down."""
    shifts, step = np.arange(_SHORTEST, window // 4 + 2), window // 2 * 2**level
    (across, widths), (down, heights) = (
        _peaks(_repeats(picture.levels[level], axis, window), shifts) for axis in (1, 0)
    )
    shape = np.minimum(across.shape, down.shape)
    across, widths, down, heights = (
        values[: shape[0], : shape[1]] for values in (across, widths, down, heights)
    )
    skew = np.abs(np.log(shifts[:, None] / shifts))
    likely = np.where(skew < 0.1, 1, np.where(skew < 0.45, 0.6, 0)).astype(np.float32)
    votes = np.sqrt(across[..., :, None] * down[..., None, :]) * likely
    rows, cols, x, y = np.nonzero(votes > 0.08)
    strengths = votes[rows, cols, x, y]
    pitches = np.column_stack([widths[rows, cols, x], heights[rows, cols, y]])
    for _ in range(_MOST_GUESSES):
        if not strengths.any():
            return
        best = strengths.argmax()
        alike = (np.abs(pitches / pitches[best] - 1) < 0.05).all(axis=1) & (strengths > 0)
        voters = np.zeros(shape[:2], np.uint8)
        voters[rows[alike], cols[alike]] = 1
        groups = cv2.connectedComponents(voters)[1][rows, cols]
        alike &= groups == groups[best]
        core = alike & (strengths > 0.4 * strengths[best])
        pitch = np.average(pitches[core], axis=0, weights=strengths[core]) * 2**level
        right = min((cols[core].max() + 2) * step, picture.width)
        bottom = min((rows[core].max() + 2) * step, picture.height)
        box = cols[core].min() * step, rows[core].min() * step, right, bottom
        yield Guess(float(strengths[best]), Lattice(0, 0, *pitch.tolist()), box)
        strengths[alike] = 0


def _repeats(pixels: Tensor, axis: int, window: int) -> Tensor:
    """How well each window's edges match themselves at each shift: (down, across, shifts)."""
    edges, step = edges_of(pixels, axis), window // 2
    edges = np.pad(edges, ((0, -len(edges) % (step // STRIP)), (0, 0)))
    bands = edges.reshape(-1, step // STRIP, edges.shape[1]).mean(axis=1)
    bands = bands[1:] + bands[:-1] if len(bands) > 1 else bands
    bands = cv2.GaussianBlur(bands, (5, 1), 0.8) - cv2.GaussianBlur(bands, (31, 1), 6)
    length = max(window, bands.shape[1] + -bands.shape[1] % step)
    bands = np.pad(bands, ((0, 0), (0, length - bands.shape[1])))
    windows = sliding_window_view(bands, window, axis=1)[:, ::step]
    spectra = np.abs(np.fft.rfft(windows, window * 8 // 5)) ** 2
    matches = np.fft.irfft(spectra)[..., : window // 4 + 3]
    matches /= matches[..., :1] + 0.05
    return matches if axis else matches.swapaxes(0, 1)


def _peaks(matches: Tensor, shifts: Tensor) -> tuple[Tensor, Tensor]:
    """For each of the shifts, the height of the peak there or 0, and the exact place of its top."""
    before, at, after = (matches[..., shifts + step] for step in (-1, 0, 1))
    is_peak = (at > before) & (at >= after) & (at > 0)
    bend = np.where(is_peak, 2 * at - before - after, 1)
    return at * is_peak, shifts + (after - before) / (2 * bend)


def edges_of(pixels: Tensor, axis: int) -> Tensor:
    """How clear the edge before each pixel is, for each strip: of shape (strips, pixels).

    A faint edge counts nearly as much as a bold one, so bold marks and frames do not drown it.
    """
    rows, cols = pixels.shape[:2]
    if axis:
        strips = max(rows // STRIP, 1)
        means = cv2.resize(pixels[: strips * STRIP], (cols, strips), interpolation=cv2.INTER_AREA)
    else:
        strips = max(cols // STRIP, 1)
        whole = pixels[:, : strips * STRIP]
        means = cv2.transpose(cv2.resize(whole, (strips, rows), interpolation=cv2.INTER_AREA))
    red, green, blue = cv2.split(cv2.absdiff(means[:, 1:], means[:, :-1]))
    steps = np.maximum(np.maximum(red, green), blue)
    heights = np.maximum(np.arange(256, dtype=np.float32) - 1, 0)
    return np.pad(cv2.LUT(steps, heights / (heights + 12)), ((0, 0), (1, 0)))
