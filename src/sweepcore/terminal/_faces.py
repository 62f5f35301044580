"""How a cell looks. Each kind has its own characters, so the game can be played without colour."""

from functools import cache
from typing import NamedTuple

from rich.style import Style

from sweepcore import render
from sweepcore.cells import DETONATED, FLAG, HIDDEN
from sweepcore.game import Status
from sweepcore.match import Advice, Match
from sweepcore.render import DARK, WHITE, rgb

_LIT = DARK.number(4)  # violet, which no odds have


class Face(NamedTuple):
    text: str  # Up to three characters, or one if there are no odds and no mine types.
    ink: str
    paper: str
    lit: bool = False  # Whether a hint uses this cell.


def face(match: Match, row: int, col: int, advice: Advice | None) -> Face:
    """With odds, a lost game looks as before its last move, but for the mine that was hit."""
    code, chance, truth = match.game[row, col], None, match.truth
    if advice is not None and advice.odds is not None and code != DETONATED:
        code, chance, truth = advice.view[row][col], advice.odds[row][col], None
        if code == HIDDEN and 0 < chance < 1 and advice.is_far(row, col):
            chance = None  # All such cells share one chance, which the message gives.
    if code >= 0:
        return Face(str(code or " "), DARK.number(code), DARK.paper)
    weight = _unless_one(match.weights.get((row, col), 1))
    if code == DETONATED:
        return Face("X" + weight, WHITE, DARK.blast)

    paper = DARK.tile if chance is None else DARK.odds(chance)
    if (row + col) % 2:  # chequered, to mark where one hidden cell ends
        paper = _darker(paper)
    letter = None if truth is None else truth[row, col]
    if letter == "M":
        return Face("*" + weight, DARK.flag if match.game.status == Status.WON else WHITE, paper)
    if letter == "W":
        return Face("W", WHITE, DARK.mine)
    if code != HIDDEN:
        doubt = "" if chance in (None, 1) else "?" if chance else "!"
        return Face("⚑" + _unless_one(FLAG + 1 - code) + doubt, DARK.flag, paper)
    if chance is None:
        return Face("·", DARK.edge, paper)
    if chance in (0, 1):
        return Face("*" if chance else "✓", WHITE, paper)
    # Never one digit, which would look like a revealed number. In a narrow board the odds touch,
    # so every other one is white and bold.
    ink = WHITE if (row + col) % 2 else DARK.ink
    return Face(render.write_odds(chance).removesuffix("%").zfill(2), ink, paper)


def lit(face: Face) -> Face:
    return face._replace(ink=DARK.paper, paper=_LIT, lit=True)


@cache
def drawn(face: Face, width: int, cursor: bool) -> tuple[str, Style]:
    text = face.text[-width:].rjust(2).ljust(width)  # in two characters, >99 is 99
    if not cursor:
        bold = face.ink != DARK.ink
        return text, Style(color=face.ink, bgcolor=face.paper, bold=bold, underline=face.lit)
    if len(face.text) == 1:
        text = f"[{face.text}]" if width == 3 else f">{face.text}"
    return text, Style(color=WHITE, bgcolor=DARK.paper, bold=True, reverse=True)


def _unless_one(count: int) -> str:
    return str(count) if count > 1 else ""


@cache
def _darker(paper: str) -> str:
    return "#" + bytes(part * 5 // 6 for part in rgb(paper)).hex()
