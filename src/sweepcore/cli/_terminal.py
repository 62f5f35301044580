"""Colour, only where it is wanted."""

import os
import sys


def wants_colour() -> bool:
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def paint(text: str, style: str) -> str:
    """`text` in an ANSI style such as "1;31"."""
    return f"\x1b[{style}m{text}\x1b[0m"
