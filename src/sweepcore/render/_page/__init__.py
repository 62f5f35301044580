"""Boards that change step by step, as one self-contained HTML page that plays them."""

from sweepcore.render._page.film import (
    MAX_CELLS,
    Event,
    Film,
    Frame,
    Reel,
    Tone,
    cells_of,
    check_shape,
)
from sweepcore.render._page.pack import faces_of, pack_odds
from sweepcore.render._page.progress import Ending, Played, still, write_progress
from sweepcore.render._page.write import (
    board_files,
    inline_hash,
    theme_colours,
    write_embedded,
    write_page,
)

__all__ = [
    "MAX_CELLS",
    "Ending",
    "Event",
    "Film",
    "Frame",
    "Played",
    "Reel",
    "Tone",
    "board_files",
    "cells_of",
    "check_shape",
    "faces_of",
    "inline_hash",
    "pack_odds",
    "still",
    "theme_colours",
    "write_embedded",
    "write_page",
    "write_progress",
]
