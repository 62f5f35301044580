"""What `analyse` returns."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar

from sweepcore import _arguments, errors, render
from sweepcore.cells import DETONATED
from sweepcore.solver import _outcome
from sweepcore.solver._explain.facts import UNCUT, Facts
from sweepcore.solver._explain.reason import Reason
from sweepcore.solver._outcome import Outcome
from sweepcore.solver._question import DENSITY, Question

if TYPE_CHECKING:
    from sweepcore.solver._explain.chain import Chain

_T = TypeVar("_T")
_ALLOWANCE = 2  # How many work limits the proofs of `all_reasons` share.


class Analysis:
    """All that the solver knows of a position. `analyse` makes it, and it never changes.

    `odds` are as `probabilities` gives them. `move` is as `best_move` gives it, or None if no cell
    is left to click. `win_chance` is the chance to win with best play where the endgame search
    ends, and otherwise None. In a notebook it draws the odds and the move.

    >>> from sweepcore import solver
    >>> solver.analyse([[1, -1, 1, -1]], 1)
    <Analysis: 1 safe, 1 mined, move (0, 3)>
    """

    __module__ = "sweepcore.solver"

    def __init__(
        self,
        facts: tuple[Any, ...],
        odds: list[list[float]],
        move: tuple[int, int] | None,
        win_chance: float | None,
        density: float = DENSITY,
        start: str = "any",
        ground: int = 0,
    ) -> None:
        self.odds, self.move, self.win_chance = odds, move, win_chance
        self._facts = Facts.from_plain(facts)
        self._density, self._start, self._ground = density, start, ground
        self._chain: Chain | None = None
        self._compared: dict[tuple[int, int], Outcome] | None = None
        self._lock = threading.RLock()

    @cached_property
    def safe(self) -> tuple[tuple[int, int], ...]:
        """The hidden cells that are certainly safe, flagged or not, in row order."""
        return self._places(self._facts.safe)

    @cached_property
    def mines(self) -> tuple[tuple[int, int], ...]:
        """The hidden cells that are certainly mines, flagged or not, in row order."""
        return self._places(self._facts.mines)

    def reason(self, row: SupportsIndex, col: SupportsIndex) -> Reason | None:
        """Why the cell is in `safe` or in `mines`, or None if it is in neither.

        It also answers for the line just beyond a cut side, where a given cell may lie. Raises
        IndexError for any other cell off the board, and TooHardError past the work limit.

        >>> from sweepcore import solver
        >>> print(solver.analyse([[1, -1, 1, -1]], 1).reason(0, 1))
        The 1 at (0, 0) touches only 1 hidden cell, so (0, 1) is a mine.
        """
        facts = self._facts
        row, col = _arguments.pair((row, col))
        cell = facts.cell_at(row, col)
        if cell is None:
            raise errors.off_board(row, col, *facts.view_shape)
        if cell not in facts.safe and cell not in facts.mines:
            return None
        return self._ask(lambda chain: chain.reason(cell))

    def outcome(self, row: SupportsIndex, col: SupportsIndex) -> Outcome:
        """What a click on a hidden cell would lead to. A flag there makes no difference.

        Raises IndexError off the view, ValueError for a cell that is not hidden, and TooHardError
        past the work limit.

        >>> from sweepcore import solver
        >>> solver.analyse([[1, -1, -1], [1, -1, -1]], 2).outcome(0, 1).win_chance
        0.25
        """
        facts = self._facts
        row, col = _arguments.cell(*_arguments.pair((row, col)), *facts.view_shape)
        if self._code((row, col)) >= 0 or self._code((row, col)) == DETONATED:
            raise errors.InputError(
                f"row {row}, col {col}: the cell is revealed; only a hidden one has an outcome"
            )
        outcome = _outcome.of_click(self._question(), row, col)
        if outcome is None:
            raise errors.TooHardError("this click's outcome would pass the solver's work limit")
        return self._completed((row, col), outcome)

    @property
    def why(self) -> str:
        """Why `move` is the best, in a sentence or two. For a safe cell it is its reason in brief.

        >>> from sweepcore import solver
        >>> print(solver.analyse([[1, -1], [1, -1]], 1).why)  # doctest: +ELLIPSIS
        (0, 1) and (1, 1) hold one mine, and no number can ever tell which, so this 50% risk ...
        """
        from sweepcore.solver._explain import why  # Imported here, as the chain is.

        move = self.move
        if move is None:
            seen = "" if self._facts.margins == UNCUT else " in view"
            return f"No cell is left to click: every hidden cell{seen} is a mine."
        if self._start != "any":
            return why.first_click(move, self._start, self.outcome(*move))
        if self.safe:
            with suppress(errors.TooHardError):
                reason = self.reason(*move)
                assert reason is not None  # The move is safe if any cell is.
                return why.safe_cell(reason)
            return f"{move} is safe; the reason is too hard to find."
        if not (guesses := self._guesses()):
            risk = render.write_odds(self.odds[move[0]][move[1]])
            return f"{move} has a risk of {risk}; what it would lead to is too hard to find."
        return why.guess(self._facts, why.Ground(self._ground), guesses)

    def _guesses(self) -> dict[tuple[int, int], Outcome]:
        if self.move is None or self._start != "any" or self.safe:
            return {}
        # In Python 3.11, a cached_property would make the threads of all analyses take turns.
        if self._compared is None:
            found = _outcome.of_guesses(self._question(), self.odds, self.move)
            self._compared = {cell: self._completed(cell, one) for cell, one in found.items()}
        return self._compared

    def _completed(self, cell: tuple[int, int], outcome: Outcome) -> Outcome:
        """The move and any safe cell are best play, even if their own search gives up."""
        if outcome.win_chance is None and (cell == self.move or not outcome.risk):
            return replace(outcome, win_chance=self.win_chance)
        return outcome

    def _question(self) -> Question:
        codes, rows, cols, total, _, _, margins = self._facts
        return Question(codes, rows, cols, total, self._density, margins, start=self._start)

    def _code(self, at: tuple[int, int]) -> int:
        cell = self._facts.cell_at(*at)
        assert cell is not None
        return memoryview(self._facts.codes).cast("b")[cell]

    def _repr_svg_(self) -> str:
        shape = self._facts.view_shape
        density = self._density if self._facts.total is None else None
        return render.write_svg(shape, self._code, self.odds, move=self.move, density=density)

    def __repr__(self) -> str:
        facts = self._facts
        safe, mines = facts.in_view(facts.safe), facts.in_view(facts.mines)
        return f"<Analysis: {len(safe)} safe, {len(mines)} mined, move {self.move}>"

    def __reduce__(self) -> tuple[object, ...]:
        shown = self.odds, self.move, self.win_chance
        return Analysis, (self._facts.plain(), *shown, self._density, self._start, self._ground)

    def _places(self, cells: frozenset[int]) -> tuple[tuple[int, int], ...]:
        facts = self._facts
        first = facts.margins.top * facts.cols + facts.margins.left  # The cell at (0, 0).
        return tuple([divmod(cell - first, facts.cols) for cell in sorted(facts.in_view(cells))])

    def _ask(self, question: Callable[["Chain"], _T]) -> _T:
        with self._lock:
            # A chain that Ctrl-C or a lack of memory stops half way is not put back.
            chain, self._chain = self._chain or _chain_class()(self._facts), None
            try:
                answer = question(chain)
            except errors.TooHardError:
                self._chain = chain  # It remembers what was too hard, and does not try that again.
                raise
            self._chain = chain
            return answer


@cache
def _chain_class() -> type["Chain"]:
    """Loaded on first use, since every Game imports the solver."""
    from sweepcore.solver._explain.chain import Chain

    return Chain


def all_reasons(analysis: Analysis) -> dict[tuple[int, int], Reason | None]:
    """The reason for each certain cell, or None if it is too hard to find in a bounded time.

    Each comes after those that it leans on, some of which may be of cells beyond a cut.
    """
    from graphlib import TopologicalSorter  # Imported here, since every Game imports the solver.

    facts = analysis._facts
    chain = _chain_class()(facts, _ALLOWANCE)
    cells = sorted(facts.in_view(facts.safe | facts.mines))
    reasons: dict[int, Reason | None] = dict.fromkeys(cells)
    order: TopologicalSorter[int] = TopologicalSorter()
    for cell in cells:
        with suppress(errors.TooHardError):
            reasons[cell] = chain.reason(cell)
        given = reason._proof.given if (reason := reasons[cell]) else ()
        order.add(cell, *given)
        beyond = {known: None for known in given if known not in reasons}
        reasons |= beyond
        cells += beyond
    return {facts.place(cell): reasons[cell] for cell in order.static_order()}


def best_guesses(analysis: Analysis) -> dict[tuple[int, int], Outcome]:
    """The move and then the few guesses that `why` weighed it against, the best first.

    It is empty if the move is no guess, or if the outcomes are too hard to find.
    """
    return dict(analysis._guesses())


def in_brief(reason: Reason) -> str:
    """What `Analysis.why` says of a safe move, from a reason that is already found."""
    from sweepcore.solver._explain import why  # Imported here, as the chain is.

    return why.safe_cell(reason)


def easiest_safe(analysis: Analysis) -> tuple[int, int] | None:
    """For a hint: the safe cell that is easiest to see, with no flag if any has none."""
    facts = analysis._facts
    if not facts.in_view(facts.safe):
        return None
    return facts.place(analysis._ask(lambda chain: chain.easiest))
