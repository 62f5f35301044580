"""Level and Reason."""

from dataclasses import dataclass, field, fields
from enum import IntEnum
from typing import Any

from sweepcore.solver._explain import sentence
from sweepcore.solver._explain.facts import Facts, Proof


class Level(IntEnum):
    """How much reasoning a step or a layout takes, from the simplest up.

    ONE_NUMBER, TWO_NUMBERS and MANY_NUMBERS count the numbers that one step uses together.
    MINE_TOTAL also uses the total of mines. GUESS is for a layout that no reasoning clears.

    >>> Level.ONE_NUMBER < Level.MINE_TOTAL < Level.GUESS
    True
    """

    __module__ = "sweepcore"

    ONE_NUMBER = 1
    TWO_NUMBERS = 2
    MANY_NUMBERS = 3
    MINE_TOTAL = 4
    GUESS = 5


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a cell is certain, from `Analysis.reason`. `str(reason)` says it in words.

    `clues` are the revealed cells whose numbers it uses. `given` are the certain cells that it
    leans on, each with a reason of its own. Both are (row, col) in row order, and nothing can be
    dropped from either. `level` is that of this step alone. Where the position is cut, a given
    cell may lie just beyond the view, as (-1, 0) does.

    >>> from sweepcore import solver
    >>> reason = solver.analyse([[1, -1, 1, -1]], 1).reason(0, 3)
    >>> reason.clues, reason.given, reason.level.name
    (((0, 2),), ((0, 1),), 'ONE_NUMBER')
    >>> print(reason)
    The 1 at (0, 2) already touches the mine at (0, 1), so (0, 3) is safe.
    """

    __module__ = "sweepcore.solver"

    clues: tuple[tuple[int, int], ...]
    given: tuple[tuple[int, int], ...]
    level: Level
    _cell: int = field(repr=False)
    _proof: Proof = field(repr=False)
    _facts: Facts = field(repr=False)

    @property
    def cell(self) -> tuple[int, int]:
        """The (row, col) that it proves."""
        return self._facts.place(self._cell)

    @property
    def uses_total(self) -> bool:
        """Whether it needs the total of mines."""
        return self.level == Level.MINE_TOTAL

    def __str__(self) -> str:
        return sentence.write(self._facts, self._cell, self._proof)

    def __getstate__(self) -> tuple[Any, ...]:
        """Plain tuples stand for the Proof and the Facts, so a pickle names no private class."""
        proof, facts = tuple(self._proof), self._facts.plain()
        return self.clues, self.given, self.level, self._cell, proof, facts

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        *shown, cell, proof, facts = state
        values = *shown, cell, Proof(*proof), Facts.from_plain(facts)
        for one, value in zip(fields(self), values, strict=True):
            object.__setattr__(self, one.name, value)
