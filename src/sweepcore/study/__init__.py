"""Studying boards and games: measures, difficulty, replays and their review."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sweepcore.study._charted import charted
    from sweepcore.study._difficulty import difficulty
    from sweepcore.study._economy import Economy
    from sweepcore.study._ending import ending
    from sweepcore.study._fewest import fewest_clicks
    from sweepcore.study._game_files import GameFile, find_games, split_games
    from sweepcore.study._log import ClickLog
    from sweepcore.study._measure import Measures, measure
    from sweepcore.study._replay import Replay, has_times, replay_bytes, replay_of
    from sweepcore.study._review import (
        Review,
        economy_of,
        film_of,
        game_in,
        review,
        stakes_in,
        summary_of,
    )
    from sweepcore.study._rules import replay_notes
    from sweepcore.study._stakes import Stakes
    from sweepcore.study._statistics import Clicks, Statistics, clicks_of, labelled, statistics
    from sweepcore.study._steps import GUESSES, UNJUDGED, Step

__all__ = [
    "GUESSES",
    "UNJUDGED",
    "ClickLog",
    "Clicks",
    "Economy",
    "GameFile",
    "Measures",
    "Replay",
    "Review",
    "Stakes",
    "Statistics",
    "Step",
    "charted",
    "clicks_of",
    "difficulty",
    "economy_of",
    "ending",
    "fewest_clicks",
    "film_of",
    "find_games",
    "game_in",
    "has_times",
    "labelled",
    "measure",
    "replay_bytes",
    "replay_notes",
    "replay_of",
    "review",
    "split_games",
    "stakes_in",
    "statistics",
    "summary_of",
]

# Each module is loaded on first use, so that `measure` does not bring in the game and the solver.
_ON_FIRST_USE = {
    "_difficulty": ("difficulty",),
    "_economy": ("Economy",),
    "_ending": ("ending",),
    "_fewest": ("fewest_clicks",),
    "_game_files": ("GameFile", "find_games", "split_games"),
    "_log": ("ClickLog",),
    "_measure": ("Measures", "measure"),
    "_charted": ("charted",),
    "_replay": ("Replay", "has_times", "replay_bytes", "replay_of"),
    "_review": ("Review", "economy_of", "film_of", "game_in", "review", "stakes_in", "summary_of"),
    "_rules": ("replay_notes",),
    "_stakes": ("Stakes",),
    "_statistics": ("Clicks", "Statistics", "clicks_of", "labelled", "statistics"),
    "_steps": ("GUESSES", "UNJUDGED", "Step"),
}

if not TYPE_CHECKING:  # or a type checker would pass any misspelt name

    def __getattr__(name: str) -> object:
        for module, names in _ON_FIRST_USE.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
