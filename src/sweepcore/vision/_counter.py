"""Reads the total of mines from beside the board, where it can be told from a clock or a score."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Final, NamedTuple

import cv2
import numpy as np

from sweepcore._settings import BEGINNER, EXPERT, INTERMEDIATE
from sweepcore.vision import _network
from sweepcore.vision._extent import Extent
from sweepcore.vision._looks import SURE
from sweepcore.vision._network import FLAGGED, MINE, SIDE, SLASH, Tensor
from sweepcore.vision._picture import Picture

_LEVELS: Final[dict[tuple[int, ...], int]] = {
    (rows, cols): mines for rows, cols, mines in ((8, 8, 10), BEGINNER, INTERMEDIATE, EXPERT)
}
_MOST_SIGNS: Final = 600  # On a page of text, only those nearest to the board are read.
_FRACTION: Final = re.compile(r"(\d+) ?/ ?(\d+)(?= [^\d]|$)")  # As in "3/10" or "3 / 10".
_SPACE: Final = 0.55  # The least gap between words, as a share of their height.


class Blot(NamedTuple):
    """The box round some ink, in pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def of(self, pixels: Tensor) -> Tensor:
        return pixels[self.top : self.bottom, self.left : self.right]


def is_level(extent: Extent) -> bool:
    """Whether the board has the size of a level, upright or on its side."""
    return _size(extent) in _LEVELS


def _size(extent: Extent) -> tuple[int, ...]:
    return tuple(sorted((len(extent.rows), len(extent.cols))))


def totals(picture: Picture, extent: Extent, flags: int) -> set[int]:
    """What the total may be by the counters round the board, flagged mines included."""
    left, top, right, bottom = extent.box
    reach = max(7 * extent.lattice.height, (bottom - top) / 2)
    level = picture.level_for(extent.lattice.height / 4)
    scale = 2**level
    x, y = (max(round((at - reach) / scale), 0) for at in (left, top))
    pixels = picture.levels[level][
        y : int(bottom + reach) // scale, x : int(right + reach) // scale
    ]
    board = Blot(*(round(at / scale) - by for at, by in zip(extent.box, (x, y) * 2, strict=True)))
    cell = extent.lattice.height / scale
    usual = _LEVELS.get(_size(extent))
    first, *others = (
        None if count is None else count + flags for count in _displays(pixels, board, cell)
    )
    if first is None:
        return set(_captions(pixels, board, cell, flags, usual))
    if first == usual:
        return {first}
    # Nothing else checks this sum. On a level's board, an odd one is taken for a slip. And some
    # games have the clock on the left, so the other display must not make a likelier total.
    is_odd = usual is not None and (first % 5 or abs(first - usual) < 5)
    rivals = [one for one in others if one and one < len(extent.rows) * len(extent.cols) / 3]
    is_beaten = usual in rivals or (not _is_round(first) and any(map(_is_round, rivals)))
    return set() if is_odd or is_beaten else {first}


def _displays(pixels: Tensor, board: Blot, cell: float) -> list[int | None]:
    """What the displays of red segments above the board show. The first is over its left half."""
    top = max(round(board.top - 5 * cell), 0)
    above = pixels[top : max(board.top, 0), max(round(board.left - cell), 0) : board.right]
    if not above.size:
        return [None]
    red = cv2.subtract(above[..., 0], above[..., 1:].max(axis=2))
    lit = (red > max(0.62 * red.max(), 70)).astype(np.uint8)
    joined = cv2.morphologyEx(lit, cv2.MORPH_CLOSE, np.ones((round(cell / 4) | 3, int(cell) | 1)))
    panels = [blot for blot in _blots(joined) if blot.height > 0.6 * cell]
    if not panels or min(panels).left + min(panels).right > above.shape[1]:
        return [None]
    return [_shown(panel, red, lit) for panel in sorted(panels)[:3]]


def _shown(panel: Blot, red: Tensor, lit: Tensor) -> int | None:
    ink = np.clip(panel.of(red) / panel.of(red).max() * 1.6 - 0.6, 0, 1)
    edges = np.flatnonzero(np.diff(panel.of(lit).any(axis=0), prepend=0, append=0))
    marks = [Blot(start, 0, stop, panel.height) for start, stop in edges.reshape(-1, 2).tolist()]
    signs = [sign for mark in marks for sign in _split(ink, mark, 0.6)]
    # A minus is no digit, and a display that is full may have stopped counting.
    if len(signs) < 3:
        return None
    ink = cv2.GaussianBlur(ink, (0, 0), panel.height / 30)  # It joins the segments.
    text = _text([sign.of(ink) for sign in signs], others=0.1)
    pairs = zip(text, signs, strict=True)
    text = "".join("0" if one == "?" and _is_ring(sign.of(ink)) else one for one, sign in pairs)
    return int(text) if text.isdigit() and text.strip("9") else None


def _is_ring(ink: Tensor) -> bool:
    """Whether all segments but the middle one are lit: a 0, which gaps make look like an 8."""
    patches = cv2.resize(ink, (9, 15), interpolation=cv2.INTER_AREA)
    ends = patches[:3, 4], patches[-3:, 4], *patches[[4, 10], :3], *patches[[4, 10], -3:]
    return bool(patches[5:10, 4].max() < 0.4 * min(segment.max() for segment in ends))


def _captions(
    pixels: Tensor, board: Blot, cell: float, flags: int, usual: int | None
) -> Iterator[int]:
    """What each caption such as "3/10", or a number after a mine or a flag, says of the total."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    zoom = 2 if grey.size < 1_500_000 else 1  # Small letters come apart better when enlarged.
    grey = cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
    pixels = cv2.resize(pixels, None, fx=zoom, fy=zoom)
    board, cell = Blot(*(at * zoom for at in board)), cell * zoom
    brush = np.ones((12 * zoom + 1,) * 2, np.uint8)
    for operation in cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT:  # Light text, and dark.
        ink = cv2.morphologyEx(grey, operation, brush)
        ink[max(board.top, 0) : board.bottom, max(board.left, 0) : board.right] = 0
        mask = ((ink > cv2.dilate(ink, brush) // 2) & (ink > 40)).astype(np.uint8)
        blots = sorted(_blots(mask), key=lambda blot: _gap(blot, board))[:_MOST_SIGNS]
        for line in _lines(blots, 7 * zoom, max(2 * cell, 40)):
            if len(line) > 2:
                for done, whole in _FRACTION.findall(_spelt(ink, line)):
                    if int(done) in (flags, int(whole) - flags):
                        yield int(whole)
            for word, after in pairwise([*_words(line), []]):
                height = word[-1].height
                # The wide gap after a 1 must not pass for the end of the number.
                goes_on = (
                    after and after[0].height < 1.2 * height and _gap(word[-1], after[0]) < height
                )
                text = "" if goes_on or len(word) > 3 else _spelt(ink, word)
                if text.isdigit() and (text == "0" or text[0] != "0"):
                    doubt = 0.5 if int(text) + flags == usual else 1 - SURE
                    if _icon(pixels, word) > 1 - doubt:
                        yield from _with_flags(int(text), flags)


def _with_flags(count: int, flags: int) -> set[int]:
    """An icon's number may count the mines left, the flags or all mines. Round totals are usual."""
    if count == flags:
        return set()
    if count < flags or (_is_round(count + flags) and not _is_round(count)):
        return {count + flags} if _is_round(count + flags) else set()
    return {count, count + flags}


def _is_round(total: int) -> bool:
    return total % 5 == 0 or total == 99


def _blots(mask: Tensor) -> list[Blot]:
    boxes = cv2.connectedComponentsWithStats(mask)[2][1:].tolist()
    return [Blot(x, y, x + wide, y + high) for x, y, wide, high, _ in boxes]


def _gap(one: Blot, other: Blot) -> int:
    across = max(one.left - other.right, other.left - one.right)
    return max(across, one.top - other.bottom, other.top - one.bottom)


def _lines(blots: list[Blot], lowest: int, highest: float) -> Iterator[list[Blot]]:
    """Runs of blots side by side. Small ones, such as a clock's colon, stay in their run."""
    left_over = sorted(blots)
    for first in list(left_over):
        height = first.height
        if not lowest <= height <= highest or first not in left_over:
            continue
        word = [first]
        for blot in left_over[left_over.index(first) + 1 :]:
            if blot.left - word[-1].right > height:
                break
            if blot.top > first.top - height / 3 and blot.bottom < first.bottom + height / 3:
                word.append(blot)
        left_over = [blot for blot in left_over if blot not in word]
        if len(word) < 60:
            yield word


def _words(line: list[Blot]) -> list[list[Blot]]:
    space = _SPACE * np.percentile([blot.height for blot in line], 75)
    words = [[line[0]]]
    for before, blot in pairwise(line):
        if blot.left - before.right > space:
            words.append([])
        words[-1].append(blot)
    return words


def _spelt(ink: Tensor, line: list[Blot]) -> str:
    words = [[sign for blot in word for sign in _split(ink, blot, 0.72)] for word in _words(line)]
    letters = iter(_text([sign.of(ink) for word in words for sign in word]))
    height = np.percentile([blot.height for blot in line], 75)
    return " ".join(
        "".join(
            letter if sign.height > 0.7 * height else "?"
            for sign, letter in zip(word, letters, strict=False)
        )
        for word in words
    )


def _split(ink: Tensor, blot: Blot, aspect: float) -> list[Blot]:
    """Parts digits that touch, at the faintest cols. `aspect` is a digit's usual shape."""
    width = blot.right - blot.left
    count = round(width / blot.height / aspect)
    if not 2 <= count <= 4 or blot.height < 7:
        return [blot]
    profile, play = blot.of(ink).sum(axis=0), max(width // count // 4, 1)
    starts = [round(width * at / count) - play for at in range(1, count)]
    cuts = [blot.left + start + int(profile[start : start + 2 * play].argmin()) for start in starts]
    ends = pairwise([blot.left, *cuts, blot.right])
    return [blot._replace(left=left, right=right) for left, right in ends]


def _centred(pixels: Tensor, ground: Tensor | float, share: float) -> Tensor:
    """As a cell, of which the pixels fill `share`."""
    rows, cols = pixels.shape[:2]
    zoom = share * SIDE * 2 / max(rows, cols)
    rows, cols = max(round(rows * zoom), 1), max(round(cols * zoom), 1)
    how = cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
    cell = np.full((SIDE * 2, SIDE * 2, 3), ground, np.float32)
    glyph = cv2.resize(pixels.astype(np.float32), (cols, rows), interpolation=how)
    cell[SIDE - rows // 2 :, SIDE - cols // 2 :][:rows, :cols] = np.atleast_3d(glyph)
    return cv2.resize(cell, (SIDE, SIDE), interpolation=cv2.INTER_AREA)


def _text(inks: list[Tensor], others: float = 1) -> str:
    """A digit or a slash for each sign that reads the same at two sizes, and "?" for the rest.

    `others` is how likely any other sign is here, beside how likely it is in a line of text.
    """
    inks = [ink / max(ink.max(), 1e-6) for ink in inks]
    cells = np.array([[_centred(ink * 255, 0, share) for share in (0.6, 0.72)] for ink in inks])
    chances = _network.chances(cells)
    chances[..., SLASH + 1 :] *= others
    chances = (chances / chances.sum(axis=2, keepdims=True)).min(axis=1)[:, : SLASH + 1]
    return "".join("0123456789/"[one.argmax()] if one.max() > SURE else "?" for one in chances)


def _icon(pixels: Tensor, word: list[Blot]) -> float:
    """The chance that a mine or a flag stands just before the word."""
    left, top, _, bottom = word[0]
    height = bottom - top
    before = Blot(max(left - 5 * height, 0), max(top - height, 0), left - 1, bottom + height)
    near = before.of(pixels)
    if before.right - before.left < height:
        return 0
    ground = np.median(near[:, -2:], axis=(0, 1))
    contrast = np.abs(near - ground).max(axis=2)
    blots = _blots((contrast > contrast.max() / 3).astype(np.uint8))
    icon = max(
        (blot for blot in blots if blot.height > height / 4), key=lambda b: b.right, default=None
    )
    if icon is None or icon.height < 0.8 * height or near.shape[1] - icon.right > 2 * height:
        return 0
    chances = _network.chances(_centred(icon.of(near), ground, 0.65))
    return float(chances[[FLAGGED, MINE]].sum())
