"""Most replays have no signature, and nor has an .mbf, yet each is told from the other."""

import random

import pytest
from recorders import (
    LAYOUT,
    RECORDERS,
    WON,
)

from sweepcore import Board, Replay
from sweepcore.formats import replays


@pytest.mark.parametrize("name", RECORDERS)
def test_a_replay_is_told_from_a_board(name):
    assert replays.holds_replay(RECORDERS[name](WON))


@pytest.mark.parametrize("name", ["avf", "evf 1", "evf 2", "rmv 1", "rmv 2", "mvf 2007"])
def test_a_replay_with_the_length_of_an_mbf_is_still_a_replay(name):
    data = RECORDERS[name](WON._replace(player=b""))
    data = data[:2] + b"\2\0" + data[4:] if name == "avf" else data  # these two are random
    data = data.ljust(4 + 2 * int.from_bytes(data[2:4]), b" ")
    assert len(data) == 4 + 2 * int.from_bytes(data[2:4])
    assert Replay.parse(data).won and Board.parse(data) == Board(LAYOUT)


def test_an_mbf_that_also_reads_as_an_evf_is_a_board():
    mines = [(1, 0), (0, 5), (0, 1), (1, 1), (1, 2), (1, 3), *((0, row) for row in range(10, 19))]
    mines += [(2, row) for row in range(242)]
    data = bytes([3, 248, 1, 1, *(byte for mine in mines for byte in mine)])
    assert replays._evf.read(data).layout.rows == 1
    assert Board.parse(data).shape == (248, 3)


def test_a_damaged_mbf_is_not_taken_for_a_replay():
    assert not replays.holds_replay(bytes([8, 8, 0, 3, 7, 0, 0, 7, 9, 9]))


def test_a_board_file_is_never_taken_for_a_replay():
    generator = random.Random(1)
    for seed in range(150):
        rows, cols = (generator.choice([1, 2, 4, 8, 16, 30, 52]) for _ in "rc")
        board = Board.random(rows, cols, generator.randrange(min(rows * cols, 300)), seed=seed)
        mines = [(r, c) for r in range(rows) for c in range(cols) if board[r, c] == "M"]
        mbf = bytes([cols, rows, *len(mines).to_bytes(2), *(n for r, c in mines for n in (c, r))])
        texts = [str(board).encode(name) for name in ("ascii", "utf-16-be", "utf-32-be", "utf-32")]
        assert not any(map(replays.holds_replay, [mbf, *texts, f"Width: {cols}\n{board}"]))
