"""The compiled loops over a replay's events, and the compiled mouse, agree with their twins."""

import random

import pytest
from recorders import RECORDERS, WON

from sweepcore import Board
from sweepcore.formats import Action, FlatBoard, Recording
from sweepcore.formats.replays import EVENT, _mvf, _quick_scan, _scan
from sweepcore.study import _quick_mouse
from sweepcore.study._mouse import Mouse

LOOPS = [
    ("avf", "avf", ()),
    ("evf_absolute", "evf 3", ()),
    ("evf_relative", "evf 4", ()),
    ("rmv", "rmv 1", (1, 16)),
    ("rmv", "rmv 2", (2, 24)),
    ("mvf", "mvf 0.97", (_mvf._bit_order(4242, 5),)),
    ("mvf", "mvf 2007", (_mvf._bit_order(4242, 6),)),
]
CODES = [*range(30), 33, 65, 81, 83, 99, 100, 121, 122, 145, 193, 200, 201, 255]


def scanned(twin, loop, data, at, *more):
    events = bytearray()
    return getattr(twin, loop)(data, at, events, *more), events


@pytest.mark.parametrize(("loop", "name", "more"), LOOPS, ids=[one[1] for one in LOOPS])
def test_the_loops_agree_from_any_byte_of_a_damaged_file(loop, name, more):
    generator, found = random.Random(1), 0
    opened = [(400, "open", 7, 6)] * (loop == "rmv")
    whole = RECORDERS[name](WON._replace(script=WON.script + opened))
    for _ in range(4 if loop == "mvf" else 60):
        data = bytearray(whole[: generator.choice([len(whole), generator.randrange(len(whole))])])
        for _ in range(len(data) // 20):
            data[generator.randrange(len(data))] = generator.choice(CODES)
        for at in range(len(data) + 2):
            arguments = loop, bytes(data), at, at % 2, generator.choice([3, 1000]), *more
            result = scanned(_scan, *arguments)
            assert scanned(_quick_scan, *arguments) == result
            found += len(result[1]) > 2 * EVENT.size
    assert found > 100


def test_a_short_movement_in_an_rmv_is_a_signed_step():
    data = bytes([1, 0, 0, 5, 0, 0, 40, 0, 50, 28, 9, 0x87])
    for twin in _scan, _quick_scan:
        _, events = scanned(twin, "rmv", data, 0, True, 9, 2, 16)
        assert list(EVENT.iter_unpack(events)) == [(5, 1, 40, 50), (14, 1, 32, 57)]


def test_the_mice_agree_on_any_events():
    generator, seen = random.Random(2), set()
    actions = [*Action, *[Action.LEFT_UP, Action.RIGHT_UP, Action.RIGHT_DOWN, Action.LEFT_DOWN] * 2]
    for seed in range(1500):
        rows, cols = generator.randint(1, 4), generator.randint(2, 6)
        board = Board.random(rows, cols, generator.randrange(min(4, rows * cols)), seed=seed)
        recording = Recording(
            FlatBoard(bytearray("".join(str(board).split()), "ascii"), rows, cols),
            cell_pixels=3,
            left_chords=seed % 3 == 0,
            rilian_clicks=seed % 5 == 0,
        )
        for step in range(100):
            point = generator.randint(-1, cols * 3), generator.randint(-1, rows * 3)
            recording.add(step * 7 + generator.randint(-30, 30), generator.choice(actions), *point)
        mouse = Mouse(recording, question_marks=seed % 2 == 0)
        mouse.play()
        game = mouse.game
        expected = game.status, game.moves, mouse.seconds, mouse.clicks
        assert _quick_mouse.play(recording, seed % 2 == 0) == expected
        seen.add((game.status, any(move.kind == "chord" for move in game.moves)))
    assert len(seen) == 6
