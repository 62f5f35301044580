"""An observation as text or as an RGB array."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from sweepcore.cells import DETONATED, HIDDEN
from sweepcore.env._task import ViewArray
from sweepcore.render import FRAMES, WHITE, rgb, write_view

_PIXELS = 16
_GLYPHS = {  # Each glyph is five rows of three dots.
    DETONATED: "#.# #.# .#. #.# #.#",
    1: ".#. ##. .#. .#. ###",
    2: "### ..# ### #.. ###",
    3: "### ..# ### ..# ###",
    4: "#.# #.# ### ..# ..#",
    5: "### #.. ### ..# ###",
    6: "### #.. ### #.# ###",
    7: "### ..# ..# ..# ..#",
    8: "### #.# ### #.# ###",
}
_GROUNDS = {DETONATED: FRAMES.blast, HIDDEN: FRAMES.tile}


@cache
def _sprites() -> NDArray[np.uint8]:
    """The picture of a cell for each view code, from DETONATED up."""
    sprites = np.full((9 - DETONATED, _PIXELS, _PIXELS, 3), rgb(FRAMES.line), np.uint8)
    for code, sprite in enumerate(sprites, DETONATED):
        sprite[1:, 1:] = rgb(_GROUNDS.get(code, FRAMES.paper))
        if code in _GLYPHS:
            glyph, ink = _GLYPHS[code], rgb(FRAMES.number(code) if code > 0 else WHITE)
            dots = np.array([[dot == "#" for dot in line] for line in glyph.split()])
            sprite[3:13, 5:11][dots.repeat(2, 0).repeat(2, 1)] = ink
    return sprites


def frame(observation: ViewArray, mode: str | None) -> str | NDArray[np.uint8] | None:
    if mode != "rgb_array":
        return None if mode is None else write_view(observation.tolist())
    rows, cols = observation.shape
    tiles = _sprites()[observation - DETONATED]
    return tiles.swapaxes(1, 2).reshape(rows * _PIXELS, cols * _PIXELS, 3)
