"""What `sweepcore solve` prints, as text or as JSON."""

from itertools import starmap
from typing import NamedTuple

from sweepcore import FLAG, Position, Status, render, solver
from sweepcore._words import aligned
from sweepcore.cells import Cell
from sweepcore.cli import _output
from sweepcore.solver import Analysis, Outcome, Reason

_Reasons = dict[Cell, Reason | None]  # None stands for a reason that is too hard to find.
_OF_OUTCOME = "risk", "numbers", "progress", "win_chance"


class Solved(NamedTuple):
    position: Position
    status: Status
    analysis: Analysis | None  # None if exact odds are too hard to find.
    move: Cell | None  # None if the game is lost, or no cell is left to click.
    reasons: _Reasons | None  # None without --why, and without an analysis.
    density: float | None  # What the odds assume, or None if the total of mines is known.


def print_text(solved: Solved) -> None:
    if solved.status != Status.PLAYING:
        print(f"The game is over: it is {solved.status}.")
    if solved.analysis is None:
        print("Odds: too hard to find exactly")
    else:
        _print_analysis(solved.position.view, solved.analysis, solved.reasons)
    if solved.density is not None:
        print(render.write_density(solved.density))
    print(_advice(solved))
    if solved.analysis and solved.move:
        _print_why(solved.analysis, solved.reasons)


def _print_analysis(view: list[list[int]], analysis: Analysis, reasons: _Reasons | None) -> None:
    move, no_safe_cell = analysis.move, "none"
    if move and analysis.odds[move[0]][move[1]] == 0:
        no_safe_cell = "any one cell, as the first click"
    print(f"Safe: {' '.join(map(str, analysis.safe)) or no_safe_cell}")
    print(f"Mines: {' '.join(map(str, analysis.mines)) or 'none'}")
    if reasons:
        print("Why:", *starmap(_words, reasons.items()), sep="\n  ")
    print("Odds of a mine:")
    _output.grid(render.write_odds_grid(view, analysis.odds), spaced=True)


def _words(cell: Cell, reason: Reason | None) -> str:
    return str(reason) if reason else f"{cell} is certain, but the reason is too hard to find."


def _advice(solved: Solved) -> str:
    position, move = solved.position, solved.move
    if solved.status == Status.LOST:
        return "Best move: none; a mine has gone off"
    if move is None:
        return f"Best move: none; every hidden cell{' in view' if position.cut else ''} is a mine"
    flag = "; take its flag off first" if position.view[move[0]][move[1]] <= FLAG else ""
    return f"Best move{'' if solved.analysis else ', by estimate'}: {move}{flag}"


def _print_why(analysis: Analysis, reasons: _Reasons | None) -> None:
    if analysis.move not in (reasons or ()):  # Otherwise its reason has been printed already.
        print(f"  {analysis.why}")
    if reasons is None:
        return
    if guesses := solver.best_guesses(analysis):
        print(*_table(guesses), sep="\n")
    if analysis.win_chance is not None:
        print(f"Chance to win with best play: {render.write_odds(analysis.win_chance)}")


def _table(guesses: dict[Cell, Outcome]) -> list[str]:
    rows = [["Guess", "Risk", "Safe cell next", "Likeliest number", "Win"]]
    for cell, one in guesses.items():
        number = max(range(9), key=lambda shown: round(one.numbers[shown], 9))
        chances = one.risk, one.progress, one.numbers[number], one.win_chance
        risk, progress, shows, win = (
            "?" if chance is None else render.write_odds(chance, 1) for chance in chances
        )
        rows.append([str(cell), risk, progress, f"{number}: {shows:>5}", win])
    if all(one.win_chance is None for one in guesses.values()):
        rows = [row[:-1] for row in rows]
    return aligned(rows, str.rjust)


def as_json(solved: Solved) -> dict[str, object]:
    analysis, move, reasons = solved.analysis, solved.move, solved.reasons
    answer: dict[str, object] = {"status": solved.status, "move": move}
    for name in "win_chance", "safe", "mines", "odds":
        answer[name] = getattr(analysis, name) if analysis else None
    if solved.status == Status.LOST:
        answer["win_chance"] = 0.0
    if move and reasons and move in reasons:  # `analysis.why` would seek this proof again.
        found = reasons[move]
        answer["why"] = solver.in_brief(found) if found else _words(move, None)
    else:
        answer["why"] = analysis.why if analysis and move else None
    if solved.density is not None:
        answer["density"] = solved.density
    if analysis and reasons is not None:
        answer["guesses"] = [
            {"cell": cell} | {name: getattr(one, name) for name in _OF_OUTCOME}
            for cell, one in (solver.best_guesses(analysis) if move else {}).items()
        ]
        answer["reasons"] = [
            {
                "cell": cell,
                "level": reason and reason.level.name,
                "clues": reason and reason.clues,
                "given": reason and reason.given,
                "uses_total": reason and reason.uses_total,
                "text": _words(cell, reason),
            }
            for cell, reason in reasons.items()
        ]
    return answer
