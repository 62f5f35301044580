"""Exact mine probabilities and moves, from a view and the total of mines.

The solver never sees the truth, and it does not trust flags. Mines have weight 1.
"""

from sweepcore.errors import TooHardError
from sweepcore.solver._api import best_move, probabilities

__all__ = ["TooHardError", "best_move", "probabilities"]
