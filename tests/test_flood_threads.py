"""A flood on several threads gives what it gives on one."""

import os
import sys

import pytest
from flood_setups import setups
from helpers import python

from sweepcore import Board
from sweepcore._compiled import twin


def test_a_thread_leaves_the_next_band_alone():
    """A vector that ran on past a band's last row could put an E back over another's B.

    That is a race, so the board has thousands of bands.
    """
    rows, cols = 64 * 4000, 17
    for setup in setups():
        for _ in range(3):
            cells = bytearray(b"E") * (rows * cols)
            twin.click(cells, rows, cols, 0, 0)
            assert b"E" not in cells, setup


@pytest.mark.parametrize("density", [0, 0.05, 0.09])
def test_a_flood_large_enough_for_threads_is_the_same_on_any_number(density):
    start = Board.random(2100, 2500, int(density * 2100 * 2500), seed=2)
    click = max(((1000, col) for col in range(12)), key=lambda cell: start.copy().click(*cell))
    expected = start.copy()
    assert expected.click(*click) > 3_000_000
    for setup in setups():
        board = start.copy()
        board.click(*click)
        assert board == expected, setup


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
@pytest.mark.skipif("san.so" in os.environ.get("LD_PRELOAD", ""), reason="caps the address space")
def test_a_thread_that_cannot_start_or_a_fork_does_no_harm():
    result = python("""
        import os, resource, threading
        from sweepcore import Board
        from sweepcore._compiled import flood
        flood.configure(flood.BRANCHES[-1], 4, always_threads=True)
        boards = [Board.random(500, 500, 0) for _ in range(3)]
        before = resource.getrlimit(resource.RLIMIT_AS)
        size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (size + 2**20, before[1]))
        try:
            threading.Thread(target=int).start()
        except RuntimeError:
            print(boards[0].click(0, 0))
        resource.setrlimit(resource.RLIMIT_AS, before)
        print(boards[1].click(0, 0), flush=True)
        if os.fork() == 0:
            print(boards[2].click(0, 0), flush=True)
            os._exit(0)
        os.wait()
    """)
    assert (result.stdout, result.stderr) == ("250000\n" * 3, "")
