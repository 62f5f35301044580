"""A replay is played by the rules of the program that recorded it."""

import random

import pytest
from helpers import around
from recorders import (
    LAYOUT,
    WON,
    WON_MOVES,
    Take,
    avf,
    rawvf,
    rmv,
    script_of,
)

from sweepcore import Board, BoardError, Replay
from sweepcore.study._replay import lifted_flags


def test_rmv_flags_from_before_the_start():
    moves = [WON_MOVES[0], *WON_MOVES[2:]]
    replay = Replay.parse(rmv(Take(LAYOUT, script_of(moves)), size=24, flags=[(3, 0)]))
    assert (replay.moves[0], replay.times[:2], replay.won) == (("flag", 3, 0), (0, 0), True)


def test_rmv_follows_a_program_that_clicked_on_the_second_release_of_a_chord():
    script = script_of(WON_MOVES[:-1])
    script += [(400, event, 7, 6) for event in ("lc", "rc", "rr", "lr", "open")]
    assert Replay.parse(rmv(Take(LAYOUT, script))).moves == tuple(WON_MOVES)


RILIAN = WON._replace(
    script=script_of(WON_MOVES[:-1]) + [(400, event, 7, 6) for event in ("lc", "rc", "rr", "lr")]
)


@pytest.mark.parametrize(
    "write",
    [
        lambda version: avf(RILIAN, version),
        lambda version: rawvf(RILIAN, f"Program: Minesweeper Arbiter \nVersion: 0.{version} a\n"),
    ],
    ids=["avf", "rawvf"],
)
def test_a_left_release_after_a_chord_opens_a_cell_up_to_arbiter_044(write):
    replay = Replay.parse(write(44))
    assert (replay.moves, replay.clicks) == (tuple(WON_MOVES), (3, 1, 2, 5))
    with pytest.raises(BoardError, match="events end before the game is won"):
        Replay.parse(write(45))


def test_freesweeper_has_no_rilian_click():
    with pytest.raises(BoardError, match="events end before the game is won"):
        Replay.parse(avf(RILIAN, 0))


def flooded(layout, moves):
    """The view after the moves, if a flood opens the flagged cells that it reaches."""
    rows, cols = len(layout), len(layout[0])
    view = [[-1] * cols for _ in layout]
    for kind, *cell in moves:
        todo = [cell]
        while todo:
            row, col = todo.pop()
            if kind == "flag":
                view[row][col] = {-1: -3, -3: -1}.get(view[row][col], view[row][col])
            elif view[row][col] == -1 or (view[row][col] == -3 and [row, col] != cell):
                near = list(around(rows, cols, row, col))
                view[row][col] = sum(layout[down][across] == "M" for down, across in near)
                todo += near * (view[row][col] == 0)
    return view


def test_in_llamasweeper_a_flood_takes_off_the_flags_that_it_reaches():
    generator, cleared = random.Random(3), 0
    for seed in range(60):
        layout = str(Board.random(6, 7, 4, seed=seed)).split()
        empty = [(row, col) for row in range(6) for col in range(7) if layout[row][col] == "E"]
        moves = [("flag", *cell) for cell in generator.sample(empty, generator.choice([2, 20]))]
        moves += [("click", *cell) for cell in generator.sample(empty, 3)]
        take = Take(layout, script_of(moves), won=False)
        expected = flooded(layout, moves)
        ending = "won" if sum(code < 0 for line in expected for code in line) == 4 else "defeat"
        replay = Replay.parse(rawvf(take, "Program: LlamaSweeper\n", ending=ending))
        assert replay.game().view() == expected and replay.clicks.effective <= 3
        cleared += len(replay.moves) > len(moves)
    assert cleared > 20


def test_in_llamasweeper_a_losing_chord_floods_through_flags_too():
    moves = [("click", 0, 1), ("flag", 0, 2), ("flag", 1, 4), ("chord", 0, 1)]
    take = Take(["EEEEEE", "MEEEEE", "EEEEEE"], script_of(moves), won=False)
    replay = Replay.parse(rawvf(take, "Program: LlamaSweeper\n"))
    # The chord needs the flag beside it, so that one alone stays.
    assert replay.game().view() == [[1, 1, -3, 0, 0, 0], [-2, 1, 0, 0, 0, 0], [-1, 1, 0, 0, 0, 0]]
    assert replay.moves[-2:] == (("flag", 1, 4), ("chord", 0, 1))
    assert (replay.clicks, replay.times[-2:]) == ((1, 2, 1, 2), (0.3, 0.3))
    assert lifted_flags(replay) == 1


def test_in_other_programs_a_flood_leaves_a_flag():
    take = Take(["EEEEM"], script_of([("flag", 0, 1), ("click", 0, 0)]), won=False)
    assert Replay.parse(rawvf(take, ending="defeat")).game().view() == [[0, -3, -1, -1, -1]]
    replay = Replay.parse(rawvf(take, "Program: LlamaSweeper\n"))
    assert (replay.won, replay.clicks, replay.times) == (True, (1, 1, 0, 1), (0, 0, 0, 0))
