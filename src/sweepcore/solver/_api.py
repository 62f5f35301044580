"""The solver's functions of one position."""

from sweepcore import _backend, errors
from sweepcore.cells import Cell
from sweepcore.position import Position
from sweepcore.solver._analysis import Analysis
from sweepcore.solver._checks import View
from sweepcore.solver._choose import strategies
from sweepcore.solver._explain.facts import Facts
from sweepcore.solver._question import DENSITY, Mines, Question, ask

if _backend.BACKEND == "compiled":
    from sweepcore.solver import _views

_Risks = list[list[float]]


def probabilities(view: Position | View, mines: Mines = ..., *, density: float = DENSITY) -> _Risks:
    """The chance of a mine in each cell. Exactly 0.0 or 1.0 means certain.

    Give a Position, or else a view (lists of view codes or a 2-D integer array) and its total of
    mines, which may be None. With a total, every layout that fits is equally likely. With none,
    `density` is each hidden cell's chance of a mine before the numbers are seen.
    Raises BoardError if no layout fits, and TooHardError past the work limit.

    >>> probabilities([[1, -1, -1], [-1, -1, -1]], 1)[0]
    [0.0, 0.3333333333333333, 0.0]
    >>> probabilities([[1, -1, -1]], None, density=0.25)
    [[0.0, 1.0, 0.25]]
    """
    question = ask(view, mines, density)
    return _no_risk(question) if question.first_click else _views.probabilities(question)


def best_move(
    view: Position | View, mines: Mines = ..., *, strategy: str = "fast", density: float = DENSITY
) -> Cell:
    """A safe cell if there is one, else the guess that seems most likely to win the game.

    `strategy` is "fast", or "strong" to think longer about a guess. The other arguments are those
    of `probabilities`. The answer may be a flagged cell; unflag it before you click it. A position
    that is too hard to count gets a move by estimate. Raises BoardError if no layout fits, and
    ValueError if no cell is left to click.

    >>> best_move([[1, -1, -1], [-1, -1, -1]], 1)
    (0, 2)
    """
    how, question = strategies.checked(strategy), ask(view, mines, density)
    move = question.first_click or _views.best_move(question, how)
    if move is None:
        raise errors.InputError("no cell is left to click: every hidden cell is a mine")
    return move


def analyse(
    view: Position | View, mines: Mines = ..., *, strategy: str = "fast", density: float = DENSITY
) -> Analysis:
    """The odds, the certain cells with their reasons, the move and the chance to win, in one pass.

    The arguments are those of `best_move`. Raises BoardError if no layout fits, and TooHardError
    past the work limit.

    >>> analysis = analyse([[1, -1, -1], [1, -1, -1]], 1)
    >>> analysis.safe, analysis.move, analysis.win_chance
    (((0, 2), (1, 2)), (0, 2), 0.5)
    >>> print(analysis.reason(0, 2))  # doctest: +ELLIPSIS
    The board has 1 mine in all. If (0, 2) were a mine, it would take at least 2 to satisfy ...
    """
    found = analysis_or_estimate(view, mines, strategy, density=density)
    if not isinstance(found, Analysis):
        raise errors.too_hard()
    return found


# A pickle names a function by this path, which is the public one.
probabilities.__module__ = best_move.__module__ = analyse.__module__ = "sweepcore.solver"


def analysis_or_estimate(
    view: Position | View, mines: Mines = ..., strategy: str = "fast", *, density: float = DENSITY
) -> Analysis | Cell | None:
    """As `analyse`, but a position that is too hard gives its best move, or None if it has none."""
    how, question = strategies.checked(strategy), ask(view, mines, density)
    if question.first_click:
        # Any one click is safe, but not all of them, so no cell is listed as safe.
        facts = _facts(question, frozenset(), frozenset())
        first, start = question.first_click, question.start
        return Analysis(facts, _no_risk(question), first, None, question.density, start)
    odds, certain, move, win_chance, ground = _views.analyse(question, how)
    if odds is None or certain is None:
        return move
    facts = _facts(question, *certain)
    return Analysis(facts, odds, move, win_chance, question.density, ground=ground)


def metered(position: Position) -> tuple[_Risks | None, Cell | None, int]:
    """The odds (None if they are too hard), the fast move (or None), and the steps of work."""
    question = ask(position, None, DENSITY)
    if question.first_click:
        return _no_risk(question), question.first_click, 0
    return _views.metered(question)


def _no_risk(question: Question) -> _Risks:
    return [[0.0] * question.cols for _ in range(question.rows)]


def _facts(question: Question, safe: frozenset[int], mines: frozenset[int]) -> Facts:
    return Facts(
        question.codes, question.rows, question.cols, question.total, safe, mines, question.margins
    )
