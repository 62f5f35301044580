"""Finds lattices from a picture's periodic edges, and ranks them by the digits that they frame."""

from collections.abc import Iterator
from itertools import product
from typing import Final, NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sweepcore.vision import _network
from sweepcore.vision._looks import Looks
from sweepcore.vision._network import FLAGGED, SIDE, Tensor
from sweepcore.vision._picture import Bounds, Lattice, Picture

_STRIP: Final = 5  # An edge is averaged along this many pixels, which quiets noise and curves.
# Periods are sought in overlapping squares at each level of the picture. Small squares are more
# easily fooled, but find a few rows that a window's frames and menus would drown.
_WINDOWS: Final = 160, 80
_SHORTEST: Final = 10  # The least period, in pixels. The most is a quarter of the square.
_MOST_GUESSES: Final = 24
_SAMPLE: Final = 24  # The cells that the network sees of each guess.


class Guess(NamedTuple):
    strength: float
    lattice: Lattice
    box: Bounds  # Where the picture repeats in that way.


def guesses(picture: Picture) -> list[Guess]:
    """The lattices that frame any digits, the best first."""
    ranked: list[Guess] = []
    for window in _WINDOWS:
        levels = range(len(picture.levels))
        periods = [found for level in levels for found in _periods(picture, level, window)]
        for strength, rough, box in sorted(periods, reverse=True)[:_MOST_GUESSES]:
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
    """The clearest lattices, whether or not they frame digits, with their lines on the edges."""
    levels = range(len(picture.levels))
    periods = [found for level in levels for found in _periods(picture, level, _WINDOWS[0])]
    for strength, rough, box in sorted(periods, reverse=True)[:4]:
        ink, lattice = min(
            (_ink(picture, one, box).mean(), one) for one in _phases(picture, rough, box)
        )
        if ink < 40:
            yield Guess(strength, lattice, box)


def _phases(picture: Picture, rough: Lattice, box: Bounds) -> list[Lattice]:
    """Symmetry cannot tell the line between two cells from the line through their middles."""
    left, top, width, height = refined(picture, rough, box, play=0.06)
    halves = product((left, left + width / 2), (top, top + height / 2))
    return [Lattice(x, y, width, height) for x, y in halves]


def _is_within(box: Bounds, guess: Guess) -> bool:
    left, top, right, bottom = guess.box
    return left <= (box[0] + box[2]) / 2 <= right and top <= (box[1] + box[3]) / 2 <= bottom


def _edges(pixels: Tensor, axis: int) -> Tensor:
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


def _repeats(pixels: Tensor, axis: int, window: int) -> Tensor:
    """How well each window's edges match themselves at each shift: (down, across, shifts)."""
    edges, step = _edges(pixels, axis), window // 2
    edges = np.pad(edges, ((0, -len(edges) % (step // _STRIP)), (0, 0)))
    bands = edges.reshape(-1, step // _STRIP, edges.shape[1]).mean(axis=1)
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
    """For each of the shifts, the height of the peak there or 0, and where just its top is."""
    before, at, after = (matches[..., shifts + step] for step in (-1, 0, 1))
    is_peak = (at > before) & (at >= after) & (at > 0)
    bend = np.where(is_peak, 2 * at - before - after, 1)
    return at * is_peak, shifts + (after - before) / (2 * bend)


def _periods(picture: Picture, level: int, window: int) -> Iterator[Guess]:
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


def refined(picture: Picture, lattice: Lattice, box: Bounds, play: float) -> Lattice:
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


def _comb(edges: Tensor, start: float, pitch: float, play: float) -> tuple[float, float]:
    """Along one axis: the start and the pitch, of which the lines lie nearest to the old ones."""
    # Shading is no edge.
    thin = cv2.morphologyEx(edges, cv2.MORPH_TOPHAT, np.ones((1, int(pitch / 4) | 3), np.uint8))
    lines = cv2.erode(thin, np.ones((max(2, round(0.6 * pitch / _STRIP)), 1), np.uint8))
    profile = thin.mean(axis=0) - thin.mean()
    size = 1 << int(np.log2(len(profile)) + 6)
    spectrum = np.abs(np.fft.rfft(profile, size))
    harmonics = np.arange(1, min(8, int(pitch / 2.3)) + 1)
    pitches = pitch * np.linspace(1 - play, 1 + play, 1201)
    heights = np.interp(size * harmonics / pitches[:, None], np.arange(len(spectrum)), spectrum)
    best = float(pitches[(heights**2 * np.sqrt(harmonics)).sum(axis=1).argmax()])

    # The edges of a cell are nearly symmetric about its middle, and about the line round it.
    # A digit is less so, and its strokes are shorter than lines, so they count for little here.
    profile = lines.mean(axis=0) - lines.mean() + profile / 8
    count = round((len(profile) / 2 - start) / pitch)
    places = start + count * pitch + best * np.linspace(-0.25, 0.25, 101)
    turns = 2j * np.pi * harmonics[:4] / best
    waves = np.exp(-turns[:, None] * np.arange(len(profile))) @ profile
    symmetry = ((waves * np.exp(turns * places[:, None])) ** 2).real.sum(axis=1)
    return float(places[symmetry.argmax()]) - count * best, best


def spaced_as_digits(
    lattice: Lattice, looks: Looks, cut_by: Lattice, rows: range, cols: range
) -> Lattice:
    """The lattice, but with the pitch of the digits wherever they show that its own is wrong.

    Edges can mislead: a frame lies outside the lattice, and the outline of merged tiles inside.
    `looks` are the cells that `cut_by` has in those rows and cols.
    """
    where = np.argwhere(looks.numbers)
    if len(where) < 6:
        return lattice
    where = where[:: len(where) // 300 + 1]
    cells, digits = (
        looks.pixels[*where.T].astype(np.float32),
        looks.chances[*where.T].argmax(axis=1),
    )
    ink = np.abs(cells - np.median(cells[:, 2:-2:2, [3, -4]], (1, 2), keepdims=True)).sum(axis=3)
    alike = digits[:, None] == digits
    mean_of_kind = alike / alike.sum(axis=1, keepdims=True)
    values = list(lattice)
    for axis, line, inside in (0, cols, ink[:, 4:-4]), (1, rows, ink[:, :, 4:-4]):
        profiles = cv2.GaussianBlur(inside.sum(axis=1 + axis)[:, 2:-2], (7, 1), 1.5) + 1
        profiles /= profiles.sum(axis=1, keepdims=True)
        # How far each digit is shifted from the mean of its kind, by the slope of that mean.
        usual = mean_of_kind @ profiles
        slopes = np.gradient(usual, axis=1)
        shifts = ((usual - profiles) * slopes).sum(axis=1) / ((slopes**2).sum(axis=1) + 1e-9) / SIDE
        places = where[:, 1 - axis] - mean_of_kind @ where[:, 1 - axis]
        spread = places @ places + 1e-6
        stretch = places @ shifts / spread
        error = (np.std(shifts - stretch * places) + 0.01) / np.sqrt(spread)
        pitch, old = cut_by[2 + axis] * (1 + stretch), lattice[2 + axis]
        if abs(pitch / old - 1) > max(4 * error, 0.04 / len(line)):
            values[axis] += (old - pitch) * (line.start + line.stop) / 2
            values[2 + axis] = pitch
    return Lattice(*map(float, values))


def centred(lattice: Lattice, looks: Looks) -> Lattice:
    """The lattice, moved if the digits are far from its middles. Blurred bevels can mislead so."""
    cells = looks.pixels[looks.numbers][:300].astype(np.float32)
    if len(cells) < 6 or len(set(looks.chances[looks.numbers].argmax(axis=1))) < 3:
        return lattice
    # What all kinds of digit have alike is lines and bevels, so the ink is where they differ.
    ink = cells[:, 1:-1, 1:-1].std(axis=0).sum(axis=2) ** 2
    places = np.arange(1.5, SIDE - 1) / SIDE - 0.5
    x, y = (float(ink.sum(axis=axis) @ places / (ink.sum() + 1e-6)) for axis in (0, 1))
    x, y = (shift * (abs(shift) > 0.12) for shift in (x, y))
    left, top, width, height = lattice
    return Lattice(left + x * width, top + y * height, width, height)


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
