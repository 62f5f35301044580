"""Board.click on flat buffers, against compiled peers."""

import timeit
from concurrent.futures import ThreadPoolExecutor

import ms_toollib
import numpy as np
import peers
import pytest
import report
import workloads
from workloads import TOOLLIB_HIDDEN, E

from sweepcore import Board

CONTENDERS = ["sweepcore", "C stack fill", "OpenCV", "SciPy"]


def race(measure, plain_fill, table, row, contender, workload, per=1):
    """Every contender plays on the same memory, which is filled afresh before each round."""
    cells, click, expected = workload
    memory = np.frombuffer(bytearray(cells), np.uint8).reshape(cells.shape)
    board, scratch = Board.wrap(memory), (np.empty_like(cells), np.empty_like(cells))
    run = {
        "sweepcore": lambda _: board.click(*click),
        "C stack fill": lambda _: plain_fill.click(memory, *click),
        "OpenCV": lambda _: peers.opencv(memory, click, scratch),
        "SciPy": lambda _: peers.scipy_label(memory, click),
        "memcpy": lambda _: np.copyto(memory, expected),
    }[contender]

    def fresh():
        np.copyto(memory, cells)

    def check(*_):
        assert np.array_equal(memory, expected)

    once = timeit.timeit(lambda: run(None), fresh, number=1)
    rounds = min(max(int(0.7 / once), 3), 1000, 10**9 // cells.size)  # about the same time each
    measure(table, row, contender, fresh=fresh, run=run, check=check, rounds=rounds, per=per)


@pytest.mark.parametrize("contender", [*CONTENDERS, "memcpy"])
@pytest.mark.parametrize("name", workloads.FIELDS)
@pytest.mark.parametrize("side", [1000, 4096])
def test_board(measure, plain_fill, side, name, contender):
    table = f"Board.click, {side}x{side}"
    race(measure, plain_fill, table, name, contender, workloads.field(name, side))


@pytest.mark.parametrize("name", workloads.FIELDS)
def test_board_by_ms_toollib(measure, name):
    cells, click, expected = workloads.field(name, 1000)
    layout, shown = workloads.toollib_layout(cells), workloads.toollib_view(Board(expected).view())

    def check(_, result):
        assert result == shown

    measure(
        "Board.click, 1000x1000",
        name,
        "ms_toollib",
        fresh=lambda: [[TOOLLIB_HIDDEN] * 1000 for _ in range(1000)],
        run=lambda view: ms_toollib.refresh_board(layout, view, [click]),
        check=check,
        rounds=3,
    )


@pytest.mark.parametrize("contender", CONTENDERS)
@pytest.mark.parametrize("side", [100, 316, 1000, 3162, 10_000])
def test_scale(measure, plain_fill, side, contender):
    workload = workloads.field("5% mines", side)
    revealed = np.count_nonzero(workload.cells != workload.expected)
    race(measure, plain_fill, report.SCALE, f"{side * side:,} cells", contender, workload, revealed)


@pytest.mark.parametrize("side", [256, 32768])
@pytest.mark.parametrize("place", ["inside a tile", "across four tiles"])
def test_small_opening(measure, place, side):
    corner = side // 2 + (20 if place == "inside a tile" else -5)
    memory = np.frombuffer(bytearray([E]) * side**2, np.uint8).reshape(side, side)
    patch = memory[corner : corner + 11, corner : corner + 11]
    walled = np.pad(np.full((9, 9), E, np.uint8), 1, constant_values=workloads.M)
    board, expected = Board.wrap(memory), workloads.opening(walled).expected

    def check(_, changed):
        assert changed == 81 and np.array_equal(patch, expected)

    measure(
        "Board.click, a 9x9 opening",
        place,
        f"{side}x{side}",
        fresh=lambda: np.copyto(patch, walled),
        run=lambda _: board.click(corner + 5, corner + 5),
        check=check,
        rounds=20_000,
    )


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("side", [4096, 8192])
def test_two_boards(measure, side, threads):
    cells, click, expected = workloads.field("5% mines", side)

    def check(boards, _):
        assert all(np.array_equal(board, expected) for board in boards)

    with ThreadPoolExecutor(threads) as pool:
        measure(
            "Two boards",
            f"{side}x{side}, 5% mines",
            "one thread" if threads == 1 else "two threads",
            fresh=lambda: [Board(cells), Board(cells)],
            run=lambda boards: list(pool.map(lambda board: board.click(*click), boards)),
            check=check,
            rounds=20,
        )


@pytest.mark.parametrize("contender", ["sweepcore", "one bytes.translate"])
@pytest.mark.parametrize("suffix", [".txt", ".csv", ".json"])
def test_load(measure, tmp_path, suffix, contender):
    board, path = Board(workloads.field("5% mines", 4096).cells), tmp_path / f"board{suffix}"
    board.save(path)
    data, table = path.read_bytes(), bytes(range(256)).lower()

    def check(_, result):
        assert result == (board if contender == "sweepcore" else data.lower())

    run = Board.load if contender == "sweepcore" else lambda _: data.translate(table)
    measure(
        "Board.load, 4096x4096",
        suffix,
        contender,
        fresh=lambda: path,
        run=run,
        check=check,
        rounds=7,
    )
