"""Finds lattices from a picture's periodic edges, and ranks them by the digits that they frame."""

from collections.abc import Iterator
from itertools import product
from typing import Final, NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sweepcore.vision import _network
from sweepcore.vision._network import FLAGGED, SIDE, Array
from sweepcore.vision._picture import Box, Lattice, Picture

_STRIP: Final = 5  # An edge is averaged along this many pixels, which quiets noise and curves.
_WINDOW: Final = 160  # Periods are sought in squares of this side, at each level of the picture.
_STEP: Final = _WINDOW // 2
_LAGS: Final = np.arange(10, 41)
_MOST_GUESSES: Final = 24
_SAMPLE: Final = 24  # The cells that the network sees of each guess.


class Guess(NamedTuple):
    strength: float
    lattice: Lattice
    box: Box  # Where the picture repeats in that way.


def guesses(picture: Picture) -> list[Guess]:
    """The lattices that frame any digits, the best first."""
    periods = [found for level in range(len(picture.levels)) for found in _periods(picture, level)]
    ranked = []
    for _, rough, box in sorted(periods, reverse=True)[:_MOST_GUESSES]:
        left, top, width, height = refined(picture, rough, box, play=0.06)
        # Symmetry cannot tell the line between two cells from the line through their middles.
        halves = product((left, left + width / 2), (top, top + height / 2))
        lattices = [Lattice(x, y, width, height) for x, y in halves]
        ranked.append(max(Guess(_digits_in(picture, one, box), one, box) for one in lattices))
    return sorted((guess for guess in ranked if guess.strength > 0.8), reverse=True)


def _edges(pixels: Array, axis: int) -> Array:
    """How clear the edge before each pixel is, for each strip: of shape (strips, pixels).

    A faint edge counts nearly as much as a bold one, so bold marks and frames do not drown it.
    """
    rows, cols = pixels.shape[:2]
    if axis:
        strips = max(rows // _STRIP, 1)
        means = cv2.resize(pixels[: strips * _STRIP], (cols, strips), interpolation=cv2.INTER_AREA)
    else:
        strips = max(cols // _STRIP, 1)
        whole = pixels[:, : strips * _STRIP]
        means = cv2.transpose(cv2.resize(whole, (strips, rows), interpolation=cv2.INTER_AREA))
    red, green, blue = cv2.split(cv2.absdiff(means[:, 1:], means[:, :-1]))
    steps = np.maximum(np.maximum(red, green), blue)
    heights = np.maximum(np.arange(256, dtype=np.float32) - 1, 0)
    return np.pad(cv2.LUT(steps, heights / (heights + 12)), ((0, 0), (1, 0)))


def _repeats(pixels: Array, axis: int) -> Array:
    """How well each window's edges match themselves at each shift: (down, across, shifts)."""
    edges = _edges(pixels, axis)
    edges = np.pad(edges, ((0, -len(edges) % (_STEP // _STRIP)), (0, 0)))
    bands = edges.reshape(-1, _STEP // _STRIP, edges.shape[1]).mean(axis=1)
    bands = bands[1:] + bands[:-1] if len(bands) > 1 else bands
    bands = cv2.GaussianBlur(bands, (5, 1), 0.8) - cv2.GaussianBlur(bands, (31, 1), 6)
    length = max(_WINDOW, bands.shape[1] + -bands.shape[1] % _STEP)
    bands = np.pad(bands, ((0, 0), (0, length - bands.shape[1])))
    windows = sliding_window_view(bands, _WINDOW, axis=1)[:, ::_STEP]
    matches = np.fft.irfft(np.abs(np.fft.rfft(windows, 256)) ** 2)[..., : _LAGS[-1] + 2]
    matches /= matches[..., :1] + 0.05
    return matches if axis else matches.swapaxes(0, 1)


def _peaks(matches: Array) -> tuple[Array, Array]:
    """For each of _LAGS, the height of the peak there or 0, and where just its top is."""
    before, at, after = (matches[..., _LAGS + step] for step in (-1, 0, 1))
    is_peak = (at > before) & (at >= after) & (at > 0)
    bend = np.where(is_peak, 2 * at - before - after, 1)
    return at * is_peak, _LAGS + (after - before) / (2 * bend)


def _periods(picture: Picture, level: int) -> Iterator[Guess]:
    """Each group of adjacent windows that repeat at one pitch, both across and down."""
    (across, widths), (down, heights) = (
        _peaks(_repeats(picture.levels[level], axis)) for axis in (1, 0)
    )
    shape = np.minimum(across.shape, down.shape)
    across, widths, down, heights = (
        values[: shape[0], : shape[1]] for values in (across, widths, down, heights)
    )
    skew = np.abs(np.log(_LAGS[:, None] / _LAGS))
    likely = np.where(skew < 0.08, 1, np.where(skew < 0.45, 0.6, 0)).astype(np.float32)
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
        step = _STEP * 2**level
        right, bottom = (cols[core].max() + 2) * step, (rows[core].max() + 2) * step
        box = cols[core].min() * step, rows[core].min() * step
        yield Guess(
            float(strengths[best]),
            Lattice(0, 0, *pitch.tolist()),
            (*box, min(right, picture.width), min(bottom, picture.height)),
        )
        strengths[alike] = 0


def refined(picture: Picture, lattice: Lattice, box: Box, play: float) -> Lattice:
    """The lattice that best fits the edges in the box. Its pitch may differ by the share `play`."""
    level = picture.level_for(min(lattice.width, lattice.height))
    scale = 2**level
    left, top, right, bottom = (max(round(value / scale), 0) for value in box)
    pixels = picture.levels[level][top:bottom, left:right]
    if min(pixels.shape[:2]) < 2 * _STRIP:
        return lattice
    x, width = _comb(_edges(pixels, 1), lattice.left / scale - left, lattice.width / scale, play)
    y, height = _comb(_edges(pixels, 0), lattice.top / scale - top, lattice.height / scale, play)
    return Lattice((x + left) * scale, (y + top) * scale, width * scale, height * scale)


def _comb(edges: Array, start: float, pitch: float, play: float) -> tuple[float, float]:
    """Along one axis: the start and the pitch, of which the lines lie nearest to the old ones."""
    # Lines count for most: they are thinner than shading, and longer than a digit's strokes.
    thin = cv2.morphologyEx(edges, cv2.MORPH_TOPHAT, np.ones((1, int(pitch / 4) | 3), np.uint8))
    long = cv2.erode(thin, np.ones((max(2, round(0.6 * pitch / _STRIP)), 1), np.uint8))
    profile = (long + thin / 8).mean(axis=0)
    profile -= profile.mean()
    size = 1 << int(np.log2(len(profile)) + 6)
    spectrum = np.abs(np.fft.rfft(profile, size))
    harmonics = np.arange(1, min(8, int(pitch / 2.3)) + 1)
    pitches = pitch * np.linspace(1 - play, 1 + play, 1201)
    heights = np.interp(size * harmonics / pitches[:, None], np.arange(len(spectrum)), spectrum)
    best = float(pitches[(heights**2 * np.sqrt(harmonics)).sum(axis=1).argmax()])

    # The edges of a cell are nearly symmetric about its middle, and about the line round it.
    count = round((len(profile) / 2 - start) / pitch)
    places = start + count * pitch + best * np.linspace(-0.25, 0.25, 101)
    turns = 2j * np.pi * harmonics[:4] / best
    waves = np.exp(-turns[:, None] * np.arange(len(profile))) @ profile
    symmetry = ((waves * np.exp(turns * places[:, None])) ** 2).real.sum(axis=1)
    return float(places[symmetry.argmax()]) - count * best, best


def _digits_in(picture: Picture, lattice: Lattice, box: Box) -> float:
    """How many digits and flags there are in a sample of the box's cells that show anything."""
    rows, cols = lattice.within(box)
    if not rows or not cols:
        return 0
    # A few pixels of each cell's middle are enough to tell where there is ink.
    level = picture.level_for(min(lattice.width, lattice.height) * 2)
    pixels, spots = picture.levels[level], np.linspace(0.32, 0.68, 5)
    ys = (lattice.top + np.add.outer(rows, spots) * lattice.height) / 2**level
    xs = (lattice.left + np.add.outer(cols, spots) * lattice.width) / 2**level
    dots = pixels.take(ys.astype(int), 0, mode="clip").take(xs.astype(int), 2, mode="clip")
    ink = (dots.max(axis=1).max(axis=2) - dots.min(axis=1).min(axis=2)).max(axis=2)
    inked = np.argwhere(ink > max(20, ink.max() / 4))
    chosen = inked[np.random.default_rng(0).permutation(len(inked))[:_SAMPLE]]
    cells = [
        picture.cells(lattice, rows[row : row + 1], cols[col : col + 1]) for row, col in chosen
    ]
    chances = _network.chances(np.array(cells, np.uint8).reshape(-1, SIDE, SIDE, 3))
    return float((chances[:, [*range(1, 7), FLAGGED]] ** 4).sum())
