"""Small bots, as functions and as folders of files."""

from sweepcore import HIDDEN

BOT = """\
from model import WEIGHT

def move(view, mines):
    hidden = [(r, c) for r, line in enumerate(view) for c, code in enumerate(line) if code == -1]
    return hidden[WEIGHT]
"""
MODEL = """\
import json, pathlib

WEIGHT = json.loads(pathlib.Path(__file__).with_name("weights.json").read_text())
"""


def nth_hidden(n):
    def move(view, mines):
        cells = [(row, col) for row, line in enumerate(view) for col in range(len(line))]
        return [(row, col) for row, col in cells if view[row][col] == HIDDEN][n]

    return move


def exhausted(view, mines):
    return next(iter(()))


def trained(folder, weight):
    """Writes a bot that plays as `nth_hidden(weight)`, and gives its name as a strategy."""
    folder.mkdir(exist_ok=True)
    for name, text in {"bot.py": BOT, "model.py": MODEL, "weights.json": str(weight)}.items():
        (folder / name).write_text(text)
    return f"{folder / 'bot.py'}:move"


def all_hidden(view, mines):
    """Plays as `nth_hidden(0)`, in one call."""
    for row, line in enumerate(view):
        yield from ((row, col) for col, code in enumerate(line) if code == HIDDEN)
