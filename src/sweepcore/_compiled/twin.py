"""The functions that both twins offer, compiled."""

from sweepcore._compiled.buffers import bbbv, child_seed, click, click_with_trail, deal, take_back
from sweepcore._compiled.lists import click_lists
from sweepcore._compiled.measures import measure
from sweepcore._compiled.rings import waves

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
