"""Where a player's clicks went, what a forced guess cost, and the shortest way on the page."""

import random
from contextlib import suppress
from functools import cache
from itertools import combinations, product

import pytest
from helpers import around
from recorders import LAYOUT, LOST, WON, WON_MOVES, Take, evf, rawvf, script_of

from sweepcore import Board, BoardError, Game, Replay, fewest_clicks, review
from sweepcore.render import write_page
from sweepcore.study import (
    Stakes,
    _allowance,
    _fewest,
    charted,
    economy_of,
    film_of,
    stakes_in,
    statistics,
)

pytestmark = pytest.mark.solver


def parts(game):
    spent = economy_of(review(game))
    return spent.clicks, spent.fewest, spent.idle, spent.unused_flags, spent.longer_way


def test_each_kind_of_waste_is_counted_once():
    idle = [("click", 0, 0), ("chord", 3, 1), ("flag", 0, 0)]
    flags = [("flag", 6, 0), ("flag", 7, 6), ("flag", 7, 6), ("flag", 3, 0), ("flag", 3, 0)]
    moves = [WON_MOVES[0], *idle, *flags, *WON_MOVES[1:]]
    replay = Replay.parse(evf(Take(LAYOUT, script_of(moves))))
    assert parts(replay) == (13, 4, 3, 5, 1) and parts(replay.game()) == (10, 4, 0, 5, 1)
    assert str(economy_of(review(replay))) == (
        "13 clicks, where 4 would clear the board. Of the 9 more, 3 did nothing, 5 went on flags"
        " that no chord used and 1 went on a longer way."
    )


def test_the_losing_move_is_not_called_a_longer_way():
    game = Game.from_board(["EEME"])
    game.click(0, 0)
    game.click(0, 2)
    assert str(economy_of(review(game))).endswith("Of the 1 more, 1 was the losing move.")


def test_a_game_begun_elsewhere_gets_no_credit_for_what_was_solved_already():
    game = Game.from_board(["1M2M2ME"])
    game.click(0, 6)
    report = review(game)
    assert statistics(game, 1.0)[:7] == (1.0, 4, 4, None, None, 1.0, None)
    assert charted("", report, economy_of(report)).ioe is None


@pytest.mark.parametrize(
    ("layout", "flag", "chord", "proof"),
    [
        ("1M1E 111E EEEE", (2, 2), (1, 2), "only 1 hidden cell, so (0, 1) is a mine."),
        ("1ME 1EE EEE", (2, 1), (1, 0), "so (2, 1) is safe."),
    ],
)
def test_a_chord_that_was_a_blunder_is_told_why(layout, flag, chord, proof):
    game = Game.from_board(layout.split())
    game.flag(*flag)
    game.chord(*chord)
    lost = charted("", review(game), None)
    assert lost.ending == "blunder" and lost.mistake["caption"].endswith(proof)


def test_the_shortest_way_wastes_nothing():
    board = Board.random(16, 16, 40, seed=1)
    moves = fewest_clicks(board)
    replay = Replay.parse(evf(Take(str(board).split(), script_of(moves))))
    assert (
        str(economy_of(review(replay))) == f"{len(moves)} clicks: no fewer would clear the board."
    )


def test_no_part_is_negative_however_a_game_is_played_or_ends():
    generator, results = random.Random(0), set()
    for seed in range(200):
        layout = str(Board.random(4, 4, seed % 4 + 1, seed=seed)).split()
        game, moves = Game.from_board(layout), []
        while game.status == "playing" and len(moves) < 5 + seed % 60:
            row, col = generator.randrange(4), generator.randrange(4)
            kinds = (
                ["flag"] * 9 + ["click"] if layout[row][col] == "M" else ["click"] * 4 + ["flag"]
            )
            kind = "chord" if game[row, col] >= 0 else generator.choice(kinds)
            getattr(game, kind)(row, col)
            moves.append((kind, row, col))
        take = Take(layout, script_of(moves), won=game.status == "won")
        clicks, *split = parts(Replay.parse(evf(take)))
        assert min(split) >= 0 and clicks == sum(split) == len(moves), seed
        assert split[1] == len(moves) - len(game.moves)
        assert game.status != "won" or split[0] == len(fewest_clicks(layout))
        if game.status != "playing":
            with suppress(BoardError):  # Floods that take off flags may change how it ends.
                assert min(parts(Replay.parse(rawvf(take, "Program: LlamaSweeper\n")))) >= 0
        results.add((game.status, moves[-1][0]))
    assert results >= set(product(["won", "lost", "playing"], ["click", "chord"]))


def test_a_flag_that_a_flood_took_off_cost_one_click():
    take = Take(["EEEEM"], script_of([("flag", 0, 1), ("click", 0, 0)]))
    replay = Replay.parse(rawvf(take, "Program: LlamaSweeper\n"))
    assert (len(replay.moves), parts(replay)) == (4, (2, 1, 0, 1, 0))
    moves = [("click", 0, 1), ("flag", 0, 2), ("flag", 1, 4), ("chord", 0, 1)]
    take = Take(["EEEEEE", "MEEEEE", "EEEEEE"], script_of(moves), won=False)
    assert parts(Replay.parse(rawvf(take, "Program: LlamaSweeper\n"))) == (4, 1, 0, 1, 2)


def test_where_the_fewest_is_not_known_the_rest_is_still_told(monkeypatch):
    game = Game.from_board(["F1E", "EEE", "EEM"])
    game.flag(2, 2)
    game.chord(0, 1)
    assert parts(game) == (2, None, 0, 1, None)
    assert str(economy_of(review(game))).endswith("not known: the game was begun elsewhere.")
    monkeypatch.setattr(_fewest, "WORK_LIMIT", 1)
    report = review(Replay.parse(evf(WON)))
    assert str(economy_of(report)) == "5 clicks. The fewest is not known: the board is too hard."
    assert film_of(report).beside is None


@cache
def wins(shape, layouts, cell):
    """How many of the layouts a click wins, with best play afterwards."""
    near, shown = set(around(*shape, *cell)), {}
    for layout in layouts:
        if cell not in layout:
            shown.setdefault(len(near & layout), set()).add(layout)
    if len(shown) == 1 and len(*shown.values()) == len(layouts):
        return None  # It is safe and tells nothing.
    return sum(most_wins(shape, frozenset(some)) for some in shown.values())


def most_wins(shape, layouts):
    cells = product(*map(range, shape)) if len(layouts) > 1 else ()
    return max([1, *(wins(shape, layouts, cell) or 0 for cell in cells)])


def test_the_stakes_of_a_guess_agree_with_playing_out_every_layout():
    generator, cells, costly = random.Random(1), list(product(range(3), repeat=2)), 0
    for seed in range(25):
        game, expected = Game(3, 3, 2, seed=seed, start="any"), []
        while game.status == "playing":
            open_ = [cell for cell in cells if game[cell] >= 0]
            layouts = frozenset(
                one
                for one in map(frozenset, combinations(sorted({*cells} - {*open_}), 2))
                if all(len(one & {*around(3, 3, *cell)}) == game[cell] for cell in open_)
            )
            cell = generator.choice([cell for cell in cells if cell not in open_])
            expected.append((layouts, cell))
            game.click(*cell)
        report = review(game)
        for step, stakes, (fit, cell) in zip(
            report.steps, stakes_in(report), expected, strict=True
        ):
            assert (stakes is not None) == (step.verdict == "guess")
            if stakes:
                own, best = (wins((3, 3), fit, at) / len(fit) for at in (cell, stakes.best))
                assert (stakes.win_chance, stakes.best_win_chance) == pytest.approx((own, best))
                assert best == most_wins((3, 3), fit) / len(fit)
                assert (stakes.best == cell) == (own == best)
                costly += own < best
    assert costly > 5


def test_the_stakes_keep_to_the_work_limit_and_the_last_guess_comes_first(monkeypatch):
    game = Game.from_board(["EEM", "MEE"])
    game.click(0, 0), game.click(1, 0)
    report = review(game)
    assert all(stakes_in(report))
    monkeypatch.setattr(_allowance, "WORK_LIMIT", 1)
    assert list(map(bool, stakes_in(report))) == [False, True]


def test_close_chances_get_the_decimals_that_tell_them_apart():
    assert Stakes(0.5012, (0, 0), 0.5031).written() == ("50.1%", "50.3%")


def test_the_page_plays_the_shortest_way_beside_the_players(tab):
    tab.open(write_page(film_of(review(Replay.parse(evf(WON))))))
    assert (len(tab.texts(".reel")), tab.texts("#beside")) == (1, ["The shortest way: 4 clicks"])
    tab.click("#pair")
    game = Game.from_board(LAYOUT)
    for kind, row, col in fewest_clicks(LAYOUT):
        tab.press("RIGHT")
        assert tab.marks(1) == {f"({row}, {col})": "focus"}
        getattr(game, kind)(row, col)
    tab.press("END")
    assert tab.board(1).split() == str(game.board()).replace("M", "E").split()
    tab.click("#pair")
    assert tab.each(".reel", "e.hidden") == [False, True]


def test_the_shortest_way_is_shown_only_once_the_game_is_over():
    game = Replay.parse(evf(LOST)).game()
    assert film_of(review(game)).beside.title == "The shortest way to as much 3BV: 3 clicks"
    game.undo()
    assert film_of(review(game)).beside is None
