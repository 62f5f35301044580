"""Boards, views and odds as text, as pictures and as pages, from one palette."""

from importlib import import_module
from typing import TYPE_CHECKING

from sweepcore.render._ansi import coloured_cells, styled
from sweepcore.render._palette import DARK, FRAMES, GREEN, RED, WHITE, YELLOW, rgb
from sweepcore.render._svg import write_svg
from sweepcore.render._text import write_density, write_odds, write_odds_grid, write_view

if TYPE_CHECKING:
    from sweepcore.render._page import (
        MAX_CELLS,
        ChartedGame,
        Ending,
        Event,
        Film,
        Frame,
        Reel,
        Tone,
        board_files,
        cells_of,
        check_shape,
        faces_of,
        inline_hash,
        pack_odds,
        still,
        theme_colours,
        write_embedded,
        write_page,
        write_progress,
    )

__all__ = [
    "DARK",
    "FRAMES",
    "GREEN",
    "MAX_CELLS",
    "RED",
    "WHITE",
    "YELLOW",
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
    "coloured_cells",
    "faces_of",
    "inline_hash",
    "pack_odds",
    "rgb",
    "still",
    "styled",
    "theme_colours",
    "write_density",
    "write_embedded",
    "write_odds",
    "write_odds_grid",
    "write_page",
    "write_progress",
    "write_svg",
    "write_view",
]

if not TYPE_CHECKING:  # or a type checker would pass any misspelt name

    def __getattr__(name: str) -> object:
        """Pages are slow to import and a game needs none, so they are loaded on first use."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("sweepcore.render._page"), name)
