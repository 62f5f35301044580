"""The compiled kernel against its twin, at each seam of vectors, windows, tiles and strips."""

import ctypes
import os
import platform
import random
from itertools import product
from pathlib import Path

import pytest
from flood_setups import setups
from hypothesis import given, settings
from hypothesis import strategies as st

from sweepcore import Board, _backend, reference
from sweepcore._compiled import flood, twin
from sweepcore.reference import twin as python_twin

SIDES = st.sampled_from([1, 2, 3, 8, 15, 16, 17, 32, 33, 48, 49, 63, 64, 65, 126, 127, 128, 129])


def field(rows, cols, density, clutter, seed):
    """Mines of every kind and, as clutter, letters that no real play would leave."""
    rng = random.Random(seed)
    kinds = rng.choices([b"MMMXF", b"BW18", b"E"], [density, clutter, 1], k=rows * cols)
    return bytearray(map(rng.choice, kinds))


def assert_twins_agree(cells, rows, cols, row, col):
    """Returns how many cells the click changes."""
    theirs, trails = bytearray(cells), []
    count = python_twin.click_with_trail(theirs, rows, cols, row, col, trails)
    changed = mask_of(trails[0], cols)
    # Every blank of an opening floods the same cells, so the slow twin's one answer serves three.
    clicks = [(row, col)]
    if count > 1:
        blanks = [cell for cell, letter in enumerate(theirs) if letter == ord("B") != cells[cell]]
        clicks += [divmod(blanks[0], cols), divmod(blanks[-1], cols)]
    lines = [theirs[start : start + cols].decode() for start in range(0, len(cells), cols)]
    for setup in setups():
        lists = twin.click_lists(Board.wrap(bytearray(cells), (rows, cols)).tolist(), (row, col))
        assert list(map("".join, lists)) == lines, setup
        for click in clicks:
            exact = (ctypes.c_ubyte * len(cells)).from_buffer_copy(cells)  # ASan sees any overread
            assert twin.click(exact, rows, cols, *click) == count, (setup, click)
            assert bytes(exact) == theirs, (setup, click)
        exact = (ctypes.c_ubyte * len(cells)).from_buffer_copy(cells)
        assert twin.click_with_trail(exact, rows, cols, row, col, trails) == count, setup
        assert bytes(exact) == theirs, setup
        assert mask_of(trails[-1], cols) == changed, setup
        twin.take_back(exact, trails[-1])
        assert bytes(exact) == cells, setup
    return count


def best_of(clicks, cells, rows, cols):
    """The click that opens the most."""
    return max(clicks, key=lambda click: twin.click(bytearray(cells), rows, cols, *click))


def mask_of(trail, cols):
    """The changed cells of each row, as bits. No cell is listed twice."""
    words, rows = memoryview(trail).cast("Q"), {}
    for start, mask in zip(words[::2], words[1::2], strict=True):
        row, col = divmod(start, cols)
        assert not rows.get(row, 0) & mask << col
        if mask:
            rows[row] = rows.get(row, 0) | mask << col
    return rows


def test_the_widest_branch_that_the_cpu_has_is_chosen():
    expected = os.environ.get("SWEEPCORE_TEST_VECTORS")  # for emulators and special builds
    if not expected and platform.machine().lower() in ("aarch64", "arm64"):
        expected = "neon"
    elif not expected:
        if platform.machine() != "x86_64" or not os.path.exists("/proc/cpuinfo"):
            pytest.skip("no second opinion on what this CPU has")
        flags = set(Path("/proc/cpuinfo").read_text().split())
        expected = "avx512" if "avx512bw" in flags else "avx2" if "avx2" in flags else "sse2"
    assert flood.BRANCHES[-1] == expected
    assert (os.environ.get("SWEEPCORE_VECTORS") or expected) == _backend.VECTORS


@settings(max_examples=160)
@given(
    SIDES,
    SIDES,
    st.sampled_from([0, 0.01, 0.05, 0.09, 0.2]),
    st.sampled_from([0, 0, 0.05, 1.2]),
    st.integers(0, 2**32),
)
def test_the_twins_agree(rows, cols, density, clutter, seed):
    cells = field(rows, cols, density, clutter, seed)
    assert_twins_agree(cells, rows, cols, *divmod(seed % len(cells), cols))


@settings(max_examples=40)
@given(SIDES, st.integers(1, 40), st.sampled_from([0, 0.05, 0.1]), st.integers(0, 2**32))
def test_the_twins_agree_breadth_first_and_on_undoing(rows, cols, density, seed):
    cells, click = field(rows, cols, density, 0.05, seed), divmod(seed % (rows * cols), cols)
    assert twin.waves(cells, rows, cols, *click) == python_twin.waves(cells, rows, cols, *click)
    played, trails = bytearray(cells), []
    board = Board.wrap(played, (rows, cols))
    expected = reference.update_board(board.tolist(), click, order="bfs")
    twin.click_with_trail(played, rows, cols, *click, trails)
    assert board.tolist() == expected
    python_twin.take_back(played, trails[0])
    assert played == cells


@pytest.mark.parametrize(
    "shape", [(3, 3970), (4, 3971), (5, 8000), (260, 330), (70, 1090), (4100, 9)]
)
def test_large_floods_agree(shape):
    rows, cols = shape
    cells = field(rows, cols, *((0.07, 0.02) if min(shape) > 9 else (0, 0)), seed=1)
    cells[:cols:7] = b"M" * len(range(0, cols, 7))
    click = best_of([(rows - 1, col) for col in range(cols // 2, cols)[:9]], cells, rows, cols)
    assert assert_twins_agree(cells, rows, cols, *click) > len(cells) / 2


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("shift", range(3))
def test_a_flood_crosses_the_very_corner_of_a_tile(mirrored, shift):
    """The first tile's last cell is (63, 62). The line passes it, or the cell on either side."""
    cells = bytearray(b"W" * 130 * 130)
    cols = {row: 124 + shift - row if mirrored else row - 2 + shift for row in range(2, 124)}
    for row, col in cols.items():
        cells[row * 130 + col] = ord("E")
    assert assert_twins_agree(cells, 130, 130, 2, cols[2]) == 122


@pytest.mark.parametrize("turned", [False, True])
def test_a_corridor_is_followed_to_its_end(turned):
    lines = [["E"] * 135 for _ in range(135)]
    for col in range(3, 135, 4):
        for row in range(132) if col % 8 == 3 else range(3, 135):
            lines[row][col] = "M"
    cells = "".join(map("".join, zip(*lines, strict=True) if turned else lines)).encode()
    assert assert_twins_agree(cells, 135, 135, 0, 0) == cells.count(b"E")


@pytest.mark.parametrize("seed", range(12))
def test_floods_between_long_walls_agree(seed):
    rng, side = random.Random(seed), 200
    cells = bytearray(b"E" * side * side)
    for _ in range(60):
        start, step, letter = (
            rng.randrange(side * side),
            rng.choice([1, side, side]),
            rng.choice(b"MW"),
        )
        for cell in range(start, side * side, step)[: rng.randrange(150)]:
            cells[cell] = letter
    clicks = [divmod(rng.randrange(side * side), side) for _ in range(4)]
    assert assert_twins_agree(cells, side, side, *best_of(clicks, cells, side, side)) > side


def test_a_tile_that_is_entered_from_above_and_from_the_side_at_once_floods_both_ways():
    cells = bytearray(b"W" * 128 * 128)
    cells[100::128] = b"E" * 128  # straight down through the last tile
    cells[10 * 128 + 10 : 10 * 128 + 100] = b"E" * 90  # a branch that goes west,
    cells[10 * 128 + 10 : 90 * 128 : 128] = b"E" * 80  # down,
    cells[90 * 128 + 10 : 90 * 128 + 80] = b"E" * 70  # and east into that tile
    assert assert_twins_agree(cells, 128, 128, 0, 100) == cells.count(b"E")


@given(SIDES, SIDES, st.integers(0, 2**32))
def test_the_kernel_stays_inside_a_buffer_of_any_bytes(rows, cols, seed):
    rng = random.Random(seed)
    memory = bytearray(b"E" * (rows * cols + 256))
    board = Board.wrap(memoryview(memory)[128:-128], (rows, cols))
    for _ in range(rows * cols // 10):
        memory[128 + rng.randrange(rows * cols)] = rng.randrange(256)
    for _ in setups():
        board.click(rng.randrange(rows), rng.randrange(cols))
    assert memory[:128] == memory[-128:] == b"E" * 128


@pytest.mark.parametrize("beyond", [b"", b"M", b"M" + b"W" * 40], ids=["edge", "mine", "inland"])
@pytest.mark.parametrize(("across", "backwards"), list(product([False, True], repeat=2)))
def test_a_flood_that_ends_near_the_edge_of_its_window(across, backwards, beyond):
    for reach in (6, 7, 8, 9, 30, 31, 32, 33):
        line = b"W" * 70 + b"E" * (reach + 1) + beyond
        shape = (1, len(line)) if across else (len(line), 1)
        click = len(line) - 71 if backwards else 70
        cells = line[::-1] if backwards else line
        assert assert_twins_agree(cells, *shape, *divmod(click, shape[1])) == reach + 1


@pytest.mark.parametrize("cols", [65, 127, 3971])
def test_a_mine_counts_from_a_last_col_that_is_all_of_its_tile(cols):
    cells = b"E" * (cols - 1) + b"M"
    assert assert_twins_agree(cells, 1, cols, 0, 0) == cols - 1


def test_every_count_that_a_flood_can_reveal_is_right_across_a_corner_of_four_strips():
    cols, first = 3975, 3969  # the first col of the second strip
    start = bytearray(b"W" * 66 * cols)
    start[63 * cols : 63 * cols + first] = b"E" * first
    start[64 * cols + first] = ord("E")
    for mines in range(32):
        cells = bytearray(start)
        for bit, (row, right) in enumerate([(63, 1), (64, 1), (65, 1), (65, 0), (65, -1)]):
            cells[row * cols + first + right] = b"WM"[mines >> bit & 1]
        for setup in setups():
            ours = bytearray(cells)
            assert twin.click(ours, 66, cols, 63, 0) == first + 1
            assert ours[64 * cols + first] == b"B12345"[mines.bit_count()], setup


@pytest.mark.parametrize("cols", [1, 2, 7, 10])
def test_a_flood_in_the_middle_of_a_narrow_board_lists_its_own_rows(cols):
    cells = b"W" * 300 * cols + bytes(field(400, cols, 0, 0, seed=0)) + b"M" * 300 * cols
    assert assert_twins_agree(cells, 1000, cols, 500, 0) == 400 * cols


@pytest.mark.parametrize("cols", [1, 2, 10])
def test_a_flood_that_stops_short_of_the_last_row_of_a_narrow_board(cols):
    cells = b"E" * 98 * cols + b"M" * cols + b"E" * cols
    assert assert_twins_agree(cells, 100, cols, 0, 0) == 98 * cols


def test_a_corridor_that_is_crossed_in_one_step_is_not_lost_when_the_flood_comes_back():
    cells = bytearray(b"W" * 200 * 130)
    cells[5::130] = b"E" * 200  # straight down through four tiles,
    cells[199 * 130 + 5 : 199 * 130 + 50] = b"E" * 45  # east,
    for row in range(70, 199):  # and up again, on a broad and ragged front
        cells[row * 130 + 10 + row % 2 : row * 130 + 50] = b"E" * (40 - row % 2)
    assert assert_twins_agree(cells, 200, 130, 0, 5) == cells.count(b"E")


@pytest.mark.parametrize("first", [0, 62 * 1000 + 5, 62 * 3960], ids=["west", "inland", "east"])
def test_a_long_flood_that_is_a_small_part_of_its_board(first):
    """It enters 50 of 4,010 tiles: enough to read 16 at a time, and too few to be large."""
    cols, length = 62 * 4010, 62 * 50
    start = b"W" * first + b"E" * length + b"W" * (cols - first - length)
    for setup in setups():
        for col in (first, first + length - 1):
            cells = bytearray(start)
            assert twin.click(cells, 1, cols, 0, col) == length, setup
            assert cells == start.replace(b"E", b"B"), setup
