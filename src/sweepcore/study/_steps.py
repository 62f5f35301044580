"""Judges each move of a game by what its player could see."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from sweepcore import solver
from sweepcore.cells import DETONATED, FLAG, Cell
from sweepcore.errors import InputError
from sweepcore.game import Game, Move, Status
from sweepcore.position import Position
from sweepcore.study._allowance import Allowance, OddsGrid
from sweepcore.study._cells import block_of
from sweepcore.study._moves import clicked_cells, make, rewound
from sweepcore.study._rules import Rules, rules_of

Verdict = Literal[
    "first", "flag", "safe", "guess", "needless-guess", "blunder", "too-hard", "unknown"
]
GUESSES = ("guess", "needless-guess")
UNJUDGED = ("too-hard", "unknown")


class Step(NamedTuple):
    """A move, and what could be known when it was made.

    `verdict` is "first" (a click that the start rule kept safe), "flag", "safe", "guess" (no cell
    was certainly safe), "needless-guess" (one was), "blunder" (it was sure to hit a mine),
    "too-hard" (for the solver) or "unknown" (the replay may not show what the player saw). `risk`
    is the chance that the move hits a mine. `best` is the nearest safe (row, col), or else the
    solver's guess, and `best_risk` is its chance of a mine. What is not known is None.

    >>> from sweepcore import Game, review
    >>> game = Game.from_board(["1M", "EE"])
    >>> _ = game.click(1, 1)
    >>> step = review(game).steps[0]
    >>> step.verdict, round(step.risk, 2)
    ('guess', 0.33)
    """

    move: Move
    verdict: Verdict
    risk: float | None
    best: Cell | None
    best_risk: float | None


Step.__module__ = "sweepcore"  # Pickles name the public path.


def check_reviewable(game: Game) -> None:
    solver.require_compiled()
    if not isinstance(game.mines, int):
        raise InputError("the solver gives no odds for a game with mine types, so no review")


def luck_of(steps: Sequence[Step]) -> float | None:
    """The chance of surviving all the guesses, or None if the risk of some move is not known."""
    if any(step.risk is None for step in steps):
        return None
    return math.prod((1 - (step.risk or 0) for step in steps if step.verdict in GUESSES), start=1.0)


def steps_of(game: Game) -> Iterator[Step]:
    moves, rules, played = game.moves, rules_of(game), rewound(game)
    assessor = Assessor(played, rules)
    for number, move in enumerate(moves, 1):
        if number == len(moves) and game.status is Status.LOST:
            assessor.renew_allowance()  # This is the move that the player came to ask about.
        yield assessor.assess(move)
        assessor.play(move)


class Assessor:
    """Follows a game. A safe cell stays safe, so the solver runs only when those known run out."""

    def __init__(self, game: Game, rules: Rules) -> None:
        self._game = game
        self._rules = rules
        self._allowance = Allowance()
        self._advising = Allowance()  # For `best` alone, so that many flags cost no verdict.
        self._is_untouched = max(map(max, game.view())) < 0  # Whether no cell is open yet.
        self._safe: set[Cell] = set()  # The hidden cells that are known to be safe.
        self._is_solved = False  # Whether `_odds` and `_guess` are of the position as it stands.
        self._odds: OddsGrid | None = None  # None if too hard, or if the allowance is spent.
        self._guess: Cell | None = None  # The solver's move, which matters if no cell is safe.

    def play(self, move: Move) -> None:
        changes = make(self._game, move)
        if move.kind != "flag":
            self._is_untouched = self._is_solved = False
            self._safe.difference_update(changes)

    def renew_allowance(self) -> None:
        self._is_solved &= not self._allowance.is_spent
        self._allowance, self._advising = Allowance(), Allowance()

    def assess(self, move: Move) -> Step:
        cells = clicked_cells(self._game, move)
        if self._is_untouched:
            return self._assess_untouched(move)
        if not (self._safe and self._safe.issuperset(cells)):
            self._solve()
        if move.kind == "flag":
            return Step(move, "flag", 0.0, *self._advice(move))
        if self._safe.issuperset(cells):
            return Step(move, "safe", 0.0, cells[0], 0.0)
        if self._rules.doubted:
            return Step(move, "unknown", None, *self._advice(move))
        return self._assess_risky(move)

    def _assess_untouched(self, move: Move) -> Step:
        """A start rule keeps only the first click safe, so no cell is noted as safe here."""
        if move.kind == "flag":
            return Step(move, "flag", 0.0, None, None)
        if self._rules.start != "any" or not self._game.mines:
            return Step(move, "first", 0.0, (move.row, move.col), 0.0)
        # No number is open yet, so none is doubted.
        self._odds, self._guess = self._allowance.solve(Rules("any").position(self._game))
        return self._assess_risky(move)

    def _assess_risky(self, move: Move) -> Step:
        risk = self._risk(move)
        if risk is None:
            return Step(move, "too-hard", None, *self._advice(move))
        if risk == 1:
            return Step(move, "blunder", risk, *self._advice(move))
        guess: Verdict = "needless-guess" if self._safe else "guess"
        return Step(move, guess, risk if self._rules.has_odds else None, *self._advice(move))

    def _solve(self) -> None:
        if self._is_solved:
            return
        self._is_solved, self._odds, self._guess = True, None, None
        if self._allowance.is_spent:
            return
        self._odds, self._guess = self._allowance.solve(self._rules.position(self._game))
        if self._odds is None:
            return
        self._safe = {
            (row, col)
            for row, (codes, chances) in enumerate(zip(self._game.view(), self._odds, strict=True))
            if 0.0 in chances
            for col, code in enumerate(codes)
            if code < 0 and not chances[col]
        }

    def _advice(self, move: Move) -> tuple[Cell | None, float | None]:
        if self._safe and self._advising.is_spent:
            return None, None
        if self._safe:
            return self._advising.nearest(self._safe, move.row, move.col), 0.0
        if self._odds is None or self._guess is None or not self._rules.has_odds:
            return None, None
        return self._guess, self._odds[self._guess[0]][self._guess[1]]

    def _risk(self, move: Move) -> float | None:
        odds = self._odds
        if odds is None:
            return None
        if move.kind == "click":
            return odds[move.row][move.col]
        # A chord is safe just when all its flags are right. Take each to be a mine in turn.
        view, all_right, is_stale = self._game.view(), 1.0, False
        for row, col in block_of(self._game, (move.row, move.col)):
            if view[row][col] != FLAG or odds[row][col] == 1:
                continue
            if is_stale:
                if self._allowance.is_spent:
                    return None
                odds, _ = self._allowance.solve(Position(view, sum(self._game.mine_types.values())))
                if odds is None:
                    return None
            all_right *= odds[row][col]
            if not all_right:
                break
            view[row][col], is_stale = DETONATED, True
        return 1 - all_right
