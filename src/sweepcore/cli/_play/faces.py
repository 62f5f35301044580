"""How a cell looks. Each kind has its own characters, so the game can be played without colour."""

from functools import cache
from typing import NamedTuple

from rich.style import Style

from sweepcore import DETONATED, FLAG, HIDDEN, Status, formats
from sweepcore.cli._play.match import Match

_OPEN = "#1d2430"
_TILE, _SAFE, _CERTAIN, _BLAST = "#46536a", "#1f7840", "#a32c2c", "#d62828"
_GUESSES = _TILE, "#5f5a5a", "#786148", "#8f6432"  # by quarters of the odds
_NUMBERS = "#6cb2ff", "#6fd787", "#ff8078", "#c3a1ff", "#ffb454", "#5fd7d7", "#f5f5f5", "#b0b6c0"
_DOT, _ODDS, _FLAG, _WHITE = "#a3afc4", "#d5dbe6", "#ffd24a", "#ffffff"


class Face(NamedTuple):
    text: str  # up to three characters; one if there are no odds and no mine types
    ink: str
    paper: str


def face(match: Match, row: int, col: int, chance: float | None) -> Face:
    code = match.game[row, col]
    if code >= 0:
        return Face(str(code or " "), _NUMBERS[(code - 1) % len(_NUMBERS)], _OPEN)
    weight = _plural(match.weights.get((row, col), 1))
    if code == DETONATED:
        return Face("X" + weight, _WHITE, _BLAST)

    paper = _TILE if chance is None else _odds_paper(chance)
    if (row + col) % 2:  # chequered, to mark where one hidden cell ends
        paper = _darker(paper)
    letter = None if match.truth is None else match.truth[row, col]
    if letter == "M":
        return Face("*" + weight, _FLAG if match.game.status == Status.WON else _WHITE, paper)
    if letter == "W":
        return Face("W", _WHITE, _CERTAIN)
    if code != HIDDEN:
        doubt = "" if chance in (None, 1) else "?" if chance else "!"
        return Face("⚑" + _plural(FLAG + 1 - code) + doubt, _FLAG, paper)
    if chance is None:
        return Face("·", _DOT, paper)
    if chance in (0, 1):
        return Face("*" if chance else "✓", _WHITE, paper)
    # Never one digit, which would look like a revealed number.
    return Face(formats.write_odds(chance).removesuffix("%").zfill(2), _ODDS, paper)


@cache
def drawn(face: Face, width: int, cursor: bool) -> tuple[str, Style]:
    text = face.text.rjust(2).ljust(width)
    if not cursor:
        return text, Style(color=face.ink, bgcolor=face.paper, bold=face.ink != _ODDS)
    if len(face.text) == 1:
        text = f"[{face.text}]" if width == 3 else f">{face.text}"
    return text, Style(color=_WHITE, bgcolor=_OPEN, bold=True, reverse=True)


def _plural(count: int) -> str:
    return str(count) if count > 1 else ""


@cache
def _darker(paper: str) -> str:
    return "#" + bytes(part * 5 // 6 for part in bytes.fromhex(paper[1:])).hex()


def _odds_paper(chance: float) -> str:
    if chance in (0, 1):
        return _CERTAIN if chance else _SAFE
    return _GUESSES[int(chance * len(_GUESSES))]
