"""A reviewed game as one of many on a page of progress."""

import hashlib

from sweepcore._settings import BEGINNER, EXPERT, INTERMEDIATE
from sweepcore._words import counted
from sweepcore.game import Game, is_dealt
from sweepcore.render import ChartedGame, Ending, still
from sweepcore.study._economy import Economy
from sweepcore.study._film import last_move
from sweepcore.study._review import GameSummary, Review, summary_of

_LEVELS = {
    BEGINNER: "Beginner",
    (8, 8, 10): "Beginner 8\N{MULTIPLICATION SIGN}8",  # Arbiter and Clone deal this one.
    INTERMEDIATE: "Intermediate",
    EXPERT: "Expert",
    (30, 16, 99): "Expert",
}
_LOSSES: dict[str, Ending] = {
    "guess": "bad-luck",
    "needless-guess": "needless-guess",
    "blunder": "blunder",
}


def _level(game: GameSummary) -> str:
    rows, cols = game.shape
    custom = f"{rows}\N{MULTIPLICATION SIGN}{cols}, {counted(game.mines, 'mine')}"
    return _LEVELS.get((rows, cols, game.mines), custom)


def _fingerprint(game: Game, summary: GameSummary) -> bytes:
    """The same for the same moves at the same times on the same board, in any format."""
    mines = sorted(game.weights()) if is_dealt(game) else game.seed
    return hashlib.sha256(repr((mines, game.moves, summary.times)).encode()).digest()


def charted(file: str, report: Review, spent: Economy | None) -> ChartedGame:
    game = summary_of(report)
    ending: Ending = "won" if game.result == "won" else "unfinished"
    if game.result == "lost":
        ending = _LOSSES.get(report.steps[-1].verdict if report.steps else "", "unjudged")
    mistake = clicks = None
    if ending in ("needless-guess", "blunder"):
        mistake = still(game.shape, last_move(report._game, report.steps, game.times))
    if spent and spent.fewest is not None and spent.longer_way is not None:
        clicks = spent.fewest, spent.longer_way, spent.unused_flags, spent.idle
    figures = game.figures
    is_timed = spent and not spent.is_resumed  # The time for the end of a board is no record.
    return ChartedGame(
        file=file,
        fingerprint=_fingerprint(report._game, game),
        player=game.player,
        level=_level(game),
        date=game.date,
        ending=ending,
        help=str(game.assistance),
        seconds=figures.seconds if figures and is_timed else None,
        solved=figures.solved_bbbv if figures else None,
        bbbv=figures.bbbv if figures else None,
        speed=figures.bbbv_per_second if figures else None,
        ioe=figures.ioe if figures else None,
        clicks=clicks,
        mistake=mistake,
    )
