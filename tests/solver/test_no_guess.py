import itertools

import pytest

from sweepcore import EXPERT, Game, _backend, solver

pytestmark = pytest.mark.solver


def clears_without_a_guess(game):
    while game.status == "playing":
        odds = solver.probabilities(game.view(), game.mines)
        safe = [(r, c) for r, line in enumerate(odds) for c, risk in enumerate(line) if risk == 0]
        if not sum(len(game.click(*cell)) for cell in safe):
            return False
    return game.status == "won"


@pytest.mark.parametrize(("size", "first"), [(EXPERT, (8, 15)), ((6, 6, 10), (0, 0))])
@pytest.mark.parametrize("seed", range(8))
def test_a_no_guess_game_is_the_first_opening_that_safe_clicks_clear(size, first, seed):
    for number in itertools.count():
        candidate = Game(*size, seed=_backend.twin.child_seed(seed, number), start="opening")
        candidate.click(*first)
        if clears_without_a_guess(candidate):
            break
    game = Game(*size, seed=seed, start="no-guess")
    game.click(*first)
    assert clears_without_a_guess(game)
    assert game.board() == candidate.board()


def test_the_search_gives_up_and_leaves_the_game_unchanged():
    game = Game(16, 30, 240, seed=0, start="no-guess")
    game.flag(9, 9)
    with pytest.raises(ValueError, match="needs no guess"):
        game.click(4, 4)
    assert (game.moves, game[4, 4], game[9, 9]) == ((("flag", 9, 9),), -1, -3)
