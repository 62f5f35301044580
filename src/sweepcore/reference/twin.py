"""The functions that both twins offer, in pure Python."""

from sweepcore.reference._deal import child_seed, deal
from sweepcore.reference._flood import bbbv, click, click_with_trail, take_back, waves
from sweepcore.reference._lists import update_board as click_lists
from sweepcore.reference._measure import measure

__all__ = [
    "bbbv",
    "child_seed",
    "click",
    "click_lists",
    "click_with_trail",
    "deal",
    "measure",
    "take_back",
    "waves",
]
