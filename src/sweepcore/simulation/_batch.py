"""Plays some of a run's games with each of its strategies. This is what a worker runs."""

import time
from array import array
from dataclasses import dataclass

from sweepcore import _backend, solver
from sweepcore._settings import Settings
from sweepcore.simulation import _bot
from sweepcore.simulation._file_bot import FileBot

NameOrBot = str | _bot.Bot | FileBot  # A strategy: the name of a built-in one, or a bot.


@dataclass(frozen=True)
class Run:
    """All the games that one call of `simulate` or `compare` is to play."""

    settings: Settings
    seed: int
    games: int
    strategies: tuple[NameOrBot, ...]
    first: tuple[int, int] | None  # Every game's first click, or None if the one bot chooses it.


@dataclass(frozen=True)
class Batch:
    numbers: range  # Which of the run's games were played.
    won: list[bytes]  # For each strategy, a byte for each game: 1 for a win and 0 for a loss.
    seconds: float  # How long they took to play.


def play(run: Run, numbers: range, stop: solver.Stop) -> Batch | None:
    """None if `stop` was set meanwhile."""
    began = time.perf_counter()
    seeds = array("Q", (_backend.twin.child_seed(run.seed, number) for number in numbers))
    try:
        with stop.watched():
            layouts = _searched_layouts(run, seeds)
            won = [_wins(run, strategy, seeds, layouts) for strategy in run.strategies]
    except solver.Stopped:
        return None
    return Batch(numbers, won, time.perf_counter() - began)


def _searched_layouts(run: Run, seeds: "array[int]") -> bytes:
    """The no-guess layouts, which the built-in strategies cannot deal for themselves."""
    if not run.settings.searches or not any(isinstance(one, str) for one in run.strategies):
        return b""
    assert run.first is not None
    cell, layouts = run.first[0] * run.settings.cols + run.first[1], []
    for seed in seeds:
        solver.check_stop()
        layouts.append(solver.no_guess.layout(run.settings, seed, cell))
    return b"".join(layouts)


def _wins(run: Run, strategy: NameOrBot, seeds: "array[int]", layouts: bytes) -> bytes:
    if isinstance(strategy, str):
        assert run.first is not None
        return solver.play_games(run.settings, run.first, seeds.tobytes(), layouts, strategy)
    deals = _bot.Deals(run.settings, seeds, run.first)
    return strategy.wins(deals) if isinstance(strategy, FileBot) else _bot.wins(strategy, deals)
