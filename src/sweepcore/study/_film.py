"""A reviewed game as frames for the page: the position before each move, and then the end."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sweepcore._words import counted
from sweepcore.cells import FLAG, Cell
from sweepcore.errors import InputError
from sweepcore.game import Game, Move, Status
from sweepcore.render import Event, Film, Frame, Reel, Tone, cells_of, check_shape
from sweepcore.study._allowance import Allowance, OddsGrid
from sweepcore.study._cells import block_of
from sweepcore.study._economy import Economy
from sweepcore.study._ending import describe, why_safe
from sweepcore.study._moves import MovesDone, clicked_cells, make, rewound
from sweepcore.study._rules import Rules, rules_of
from sweepcore.study._stakes import Stakes, all_stakes
from sweepcore.study._statistics import Statistics, labelled
from sweepcore.study._steps import UNJUDGED, Step

_MAX_ODDS = 100_000_000  # cells times moves: every frame has the odds of every cell

_TONES: dict[str, Tone] = {
    "guess": "warn",
    "too-hard": "warn",
    "unknown": "warn",
    "needless-guess": "bad",
    "blunder": "bad",
}
_LEGEND: dict[Tone, str] = {
    "focus": "a safe move or a flag",
    "warn": "a forced guess",
    "bad": "a needless guess or a blunder",
    "good": "the best move",
    "clue": "what shows that it was safe",
}


def check_size(game: Game) -> None:
    """Raises ValueError if the game is too large for a page."""
    rows, cols = game.shape
    check_shape(rows, cols)
    moves, most = len(game.moves), _MAX_ODDS // (rows * cols)
    if moves > most:
        raise InputError(f"{moves:,} moves are past a page's limit of {most:,} at {rows}x{cols}")


def film(
    title: str,
    sentence: str,
    game: Game,
    steps: Sequence[Step],
    times: Sequence[float | None],
    figures: Statistics | None,
    spent: Economy | None,
    progress: MovesDone | None,
) -> Film:
    # A lost game opens on its last move, which is what its player came to see.
    start = len(steps) if game.status is Status.LOST else 0
    legend = _LEGEND.copy()
    if any(step.verdict in UNJUDGED for step in steps):
        legend["warn"] += ", or a move that is not judged"
    frames = _frames(game, steps, times, sentence, progress)
    reel, beside = Reel("", frames), None
    if spent and spent.way and game.status is not Status.PLAYING:  # It would show hidden mines.
        reel = Reel(f"The player's way: {counted(spent.clicks, 'click')}", frames)
        name = "The shortest way" + " to as much 3BV" * (game.status is Status.LOST)
        beside = Reel(f"{name}: {counted(len(spent.way), 'click')}", _shortest(game, spent.way))
    facts = labelled(figures) | spent.labelled() if figures and spent else {}
    return Film(
        title=title,
        shape=game.shape,
        reels=[reel],
        beside=beside,
        summary=[sentence, str(spent)] if spent else [sentence],
        facts=list(facts.items()),
        legend=legend,
        start=start,
    )


def last_move(game: Game, steps: Sequence[Step], times: Sequence[float | None]) -> Frame:
    """The position before the last move of a game that has one, with why it was a mistake."""
    before, rules, allowance = game.copy(), rules_of(game), Allowance()
    before.undo()
    odds = _odds(before, rules, allowance)
    frame = _frame(before, rules, allowance, len(steps), steps[-1], times[-1], None)
    cell = _telltale(before, steps[-1].move, odds) if steps[-1].verdict == "blunder" else None
    if cell and cell != steps[-1].best:  # The caption has the reason for the best cell already.
        proof = allowance.reason(rules.position(before), cell)
        clues: dict[Cell, Tone] = dict.fromkeys(proof.clues if proof else (), "clue")
        caption = f"{frame.caption} {proof or ''}".rstrip()
        frame = replace(frame, caption=caption, marks={**clues, **frame.marks})
    return replace(frame, cells=cells_of(before.view()), odds=odds)


def _telltale(game: Game, move: Move, odds: OddsGrid | None) -> Cell | None:
    """The cell that shows a blunder: a certain mine that it clicks, or a chord's wrong flag."""
    cell = move.row, move.col
    if move.kind == "click":
        return cell
    if odds is None:
        return None
    mines = [(row, col) for row, col in clicked_cells(game, move) if odds[row][col] == 1]
    flags = [at for at in block_of(game, cell) if game[at] == FLAG and not odds[at[0]][at[1]]]
    return next(iter(mines + flags), None)


def _frames(
    finished: Game,
    steps: Sequence[Step],
    times: Sequence[float | None],
    sentence: str,
    progress: MovesDone | None,
) -> Iterator[Frame]:
    game, rules, allowance = rewound(finished), rules_of(finished), Allowance()
    stakes = all_stakes(finished, steps)
    cells, odds = cells_of(game.view()), _odds(game, rules, allowance)
    yield Frame("The start.", cells)  # so that each move's frame has its number
    for number, (step, time) in enumerate(zip(steps, times, strict=True), 1):
        if number == len(steps) and allowance.is_spent:  # A lost game's page opens on this move.
            allowance = Allowance()
            odds = _odds(game, rules, allowance)
        frame = _frame(game, rules, allowance, number, step, time, stakes[number - 1])
        yield replace(frame, cells=cells, odds=odds)
        cells = {cell: game[cell] for cell in make(game, step.move)}
        if step.move.kind != "flag" and number < len(steps):
            odds = _odds(game, rules, allowance)
        if progress:
            progress(number, len(steps))
    if game.status is not Status.PLAYING:  # a game in play keeps its mines hidden
        cells = cells_of(game.board().tolist())
    yield Frame(caption=sentence, cells=cells)


def _frame(
    game: Game,
    rules: Rules,
    allowance: Allowance,
    number: int,
    step: Step,
    time: float | None,
    stakes: Stakes | None,
) -> Frame:
    """The words and the marks for a step that is about to be made."""
    reason, cell = why_safe(game, rules, step, allowance), (step.move.row, step.move.col)
    if step.verdict != "flag":
        told = describe(step, reason, stakes)
    else:
        told = (
            f"the flag was taken off {cell}" if game[cell] == FLAG else f"a flag was put on {cell}"
        )
    tone, best = _TONES.get(step.verdict), stakes.best if stakes else step.best
    marks: dict[Cell, Tone] = dict.fromkeys(
        [*reason.clues, *reason.given] if reason else [], "clue"
    )
    if tone and best:
        marks[best] = "good"
    marks[cell] = tone or "focus"
    when = f"Move {number}" + ("" if time is None else f", at {time:.2f} s")
    event = tone and Event(f"Move {number}: {step.verdict.replace('-', ' ')}", tone)
    return Frame(f"{when}: {told}.", marks=marks, event=event)


def _shortest(finished: Game, way: Sequence[Move]) -> Iterator[Frame]:
    game = rewound(finished)
    cells: dict[Cell, int | str] = {}
    yield Frame("The start. This way knows where every mine is.")
    for number, move in enumerate(way, 1):
        cell = move.row, move.col
        yield Frame(f"Move {number}: a {move.kind} at {cell}.", cells, {cell: "focus"})
        cells = {cell: game[cell] for cell in make(game, move)}
    yield Frame(f"Done in {counted(len(way), 'click')}, by knowing where every mine is.", cells)


def _odds(game: Game, rules: Rules, allowance: Allowance) -> OddsGrid | None:
    if allowance.is_spent or not rules.has_odds:
        return None
    return allowance.solve(rules.position(game))[0]
