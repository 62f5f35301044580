"""Why the move is the best, in words.

A figure comes from an outcome, and so is exact. Any other claim comes from the ground on which
the move was chosen, and an estimate is called one.
"""

from enum import IntEnum

from sweepcore._starts import STARTS, Spare
from sweepcore.cells import Cell
from sweepcore.render import write_odds
from sweepcore.solver._explain import sentence
from sweepcore.solver._explain.facts import Facts
from sweepcore.solver._explain.reason import Reason
from sweepcore.solver._outcome import TIE, Outcome

_CLEARLY = 0.2  # A mean count of safe cells must be this much higher to be worth a word.


class Ground(IntEnum):
    """Which method chose the guess. _choose/choice.pxd says what each one promises."""

    UNSTATED = 0
    TOSS = 1
    FREE_GUESS = 2
    EXACT = 3
    NARROW = 4
    LOOKAHEAD = 5


# What speaks for the move when no figure does.
_BY_GROUND = {
    Ground.NARROW: "{} did best in a search that played out every layout",
    Ground.LOOKAHEAD: "the solver's estimate of what follows favours {}",
}


def safe_cell(reason: Reason) -> str:
    return sentence.write_briefly(reason._facts, reason._cell, reason._proof)


def first_click(move: Cell, start: str, outcome: Outcome) -> str:
    if STARTS[start] is Spare.BLOCK:
        return f"The first click is sure to make an opening, and {move} is the solver's usual one."
    chance = write_odds(outcome.numbers[0])
    return (
        f"The first click is safe anywhere. A corner such as {move} has the fewest neighbours, and"
        f" so the best chance of an opening: {chance}."
    )


def guess(facts: Facts, ground: Ground, guesses: dict[Cell, Outcome]) -> str:
    """`guesses` has the move first, and a cell that is as safe as any."""
    (move, ours), *others = guesses.items()
    rivals = dict(others)
    least = min(one.risk for one in guesses.values())
    # Of the safest cells, the move is held against the one that has most to be said for it.
    safest = max(
        (cell for cell, one in others if one.risk <= least + TIE),
        key=lambda cell: (rivals[cell].win_chance or 0, round(rivals[cell].progress, 9)),
        default=None,
    )
    safer = safest if ours.risk > least + TIE else None
    best = max(guesses, key=lambda cell: guesses[cell].win_chance or 0)
    if ours.win_chance is not None and (guesses[best].win_chance or 0) > ours.win_chance + TIE:
        wins, theirs = _apart(ours.win_chance, guesses[best].win_chance or 0)
        return (
            f"{move} has a risk of {write_odds(ours.risk)}, and wins {wins} of the time with best"
            f" play. A longer search than the one that chose it finds that {best} wins {theirs}."
        )
    if ground in (Ground.TOSS, Ground.FREE_GUESS):
        return _toss(facts, ground, move, safer, guesses)
    if safer:
        return _riskier(ground, move, ours, safer, rivals[safer])
    return _safest(ground, move, ours, safest, guesses)


def _toss(
    facts: Facts, ground: Ground, move: Cell, safer: Cell | None, guesses: dict[Cell, Outcome]
) -> str:
    ours = guesses[move]
    risk, less = _apart(ours.risk, guesses[safer or move].risk)
    if ground is Ground.TOSS:
        text = (
            f"{move} and {_partner(facts, move)} hold one mine, and no number can ever tell which,"
            " so this 50% risk cannot be avoided."
        )
    else:
        text = (
            f"{move} has a risk of {risk}, but any mine there is part of a 50/50 that no number"
            " could settle, so waiting cannot make it safer."
        )
    gain = ""
    if ours.win_chance is not None:
        gain = f"{move} {_wins(ground, write_odds(ours.win_chance))}"
    elif ours.progress:
        gain = f"{move} {_leads(write_odds(ours.progress))}"
    if not safer:
        return f"{text} Taken now, {gain}." if gain else text
    text += f" {safer} is safer, at {less}, but would only put that off"
    return f"{text}; taken now, {gain}." if gain else f"{text}."


def _partner(facts: Facts, move: Cell) -> Cell:
    """The other cell of a toss. Some number has just those two left."""
    cell = facts.cell_at(*move)
    assert cell is not None
    left = (
        {*facts.hidden_around(number)} - facts.mines - facts.safe - {cell}
        for number in facts.numbers_around(cell)
    )
    return facts.place(min(left, key=len).pop())


def _riskier(ground: Ground, move: Cell, ours: Outcome, safer: Cell, theirs: Outcome) -> str:
    risk, less = _apart(ours.risk, theirs.risk)
    start = f"{move} has a risk of {risk}"
    rival = f"{safer} is safer, at {less}, but"
    silent = _only_number(theirs) if not theirs.progress else None
    nothing = "" if silent is None else f" can only show {silent}, which tells nothing, and"
    if ours.win_chance is not None and theirs.win_chance is not None:
        wins, fewer = _apart(ours.win_chance, theirs.win_chance)
        fewer = "no more often" if wins == fewer else f"only {fewer}"
        return f"{start}, and {_wins(ground, wins)}. {rival}{nothing} wins {fewer}."
    if ground is Ground.EXACT and ours.win_chance is not None:
        return f"{start}, and {_wins(ground, write_odds(ours.win_chance))}. {rival} wins no more."
    if ours.progress > theirs.progress + TIE:
        more, fewer = _apart(ours.progress, theirs.progress)
        start += f", and {_leads(more)}"
        if silent is not None:
            return f"{start}. {rival} can only show {silent}, which tells nothing."
        does = f"does so only {fewer} of the time" if theirs.progress else "never does"
        return f"{start}. {rival} {does}."
    if ours._safe_cells > theirs._safe_cells + _CLEARLY:
        start += f", and leads to {ours._safe_cells:.1f} safe cells on average"
        return f"{start}. {rival} leads to only {theirs._safe_cells:.1f}."
    # No figure favours the move, so the reader gets both and can judge.
    favour = _BY_GROUND.get(ground, "the solver's choice is {}").format(move)
    if not (ours.progress or theirs.progress):
        return f"{start}, and like {safer} never leads to a safe cell. {rival} {favour}."
    fewer, more = _apart(ours.progress, theirs.progress)
    leads = _leads(fewer) if ours.progress else "never leads to a safe cell"
    return (
        f"{start}, and {leads}. {safer} is safer, at {less}, and does so {more} of the time, but"
        f" {favour}."
    )


def _safest(
    ground: Ground, move: Cell, ours: Outcome, equal: Cell | None, guesses: dict[Cell, Outcome]
) -> str:
    risk = write_odds(ours.risk)
    start = f"No guess is safer than {move}, with a risk of {risk}"
    theirs = guesses[equal] if equal else ours
    if ours.win_chance is not None:
        wins, fewer = _apart(ours.win_chance, theirs.win_chance or ours.win_chance)
        rival = f"; {equal} is as safe, but wins only {fewer}" if wins != fewer else ""
        return f"{start}. It {_wins(ground, wins)}{rival}."
    if not ours.progress:
        return f"{start}. Whatever it shows, another guess will follow."
    if ours.progress > theirs.progress + TIE:
        more, fewer = _apart(ours.progress, theirs.progress)
        does = f"does so only {fewer} of the time" if theirs.progress else "never does"
        return f"{start}. It {_leads(more)}; {equal} is as safe, but {does}."
    return f"{start}. It {_leads(write_odds(ours.progress))}."


def _leads(chance: str) -> str:
    return f"leads to a safe cell {chance} of the time"


def _wins(ground: Ground, chance: str) -> str:
    most = ", which no cell beats" if ground is Ground.EXACT else ""
    return f"wins {chance} of the time with best play{most}"


def _only_number(outcome: Outcome) -> str | None:
    possible = [number for number, chance in enumerate(outcome.numbers) if chance]
    if len(possible) > 1:
        return None
    return {0: "a blank", 8: "an 8"}.get(possible[0], f"a {possible[0]}")


def _apart(a: float, b: float) -> tuple[str, str]:
    """Two chances, with as many decimals as it takes to tell them apart."""
    for decimals in range(8 if abs(a - b) > TIE else 0):
        if (first := write_odds(a, decimals)) != (second := write_odds(b, decimals)):
            return first, second
    return write_odds(a), write_odds(a)
