"""Turns what a caller knows into the one form that the compiled solver reads."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from types import EllipsisType
from typing import Final, SupportsIndex

from sweepcore import _arguments, _settings, errors
from sweepcore._starts import STARTS, Spare
from sweepcore.cells import DETONATED, FLAG, HIDDEN, SIDES
from sweepcore.position import Position, codes_of
from sweepcore.solver import _extension
from sweepcore.solver._checks import View, check_size, read_view
from sweepcore.solver._explain.facts import UNCUT, Margins
from sweepcore.solver._play.first_click import first_click

DENSITY: Final = 0.2  # The default, which is about that of an expert board.

# `...` is the default: it tells a total that was forgotten from one that is not known.
Mines = SupportsIndex | Mapping[int, int] | EllipsisType | None

_HIDDEN: Final = bytes([HIDDEN % 256])
_SHOWN: Final = bytes([DETONATED % 256, *range(9)])


@dataclass(slots=True)
class Question:
    codes: bytes  # The view, with a line of hidden cells beyond each cut side.
    rows: int
    cols: int
    total: int | None
    density: float
    margins: Margins = UNCUT
    first_click: tuple[int, int] | None = None  # The move, if every click is still sure to be safe.
    start: str = "any"  # The start rule, if it still matters.


def ask(view: Position | View, mines: Mines, density: float) -> Question:
    """Checks the arguments that the public functions share."""
    if density is not DENSITY:
        density = _checked_density(density)
    if isinstance(view, Position):
        if mines is not ... and mines is not None:
            raise TypeError("a Position holds its own total; give mines only with a view")
        return _of_position(view, density)
    total = mines if type(mines) is int else checked_total(mines)
    codes, rows, cols = read_view(view)
    return Question(codes, rows, cols, total, density)


def _checked_density(density: object) -> float:
    if not isinstance(density, Real):
        raise TypeError(f"density must be a number, not {errors.brief(density)}")
    if density <= 0 or not density < 1 or not 0 < float(density) < 1:
        raise errors.InputError(
            f"density must be above 0 and below 1, as 0.2 is for 20%, not {errors.brief(density)}"
        )
    return float(density)


def checked_total(mines: Mines) -> int | None:
    if mines is ...:
        raise TypeError(
            "give a Position, such as game.position(), or else a view and then its total of mines,"
            " or None if it is not known"
        )
    if mines is None:
        return None
    if not isinstance(mines, Mapping):
        return _arguments.integer("mines", mines)
    counts = {
        _settings.checked_weight(weight): _arguments.integer("a count of mines", count, 0)
        for weight, count in list(mines.items())
    }
    if any(count for weight, count in counts.items() if weight != 1):
        raise errors.InputError(
            f"the solver cannot answer for a game with mine types, such as {errors.brief(mines)};"
            " it knows mines of weight 1 only"
        )
    return counts.get(1, 0)


def _of_position(position: Position, density: float) -> Question:
    _extension.require()
    codes, rows, cols = codes_of(position)
    check_size(rows, cols)
    question = Question(codes, rows, cols, position.mines, density)
    if position.cut:
        # The start rule says nothing here, since a cell beyond the cut may be open already.
        _add_margins(question, Margins(**{side: int(side in position.cut) for side in SIDES}))
    elif STARTS[position.start] is not Spare.NOTHING and codes.translate(None, _SHOWN) == codes:
        question.first_click, question.start = (
            _first_click(question, position.start),
            position.start,
        )
    return question


def _add_margins(question: Question, margins: Margins) -> None:
    """A number on a cut side can see one line of cells beyond it, so that is all that matters."""
    codes, cols = question.codes, question.cols
    question.margins = margins
    question.rows += margins.top + margins.bottom
    question.cols += margins.left + margins.right
    left, right = _HIDDEN * margins.left, _HIDDEN * margins.right
    middle = b"".join([left + codes[at : at + cols] + right for at in range(0, len(codes), cols)])
    line = _HIDDEN * question.cols
    question.codes = line * margins.top + middle + line * margins.bottom


def _first_click(question: Question, start: str) -> tuple[int, int]:
    """The built-in first click or, if it has a flag, a mirror image of it that has none."""
    rows, cols = question.rows, question.cols
    try:
        row, col = first_click(_settings.checked(rows, cols, question.total or 0, start))
    except errors.InputError as error:
        raise errors.BoardError(str(error)) from None
    images = [(r, c) for r in (row, rows - 1 - row) for c in (col, cols - 1 - col)]
    return min(images, key=lambda at: question.codes[at[0] * cols + at[1]] == FLAG % 256)
