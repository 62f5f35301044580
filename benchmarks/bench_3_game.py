"""A move costs what it changes."""

import ms_toollib
import numpy as np
import pytest
import workloads
from workloads import TOOLLIB_HIDDEN

from sweepcore import EXPERT, Board, Game


@pytest.mark.parametrize("side", [9, 2000])
@pytest.mark.parametrize("move", ["click", "undo"])
def test_one_cell(measure, move, side):
    cells = np.full((side, side), workloads.E, np.uint8)
    cells[4, 5] = workloads.M
    game = Game.from_board(cells)
    for _ in range(side * 50):  # a long history
        game.flag(0, 0)

    def fresh():
        if move == "undo":
            game.click(4, 4)
        elif game[4, 4] == 1:
            game.undo()

    def check(_, changes):
        assert list(changes) == [(4, 4)] and game[4, 4] == (1 if move == "click" else -1)

    run = (lambda _: game.click(4, 4)) if move == "click" else (lambda _: game.undo())
    measure(
        "Game, one cell", move, f"{side}x{side}", fresh=fresh, run=run, check=check, rounds=20_000
    )


@pytest.mark.parametrize("contender", ["Board.click", "Game.click, deal included", "Game.undo"])
def test_whole_board(measure, contender):
    def flooded():
        game = Game.from_board(Board.random(2000, 2000, 0))
        game.click(0, 0)
        return game

    def check(_, result):
        assert (result if contender == "Board.click" else len(result)) == 2000 * 2000

    fresh, run = {
        "Board.click": (lambda: Board.random(2000, 2000, 0), lambda board: board.click(0, 0)),
        "Game.click, deal included": (lambda: Game(2000, 2000, 0), lambda game: game.click(0, 0)),
        "Game.undo": (flooded, Game.undo),
    }[contender]
    measure(
        "Game, a whole flood", "2000x2000", contender, fresh=fresh, run=run, check=check, rounds=50
    )


def our_start(seed):
    game = Game(*EXPERT, seed=seed)
    game.click(8, 15)
    return game


def toollib_start(_):
    layout = ms_toollib.laymine(*EXPERT, 8, 15)
    hidden = [[TOOLLIB_HIDDEN] * 30 for _ in range(16)]
    return layout, ms_toollib.refresh_board(layout, hidden, [(8, 15)])


@pytest.mark.parametrize("contender", ["sweepcore", "ms_toollib"])
def test_deal_and_open(measure, contender):
    start = our_start if contender == "sweepcore" else toollib_start

    def check(_, results):
        for result in results:
            if contender == "sweepcore":
                mines, view = list(result.weights()), workloads.toollib_view(result.view())
            else:
                mines, view = np.argwhere(np.array(result[0]) < 0), result[1]
            cells = np.full((16, 30), workloads.E, np.uint8)
            cells[tuple(np.transpose(mines))] = workloads.M
            board = Board.wrap(cells)
            board.click(8, 15)
            assert len(mines) == 99 and view == workloads.toollib_view(board.view())

    measure(
        "Expert games",
        "deal and open",
        contender,
        fresh=lambda: range(100),
        run=lambda seeds: [start(seed) for seed in seeds],
        check=check,
        rounds=60,
        per=100,
    )
