"""A review of every move of a game."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sweepcore import formats
from sweepcore.errors import InputError
from sweepcore.game import Assistance, Game, Status, is_dealt
from sweepcore.render import Film, write_embedded
from sweepcore.study import _film
from sweepcore.study._economy import Economy, economy
from sweepcore.study._ending import ending
from sweepcore.study._moves import MovesDone
from sweepcore.study._replay import Replay, has_times, lifted_flags, replay_of
from sweepcore.study._stakes import Stakes, all_stakes
from sweepcore.study._statistics import Clicks, Statistics, clicks_of, statistics
from sweepcore.study._steps import Step, check_reviewable, luck_of, steps_of


class Review:
    """What `review` returns. `str` says how the game ended, and a notebook replays it.

    >>> from sweepcore import Game, review
    >>> game = Game.from_board(["1M", "EE"])
    >>> _ = game.click(1, 1)
    >>> print(review(game))
    Left unfinished after 1 forced guess, with a 67% chance of surviving.
    """

    __module__ = "sweepcore"
    __slots__ = ("_game", "_replay", "_steps")

    def __init__(self, game_or_replay: Game | Replay, /, progress: MovesDone | None = None) -> None:
        self._replay: Replay | None = None
        if isinstance(game_or_replay, Replay):
            self._game, self._replay = game_or_replay.game(), game_or_replay
        elif isinstance(game_or_replay, Game):
            self._game = game_or_replay.copy()
            self._replay = replay_of(self._game) if has_times(self._game) else None
        else:
            raise TypeError(f"review takes a Game or a Replay, not {type(game_or_replay).__name__}")
        check_reviewable(self._game)
        steps, total = [], len(self._game.moves)
        for step in steps_of(self._game):
            steps.append(step)
            if progress:
                progress(len(steps), total)
        self._steps = tuple(steps)

    @property
    def steps(self) -> tuple[Step, ...]:
        """A Step for each move: .move, .verdict, .risk, .best and .best_risk."""
        return self._steps

    @property
    def solved_bbbv(self) -> int:
        """The openings and lone numbers that were finished."""
        figures = summary_of(self).figures
        return figures.solved_bbbv if figures else 0

    @property
    def luck(self) -> float | None:
        """The chance of surviving all the guesses that were made, a fatal one included.

        It is None if the risk of some move is not known.
        """
        return luck_of(self._steps)

    def __str__(self) -> str:
        had = str(Assistance.from_notes(self._game.notes))
        return ending(self._game, self._steps) + (had and f" The player had help: {had}.")

    def __repr__(self) -> str:
        return f"<Review of {len(self._steps)} moves: {summary_of(self).result}>"

    def _repr_html_(self) -> str | None:
        try:
            _film.check_size(self._game)
        except InputError:
            return None  # the notebook shows the repr
        return write_embedded(film_of(self))


def review(game_or_replay: Game | Replay) -> Review:
    """Judges each move of a Game or a Replay by what its player could see. Flags are not trusted.

    The result has `steps`, each with .move, .verdict, .risk, .best and .best_risk; `solved_bbbv`;
    and `luck`, the chance of surviving the guesses. `str` of it says how the game ended.

    For a file, pass `Replay.load(path)` or `Game.load(path)`. The game is left as it is. Raises
    ValueError for a game with mine types, and ImportError on the Python backend, which has no
    solver.

    >>> from sweepcore import Game, review
    >>> game = Game.from_board(["EEEM", "EEEE"])
    >>> _ = game.click(0, 0), game.click(0, 3)
    >>> [(step.verdict, step.risk) for step in review(game).steps]
    [('guess', 0.125), ('guess', 0.5)]
    """
    return Review(game_or_replay)


review.__module__ = "sweepcore"  # Pickles name the public path.


# For the layers above. They are not methods, because users would see those.


class GameSummary(NamedTuple):
    """All that is told of a reviewed game beside its steps."""

    player: str
    date: datetime | None
    shape: tuple[int, int]
    mines: int
    result: str  # "won", "lost" or "unfinished"
    times: Sequence[float | None]  # The second of each move, or None for each if none is kept.
    clicks: Clicks | None  # None before the mines are dealt.
    figures: Statistics | None  # None before the mines are dealt.
    assistance: Assistance


def game_in(data: bytes) -> Game | Replay:
    """What `Review` takes, from the bytes of a saved game or a replay."""
    return Game.loads(data) if formats.is_saved_game(data) else Replay.parse(data)


def summary_of(report: Review) -> GameSummary:
    game, replay = report._game, report._replay
    clicks = replay.clicks if replay else clicks_of(game) if is_dealt(game) else None
    return GameSummary(
        player=replay.player if replay else "",
        date=replay.date if replay else None,
        shape=game.shape,
        mines=sum(game.mine_types.values()),
        result="unfinished" if game.status is Status.PLAYING else str(game.status),
        times=replay.times if replay else [None] * len(report.steps),
        clicks=clicks,
        figures=statistics(game, replay.seconds if replay else None, clicks) if clicks else None,
        assistance=Assistance.from_notes(game.notes),
    )


def economy_of(report: Review) -> Economy | None:
    """None before the mines are dealt. It is worked out at each call, as the stakes are."""
    game, replay = report._game, report._replay
    if replay:
        return economy(game, replay.clicks, lifted_flags(replay))
    return economy(game, clicks_of(game), 0) if is_dealt(game) else None


def stakes_in(report: Review) -> list[Stakes | None]:
    return all_stakes(report._game, report.steps)


def film_of(report: Review, progress: MovesDone | None = None) -> Film:
    _film.check_size(report._game)
    summary, spent = summary_of(report), economy_of(report)
    title = f"A game by {summary.player}" if summary.player else "A game of Minesweeper"
    return _film.film(
        title,
        str(report),
        report._game,
        report.steps,
        summary.times,
        summary.figures,
        spent,
        progress,
    )
