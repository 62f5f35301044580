import copy
import mmap
import pickle

import numpy as np
import pytest
from helpers import lists
from hypothesis import given
from hypothesis import strategies as st

from sweepcore import Board, BoardError, measure
from sweepcore._compiled import twin
from sweepcore.reference import twin as python_twin

pytestmark = pytest.mark.usefixtures("backend")

LETTERS = np.array(lists("EEM EW1"))


@pytest.mark.parametrize(
    "cells",
    [
        lists("EEM EW1"),
        ("EEM", "EW1"),
        [b"EEM", tuple("EW1")],
        LETTERS,
        list(LETTERS),
        LETTERS.astype("S1"),
        np.asfortranarray(LETTERS.astype("S1").view("u1")),
        Board(["EEM", "EW1"]),
    ],
)
def test_a_board_copies_what_it_is_given(cells):
    board = Board(cells)
    assert (board.shape, str(board), board.tolist()) == ((2, 3), "EEM\nEW1", lists("EEM EW1"))
    assert board.click(0, 0) == 3
    assert str(Board(cells)) == "EEM\nEW1"


@pytest.mark.parametrize(
    ("cells", "kind", "message"),
    [
        ([], BoardError, "no rows"),
        (np.zeros((2, 0), "u1"), BoardError, "row 0, col 0: the row is empty"),
        (["EE", ""], BoardError, "row 1, col 0: the row is empty"),
        (["EE", "E"], BoardError, "row 1, col 1: "),
        (["EE", "Em"], BoardError, "row 1, col 1: 'm' is not a cell letter"),
        (["E\u0415"], BoardError, "row 0, col 1: "),
        ([["EE", ""]], BoardError, "row 0, col 0: 'EE'"),
        ([["E", 1]], BoardError, "row 0, col 1: 1 "),
        (np.zeros((1, 1), "u1"), BoardError, "row 0, col 0: 0 "),
        ("EE", TypeError, "Board.parse"),
        (None, TypeError, "not NoneType"),
        ([1], TypeError, "row 0"),
    ],
)
def test_a_malformed_board_is_refused(cells, kind, message):
    with pytest.raises(kind, match=message):
        Board(cells)


@pytest.mark.parametrize("method", ["click", "flag", "waves"])
def test_a_cell_must_be_two_integers_on_the_board(method):
    board = Board(["EE"])
    for cell, kind in [((0, -1), IndexError), ((2**70, 0), IndexError), ((0.0, 0), TypeError)]:
        with pytest.raises(kind):
            getattr(board, method)(*cell)
        with pytest.raises(kind):
            board[cell]
    assert str(board) == "EE"


def test_a_flag_toggles_and_shows_the_same_on_a_mine():
    board = Board(["EM1BX"])
    assert [board.flag(0, col) for col in range(5)] == [1, 1, 0, 0, 0]
    assert (str(board), board.view()) == ("WF1BX", [[-3, -3, 1, 0, -2]])
    assert board.click(0, 0) == 0
    assert board.flag(0, 0) == board.flag(0, 1) == 1
    assert (str(board), board.view()) == ("EM1BX", [[-1, -1, 1, 0, -2]])


def test_waves_are_rings_that_go_round_obstacles_and_change_nothing():
    board = Board(["EWE", "EWE", "EEE"])
    assert board.waves(0, 0) == [[(0, 0)], [(1, 0)], [(2, 0), (2, 1)], [(1, 2), (2, 2)], [(0, 2)]]
    assert board.waves(0, 1) == []
    assert Board(["M"]).waves(0, 0) == [[(0, 0)]]
    assert board == Board(["EWE", "EWE", "EEE"])


@pytest.mark.parametrize(
    ("drawing", "clicks"),
    [("E", 1), ("M", 0), ("EEE EME EEE", 8), ("EEMEE", 2), ("B1XWFE", 3), ("EMEEE EEEEE", 4)],
)
def test_3bv_counts_openings_and_lone_digits_from_the_start(drawing, clicks):
    board = Board(drawing.split())
    assert board.bbbv() == clicks
    assert str(board).split() == drawing.split()


@pytest.mark.parametrize("shape", [(130, 140), (1, 3000), (900, 4)])
@pytest.mark.parametrize("percent", [1, 10])
def test_3bv_of_openings_that_cross_tiles_is_what_measure_counts(shape, percent):
    board = Board.random(*shape, shape[0] * shape[1] * percent // 100, seed=1)
    assert board.bbbv() == measure(board).bbbv


def test_wrap_plays_in_place():
    with mmap.mmap(-1, 6) as mapped:
        mapped[:] = b"EEMEEE"
        array = np.frombuffer(b"EEMEEE", "S1").reshape(2, 3)
        for buffer, shape in [
            (bytearray(b"EEMEEE"), (2, 3)),
            (mapped, (2, 3)),
            (array.copy(), None),
            (array.view("u1").copy(), (2, 3)),
        ]:
            assert Board.wrap(buffer, shape).click(0, 0) == 4
            assert bytes(buffer) == b"B1MB1E"


@pytest.mark.parametrize(
    ("buffer", "shape", "kind", "message"),
    [
        (b"EE", (1, 2), TypeError, "read-only"),
        (np.full((2, 4), 69, "u1")[:, ::2], None, ValueError, "strided"),
        (np.full((2, 2), 69, "i4"), None, TypeError, "one byte a cell"),
        ([["E"]], None, TypeError, "one byte a cell"),
        (bytearray(b"EE"), None, ValueError, "needs shape"),
        (bytearray(b"EE"), 2, TypeError, "shape must be"),
        (bytearray(b"EEE"), (1, 2), BoardError, "does not fit"),
        (bytearray(b"EE"), (-1, -2), BoardError, "does not fit"),
        (np.full((2, 3), 69, "u1"), (3, 2), BoardError, "does not fit"),
        (bytearray(), (0, 0), BoardError, "no rows"),
        (bytearray(b"E" * 599_999 + b"?"), (600, 1000), BoardError, "row 599, col 999: '.'"),
    ],
    ids=range(11),
)
def test_wrap_refuses(buffer, shape, kind, message):
    with pytest.raises(kind, match=message):
        Board.wrap(buffer, shape)


def test_a_buffer_cannot_be_resized_until_its_board_is_gone():
    buffer = bytearray(b"EE")
    board = Board.wrap(buffer, (1, 2))
    with pytest.raises(BufferError):
        buffer.clear()
    del board
    buffer += b"?"
    with pytest.raises(BoardError) as kept_traceback:
        Board.wrap(buffer, (1, 3))
    buffer.clear()
    assert kept_traceback.tb


def test_numpy_sees_the_cells_without_a_copy_and_cannot_write_them():
    board = Board(["EEM"])
    array = np.asarray(board)
    board.click(0, 0)
    del board
    assert (array.dtype, array.shape, array.tobytes()) == (np.uint8, (1, 3), b"B1M")
    with pytest.raises(ValueError, match="read-only"):
        array[0, 0] = 0


@pytest.mark.parametrize(
    "duplicate", [Board.copy, copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))]
)
def test_copies_are_equal_and_independent(duplicate):
    board = Board.wrap(bytearray(b"EEME"), (1, 4))
    other = duplicate(board)
    assert other == board != Board(["EE", "ME"])
    other.click(0, 0)
    assert other != board == Board(["EEME"])


def test_repr_is_a_constructor_call_until_that_is_long():
    assert repr(Board(["EM", "1E"])) == "Board(['EM', '1E'])"
    assert repr(Board.random(900, 1000, 0)) == "<Board of 900 rows and 1000 cols>"


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".json", ".mbf"])
def test_a_saved_board_loads(tmp_path, suffix):
    board = Board.random(7, 9, 12, seed=1)
    board.save(tmp_path / f"board{suffix}")
    assert Board.load(str(tmp_path / f"board{suffix}")) == board == Board.parse(str(board))


@pytest.mark.parametrize(
    ("arguments", "seed", "kind"),
    [
        ((0, 1, 0), 0, ValueError),
        ((2, 2, 5), 0, ValueError),
        ((2, 2, -1), 0, ValueError),
        ((2**16, 2**16 + 1, 0), 0, ValueError),
        ((2, 2, 1), -1, ValueError),
        ((2, 2, 1), 2**64, ValueError),
        ((2, 2, 1), "1", TypeError),
        ((2.0, 2, 1), 0, TypeError),
    ],
)
def test_random_refuses_the_impossible(arguments, seed, kind):
    with pytest.raises(kind):
        Board.random(*arguments, seed=seed)


@given(st.integers(1, 9), st.integers(1, 9), st.sampled_from([0, 1, 9]), st.data())
def test_the_twins_deal_alike(rows, cols, spare, data):
    first = data.draw(st.integers(0, rows * cols - 1))
    mines = data.draw(st.integers(0, max(rows * cols - spare, 0)))
    seed = data.draw(st.integers(0, 2**64 - 1))
    ours, theirs = bytearray(b"E" * rows * cols), bytearray(b"E" * rows * cols)
    twin.deal(ours, rows, cols, mines, seed, first, spare)
    python_twin.deal(theirs, rows, cols, mines, seed, first, spare)
    assert ours == theirs
    assert ours.count(b"M") == mines
    assert twin.child_seed(seed, first) == python_twin.child_seed(seed, first)
