"""An observation as text or as an RGB array."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from sweepcore import formats
from sweepcore.cells import DETONATED, HIDDEN
from sweepcore.env._task import Codes

_PIXELS = 16
_GLYPHS = {  # three cols by five rows, and the ink
    DETONATED: ("#.# #.# .#. #.# #.#", (255, 255, 255)),
    1: (".#. ##. .#. .#. ###", (20, 70, 200)),
    2: ("### ..# ### #.. ###", (20, 120, 40)),
    3: ("### ..# ### ..# ###", (200, 30, 30)),
    4: ("#.# #.# ### ..# ..#", (70, 20, 140)),
    5: ("### #.. ### ..# ###", (130, 50, 10)),
    6: ("### #.. ### #.# ###", (0, 115, 125)),
    7: ("### ..# ..# ..# ..#", (20, 20, 20)),
    8: ("### #.# ### #.# ###", (95, 95, 95)),
}
_GROUNDS = {DETONATED: (200, 30, 30), HIDDEN: (135, 150, 170)}
_OPEN_GROUND = (240, 240, 235)
_GRID_LINE = (200, 200, 200)


@cache
def _sprites() -> NDArray[np.uint8]:
    """One for each code, from DETONATED up."""
    sprites = np.full((9 - DETONATED, _PIXELS, _PIXELS, 3), _GRID_LINE, np.uint8)
    for code, sprite in enumerate(sprites, DETONATED):
        sprite[1:, 1:] = _GROUNDS.get(code, _OPEN_GROUND)
        if code in _GLYPHS:
            glyph, ink = _GLYPHS[code]
            dots = np.array([[dot == "#" for dot in line] for line in glyph.split()])
            sprite[3:13, 5:11][dots.repeat(2, 0).repeat(2, 1)] = ink
    return sprites


def frame(observation: Codes, mode: str | None) -> str | NDArray[np.uint8] | None:
    if mode != "rgb_array":
        return None if mode is None else formats.write_view(observation.tolist())
    rows, cols = observation.shape
    tiles = _sprites()[observation - DETONATED]
    return tiles.swapaxes(1, 2).reshape(rows * _PIXELS, cols * _PIXELS, 3)
