"""Finds the total of mines beside the board, where it can be told from a clock or a score."""

from typing import Final

from sweepcore._settings import BEGINNER, EXPERT, INTERMEDIATE
from sweepcore.vision._captions import captions, is_round
from sweepcore.vision._displays import GREEN, RED, displays
from sweepcore.vision._extent import Extent
from sweepcore.vision._picture import Picture
from sweepcore.vision._signs import Blot

_LEVELS: Final[dict[tuple[int, ...], int]] = {
    (rows, cols): mines for rows, cols, mines in ((8, 8, 10), BEGINNER, INTERMEDIATE, EXPERT)
}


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
        None if count is None else count + flags for count in displays(pixels, board, cell, RED)
    )
    if first is None:
        found = set(captions(pixels, board, cell, flags, usual))
        # Green is as often a score or a clock, so it only confirms a level's total.
        if usual and displays(pixels, board, cell, GREEN)[0] == usual - flags:
            found.add(usual)
        return found
    if first == usual:
        return {first}
    # On a level's board, a total that is not round, or is close to the level's, is likely misread.
    # And some games have the clock on the left, so no other display may make a likelier total.
    is_odd = usual is not None and (first % 5 or abs(first - usual) < 5)
    rivals = [one for one in others if one and one < len(extent.rows) * len(extent.cols) / 3]
    is_beaten = usual in rivals or (not is_round(first) and any(map(is_round, rivals)))
    return set() if is_odd or is_beaten else {first}
