"""How much memory a flood takes, and what happens when there is none."""

import os
import tracemalloc
from functools import partial

import pytest
from flood_setups import setups
from helpers import python

from sweepcore import Board
from sweepcore._compiled import twin


@pytest.mark.parametrize("threads", [1, 3])
def test_memory_that_runs_out_in_the_middle_of_a_flood_leaves_the_board_whole(threads):
    """Every allocation from some point on fails: after just one, the flood asks again for less."""
    pytest.importorskip("_testcapi")
    result = python(f"""
        import _testcapi
        from sweepcore._compiled import flood, twin
        flood.configure(flood.BRANCHES[-1], {threads}, always_threads=True)
        click, recover = twin.click, _testcapi.remove_mem_hooks
        for allowed in range(8):
            cells = bytearray(b"E") * 1500**2
            _testcapi.set_nomemory(allowed)
            try:
                click(cells, 1500, 1500, 700, 700)
            except MemoryError:
                pass
            recover()
            print(cells.count(b"B"))
    """)
    blanks = list(map(int, result.stdout.split()))
    assert (result.returncode, set(blanks)) == (0, {0, 1500**2}), result.stderr
    assert blanks.count(0) > 2  # the directory and the first chunk come before any exploring


def extra_bytes(action):
    tracemalloc.start()
    try:
        return action(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_small_opening_on_a_large_board_stays_off_the_heap():
    cells = bytearray(b"W" * 1024 * 1024)
    for row in range(60, 69):
        cells[row * 1024 + 60 : row * 1024 + 69] = b"E" * 9
    changed, extra = extra_bytes(lambda: twin.click(cells, 1024, 1024, 64, 64))
    assert changed == 81
    assert extra < 1000


@pytest.mark.parametrize("shape", [(1000, 1000), (3000, 3000), (500, 1030), (4000, 700)])
def test_a_flood_takes_under_a_third_of_a_byte_a_cell(shape):
    for setup in setups():
        cells = bytearray(b"E") * (shape[0] * shape[1])
        changed, extra = extra_bytes(partial(twin.click, cells, *shape, 0, 0))
        assert extra < changed / 3, setup


@pytest.mark.parametrize(
    "shape", [(1, 10**6), (10**6, 1), (500_000, 2), (90_000, 10), (90_000, 11)]
)
def test_a_flood_on_a_thin_board_takes_under_two_bytes_a_cell(shape):
    cells = bytearray(b"E") * (shape[0] * shape[1])
    changed, extra = extra_bytes(partial(twin.click, cells, *shape, 0, 0))
    assert changed == len(cells)
    assert extra < 2 * changed


def test_a_flood_reads_no_entry_of_the_directory_that_it_has_not_cleared():
    """Python's debug allocator fills new memory with garbage. Strips meet at col 3,968."""
    result = python(
        """
        from sweepcore import Board, measure
        for rows, cols, percent in (1, 70_000, 1), (70_000, 2, 1), (9000, 12, 6), (130, 8100, 10):
            board = Board.random(rows, cols, rows * cols * percent // 100, seed=1)
            print(board.bbbv() == measure(board).bbbv)
        """,
        PYTHONMALLOC="debug",
    )
    assert result.stdout.split() == ["True"] * 4, result.stderr


@pytest.mark.skipif(not os.environ.get("SWEEPCORE_TEST_HUGE"), reason="needs 4 GB; opt in")
def test_a_flood_past_two_billion_cells():
    side = 47_000
    cells = bytearray(b"E") * side**2
    mines = [(1, 1), (45_691, 6_648), (side - 2, side - 2)]  # the second is cell 2**31
    for row, col in mines:
        cells[row * side + col] = ord("M")
    board = Board.wrap(cells, (side, side))
    changed, extra = extra_bytes(lambda: board.click(side // 2, 0))
    print(f"{extra / side**2:.3f} extra bytes a cell")
    assert extra <= side**2 / 3
    assert changed == side**2 - 9  # a mine near a corner shuts three cells in
    assert [cells.count(letter) for letter in b"ME1B"] == [3, 6, 18, side**2 - 27]
    assert [board[45_692, col] for col in range(6_646, 6_651)] == list("B111B")
