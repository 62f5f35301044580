"""Checks what a run is to play, and adds up its batches."""

import re
from collections.abc import Generator, Mapping
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, SupportsIndex

from sweepcore import _arguments, _settings, errors, solver
from sweepcore._settings import Settings
from sweepcore.simulation._batch import NameOrBot, Run
from sweepcore.simulation._file_bot import FileBot
from sweepcore.simulation._summary import Comparison, Summary
from sweepcore.simulation._workers import DaskClient, batches

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MAX_GAMES = 2**63 - 1
_MAX_LOST = 100
_LOSS = re.compile(b"\0")


def plan(
    rows: SupportsIndex,
    cols: SupportsIndex,
    mines: SupportsIndex,
    strategies: Mapping[str, NameOrBot],
    *,
    games: SupportsIndex,
    seed: SupportsIndex | None,
    start: str,
    first: object,
) -> Run:
    """A run of one or two strategies, each under the name that an error gives it."""
    settings = _settings.checked(rows, cols, _arguments.integer("mines", mines, 0), start)
    players = tuple(_checked_strategy(*named, settings) for named in strategies.items())
    bot_chooses = first is None and len(players) == 1 and not isinstance(players[0], str)
    return Run(
        settings,
        first=None if bot_chooses else _checked_first(first, settings),
        seed=_arguments.seed(seed),
        games=_arguments.integer("games", games, 1, _MAX_GAMES),
        strategies=players,
    )


def _checked_strategy(name: str, strategy: NameOrBot, settings: Settings) -> NameOrBot:
    if isinstance(strategy, str):
        solver.checked_strategy(strategy)
        solver.require_compiled()
        _arguments.shape(settings.rows, settings.cols, solver.MAX_CELLS)
    elif not isinstance(strategy, FileBot) and not callable(strategy):
        raise TypeError(
            f"{name} must be a strategy's name or a function, not {errors.brief(strategy)}"
        )
    return strategy


def _checked_first(first: object, settings: Settings) -> tuple[int, int]:
    if first is None:
        return solver.first_click(settings)
    row, col = _arguments.cell(*_arguments.pair(first), settings.rows, settings.cols)
    _settings.check_room(settings, row * settings.cols + col)
    return row, col


def results(
    run: Run, executor: "Executor | DaskClient | None"
) -> Generator[Comparison, None, None]:
    """The run's first strategy beside its last, again after each batch. Closing this stops it.

    Each result is exactly that of a shorter run with the same seed.
    """
    a = b = Summary(0, 0, run.seed, first=run.first)
    both = 0
    with closing(batches(run, executor)) as played:
        for batch in played:
            won_a, won_b = batch.won[0], batch.won[-1]
            a, b = _extended(a, won_a), _extended(b, won_b)
            both += (int.from_bytes(won_a) & int.from_bytes(won_b)).bit_count()
            yield Comparison(a, b, a.wins - both, b.wins - both)


def _extended(summary: Summary, won: bytes) -> Summary:
    losses = islice(_LOSS.finditer(won), _MAX_LOST - len(summary.lost))
    return replace(
        summary,
        games=summary.games + len(won),
        wins=summary.wins + won.count(1),
        lost=(*summary.lost, *(summary.games + loss.start() for loss in losses)),
    )
