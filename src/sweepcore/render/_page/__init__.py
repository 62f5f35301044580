"""Self-contained HTML pages: boards that change step by step, and charts of many games."""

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
from sweepcore.render._page.page import board_files, theme_colours
from sweepcore.render._page.player import inline_hash, write_embedded, write_page
from sweepcore.render._page.progress import ChartedGame, Ending, still, write_progress

__all__ = [
    "MAX_CELLS",
    "ChartedGame",
    "Ending",
    "Event",
    "Film",
    "Frame",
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
