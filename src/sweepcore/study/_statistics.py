"""The figures by which players compare games."""

from typing import NamedTuple

from sweepcore.game import Game, Status
from sweepcore.study._measure import measure_progress
from sweepcore.study._moves import is_resumed


class Clicks(NamedTuple):
    """How often a player clicked, whether or not it did anything.

    `double` counts chords. `effective` counts the clicks, of all three kinds, that opened
    something or flagged a mine for the first time.

    >>> Clicks(left=3, right=1, double=2, effective=5).double
    2
    """

    left: int
    right: int
    double: int
    effective: int


Clicks.__module__ = "sweepcore"  # Pickles name the public path.


class Statistics(NamedTuple):
    """A ratio is None where it would divide by 0, or needs a time or clicks that are not known."""

    seconds: float | None
    bbbv: int
    solved_bbbv: int
    bbbv_per_second: float | None
    ioe: float | None
    correctness: float | None
    throughput: float | None
    zini: int
    openings: int
    islands: int


def statistics(game: Game, seconds: float | None, clicks: Clicks | None = None) -> Statistics:
    """The figures of a dealt game as it stands. Without `clicks`, its moves are the clicks."""
    measures, solved = measure_progress(game.board())
    clicks = clicks or clicks_of(game)
    total = clicks.left + clicks.right + clicks.double
    earned = None if is_resumed(game) else solved  # Some of it took clicks that are not counted.
    return Statistics(
        seconds=seconds,
        solved_bbbv=solved,
        bbbv_per_second=_ratio(earned, seconds),
        ioe=_ratio(earned, total),
        correctness=_ratio(clicks.effective, total),
        throughput=_ratio(earned, clicks.effective),
        **measures._asdict(),
    )


def clicks_of(game: Game) -> Clicks:
    """The clicks of a dealt game in which none was wasted on a move that changed nothing."""
    moves, mines = game.moves, game.weights()
    kinds: list[str] = [move.kind for move in moves]
    left, right, double = map(kinds.count, ("click", "flag", "chord"))
    flagged = {(row, col) for kind, row, col in moves if kind == "flag"} & mines.keys()
    hit_a_mine = game.status is Status.LOST and kinds[-1:] == ["click"]
    return Clicks(left, right, double, left - hit_a_mine + double + len(flagged))


def labelled(figures: Statistics) -> dict[str, str]:
    """The figures as players name and write them."""
    return {
        "Time": "-" if figures.seconds is None else f"{figures.seconds:.3f}",
        "3BV": f"{figures.solved_bbbv}/{figures.bbbv}",
        "3BV/s": _written(figures.bbbv_per_second),
        "IOE": _written(figures.ioe),
        "Correctness": _written(figures.correctness),
        "Throughput": _written(figures.throughput),
        "ZiNi": str(figures.zini),
    }


def _written(ratio: float | None) -> str:
    return "-" if ratio is None else f"{ratio:.3f}"


def _ratio(top: int | None, bottom: float | None) -> float | None:
    return top / bottom if bottom and top is not None else None
