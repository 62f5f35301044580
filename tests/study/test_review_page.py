"""A review as a page."""

import pytest
from recorders import LAYOUT, LOST, Take, evf, script_of

from sweepcore import Game, Replay, review
from sweepcore.render import write_page
from sweepcore.study import film_of

pytestmark = pytest.mark.solver


def test_a_page_has_a_limit_on_cells_times_moves():
    game = Game(100, 100, 5)
    for _ in range(10_001):
        game.flag(0, 0)
    report = review(game)
    assert report._repr_html_() is None
    with pytest.raises(ValueError, match="10,001 moves are past a page's limit of 10,000 at 100x"):
        film_of(report)


def test_a_caption_tells_a_flag_put_on_from_one_taken_off():
    game = Game.from_board(["1M", "1E"])
    assert game.flag(0, 1) and game.flag(0, 1)
    frames = film_of(review(game)).reels[0].frames
    assert [frame.caption for frame in frames][1:3] == [
        "Move 1: a flag was put on (0, 1).",
        "Move 2: the flag was taken off (0, 1).",
    ]


def test_the_page_shows_odds_the_missed_cell_and_a_name_as_text(tab):
    name = "<img src=x onerror=alert(1)>&amp;"
    moves = [("click", 3, 1), ("click", 0, 7), ("flag", 3, 0), ("click", 6, 1)]
    take = Take(LAYOUT, script_of(moves), won=False, player=name.encode())
    report = review(Replay.parse(evf(take)))
    tab.open(write_page(film_of(report)))
    assert (tab.texts("h1"), tab.texts("img")) == ([f"A game by {name}"], [])
    assert tab.step == 4 and "was safe: " in tab.texts(".caption")[0]
    marks = tab.marks()
    assert (marks["(6, 1)"], marks[str(report.steps[3].best)]) == ("bad", "good")
    assert "clue" in marks.values() and tab.odds()["(6, 1)"] == "100"
    tab.click("#events button", 0)
    assert (tab.step, tab.odds()["(0, 7)"], tab.odds()["(3, 0)"]) == (2, "16", "12")
    tab.press("END")
    assert tab.board().split()[6] == "MXM2B1MM"


def test_a_notebook_replays_the_game(tab):
    tab.open(review(Replay.parse(evf(LOST)))._repr_html_()).enter(0)
    assert tab.texts(".caption")[0].startswith("Move 5, at 0.40 s: the click at (7,\xa07) ")
