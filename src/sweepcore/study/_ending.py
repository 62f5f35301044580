"""A step, and the end of a game, in plain words."""

from collections.abc import Sequence

from sweepcore import solver
from sweepcore._words import counted
from sweepcore.game import Game, Status
from sweepcore.render import write_odds
from sweepcore.study._allowance import Allowance
from sweepcore.study._rules import Rules, rules_of
from sweepcore.study._stakes import Stakes, stakes_of
from sweepcore.study._steps import (
    GUESSES,
    Assessor,
    Step,
    check_reviewable,
    luck_of,
    steps_of,
)


def ending(game: Game, steps: Sequence[Step] | None = None) -> str:
    """One sentence on how a game ended. Its steps, if they are at hand, save working them out."""
    check_reviewable(game)
    if game.status is not Status.LOST:
        return _survived(game, list(steps_of(game)) if steps is None else steps)
    moves, before = game.moves, game.copy()
    if not before.undo():
        return "The game was lost before its moves began."
    rules = rules_of(game)
    step = steps[-1] if steps else Assessor(before, rules).assess(moves[-1])
    reason = why_safe(before, rules, step, Allowance())
    stakes = stakes_of(before, rules, step, Allowance())
    return f"Lost on move {len(moves)}: {describe(step, reason, stakes)}."


def why_safe(game: Game, rules: Rules, step: Step, allowance: Allowance) -> solver.Reason | None:
    """The reason for the safe cell that a step missed, if it missed one."""
    if step.verdict in ("first", "flag", "safe") or step.best is None or step.best_risk:
        return None
    if rules.doubted or allowance.is_spent:  # A reason would speak of a doubted number as hidden.
        return None
    return allowance.reason(rules.position(game), step.best)


def describe(step: Step, reason: solver.Reason | None, stakes: Stakes | None = None) -> str:
    """A clause on a click or a chord, with no capital and no full stop."""
    kind, row, col = step.move
    chance = f", with {_a_chance(step.risk)} of a mine" if step.risk else ""
    verdict = {
        "first": "was the first of the game",
        "safe": "was certainly safe",
        "guess": f"was a forced guess{chance}",
        "needless-guess": f"was a needless guess{chance}",
        "blunder": "was certain to hit a mine",
        "too-hard": "came in a position that is too hard to judge",
        "unknown": "cannot be judged, because the program may have added mines to the board",
    }[step.verdict]
    other = _cost(stakes) if stakes else _alternative(step, reason)
    return f"the {kind} at ({row}, {col}) {verdict}{other}"


def _a_chance(chance: float) -> str:
    """Such as "a 50% chance", or "an 11% chance"."""
    odds = write_odds(chance)
    return f"{'an' if odds.startswith(('8', '11%', '18%')) else 'a'} {odds} chance"


def _cost(stakes: Stakes) -> str:
    own, best = stakes.written()
    if stakes.win_chance == stakes.best_win_chance:
        return f"; its chance to win, {own}, was the best there was"
    return f"; its chance to win was {own}, while {stakes.best} gave {best}"


def _alternative(step: Step, reason: solver.Reason | None) -> str:
    if step.verdict in ("first", "safe") or step.best is None or step.best_risk is None:
        return ""
    if not step.best_risk:
        why = "" if reason is None else f": {_as_clause(str(reason))}"
        return f", while {step.best} was safe{why}"
    risk = step.risk or 0.0
    if step.best_risk > risk or write_odds(step.best_risk) == write_odds(risk):
        return ""
    return f", while {step.best} had a risk of only {write_odds(step.best_risk)}"


def _as_clause(sentences: str) -> str:
    return "; ".join(one[:1].lower() + one[1:] for one in sentences.removesuffix(".").split(". "))


def _survived(game: Game, steps: Sequence[Step]) -> str:
    result = "Won" if game.status is Status.WON else "Left unfinished"
    verdicts: list[str] = [step.verdict for step in steps]
    forced, needless = map(verdicts.count, GUESSES)
    aside = "".join(
        f", apart from {counted(count, 'move')} {words}"
        for verdict, words in (("too-hard", "too hard to judge"), ("unknown", "of unknown risk"))
        if (count := verdicts.count(verdict))
    )
    if not forced + needless:
        return f"{result} without a guess{aside}."
    guesses = " and ".join(
        counted(count, f"{kind} guess")
        for kind, count in (("forced", forced), ("needless", needless))
        if count
    )
    luck = luck_of(steps)
    chance = "" if luck is None else f", with {_a_chance(luck)} of surviving"
    return f"{result} after {guesses}{chance}{aside}."
