"""sweepcore review, and replays given to the other commands."""

import csv
import json
import os
import threading
from contextlib import contextmanager, nullcontext

import pytest
from recorders import LAYOUT, LOST, RECORDERS, WON, avf, evf, evfs, rawvf, rmv

from sweepcore import Board, BoardError, Game, Replay, review, solver, study
from sweepcore.cli import _progress
from sweepcore.game import Assistance
from sweepcore.match import Match

pytestmark = pytest.mark.solver


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games/old").mkdir(parents=True)
    (tmp_path / "games/won.AVF").write_bytes(avf(WON))
    (tmp_path / "games/old/lost.rmv").write_bytes(rmv(LOST))
    (tmp_path / "games/notes.txt").write_text("Not a replay")
    return tmp_path


def test_one_game_gives_statistics_unsafe_moves_and_the_end(command):
    status, output, errors = command("review", "games/old/lost.rmv")
    title, figures, clicks, moves, sentence = output.strip().split("\n\n")
    assert (status, errors, title) == (0, "", "8x8 with 10 mines, played by Ada")
    assert dict(zip(*map(str.split, figures.splitlines()), strict=True)) == {
        "Time": "0.400",
        "3BV": "3/4",
        "3BV/s": "7.500",
        "IOE": "0.600",
        "Correctness": "0.800",
        "Throughput": "0.750",
        "ZiNi": "4",
        "Clicks": "5",
        "Fewest": "3",
    }
    assert clicks.startswith("5 clicks, where 3 would solve as much 3BV. Of the 2 more, ")
    assert moves.splitlines()[-1].startswith("5     0.40  click (7, 7)")
    assert sentence == str(review(Replay.parse(rmv(LOST))))


def test_json_has_every_step(command):
    document = json.loads(command("review", "-", "--json", stdin=rawvf(WON).decode())[1])
    assert (document["won"], document["seconds"], len(document["steps"])) == (True, 0.4, 5)
    assert document["clicks"] == {"left": 3, "right": 1, "double": 1, "effective": 5}
    assert document["steps"][2] == {
        "move": {"kind": "chord", "row": 3, "col": 1},
        "verdict": "safe",
        "risk": 0,
        "best": [4, 0],
        "best_risk": 0,
        "time": 0.2,
        "stakes": None,
    }


def test_a_folder_gives_a_table_and_goes_past_a_damaged_file(command, folder):
    (folder / "games/cut.evf").write_bytes(evf(WON)[:70])
    (folder / "games/text.txt").write_bytes(rawvf(WON))
    assert command("review", "games/won.AVF", "-o", "games/page.html")[0] == 0
    (folder / "games/style.css").write_text("a { width: 0; pointer-events: none }\n")
    Replay.parse(evf(LOST)).game().save("games/save.json")
    status, output, errors = command("review", "games")
    results = [line.split()[0] for line in output.splitlines()]
    assert (status, results) == (2, ["Result", "lost", "lost", "won", "won"])
    assert errors.count("\n") == 1 and "cut.evf: byte 70: the .evf replay is cut off" in errors
    documents = json.loads(command("review", "games/won.AVF", "missing", "--json")[1])
    assert [one.get("error") for one in documents] == [None, "No such file or directory"]


def names_in(command, *arguments):
    documents = json.loads(command("review", *arguments, "--json")[1])
    return [os.path.basename(one["file"]) + "!" * ("error" in one) for one in documents]


def test_a_folder_leaves_out_no_game_whatever_its_name_or_encoding(command, folder):
    game = Game(300, 300, 1, seed=1)
    game.click(0, 0)
    in_order = json.dumps(json.loads(game.dumps()), sort_keys=True)
    assert in_order.index("sweepcore-game") > 2**16
    games = {
        "a.json": in_order.encode(),
        "b.json": Game(2, 2, 1).dumps().encode("utf-16"),
        "c.txt": rawvf(WON).decode().encode("utf-16"),
        "d.bak": avf(WON),
        "e": evf(WON),
        "f": evf(WON._replace(mode=11)),
        "g": rmv(WON)[:50],
    }
    others = {"h.json": b'{"a": 1}', "i.bin": evf(WON)[:12] + b"\xff" * 99, "._e": evf(WON)}
    for name, data in (games | others).items():
        (folder / "games/old" / name).write_bytes(data)
    assert names_in(command, "games/old") == [*list(games)[:-2], "f!", "g!", "lost.rmv"]


@pytest.mark.skipif(os.name == "nt", reason="links need rights that a user may lack")
def test_links_in_a_folder_are_followed_once_and_a_broken_one_is_named(command, folder):
    (folder / "links").mkdir()
    for name, target in ("games", "../games"), ("circle", "."), ("gone.avf", "nowhere"):
        (folder / "links" / name).symlink_to(target)
    os.mkfifo(folder / "links/pipe.avf")
    assert names_in(command, "links") == ["lost.rmv", "won.AVF", "gone.avf!"]


def test_a_session_is_reviewed_as_a_folder_is(command, folder):
    games = [("one", evf(WON)), ("bad", evf(WON)[:70]), ("", evf(LOST))]
    (folder / "games/day.evfs").write_bytes(evfs(games))
    assert names_in(command, "games/day.evfs") == ["one", "bad!", "3"]
    assert names_in(command, "games") == ["one", "bad!", "3", "lost.rmv", "won.AVF"]
    status, output, _ = command("review", os.path.join("games/day.evfs", "3"), "-o", "page.html")
    assert status == 0 and "Lost on move 5" in output and (folder / "page.html").exists()
    (folder / "cut").write_bytes(evfs(games)[:-40])
    assert names_in(command, "cut") == ["one", "bad!", "cut!"]
    (folder / "single").write_bytes(evfs(games[:1]))
    assert names_in(command, "single") == ["one"]
    assert command("review", "single", "-o", "one.html")[0] == 0 and (folder / "one.html").exists()


def test_each_game_of_a_session_has_a_name_that_picks_it_out(command, folder):
    labels = ["same", "same", "a/b", "2", ".", "a\tb"]
    (folder / "day").write_bytes(evfs([(label, evf(WON)) for label in labels]))
    assert names_in(command, "day") == ["same", "2", "3", "4", "5", "6"]
    for name in names_in(command, "day"):
        assert json.loads(command("review", f"day/{name}", "--json")[1])["won"]
    status, _, errors = command("review", "day/7")
    assert status == 2 and "day has no game of that name" in errors


def test_json_has_the_same_keys_before_the_deal(command):
    Game(9, 9, 10).save("new.json")
    new, won = json.loads(command("review", "new.json", "games/won.AVF", "--json")[1])
    assert list(new) == list(won) and new["bbbv"] is None


def test_a_row_shows_a_blunder_and_help(command):
    game = Game.from_board(["1M1E"])
    game.click(0, 1)
    game.save("blunder.json")
    header, row, _ = command("review", "blunder.json", "games/won.AVF")[1].splitlines()
    assert row[header.index("Lost by") :].split() == ["blunder", "blunder.json"]
    game.notes.update(Assistance(hints=1).as_notes())
    game.save("blunder.json")
    header, row, clean = command("review", "blunder.json", "games/won.AVF")[1].splitlines()
    assert [one[header.index("Help") :][:6] for one in (row, clean)] == ["1 hint", "-     "]
    assert json.loads(command("review", "blunder.json", "--json")[1])["help"]["hints"] == 1


def test_one_game_and_its_page_have_a_progress_bar(command, monkeypatch):
    shown = []

    @contextmanager
    def bar(doing, total):
        yield lambda done, _: shown.append((doing, done, total))

    monkeypatch.setattr(_progress, "bar", bar)
    assert command("review", "games/won.AVF", "-o", "page.html")[0] == 0
    assert shown == [(doing, done, 5) for doing in ("Reviewing", "Drawing") for done in range(1, 6)]


def test_a_name_stays_text_in_the_terminal_and_the_page(command, folder):
    (folder / "game").write_bytes(evf(WON._replace(player=b"\x1b[2J<b>\n")))
    status, output, _ = command("review", "game", "-o", "page.html")
    assert status == 0 and "played by \\x1b[2J<b>\\n\n" in output
    page = (folder / "page.html").read_text()
    assert "&lt;b&gt;" in page and "[2J<b>" not in page


def sheet(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_spreadsheet_has_a_row_for_each_game_that_was_read(command, folder):
    (folder / "games/cut.evf").write_bytes(evf(WON)[:70])
    Game(9, 9, 10).save("games/new.json")
    status, output, errors = command("review", "games", "-o", "games.csv")
    assert (status, output, errors) == command("review", "games") and status == 2
    new, lost, won = sheet(folder / "games.csv")
    assert (new["result"], new["fewest"], new["date"]) == ("unfinished", "", "")
    assert [lost[key] for key in ("solved_bbbv", "bbbv", "lost_by")] == ["3", "4", "blunder"]
    parts = "clicks", "fewest", "idle", "unused_flags", "longer_way"
    assert [won[key] for key in parts] == ["5", "4", "0", "0", "1"]
    assert command("review", os.path.join("games", "won.AVF"), "-o", "one.CSV")[0] == 0
    assert sheet(folder / "one.CSV") == [won]


def test_a_name_stays_text_in_a_spreadsheet(command, folder):
    misread = ["=1+1", "@a", "-x", "007", "1-2", "1e5", "Mar 3", "5 pm", "TRUE", "#N/A", "'a"]
    plain = ["Ada", 'a,"b";c', "Matt1", "May", "\u5f20\u4e09"]
    games = [("", evf(WON._replace(player=name.encode()))) for name in [*misread, *plain, "a\nb"]]
    (folder / "=day").write_bytes(evfs(games))
    assert command("review", "=day", "-o", "games.csv")[0] == 0
    rows = sheet(folder / "games.csv")
    assert [row["player"] for row in rows] == [*(f"'{one}" for one in misread), *plain, "a\\nb"]
    assert rows[0]["file"].startswith("'=day")
    assert '"Ada",' in (folder / "games.csv").read_text("utf-8")  # A semicolon splits no name.


def test_a_folder_is_in_the_order_that_people_number_it(command, folder):
    for name in "g10", "g9", "g09b":
        (folder / "games/old" / name).write_bytes(evf(WON))
    assert names_in(command, "games/old") == ["g9", "g09b", "g10", "lost.rmv"]


def test_nothing_is_written_over_a_game_or_for_no_games(command, folder):
    (folder / "game.csv").write_bytes(evf(WON))
    status, _, errors = command("review", "game.csv", "-o", "./game.csv")
    assert status == 2 and "would overwrite" in errors
    assert command("review", "missing", "gone", "-o", "game.csv")[0] == 2
    assert (folder / "game.csv").read_bytes() == evf(WON)


@pytest.mark.parametrize("games", ["day.evf", "day.evf/2"])
def test_nothing_is_written_over_a_session(command, folder, games):
    session = evfs([("", evf(WON)), ("", evf(LOST))])
    (folder / "day.evf").write_bytes(session)
    status, _, errors = command("review", games, "-o", "day.evf")
    assert status == 2 and "would overwrite" in errors
    assert (folder / "day.evf").read_bytes() == session


def test_a_folder_has_a_progress_bar_and_ctrl_c_stops_the_games_in_hand(command, monkeypatch):
    real, stopped, begun = study.economy_of, [], threading.Event()

    def economy_of(report):
        try:
            for _ in range(6000 if "won" in repr(report) else 0):
                begun.set()
                solver.check_stop()
                threading.Event().wait(0.01)
        except solver.Stopped:
            stopped.append(report)
            raise
        return real(report)

    def press_ctrl_c(done, total):
        assert (done, total) == (1, 2) and begun.wait(60)
        raise KeyboardInterrupt

    monkeypatch.setattr(study, "economy_of", economy_of)
    monkeypatch.setattr(_progress, "bar", lambda doing, total: nullcontext(press_ctrl_c))
    assert command("review", "games", "-o", "page.html") == (130, "", "")
    assert len(stopped) == 1 and not os.path.exists("page.html")


@pytest.mark.parametrize("name", ["game.evf", "game.RAWVF"])
def test_a_save_of_play_has_its_times_and_converts_as_a_replay_does(command, folder, name):
    match = Match(Game(8, 8, 10, seed=1))
    for cell in (0, 0), (0, 0), (7, 7):
        match.play(cell)
        threading.Event().wait(0.02)
    match.save("save.json")
    for source in "save.json", "games/won.AVF":
        first = json.loads(command("review", source, "--json", "-o", name)[1])
        assert first["seconds"] >= first["steps"][-1]["time"] >= 0.03 and first["date"]
        assert json.loads(command("review", name, "--json")[1]) == first | {"file": name}
    Replay.parse(evf(WON)).game().save("untimed.json")
    status, _, errors = command("review", "untimed.json", "-o", f"new-{name}")
    assert status == 2 and "lacks the time" in errors and not os.path.exists(f"new-{name}")


def test_a_forced_guess_is_set_beside_the_best(command):
    game = Game.from_board(["M1EEEEM"])
    game.click(0, 0)
    game.save("game.json")
    header, row = command("review", "game.json")[1].split("\n\n")[3].splitlines()
    assert row[header.index("To win") :] == "38%     62% at (0, 3)"
    [step] = json.loads(command("review", "game.json", "--json")[1])["steps"]
    assert step["stakes"] == {"win_chance": 0.375, "best": [0, 3], "best_win_chance": 0.625}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("games -o nowhere/page.html", "there is no folder nowhere"),
        ("games/won.AVF -o games/won.AVF", "must end in .html"),
        ("games -o game.evf", ".evf holds one game"),
        ("games/notes.txt", "does not start as a replay"),
        ("empty", "holds no replay"),
    ],
)
def test_bad_input(command, folder, arguments, message):
    (folder / "empty").mkdir()
    status, output, errors = command("review", *arguments.split())
    assert (status, output) == (2, "") and message in errors


@pytest.mark.parametrize("name", RECORDERS)
def test_a_replay_loads_as_its_layout(name):
    assert Board.parse(RECORDERS[name](WON)) == Board(LAYOUT)


def test_show_takes_the_layout_and_solve_points_to_review(command):
    assert command("show", "games/won.AVF") == (0, "\n".join(LAYOUT) + "\n", "")
    status, _, errors = command("solve", "games/won.AVF")
    assert status == 2 and "sweepcore review" in errors
    with pytest.raises(BoardError, match=r"the \.avf replay is cut off"):
        Board.parse(avf(WON)[:150])
