"""Boards drawn as row strings, and other things that several test files use."""

import os
import subprocess
import sys
import textwrap

from sweepcore import DETONATED, FLAG, HIDDEN


def lists(drawing):
    return [list(line) for line in drawing.split()]


def drawn(board):
    return " ".join("".join(line) for line in board)


def view(drawing):
    codes = {"E": HIDDEN, "F": FLAG, "X": DETONATED, "B": 0}
    return [[codes[c] if c in codes else int(c) for c in line] for line in drawing.split()]


def around(rows, cols, row, col):
    cells = [(row + r, col + c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
    return [(r, c) for r, c in cells if 0 <= r < rows and 0 <= c < cols]


def python(code, **environment):
    """Runs code in a new interpreter. A variable given as None is unset."""
    merged = {
        name: value for name, value in (os.environ | environment).items() if value is not None
    }
    arguments = [sys.executable, "-c", textwrap.dedent(code)]
    return subprocess.run(arguments, env=merged, capture_output=True, text=True, timeout=120)
