"""A replay that is written reads back as the same game, here and in ms_toollib, or is refused."""

import copy
import os
import pickle
from pathlib import Path

import pytest
import toollib
from recorders import LAYOUT, LOST, RECORDERS, WON, WON_MOVES, Take, evf, rawvf, rmv, script_of

from sweepcore import Replay, review
from sweepcore.formats import Action, replays

each_suffix = pytest.mark.parametrize("suffix", [".evf", ".rawvf"])

# A middle chord before the start, a question mark, and clicks of each kind that do nothing.
WASTEFUL = Take(
    LAYOUT,
    [
        *[(0, event, 3, 0) for event in ("rc", "rr", "mc", "mr")],
        *[(50, event, 0, 7) for event in ("lc", "lr", "lc", "lr", "rc", "rr", "mc", "mr")],
        *[(70_000, event, 7, 7) for event in ("rc", "rr") * 3],
        *[(70_010, event, 9, 9) for event in ("lc", "lr", "rc", "rr", "mc", "mr")],
        *[(time + 70_020, *rest) for time, *rest in script_of(WON_MOVES[2:])],
    ],
    marks=True,
)


def facts(replay):
    names = "board", "moves", "times", "seconds", "won", "clicks", "player", "date"
    return [getattr(replay, name) for name in names], replay.game().view(), replay.game().notes


def saved(replay, path):
    replay.save(path)
    return Replay.load(path)


def samples():
    for write in RECORDERS.values():
        yield from (Replay.parse(write(take)) for take in (WON, LOST))
    yield Replay.parse(rawvf(WASTEFUL))
    yield Replay.parse(rawvf(WON, size=1000))
    yield Replay.parse(rawvf(WON._replace(script=script_of(WON_MOVES[:3])), ending="defeat"))
    yield Replay.parse(evf(WON._replace(player="张三 Ñ".encode())))
    yield Replay.parse(rmv(Take(LAYOUT, script_of(WON_MOVES[:1] + WON_MOVES[2:])), flags=[(3, 0)]))
    clicks = [("click" if kind == "chord" else kind, *cell) for kind, *cell in WON_MOVES]
    yield Replay.parse(rawvf(Take(LAYOUT, script_of(clicks)), "SuperClick: On\n"))


@each_suffix
def test_every_format_converts_and_converts_again(suffix, tmp_path):
    for replay in samples():
        again = saved(replay, tmp_path / f"a{suffix}")
        assert facts(again) == facts(replay)
        again.save(tmp_path / f"b{suffix.upper()}")
        assert len({(tmp_path / name).read_bytes() for name in os.listdir(tmp_path)}) == 1


def test_ms_toollib_reads_the_same_game_with_no_claim_to_be_official_or_fair(tmp_path):
    pytest.importorskip("ms_toollib")
    games = {str(tmp_path / f"{number}.evf"): one for number, one in enumerate(samples())}
    for path, replay in games.items():
        replay.save(path)
    assert toollib.read_all(list(games)) == list(map(toollib.expected, games.values()))


def test_clicks_that_did_nothing_are_kept(tmp_path):
    assert saved(Replay.parse(rawvf(WASTEFUL)), tmp_path / "a.evf").clicks == (5, 6, 3, 6)


@each_suffix
@pytest.mark.parametrize("name", ["avf", "evf 3", "evf 4", "mvf 0.97", "mvf 0.96", "rmv 1"])
def test_the_path_of_the_pointer_is_kept(name, suffix, tmp_path):
    script = [*WON.script[:2], (40, "mv", 1, 2), (70, "mv", 5, 4), *WON.script[2:]]
    Replay.parse(RECORDERS[name](WON._replace(script=script))).save(path := tmp_path / f"a{suffix}")
    recording = replays.read_recording(path.read_bytes(), path=True)
    size, events = recording.cell_pixels, replays.EVENT.iter_unpack(recording.events)
    moves = [(time, y // size, x // size) for time, action, x, y in events if action == Action.MOVE]
    assert moves[:3] == [(40, 1, 2), (70, 5, 4), (100, 3, 0)]


def test_a_converted_evf_says_so_and_drops_the_claims_and_the_checksum(tmp_path):
    data = bytearray(evf(WON))
    data[1] |= 0x60
    Replay.parse(data).save(tmp_path / "a.evf")
    data = (tmp_path / "a.evf").read_bytes()
    assert data[:2] == b"\4\x88" and data.endswith(b"\0\0\0")
    assert b"sweepcore\0sweepcore\0utf-8\0Ada\0\0\0\0\0" in data


@pytest.mark.solver
@each_suffix
def test_help_is_still_told_of(suffix, tmp_path):
    replay = Replay.parse(rawvf(WON, "Mode: Cheat (hinted)\n"))
    assert str(review(saved(replay, tmp_path / f"a{suffix}"))).endswith("had help: the odds.")


@pytest.mark.parametrize("mode", [1, 3, 6, 9])
def test_an_evf_keeps_the_mode(mode, tmp_path):
    replay = Replay.parse(evf(LOST._replace(mode=mode)))
    assert facts(saved(replay, tmp_path / "a.evf")) == facts(replay)
    assert replays.read_recording((tmp_path / "a.evf").read_bytes()).mode == mode


FLOODED = Take(["EEEEM"], script_of([("flag", 0, 1), ("click", 0, 0)]))
WIDE = Take(["E" * 255 + "M"], script_of([("click", 0, 0)]))


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (evf(WON), "a.avf", "'.avf' names no format that a replay is written in; use .evf or"),
        (evf(WON), "a", "'' names no format"),
        (rawvf(WIDE), "a.evf", ".evf cannot hold this game: it has 1 rows and 256 cols"),
        (rawvf(FLOODED, "Program: LlamaSweeper\n"), "a.evf", "a flood took off a flag"),
        (evf(WON._replace(mode=9)), "a.rawvf", "moved or added mines"),
        (evf(WON._replace(player=b"a\nMarks: On")), "a.rawvf", "name has a line break"),
        (evf(WON._replace(player=b"a\t")), "a.rawvf", "name would not read back the same"),
        (rawvf(WON._replace(player=b"a\0b")), "a.evf", "name has a zero byte"),
        (rawvf(WON._replace(script=script_of(WON_MOVES, 2**31))), "a.evf", "more than 49 days"),
    ],
    ids=range(9),
)
def test_what_a_format_cannot_hold_is_refused_and_the_old_file_stays(data, name, cause, tmp_path):
    (tmp_path / name).write_text("old")
    with pytest.raises(ValueError, match=cause):
        Replay.parse(data).save(tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_pickled_replay_can_be_written_but_one_of_an_old_release_says_why_not(tmp_path):
    replay = Replay.parse(rawvf(WASTEFUL))
    assert facts(saved(pickle.loads(pickle.dumps(replay)), tmp_path / "a.evf")) == facts(replay)
    old = pickle.loads((Path(__file__).parents[1] / "data/pickles-0.2/replay.pickle").read_bytes())
    assert old.date is None
    with pytest.raises(ValueError, match="load its file again"):
        old.save(tmp_path / "a.evf")


def test_a_copy_of_a_subclass_keeps_its_attributes():
    class Labelled(Replay):
        pass

    replay = Labelled.parse(evf(WON))
    replay.label = "best"
    assert (copy.deepcopy(replay).label, facts(copy.copy(replay))) == ("best", facts(replay))
