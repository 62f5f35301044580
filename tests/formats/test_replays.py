"""Every replay format and version gives the same game, and refuses what is damaged."""

import random
import re

import pytest
from recorders import (
    LAYOUT,
    LOST,
    LOST_MOVES,
    RECORDERS,
    WON,
    WON_MOVES,
    Take,
    avf,
    evf,
    evfs,
    mvf,
    rawvf,
    rmv,
    script_of,
)

from sweepcore import Board, BoardError, Replay
from sweepcore.formats import replays

each_format = pytest.mark.parametrize("name", RECORDERS)
PLACE = r"^(byte|line) \d+: "


def facts(replay):
    return replay.board, replay.moves, replay.times, replay.seconds, replay.won, replay.clicks


@each_format
@pytest.mark.parametrize(("take", "moves"), [(WON, WON_MOVES), (LOST, LOST_MOVES)])
def test_each_format_gives_the_game(name, take, moves):
    replay = Replay.parse(RECORDERS[name](take))
    times, clicks = (0, 0.1, 0.2, 0.3, 0.4), (3, 1, 1, 4 + take.won)
    assert facts(replay) == (Board(LAYOUT), tuple(moves), times, 0.4, take.won, clicks)
    assert replay.player == ("" if name == "mvf 0.75" else "Ada")


@each_format
def test_long_times(name):
    replay = Replay.parse(RECORDERS[name](WON._replace(script=script_of(WON_MOVES, 150_010))))
    assert (replay.seconds, replay.times[1]) == (600.04, 150.01)


@pytest.mark.parametrize("write", [avf, rmv, evf, mvf, rawvf])
def test_a_wide_board_keeps_its_rows_and_cols(write):
    layout = ["E" * 100, "E" * 98 + "ME", "E" * 100]
    moves = [("click", 0, 90), *(("click", *cell) for cell in [(0, 98), (2, 98), (0, 99), (1, 99)])]
    moves.append(("click", 2, 99))
    replay = Replay.parse(write(Take(layout, script_of(moves))))
    assert (replay.board, replay.moves, replay.won) == (Board(layout), tuple(moves), True)


@each_format
def test_question_marks(name):
    """With marks, three right clicks leave a cell bare; without, they leave a flag."""
    moves = [*WON_MOVES[:-1], *[("flag", 7, 6)] * 3, WON_MOVES[-1]]
    replay = Replay.parse(RECORDERS[name](Take(LAYOUT, script_of(moves), marks=True)))
    assert (replay.won, replay.clicks.right, len(replay.moves)) == (True, 4, 7)


@each_format
def test_a_name_in_any_usual_encoding(name):
    pytest.importorskip("chardet")
    for player, encoding in [
        ("王: é", "utf-8"),
        ("王嘉宁", "gb18030"),
        ("Li 王", "gb18030"),
        ("René", "cp1252"),
        ("Jürgen", "cp1252"),
    ]:
        replay = Replay.parse(RECORDERS[name](WON._replace(player=player.encode(encoding))))
        assert replay.player == ("" if name == "mvf 0.75" else player)


@pytest.mark.parametrize("player", [b"\xff\xfea", b"a\0b", b"\0\0a", b"\x81", b"\xed\xa0\x80"])
def test_a_name_that_is_no_text_does_not_spoil_the_game(player):
    replay = Replay.parse(rmv(WON._replace(player=player)))
    assert replay.won and replay.player.encode()


@each_format
def test_a_cut_off_file_says_where_or_has_lost_nothing(name):
    data = RECORDERS[name](WON)
    whole, accepted = Replay.parse(data), 0
    for size in range(len(data)):
        try:
            replay = Replay.parse(data[:size])
        except BoardError as error:
            assert re.match(PLACE, str(error))
        else:
            assert (facts(replay), replay.player) == (facts(whole), whole.player)
            accepted += 1
    # All that can go unmissed is a line end, Arbiter's notice, or the whole of Clone's checksum.
    assert accepted <= {"avf": 20, "raw": 1, "mvf": 1}.get(name[:3], 0)


@each_format
def test_events_that_end_early_are_not_a_whole_game(name):
    with pytest.raises(BoardError, match=PLACE + ".*events end before the game is won"):
        Replay.parse(RECORDERS[name](WON._replace(script=script_of(WON_MOVES[:-1]))))


@pytest.mark.parametrize("name", ["rmv 1", "evf 3", "mvf 0.97"])
def test_a_result_that_the_events_contradict_is_refused(name):
    with pytest.raises(BoardError, match="says that the game was won, but move 5 has lost it"):
        Replay.parse(RECORDERS[name](LOST._replace(won=True)))


def test_a_game_that_was_given_up_is_unfinished():
    take = Take(LAYOUT, script_of(WON_MOVES[:2]), won=False)
    timed_out = take._replace(script=[*take.script, (999_000, "mv", 0, 0)])
    for data in rmv(take, ending=17), evf(take), rawvf(take, ending="nonstandard"), avf(timed_out):
        replay = Replay.parse(data)
        assert (replay.won, replay.game().status, len(replay.moves)) == (False, "playing", 2)


@each_format
def test_changed_bytes_give_a_game_or_a_board_error(name):
    generator, data, refused = random.Random(name), RECORDERS[name](WON), 0
    for _ in range(60):
        changed = bytearray(data)
        for _ in range(3):
            changed[generator.randrange(len(data))] = generator.choice(b"\0\1\x08\x80\xff9\n")
        try:
            replay = Replay.parse(changed)
        except BoardError as error:
            assert re.match(PLACE, str(error)) and str(error).isprintable()
            refused += 1
        else:
            assert replay.game().moves == replay.moves
    assert refused


@pytest.mark.parametrize(
    ("data", "rules"),
    [
        (evf(WON._replace(mode=11)), "recursive chords"),
        (evf(WON._replace(mode=77), version=2), "mode 77"),
        (rmv(WON._replace(mode=12)), "recursive flags"),
        (rmv(WON._replace(mode=2), version=1), "cheat"),
        (mvf(WON._replace(mode=2)), "cheat"),
        (avf(WON._replace(mode=1), version=0), "lucky"),
        (rawvf(WON, "Level: Marathon\n"), "marathon"),
        (rawvf(WON, "Mode: cheat\nSuperFlag: on\n"), "superflag"),
        (rawvf(WON, "Lives: 3\n"), "extra lives"),
        (rawvf(WON) * 2, "a second board"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_rules_are_refused_by_name(data, rules):
    with pytest.raises(BoardError, match=f"{PLACE}.*rules that sweepcore lacks: '?{rules}"):
        Replay.parse(data)


def changed(data, at, new):
    return data[:at] + new + data[at + len(new) :]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "byte 0: the file is empty"),
        (b"EEM\nEEE\n", "byte 0: the file does not start as a replay"),
        (changed(evf(WON), 0, b"\5"), ".evf version 5"),
        (changed(rmv(WON), 5, b"\3"), ".rmv version 3"),
        (changed(mvf(WON), 27, b"9"), "unknown version"),
        (changed(avf(WON), 6, b"\x09"), "byte 6: .* a mine is off the board, at row 8, col 0"),
        (changed(avf(WON), 8, b"\4\1"), "byte 8: .* a second mine is at row 3, col 0"),
        (changed(evf(WON), 6, b"\x0b"), "its board has 10 mines, not 11"),
        (rmv(WON, flags=[(8, 0)]), "a flag is off the board"),
        (rawvf(WON).replace(b"Width: 8", b"Width: 99999999"), "line 2: width must be from 1"),
        (rawvf(WON).replace(b"Mines: 10", b"Mines: 9"), "its board has 10 mines, not 9"),
        (rawvf(WON).replace(b"*0000000", b"*000000"), "line 12: .* row 3 must be 8 of 0 and"),
        (rawvf(WON).replace(b" rr ", b" zz ", 1), "line 23: .* is not an event"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_names_its_cause(data, message):
    with pytest.raises(BoardError, match=message):
        Replay.parse(data)


def test_limits(monkeypatch):
    with pytest.raises(BoardError, match="limit of 16,777,216 bytes"):
        Replay.parse(bytes(2**24 + 1))
    monkeypatch.setattr(replays._recording, "MAX_EVENTS", 5)
    with pytest.raises(BoardError, match="limit of 5 presses"):
        Replay.parse(evf(WON))


@pytest.mark.parametrize("last_line", ["", "0.400" + "1212.500" * 20])
def test_rawvf_as_the_parser_raw_translator_writes_it(last_line):
    text = rawvf(WON).decode().replace("Board:", "RAW_Time: 0.400     \nRAW_3BV:           ")
    told = r"\1\nCell opened (Number 1) 1 1\nFlag removed 2 2\n0.100 Solved 3BV: 1 of 4"
    text = re.sub(r"(.* lr .*)", told, text) + last_line
    assert facts(Replay.parse(text)) == facts(Replay.parse(rawvf(WON)))
    assert Board.parse(text) == Board(LAYOUT)


@pytest.mark.parametrize("line", ["*****", "0"])
def test_a_stray_line_among_the_options_is_not_the_board(line):
    text = rawvf(WON).decode().replace("Width", f"{line}\nWidth").replace("Board", f"{line}\nBoard")
    assert facts(Replay.parse(text)) == facts(Replay.parse(rawvf(WON)))


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [("李明", "gb18030"), ("Li Ming(李明)", "gb18030"), ("Søren", "cp1252"), ("李明", "utf-8")],
)
def test_a_name_in_rawvf_is_read_whatever_text_is_round_it(name, encoding, line_end):
    pytest.importorskip("chardet")
    notes = b"Comment: this was the best game of the evening, at the caf\xe9\n" * 20
    data = rawvf(WON._replace(player=b"NAME")).replace(b"Width", notes + b"Width")
    data = line_end.join(data.replace(b"NAME", name.encode(encoding)).splitlines())
    assert Replay.parse(data).player == name


def test_freesweeper_gives_its_time_in_thousandths():
    assert Replay.parse(avf(WON._replace(script=script_of(WON_MOVES, 101)), 0)).seconds == 0.404


def test_a_lost_evf_with_question_marks_is_told_by_its_time():
    moves = [*LOST_MOVES[:-1], *[("flag", 7, 7)] * 3, LOST_MOVES[-1]]
    replay = Replay.parse(evf(Take(LAYOUT, script_of(moves), won=False, marks=True)))
    assert replay.game().status == "lost"


@pytest.mark.parametrize("checksum", [b"", b"c" * 32, b"c" * 255])
@pytest.mark.parametrize("name", ["", "a", "b_0_1.5", "\x7f\1\1\x21", "第一"])
def test_an_evfs_gives_its_games(checksum, name):
    games = [(name, evf(WON)), ("second", evf(LOST, version=0))]
    data = evfs(games, checksum)
    assert replays.holds_session(data) and list(replays.split_session(data)) == games
    assert facts(Replay.parse(evfs(games[:1], checksum))) == facts(Replay.parse(evf(WON)))
    for parse in Replay.parse, Board.parse:
        with pytest.raises(BoardError, match="holds 2 games, not one; sweepcore review"):
            parse(data)


def test_a_cut_off_evfs_says_where():
    first = evfs([("a", evf(WON))])
    data = evfs([("a", evf(WON)), ("b", evf(LOST))])
    for size in {*range(4, len(data))} - {len(first)}:
        with pytest.raises(BoardError, match=rf"byte {size}: the \.evfs replay is cut off"):
            list(replays.split_session(data[:size]))


@each_format
def test_one_game_is_not_taken_for_a_session(name):
    assert not replays.holds_session(RECORDERS[name](WON))


def test_evf_passes_over_events_that_are_not_the_mouse():
    extra = b"\x6f\0\1\1" + b"\xc8\0\x27\x10" + bytes(8) + b"\xc9\0\x27\x10text\0" + b"\x51\0"
    assert facts(Replay.parse(evf(WON, extra=extra))) == facts(Replay.parse(evf(WON)))


@pytest.mark.parametrize(
    "vary",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", " \r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.upper().replace("EVENTS:\n", "\n\n"),
        lambda text: re.sub(r" \d \d (\(.*\))", r" \1 (lr)\npressed 1 1", text) + "0.400 won",
        lambda text: re.sub(r"(\d)\.(\d\d)0 ", r"\1,\2 ", text).replace("0,00 lc", "-0,04 lc"),
    ],
)
def test_rawvf_as_programs_and_editors_write_it(vary):
    data = vary(rawvf(WON).decode())
    assert facts(Replay.parse(data)) == facts(Replay.parse(rawvf(WON)))
    assert replays.holds_replay(data)
