"""Each limit from both sides, lowered where the real one is huge."""

import io
import os
from unittest.mock import Mock

import pytest

from sweepcore import BoardError
from sweepcore.formats import (
    _limits,
    _links,
    _rows,
    decode,
    read_board,
    read_cases,
    read_file,
    read_position,
    read_stream,
    write_board,
)


@pytest.mark.parametrize(
    ("limit", "value", "read", "text", "unit"),
    [
        ("MAX_BYTES", 6, read_board, b"EE\nEM\n", "bytes"),
        ("MAX_BYTES", 2, decode, "EM", "bytes"),
        ("MAX_BYTES", 3, lambda data: read_stream(io.BytesIO(data)), b"EEM", "bytes"),
        ("MAX_ROWS", 3, read_board, "\n.\n*\n", "lines"),
        ("MAX_ROWS", 3, read_board, "E\nE\nM", "lines"),
        ("MAX_ROWS", 4, read_board, '# one\n["EE", # two\n"EM"]', "rows and comments"),
        ("MAX_CASES", 3, read_cases, '[["E"]] [0,0]\n' * 3, "cases"),
        ("MAX_POSITION_CELLS", 4, read_position, "1H\nHH", "cells"),
        ("MAX_TITLE_LINES", 3, read_board, "A title\n" * 3 + "EM", "lines"),
    ],
)
def test_a_file_may_reach_a_limit_but_not_pass_it(monkeypatch, limit, value, read, text, unit):
    expected = read(text)
    monkeypatch.setattr(_limits, limit, value)
    assert read(text) == expected
    monkeypatch.setattr(_limits, limit, value - 1)
    with pytest.raises(BoardError, match=f"past the limit of {value - 1} {unit}"):
        read(text)


@pytest.mark.parametrize("link", ["b=32&m=40", "https://a.example/?b=32&m=40", "3x2:0,1,u20\n"])
def test_a_link_may_reach_its_limit_but_not_pass_it(monkeypatch, link):
    monkeypatch.setattr(_links, "_MAX_LENGTH", len(link))
    assert read_board(link) == (b"EEMEEE", 2, 3)
    monkeypatch.setattr(_links, "_MAX_LENGTH", len(link) - 1)
    with pytest.raises(BoardError, match=f"link is past the limit of {len(link) - 1} characters"):
        read_board(link)


def test_a_row_is_not_read_again_for_each_empty_line_below_it(monkeypatch):
    monkeypatch.setattr(_rows, "read", read := Mock(wraps=_rows.read))
    assert read_board("2 3\nEEM" + "\n" * 100 + "EEE") == (b"EEMEEE", 2, 3)
    assert read.call_count < 10


def test_a_line_too_long_for_a_title_is_a_row():
    title = "A title".ljust(_limits.MAX_TITLE_BYTES, ",")
    assert read_board(f"{title}\nEM") == (b"EM", 1, 2)
    with pytest.raises(BoardError, match="line 1, column 1: 'A' is not a cell letter"):
        read_board(f"{title},\nEM")


@pytest.mark.parametrize("cells", [b"EEMEEE", b"12MEEE"])
@pytest.mark.parametrize("suffix", [".txt", ".csv", ".json"])
@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_ROWS"])
def test_only_what_can_be_read_back_is_written(monkeypatch, cells, suffix, limit):
    needed = len(write_board(cells, 3, 2, suffix)) if limit == "MAX_BYTES" else 3
    monkeypatch.setattr(_limits, limit, needed)
    assert read_board(write_board(cells, 3, 2, suffix)) == (cells, 3, 2)
    monkeypatch.setattr(_limits, limit, needed - 1)
    with pytest.raises(ValueError, match="could not be read back"):
        write_board(cells, 3, 2, suffix)


def test_a_regular_file_past_the_limit_is_not_read_at_all(monkeypatch, tmp_path):
    path = tmp_path / "board.txt"
    path.write_bytes(b"EEM")
    monkeypatch.setattr(_limits, "MAX_BYTES", 3)
    assert read_file(path) == b"EEM"
    monkeypatch.setattr(_limits, "MAX_BYTES", 2)
    with path.open("rb") as file:
        with pytest.raises(BoardError, match="past the limit of 2 bytes"):
            read_stream(file)
        assert file.tell() == 0


@pytest.mark.skipif(not os.path.exists("/dev/zero"), reason="no endless device")
def test_an_endless_file_is_refused(monkeypatch):
    monkeypatch.setattr(_limits, "MAX_BYTES", 3_000_000)
    with pytest.raises(BoardError, match="past the limit of 3,000,000 bytes"):
        read_file("/dev/zero")


@pytest.mark.parametrize("filler", ["[", "(", " ", "1", "e ", '"', "E,", "`"])
@pytest.mark.parametrize("start", ["", "E\n", '[["E",', '["E"] (', '["E"] mines:'])
def test_a_long_run_of_one_thing_is_refused_without_overflowing_the_stack(start, filler):
    with pytest.raises(BoardError):
        read_position(start + filler * 10_000 + "\n!")
