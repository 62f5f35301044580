"""Reads the position in a screenshot, and draws an answer on it. It needs the extra `vision`.

1. Periodic edges give some lattices, and the one that frames the most digits wins (_lattice).
2. A small network names each glyph (_network), with any pen stroke wiped off (_marks). It learnt
   only from cells that training/vision/train.py draws in random styles.
3. The board grows from its numbers while the next line looks like the cells so far (_extent).
   Each side then either shows the board's edge or is cut (_sides, _border).
4. A blank never touches a hidden cell, so the numbers show which plain cells are hidden (_cells).
5. The solver settles unclear cells and checks the whole (_fit). A counter may give the total.
"""

from sweepcore.errors import missing_extra

try:
    import cv2  # noqa: F401
    import PIL  # noqa: F401
except ImportError as error:
    raise missing_extra("reading a picture", "vision") from error

from sweepcore.vision._answer import draw_answer
from sweepcore.vision._read import Screenshot, read

__all__ = ["Screenshot", "draw_answer", "read"]
