"""The page of many games."""

from datetime import UTC, datetime, timedelta, timezone

import pytest
from recorders import LOST, WON, Take, evf, rawvf

from sweepcore import Game, Replay, review
from sweepcore.render import ChartedGame, Frame, still, write_progress
from sweepcore.study import charted

WIN = ChartedGame(
    "a", b"", "Ada", "Expert", None, "won", "", 60.0, 150, 150, 2.5, 0.8, (90, 6, 3, 1), None
)


def on(day, **changes):
    return WIN._replace(date=datetime(2026, 3, day, 12, tzinfo=UTC), **changes)


@pytest.mark.solver
def test_a_folder_becomes_a_page_whose_mistakes_open_with_their_reasons(tab, command, tmp_path):
    name = "<img src=x onerror=alert(1)>"
    (folder := tmp_path / "games").mkdir()
    (folder / "1 &amp;.evf").write_bytes(evf(LOST._replace(player=name.encode())))
    (folder / "2.evf").write_bytes(evf(WON._replace(player=name.encode())))
    for file, layout, cell in (
        ("3", "1M 1E", (0, 1)),
        ("4", "1M1E", (0, 1)),
        ("5", "1MEE 1EEE", (0, 1)),
    ):
        game = Game.from_board(layout.split())
        game.click(*cell)
        game.save(folder / f"{file}.json")
    Game(9, 9, 10).save(folder / "6.json")
    assert command("review", folder, "-o", tmp_path / "progress.html")[0] == 0
    page = (tmp_path / "progress.html").read_text()
    tab.open(page)
    assert (tab.texts("h1"), tab.texts("img")) == ([f"Games by {name}"], [])
    assert tab.texts("#figures dd")[:4] == ["50%", "1 of 2", "0.40 s", "game 2"]
    assert tab.texts("td:last-child")[1].endswith("1 &amp;.evf")
    results = []
    for level in range(5):
        tab.click("#levels button", level)
        results.append(tab.texts("td[data-part]"))
    assert results == [
        ["Won", "Blunder"],
        ["Bad luck"],
        ["Blunder"],
        ["Needless guess"],
        ["Unfinished"],
    ]

    tab.click("#levels button", 2)
    for _ in range(2):  # The same link works again.
        tab.click("td a")
        tab.wait("document.querySelector('dialog[open]')")
        assert tab.each("dialog .cell", "e.dataset.face") == ["1", "E", "1", "E"]
        marks = dict(tab.each(".cell[data-tone]", "[e.title, e.dataset.tone]"))
        assert (marks["(0, 1)"], marks["(0, 3)"], tab.odds()["(0, 1)"]) == ("bad", "good", "100")
        assert tab.texts(".caption")[0].endswith("only 1 hidden cell, so (0,\xa01) is a mine.")
        tab.press("ESCAPE")
        tab.wait("!/\\d/.test(location.hash)")
    tab.open(page, step=5)
    assert "was a needless guess, with a 50% chance of a mine" in tab.texts(".caption")[0]


def test_games_are_in_order_of_date_and_help_sets_no_record(tab):
    east = datetime(2026, 3, 2, 1, tzinfo=timezone(timedelta(hours=9)))
    games = [
        on(9, file="last", seconds=50.0),
        on(5, file="helped", seconds=10.0, help="1 hint"),
        WIN._replace(file="undated", seconds=70.0),
        WIN._replace(file="east", date=east, seconds=80.0),
        on(7, file="early loss", ending="bad-luck", seconds=1.0, solved=9, speed=9.0),
    ]
    tab.open(write_progress(games))
    assert tab.texts("td:last-child") == ["last", "early loss", "helped", "east", "undated"]
    assert tab.texts("td:nth-child(3)")[3] == "2 Mar 2026, 01:00"
    assert tab.texts("#figures dd")[:6:2] == ["80%", "50.00 s", "2.50"]
    assert [tip.split()[-1] for tip in tab.texts("#time path title")] == ["undated", "last"]
    assert len(tab.texts("#pace title")) == 4
    assert tab.texts("#clicks b") == ["90", "6", "3", "1"]


@pytest.mark.solver
def test_copies_of_a_game_count_once_in_any_format_even_with_no_date(tab):
    mirrored = Take(
        [line[::-1] for line in WON.layout], [(*rest, 7 - col) for *rest, col in WON.script]
    )
    files = {"a": evf(WON), "a copy": evf(WON), "as text": rawvf(WON), "mirrored": evf(mirrored)}
    games = {name: Replay.parse(data) for name, data in files.items()}
    games |= {"undealt": Game(8, 8, 10, seed=1), "another seed": Game(8, 8, 10, seed=2)}
    rows = [charted(name, review(game), None) for name, game in games.items()]
    tab.open(write_progress([*rows, rows[0]._replace(file="dated", date=on(1).date)]))
    assert tab.texts("td:last-child") == ["dated", "another seed", "undealt", "mirrored", "a"]
    assert tab.texts("#span")[0].endswith("Not counted: 2 copies of games.")


def test_a_thousand_games_fit_a_phone_and_show_their_trend(tab):
    mistake = still((101, 100), Frame("Too large to draw."))
    games = [WIN._replace(seconds=200 - number / 5) for number in range(800)]
    games[5] = WIN._replace(seconds=90_000.0)
    games += [
        WIN._replace(ending="blunder", mistake=mistake, fingerprint=bytes(n)) for n in range(200)
    ]
    tab.open(write_progress(games), width=360, dark=True)
    assert tab.value("document.documentElement.scrollWidth") <= 360
    assert "went from 180.10 s in the first quarter to 60.10 s" in tab.texts("#time .note")[0]
    assert tab.texts("#time text[text-anchor=end]")[:5] == ["0s", "50s", "100s", "150s", "200s+"]
    assert tab.texts("#wins .note") == ["100% of the first 250 were won, and 20% of the last 250."]
    tab.click("#only")
    for _ in range(2):
        tab.click("#more")
    assert len(tab.texts("td a")) == len(tab.texts("tbody tr")) == 200
    tab.click("#losses a")
    tab.wait("document.querySelector('dialog[open]')")
    tab.press("LEFT")
    tab.wait("document.querySelector('#what').textContent === 'Blunder in game 999'")
    assert (tab.texts(".caption"), tab.texts(".cell")) == (["Too large to draw."], [])
