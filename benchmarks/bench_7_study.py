"""Measuring a layout, and reading and reviewing a replay, against ms_toollib."""

import subprocess
import sys
from functools import cache, partial
from pathlib import Path

import ms_toollib
import numpy as np
import pytest
from workloads import M, mine_counts

import sweepcore
from sweepcore import EXPERT, Board, Game, Replay, review, solver

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import recorders

TABLE = "Measures and replays"
MOVEMENTS = 40  # between two moves: some 10,000 in all, as in a real expert replay

both = pytest.mark.parametrize("contender", ["sweepcore", "ms_toollib"])


def toollib_layout(board):
    cells = np.asarray(board)
    return np.where(cells == M, -1, mine_counts(cells).astype(int)).tolist()


def toollib_measures(layout):
    islands = ms_toollib.Board(layout).isl  # it has no function for these
    bbbv, openings = ms_toollib.cal_bbbv(layout), ms_toollib.cal_op(layout)
    return bbbv, openings, islands, ms_toollib.cal_zini(layout)


@both
def test_measure(measure, contender):
    boards = [Board.random(*EXPERT, seed=seed) for seed in range(300)]
    layouts = list(map(toollib_layout, boards))
    runs = {
        "sweepcore": lambda _: list(map(sweepcore.measure, boards)),
        "ms_toollib": lambda _: list(map(toollib_measures, layouts)),
    }
    run = runs.pop(contender)
    others = runs.popitem()[1](None)

    def check(_, found):
        assert found == others

    row = "3BV, openings, islands and ZiNi, expert"
    measure(TABLE, row, contender, fresh=list, run=run, check=check, rounds=5, per=len(boards))


@pytest.mark.parametrize("side", [100, 1000])
def test_measure_a_large_board(measure, side):
    board = Board.random(side, side, side * side // 5, seed=0)
    bbbv = board.bbbv()

    def check(_, found):
        assert found.zini < found.bbbv == bbbv

    row = f"the same, {side}\N{MULTIPLICATION SIGN}{side} with 20% mines"
    run = sweepcore.measure
    measure(TABLE, row, "sweepcore", fresh=lambda: board, run=run, check=check, rounds=5)


def test_fewest_clicks(measure):
    boards = [Board.random(*EXPERT, seed=seed) for seed in range(300)]

    def run(_):
        return list(map(sweepcore.fewest_clicks, boards))

    def check(_, ways):
        for board, moves in zip(boards, ways, strict=True):
            game = Game.from_board(board)
            assert all(getattr(game, kind)(row, col) for kind, row, col in moves)
            assert game.status == "won" and len(moves) <= sweepcore.measure(board).zini

    row = "the fewest clicks, mean of 300 expert boards"
    measure(TABLE, row, "sweepcore", fresh=list, run=run, check=check, rounds=3, per=len(boards))


@cache
def solvers_win(level, first_seed=0):
    """The solver's first win, one cell at a time, with a flag on each mine once it is certain."""
    for seed in range(first_seed, first_seed + 100):
        game = Game(*level, seed=seed)
        game.click(0, 0)
        while game.status == "playing":
            for cell in solver.analyse(game.view(), game.mines).mines:
                if game[cell] == sweepcore.HIDDEN:
                    game.flag(*cell)
            game.click(*solver.best_move(game.view(), game.mines))
        if game.status == "won":
            break
    layout = ["".join("EM"[one in "MF"] for one in line) for line in str(game.board()).split()]
    return game.moves, recorders.Take(layout, with_movements(game.moves))


def with_movements(moves):
    script = []
    for event in recorders.script_of(moves):
        script += [event] * (MOVEMENTS if event[1] == "mv" else 1)
    return script


def two_clicks():
    """As short as a real game gets, so it shows what each program spends on any file."""
    moves = [("click", 0, 0), ("click", 7, 0)]
    layout = ["EEEEEEEE"] * 5 + ["MMEEEEEE", "MMMEEEEE", "EMMMMMEE"]
    return moves, recorders.Take(layout, with_movements(moves))


def rmv(take):
    """The recorder writes three events for each movement, so it is given a third of them."""
    script = [one for i, one in enumerate(take.script) if one[1] != "mv" or i % 3 == 0]
    return recorders.rmv(take._replace(script=script))


FORMATS = {
    ".avf": (recorders.avf, ms_toollib.AvfVideo),
    ".evf": (recorders.evf, ms_toollib.EvfVideo),
    ".mvf": (partial(recorders.mvf, version="0.97"), ms_toollib.MvfVideo),
    ".rmv": (rmv, ms_toollib.RmvVideo),
}
GAMES = {
    "an expert": partial(solvers_win, EXPERT),
    "a beginner": partial(solvers_win, (8, 8, 10)),
    "a two-click": two_clicks,
}


@both
@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("game", GAMES)
def test_read(measure, game, suffix, contender, tmp_path):
    """Each reads the file, plays all its events, counts the clicks and measures the layout."""
    (moves, take), (write, video_of) = GAMES[game](), FORMATS[suffix]
    path = str(tmp_path / f"game{suffix}")
    Path(path).write_bytes(write(take))

    def theirs(_):
        video = video_of(path)
        video.parse()
        video.analyse()
        video.current_time = 1e8
        return video.is_completed, video.left + video.right, video.op

    def ours(_):
        replay = Replay.load(path)
        clicks = replay.clicks
        return replay.won, clicks.left + clicks.right, sweepcore.measure(replay.board).openings

    def check(_, found):
        assert found == (True, len(moves), sweepcore.measure(take.layout).openings)

    run, row = ours if contender == "sweepcore" else theirs, f"read {game} {suffix}"
    measure(TABLE, row, contender, fresh=list, run=run, check=check, rounds=200)


@both
@pytest.mark.parametrize("game", GAMES)
def test_read_and_build_the_game(measure, game, contender):
    """A Replay builds its Game on first use, where ms_toollib always keeps each move's board."""
    moves, take = GAMES[game]()
    data = recorders.evf(take)

    def theirs(_):
        video = ms_toollib.EvfVideo(raw_data=data)
        video.parse()
        video.analyse()
        video.current_time = 1e8
        return video.is_completed, video.left + video.right

    def ours(_):
        game = Replay.parse(data).game()
        return game.status == "won", len(game.moves)

    def check(_, found):
        assert found == (True, len(moves))

    run = ours if contender == "sweepcore" else theirs
    row = f"parse {game} .evf and build its Game"
    measure(TABLE, row, contender, fresh=list, run=run, check=check, rounds=200)


def test_read_and_review(measure):
    moves, take = solvers_win(EXPERT)
    data = recorders.evf(take)

    def run(_):
        return review(Replay.parse(data))

    def check(_, report):
        assert tuple(step.move for step in report.steps) == moves
        assert {step.verdict for step in report.steps} <= {"first", "flag", "safe", "guess"}

    row = f"read an expert .evf and review its {len(moves)} moves"
    measure(TABLE, row, "sweepcore", fresh=list, run=run, check=check, rounds=20)


def test_review_a_folder(measure, tmp_path):
    """Wins are the longest games. Nothing is kept from one file to the next, so copies will do."""
    for first_seed in range(0, 4000, 100):
        data = recorders.evf(solvers_win(EXPERT, first_seed)[1])
        for copy in range(25):
            (tmp_path / f"{copy}-{first_seed}.evf").write_bytes(data)
    command = [sys.executable, "-m", "sweepcore", "review", tmp_path, "-o", tmp_path / "page.html"]

    def run(_):
        return subprocess.check_output(command, text=True)

    def check(_, table):
        assert table.count("\nwon ") == 1000

    row = "review FOLDER -o progress.html, 1,000 expert wins"
    measure(TABLE, row, "sweepcore", fresh=list, run=run, check=check, rounds=1)
