"""The time of a whole game with each built-in strategy."""

import itertools

import pytest

import sweepcore

LEVELS = {"BEGINNER": (0.88, 0.95), "INTERMEDIATE": (0.74, 0.82), "EXPERT": (0.37, 0.45)}


@pytest.mark.parametrize("contender", ["fast", "strong"])
@pytest.mark.parametrize("level", LEVELS)
def test_strategies(measure, level, contender):
    games, rounds = (3000, 2) if contender == "strong" else (10_000, 3)
    low, high = LEVELS[level]
    # "strong" remembers the openings that it has met, so it must not play a deal twice.
    seeds = itertools.count() if contender == "strong" else itertools.repeat(0)

    def check(_, summary):
        assert low < summary.win_rate < high

    measure(
        "A game with each strategy",
        level.lower(),
        contender,
        fresh=lambda: getattr(sweepcore, level),
        run=lambda size: sweepcore.simulate(
            *size, games=games, seed=next(seeds), strategy=contender
        ),
        check=check,
        rounds=rounds,
        per=games,
    )
