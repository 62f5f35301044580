"""Moves and stretches a rough lattice until its lines lie between the cells."""

import cv2
import numpy as np

from sweepcore.vision._looks import Looks
from sweepcore.vision._network import SIDE, Tensor
from sweepcore.vision._periods import STRIP, edges_of
from sweepcore.vision._picture import Bounds, Lattice, Picture


def refined(picture: Picture, lattice: Lattice, box: Bounds, play: float) -> Lattice:
    """The lattice that best fits the edges in the box. Its pitch may differ by the share `play`."""
    level = picture.level_for(min(lattice.width, lattice.height))
    scale = 2**level
    left, top, right, bottom = (max(round(value / scale), 0) for value in box)
    pixels = picture.levels[level][top:bottom, left:right]
    if min(pixels.shape[:2]) < 2 * STRIP:
        return lattice
    x, width = _comb(edges_of(pixels, 1), lattice.left / scale - left, lattice.width / scale, play)
    y, height = _comb(edges_of(pixels, 0), lattice.top / scale - top, lattice.height / scale, play)
    return Lattice((x + left) * scale, (y + top) * scale, width * scale, height * scale)


def _comb(edges: Tensor, start: float, pitch: float, play: float) -> tuple[float, float]:
    """The start and the pitch that best fit the edges along one axis, near to those given."""
    # Keep only thin lines, since a gradient is no edge.
    thin = cv2.morphologyEx(edges, cv2.MORPH_TOPHAT, np.ones((1, int(pitch / 4) | 3), np.uint8))
    lines = cv2.erode(thin, np.ones((max(2, round(0.6 * pitch / STRIP)), 1), np.uint8))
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
