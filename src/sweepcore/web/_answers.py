"""What the solver says of a position. The odds come first, as the rest can take longer."""

from functools import lru_cache
from typing import Any

from sweepcore import render, solver
from sweepcore._words import counted, listed
from sweepcore.cells import DETONATED, FLAG, HIDDEN, SIDES, Cell
from sweepcore.errors import BoardError
from sweepcore.position import Position
from sweepcore.solver import Analysis
from sweepcore.web._wire import Asked, indexes
from sweepcore.web._work import if_quick

_Answer = dict[str, Any]


@lru_cache(maxsize=4)  # Each cell that is pointed at asks about the same position again.
def _solved(position: Position, strategy: str) -> Analysis | Cell | None:
    return solver.analysis_or_estimate(position, strategy=strategy)


def _at_its_best(position: Position) -> Analysis | Cell | None:
    """The longer search is worth its time only where there is a guess to make."""
    found = _solved(position, "fast")
    return _solved(position, "strong") if isinstance(found, Analysis) and not found.safe else found


def odds(asked: Asked) -> _Answer:
    position = asked.position()
    answer = odds_of(position)
    if "odds" in answer:
        answer["move"] = if_quick(lambda: _move_in(position))
        answer["pointed"] = (
            if_quick(lambda: _cell_in(position, asked)) if asked.has("cell") else None
        )
    return answer


def odds_of(position: Position) -> _Answer:
    try:
        found = _solved(position, "fast")
    except BoardError as error:
        return _contradiction(position, error)
    answer: _Answer = {"text": str(position)}
    if not isinstance(found, Analysis):
        return answer | {"tooHard": True}
    move, view = found.move, position.view
    # Any one first click is safe, but to mark every cell safe would say that none has a mine.
    is_first = move is not None and not found.safe and found.odds[move[0]][move[1]] == 0
    return answer | {
        "odds": None if is_first else render.pack_odds(view, found.odds),
        "safe": len(found.safe),
        "mines": len(found.mines),
        "wrongFlags": indexes((cell for cell in found.safe if _has_flag(view, cell)), view),
        "note": _assumptions(position),
    }


def _assumptions(position: Position) -> str:
    if position.mines is not None:
        return f"The board has {counted(position.mines, 'mine')} in all, flagged or not."
    sides = listed([side for side in SIDES if side in position.cut])
    cut = sides and f"The board may go on past the dashed line, at the {sides}. "
    return cut + render.write_density(solver.DENSITY)


def _has_flag(view: list[list[int]], cell: Cell) -> bool:
    return view[cell[0]][cell[1]] == FLAG


def _contradiction(position: Position, error: BoardError) -> _Answer:
    cells, view = solver.conflict(position, error), position.view
    named = [f"the {view[row][col] or 'blank'} at {row, col}" for row, col in cells]
    if len(cells) == 1:
        problem = f"{named[0]} does not fit what is round it"
    elif cells:
        problem = f"{listed(named)} cannot {'both' if len(cells) == 2 else 'all'} be right"
    else:
        problem = str(error)
    return {
        "problem": problem,
        "conflict": indexes(cells, view),
        "blamesTotal": not cells and position.mines is not None,
        "text": str(position),
    }


def move(asked: Asked) -> _Answer:
    return _move_in(asked.position())


def _move_in(position: Position) -> _Answer:
    found, view = _at_its_best(position), position.view
    cell = found.move if isinstance(found, Analysis) else found
    if any(DETONATED in line for line in view):
        return {"title": "The game is lost", "text": "A mine has gone off."}
    if cell is None:
        return {"title": "Nothing left to click", "text": "Every hidden cell here is a mine."}
    if not isinstance(found, Analysis):
        title, text = "Best guess, by estimate", "This position is too hard to count exactly."
    elif found.safe:
        try:
            cell = solver.easiest_safe(found) or cell
        except solver.TooHardError:
            cell = found.safe[0]
        title, text = "Easiest safe cell", _proof(found, cell, view)["text"]
    else:
        title, text = "Best guess" if found.odds[cell[0]][cell[1]] else "First click", found.why
    flag = " Take its flag off first." if _has_flag(view, cell) else ""
    return {"title": f"{title}: {cell}", "text": text + flag, "cell": indexes([cell], view)[0]}


def cell(asked: Asked) -> _Answer:
    return _cell_in(asked.position(), asked)


def _cell_in(position: Position, asked: Asked) -> _Answer:
    """A certain cell's proof, or any other hidden cell's outcome."""
    view = position.view
    row, col = at = asked.cell(len(view), len(view[0]))
    found = _solved(position, "fast")
    if not isinstance(found, Analysis) or view[row][col] not in (HIDDEN, FLAG):
        return {}
    if at in found.safe or at in found.mines:
        is_mine = at in found.mines
        title = f"{at} is {'a mine' if is_mine else 'safe'}"
        return {"title": title, "tone": "bad" if is_mine else "good", **_proof(found, at, view)}
    title = f"Chance of a mine at {at}: {render.write_odds(found.odds[row][col])}"
    try:
        outcome = found.outcome(row, col)
    except solver.TooHardError:
        return {"title": title, "text": "What a click would lead to is too hard to find."}
    figures = {"Gives a safe cell next": render.write_odds(outcome.progress)}
    if outcome.win_chance is not None:
        figures["Wins, with best play"] = render.write_odds(outcome.win_chance)
    chances = *outcome.numbers, outcome.risk
    bars = [(chance, render.write_odds(chance)) for chance in chances]
    return {"title": title, "figures": figures, "bars": bars}


def _proof(analysis: Analysis, at: Cell, view: list[list[int]]) -> _Answer:
    try:
        reason = analysis.reason(*at)
    except solver.TooHardError:
        return {"text": "It is certain, but the reason is too hard to find."}
    assert reason is not None  # Every certain cell has a reason.
    return {"text": str(reason), "lit": indexes([*reason.clues, *reason.given], view)}
