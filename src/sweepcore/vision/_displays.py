"""Reads the displays of seven segments that many games have above the board."""

import cv2
import numpy as np

from sweepcore.vision._network import Tensor
from sweepcore.vision._signs import Blot, blots_in, split, text_of

RED, GREEN = 0, 1  # The channels of a pixel.


def displays(pixels: Tensor, board: Blot, cell: float, channel: int) -> list[int | None]:
    """What each display of that colour shows, from the left. The first is over the left half."""
    top = max(round(board.top - 5 * cell), 0)
    above = pixels[top : max(board.top, 0), max(round(board.left - cell), 0) : board.right]
    if not above.size:
        return [None]
    glow = cv2.subtract(above[..., channel], np.delete(above, channel, axis=2).max(axis=2))
    lit = (glow > max(0.62 * glow.max(), 70)).astype(np.uint8)
    joined = cv2.morphologyEx(lit, cv2.MORPH_CLOSE, np.ones((round(cell / 4) | 3, int(cell) | 1)))
    panels = [blot for blot in blots_in(joined) if blot.height > 0.6 * cell]
    if not panels or min(panels).left + min(panels).right > above.shape[1]:
        return [None]
    return [_shown(panel, glow, lit) for panel in sorted(panels)[:3]]


def _shown(panel: Blot, glow: Tensor, lit: Tensor) -> int | None:
    ink = np.clip(panel.of(glow) / panel.of(glow).max() * 1.6 - 0.6, 0, 1)
    edges = np.flatnonzero(np.diff(panel.of(lit).any(axis=0), prepend=0, append=0))
    marks = [Blot(start, 0, stop, panel.height) for start, stop in edges.reshape(-1, 2).tolist()]
    signs = [sign for mark in marks for sign in split(ink, mark, 0.6)]
    # A minus is no digit, and a display that is full may have stopped counting.
    if len(signs) < 3:
        return None
    ink = cv2.GaussianBlur(ink, (0, 0), panel.height / 30)  # It joins the segments.
    text = text_of([sign.of(ink) for sign in signs], others=0.1)
    pairs = zip(text, signs, strict=True)
    text = "".join("0" if one == "?" and _is_ring(sign.of(ink)) else one for one, sign in pairs)
    return int(text) if text.isdigit() and text.strip("9") else None


def _is_ring(ink: Tensor) -> bool:
    """Whether all segments but the middle one are lit: a 0, which gaps make look like an 8."""
    patches = cv2.resize(ink, (9, 15), interpolation=cv2.INTER_AREA)
    ends = patches[:3, 4], patches[-3:, 4], *patches[[4, 10], :3], *patches[[4, 10], -3:]
    return bool(patches[5:10, 4].max() < 0.4 * min(segment.max() for segment in ends))
