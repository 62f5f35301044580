"""Colour in printed text, only where it is wanted."""

import os
import re
import sys

from sweepcore.render._palette import BOLD, CERTAINTY_STYLES, LETTER_STYLES, NUMBER_STYLES

_LETTER_RUN = re.compile(r"E+|B+|\S")
# The labels of a grid of odds, and its rules, are not cells.
_WORD = re.compile(r"(?P<label>^ +\|.*|^-+\+-+|^ *\d+ \|)|\S+", re.MULTILINE)
_VIRTUAL_TERMINAL = 0x4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


def wants_colour() -> bool:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return _obeys_escapes()


def _obeys_escapes() -> bool:
    """A Windows console prints them as text until it is asked not to, and an old one refuses."""
    if sys.platform != "win32":
        return True
    import ctypes
    import msvcrt

    kernel, mode = ctypes.WinDLL("kernel32"), ctypes.c_ulong()
    console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
    if not kernel.GetConsoleMode(console, ctypes.pointer(mode)):
        return False  # NUL, which passes for a terminal
    return bool(kernel.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL))


def paint(text: str, style: str) -> str:
    """`text` in an ANSI style such as "1;31"."""
    return f"\x1b[{style}m{text}\x1b[0m"


def styled(text: str, style: str) -> str:
    return paint(text, style) if wants_colour() else text


def coloured_cells(text: str, *, spaced: bool = False) -> str:
    """Cells, a letter each or `spaced` out. Colour adds to the text and never alters it."""
    return (_WORD if spaced else _LETTER_RUN).sub(_painted, text) if wants_colour() else text


def _painted(found: re.Match[str]) -> str:
    word = found[0]
    if found.lastgroup == "label":
        return word
    if word.endswith("%"):
        style = CERTAINTY_STYLES.get(word.removeprefix("F"), BOLD)
    elif word.isdigit():
        style = NUMBER_STYLES[(int(word) - 1) % len(NUMBER_STYLES)]
    else:
        style = LETTER_STYLES[word[0]]
    return paint(word, style)
