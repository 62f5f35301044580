"""Each format's date, in the reader's time zone. A damaged one does not spoil the game."""

import struct
import time
from datetime import UTC, datetime

import pytest
from recorders import WON, avf, evf, mvf, rawvf, rmv

from sweepcore import Replay

INSTANT = datetime(2024, 8, 10, 18, 6, 28, tzinfo=UTC)
SECONDS = 1723313188


@pytest.fixture(autouse=True)
def five_hours_west(monkeypatch):
    """Windows cannot change the zone of a running process, so there the tests use its own."""
    reset = getattr(time, "tzset", lambda: None)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "WEST5")
        reset()
        yield
    reset()


def in_avf(text, take=WON):
    return avf(take).replace(b"1.2.2020.10:00:00:0000", text)


def in_evf_3(text):
    return evf(WON, 3).replace(b"unique\0001\0", b"unique\0" + text + b"\0")


def in_evf_4(microseconds):
    return evf(WON).replace(b"XX" + bytes(8), b"XX" + microseconds.to_bytes(8))


def in_mvf(version, *fields):
    old, new = (struct.pack(">BBH3B", *one) for one in ((1, 2, 2007, 10, 0, 0), fields))
    return mvf(WON, version).replace(old, new)


def in_rmv(version, seconds):
    return rmv(WON, version).replace(b"nick" + bytes(4), b"nick" + seconds.to_bytes(4))


def in_rawvf(text):
    return rawvf(WON, f"Timestamp: {text}\n")


@pytest.mark.parametrize(
    "data",
    [
        in_evf_3(b"%d000000" % SECONDS),
        in_evf_3(b"%d000" % SECONDS),
        in_evf_4(SECONDS * 10**6),
        in_rmv(1, SECONDS),
        in_rmv(2, SECONDS),
        in_rawvf(SECONDS),
        in_rawvf("2024-08-10T18:06:28.000Z"),
        in_rawvf("2024-08-10 20:06:28+02:00"),
    ],
    ids=range(8),
)
def test_an_instant_is_given_in_the_readers_zone(data):
    date = Replay.parse(data).date
    assert date == INSTANT and date.utcoffset() == INSTANT.astimezone().utcoffset()


@pytest.mark.parametrize(
    ("data", "milliseconds"),
    [
        (in_avf(b"3.9.2015.17:00:08:6660"), 660),
        (in_avf(b"3.9.2015.17:00:08:081"), 81),
        (in_avf(b"3.9.2015.17:00:08:081", WON._replace(layout=[*WON.layout, "M" * 8])), 81),
        (in_evf_3(b"3.9.2015.17:00:08:6660"), 660),
        (in_mvf("0.97", 9, 3, 2015, 17, 0, 8), 0),
        (in_mvf("2007", 9, 3, 2015, 17, 0, 8), 0),
        (in_rawvf("3.9.2015.17:00:08:6660"), 660),
        (in_rawvf("2015-09-03 17:00:08"), 0),
    ],
    ids=range(8),
)
def test_a_wall_clock_keeps_its_digits_and_its_instant_when_written(data, milliseconds, tmp_path):
    replay = Replay.parse(data)
    assert replay.date.replace(tzinfo=None) == datetime(2015, 9, 3, 17, 0, 8, milliseconds * 1000)
    replay.save(tmp_path / "a.evf")
    assert Replay.load(tmp_path / "a.evf").date == replay.date < INSTANT


@pytest.mark.parametrize(
    "data",
    [
        in_avf(b"3.17:00:08:6660"),  # Before Arbiter 0.46.1 there is no month and no year.
        in_avf(b"31.2.2015.17:00:08:6660"),
        in_avf(b"3.9.2015.17:\xff0:08:6660"),
        in_evf_3(b""),
        in_evf_3(b"9" * 5000),
        in_evf_4(0),
        in_evf_4(2**64 - 1),
        in_mvf("2007", 9, 0, 2015, 17, 0, 8),  # Clone 2007 sometimes saves day 0.
        in_mvf("0.97", 9, 3, 65535, 17, 0, 8),
        mvf(WON, "0.96"),
        in_rmv(2, 0),
        in_rawvf("2015-09-?? 17:00:08"),
        in_rawvf("03/09/2015 17:00"),
        in_rawvf("9999-12-31T23:59:59-23:00"),
        in_rawvf("20150903170008"),
        rawvf(WON),
    ],
    ids=range(16),
)
def test_a_date_that_is_missing_partial_or_damaged_is_none(data):
    replay = Replay.parse(data)
    assert replay.date is None and replay.won
