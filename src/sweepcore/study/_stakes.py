"""What a forced guess cost: its chance to win, beside that of the best guess."""

from collections.abc import Sequence
from typing import NamedTuple

from sweepcore.cells import Cell
from sweepcore.game import Game
from sweepcore.render import write_odds
from sweepcore.study._allowance import Allowance
from sweepcore.study._moves import make, rewound
from sweepcore.study._rules import Rules, rules_of
from sweepcore.study._steps import Step

_TIE = 1e-9  # Chances this close differ only by rounding.
_MOST_DECIMALS = 4


class Stakes(NamedTuple):
    """Both chances are exact, with best play after the click."""

    win_chance: float
    best: Cell  # The click itself, if none was better.
    best_win_chance: float

    def written(self) -> tuple[str, str]:
        """The two chances, with enough decimals to tell them apart."""
        for decimals in range(_MOST_DECIMALS + 1):
            own = write_odds(self.win_chance, decimals)
            best = write_odds(self.best_win_chance, decimals)
            if own != best or self.win_chance == self.best_win_chance:
                break
        return own, best


def stakes_of(game: Game, rules: Rules, step: Step, allowance: Allowance) -> Stakes | None:
    """For the game before a step. None unless it is a forced click whose chances are both known."""
    is_forced_click = step.verdict == "guess" and step.move.kind == "click"
    if not is_forced_click or step.risk is None or allowance.is_spent:
        return None
    cell = step.move.row, step.move.col
    found = allowance.win_chances(rules.position(game), cell)
    if found is None:
        return None
    own, best, most = found
    return Stakes(own, best, most) if most > own + _TIE else Stakes(own, cell, own)


def all_stakes(game: Game, steps: Sequence[Step]) -> list[Stakes | None]:
    """For each step. They are found from the end, where most are known, back to the start."""
    guesses = [number for number, step in enumerate(steps) if step.verdict == "guess"]
    found: list[Stakes | None] = [None] * len(steps)
    played, rules, allowance = rewound(game), rules_of(game), Allowance()
    done = max(guesses, default=0)
    for step in steps[:done]:
        make(played, step.move)
    for number in reversed(guesses):
        for _ in range(done - number):
            played.undo()
        found[number], done = stakes_of(played, rules, steps[number], allowance), number
    return found
