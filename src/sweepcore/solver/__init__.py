"""Exact mine probabilities, moves and reasons, from what a player knows.

The solver never sees the truth, and it does not trust flags. Mines have weight 1.
The public names are those in `__all__`. The others are for the rest of sweepcore.

    _count/     from a position to the odds
    _choose/    from the odds to a move
    _explain/   why a cell is certain, and why a guess is the best
    _play/      whole games, and layouts that need no guess
"""

from sweepcore.errors import TooHardError
from sweepcore.solver import _extension, _stop
from sweepcore.solver._analysis import Analysis
from sweepcore.solver._analysis import all_reasons as all_reasons
from sweepcore.solver._analysis import best_guesses as best_guesses
from sweepcore.solver._analysis import easiest_safe as easiest_safe
from sweepcore.solver._analysis import in_brief as in_brief
from sweepcore.solver._api import analyse, best_move, probabilities
from sweepcore.solver._api import analysis_or_estimate as analysis_or_estimate
from sweepcore.solver._api import metered as metered
from sweepcore.solver._batches import ESTIMATED as ESTIMATED
from sweepcore.solver._batches import batch_best_moves, batch_probabilities
from sweepcore.solver._batches import solve_views as solve_views
from sweepcore.solver._checks import check_size as check_size
from sweepcore.solver._choose import strategies as _strategies
from sweepcore.solver._choose.strategies import STRATEGIES as STRATEGIES
from sweepcore.solver._explain.conflict import conflict as conflict
from sweepcore.solver._explain.reason import Level as Level
from sweepcore.solver._explain.reason import Reason
from sweepcore.solver._extension import MAX_CELLS as MAX_CELLS
from sweepcore.solver._outcome import Outcome
from sweepcore.solver._play import no_guess as no_guess
from sweepcore.solver._play.first_click import first_click as first_click
from sweepcore.solver._play.games import lowest_level as lowest_level
from sweepcore.solver._play.games import play_games as play_games
from sweepcore.solver._question import DENSITY as DENSITY
from sweepcore.solver._stop import Stop as Stop
from sweepcore.solver._stop import Stopped as Stopped

check_stop = _stop.check
checked_strategy = _strategies.checked
require_compiled = _extension.require

__all__ = [
    "Analysis",
    "Outcome",
    "Reason",
    "TooHardError",
    "analyse",
    "batch_best_moves",
    "batch_probabilities",
    "best_move",
    "probabilities",
]
