"""Outcome, and the few guesses that are worth setting side by side."""

from dataclasses import dataclass, field, replace

from sweepcore import _settings
from sweepcore._starts import SEARCHING, STARTS
from sweepcore.cells import Cell
from sweepcore.solver._question import Question

_COMPARED = 5  # How many of the solver's candidates are set beside the move.
_SHARE = 1 / 16  # Each of those may take this much of the work limit.
TIE = 1e-9  # Chances this close differ only by rounding.


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a click would lead to, from `Analysis.outcome`. Every figure is exact.

    `risk` is the chance of a mine, and `numbers` has the chances of showing 0 to 8; together they
    add up to 1. `progress` is the chance that the click survives and that, given its number, the
    game is won or another cell is certainly safe. `win_chance` is the chance to win with this
    click and best play afterwards, or None where the endgame search does not end.

    >>> from sweepcore import solver
    >>> outcome = solver.analyse([[-1, -1, -1, -1]], 1).outcome(0, 0)
    >>> outcome.risk, outcome.numbers[:3], outcome.progress, outcome.win_chance
    (0.25, (0.5, 0.25, 0.0), 0.75, 0.75)
    """

    __module__ = "sweepcore.solver"

    risk: float
    numbers: tuple[float, ...]
    progress: float
    win_chance: float | None
    _safe_cells: float = field(repr=False)  # How many cells are safe afterwards, on average.


def of_click(question: Question, row: int, col: int, share: float = 1) -> Outcome | None:
    """For a hidden cell in view. None if it takes more than that share of the work limit."""
    from sweepcore.solver import _what_if  # Loaded on first use: every Game imports the solver.

    rows, cols, start = question.rows, question.cols, question.start
    if start != "any":
        settings = _settings.checked(rows, cols, question.total or 0, start)
        _settings.check_room(settings, row * cols + col)
    found = _what_if.click(question, row, col, STARTS[start], share)
    if found is None:
        return None
    if start in SEARCHING and question.total is not None:
        return replace(Outcome(*found), win_chance=1.0)  # Such a deal needs no guess.
    return Outcome(*found)


def of_guesses(question: Question, odds: list[list[float]], move: Cell) -> dict[Cell, Outcome]:
    """The move, and then its rivals with the best first. One of them all is as safe as any guess.

    No cell may be safe. It is empty if any of the outcomes is hard to find.
    """
    from sweepcore.solver import _what_if

    cells = [move, *_what_if.candidates(question, _COMPARED)]
    least = min(min(filter(None, line), default=1) for line in odds)
    if not any(odds[row][col] <= least + TIE for row, col in cells):
        cells.append(next((r, line.index(least)) for r, line in enumerate(odds) if least in line))
    found = {}
    for cell in dict.fromkeys(cells):
        if (outcome := of_click(question, *cell, _SHARE)) is None:
            return {}
        found[cell] = outcome
    wins = {cell: one.win_chance for cell, one in found.items() if one.win_chance is not None}
    if len(wins) < len(found):
        return found
    return {cell: found[cell] for cell in sorted(found, key=lambda at: (at != move, -wins[at]))}
