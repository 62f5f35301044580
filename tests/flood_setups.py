"""Runs a test's floods in every way that this machine can."""

from itertools import product

from sweepcore import _backend, _threads
from sweepcore._compiled import flood


def setups():
    """Sets the flood up in turn on each branch that the CPU has, with one thread and with three."""
    try:
        for branch, threads in product(dict.fromkeys(flood.BRANCHES), (1, 3)):
            flood.configure(branch, threads, always_threads=threads > 1)
            yield branch, threads
    finally:
        flood.configure(_backend.VECTORS or flood.BRANCHES[-1], _threads.LIMIT)
