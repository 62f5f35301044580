"""What the server answers, with no browser."""

import asyncio
import json
import sys
import threading
import tracemalloc

import pytest
from helpers import lists
from positions import tangle
from recorders import LOST, WON, evf, evfs

import sweepcore
from sweepcore import Game, Position, Replay, solver
from sweepcore.errors import InputError, MissingError

pytest.importorskip("starlette")
pytest.importorskip("uvicorn")

from starlette.requests import ClientDisconnect, Request

from sweepcore.web import _answers, _games, _uploads
from sweepcore.web._wire import Asked, fields_of
from sweepcore.web._work import Workers

pytestmark = pytest.mark.solver


def position(cells, mines="", cut="", start=""):
    return {"cells": cells, "mines": mines, "cut": cut, "start": start}


def asked(**fields):
    return Asked(json.dumps(fields).encode())


def played(server, drawing, *moves, weights=None):
    state = {"save": Game.from_board(lists(drawing), weights).dumps()}
    for action, cell in moves:
        state = server.ask("play", save=state["save"], action=action, cell=cell)
    return state


def test_a_position_comes_back_whole_from_its_address():
    view = [[-1, -2, -3], [0, 1, 8]]
    for given in Position(view, 2, start="safe"), Position(view, cut="left top"):
        assert asked(**fields_of(given)).position() == given


@pytest.mark.parametrize(
    "name, body, words",
    [
        ("odds", "[" * 100_000, "not a JSON object"),
        ("odds", position("1E-1"), "row 1, col 1: the row has length 1"),
        ("odds", position("1E-1\ud800"), "row 1, col 1: '\\ud800' is not one of"),
        ("odds", position(""), "the row is empty"),
        ("odds", position("1E", "-1"), "must be a whole number"),
        ("odds", position("1E", "1", "left"), "has no total"),
        ("odds", position("E" * 10_001), "limit of 10,000 cells"),
        ("cell", position("1E") | {"cell": -1}, "off the board"),
        ("cell", position("1E") | {"cell": True}, "cell cannot be True"),
        ("hint", {"save": Game.from_board(["1M"]).dumps()}, "is over"),
        ("new", {"size": "9999 9999 1", "start": "safe"}, "limit of 10,000 cells"),
        ("new", {"size": "-200 -200 1", "start": "safe"}, "rows"),
        ("new", {"size": "3 3 9", "start": "safe"}, "9 mines do not fit"),
        ("play", {"save": "{}", "action": "look"}, "not a saved game"),
        ("play", {"save": " " * 2**21 + "{}", "action": "look"}, "past the page's limit"),
        ("replay", {"save": Game(2, 2, 1).dumps()}, "click"),
        ("result", {"save": Game(2, 2, 1).dumps()}, "not over"),
        ("open", "", "empty"),
    ],
    ids=lambda value: str(value)[:12].encode("ascii", "replace").decode(),
)
def test_a_bad_question_gets_its_cause(server, name, body, words):
    assert words in server.ask(name, body if isinstance(body, str) else json.dumps(body))["error"]


def test_a_board_that_is_too_large_is_refused_before_it_takes_memory():
    mgb = '```\n{"x_size": 4000, "y_size": 3000, "mine_coords": []}\n```'
    save = Game(3000, 4000, 1).dumps()
    tries = [
        lambda: _uploads.read(mgb.encode("utf-16"), {}),
        lambda: _uploads.read(save.replace("3000", "3e3").encode(), {}),
        lambda: _uploads.review(save.encode()),
        lambda: _games.Games().new(asked(size="3000 4000 1+1", start="safe")),
    ]
    tracemalloc.start()
    try:
        for attempt in tries:
            with pytest.raises(InputError, match="3000x4000 is past a page's limit"):
                attempt()
        assert tracemalloc.get_traced_memory()[1] < 3000 * 4000 / 2
    finally:
        tracemalloc.stop()
    with pytest.raises(InputError, match="512 KiB"):
        _uploads.read(b"?\n" * 300_000, {})


def test_the_mines_show_only_at_the_end(server):
    moves = [("click", 0), ("flag", 4), ("flag", 2)]
    assert "".join(played(server, "EMEEM", *moves)["faces"]) == "1EFEF"
    assert "".join(played(server, "EMEEMM", *moves, ("click", 1))["faces"]) == "1XWEFM"
    assert "".join(played(server, "EEM", ("click", 0))["faces"]) == "B1F"
    heavy = played(server, "EMEM", ("click", 0), ("click", 1), weights={(0, 1): 2, (0, 3): 3})
    assert heavy["faces"] == ["2", "X2", "E", "M3"] and heavy["position"] is None


def test_a_chord_on_a_hidden_cell_opens_nothing(server):
    assert played(server, "EM", ("chord", 0))["moves"] == 0


def test_only_the_latest_games_are_kept_and_the_others_still_go_on():
    games = _games.Games()
    saves = [games.new(asked(size="expert", start="safe"))["save"] for _ in range(40)]
    assert list(games._kept) == saves[-16:]
    assert games.play(asked(save=saves[0], action="click", cell=0))["moves"] == 1


def test_two_copies_of_a_save_go_their_own_ways(server):
    save = played(server, "EEMEE", ("click", 1))["save"]
    ends = [server.ask("play", save=save, action="click", cell=cell)["faces"] for cell in (3, 0)]
    assert list(map("".join, ends)) == ["E1E1E", "B1EEE"]


def test_a_move_brings_its_odds_unless_they_are_slow(server):
    codes, mined = tangle(41)
    rows = [
        "".join(
            "M" if mine else "E" if code < 0 else "B12345678"[code]
            for code, mine in zip(*line, strict=True)
        )
        for line in zip(codes, mined, strict=True)
    ]
    hard, easy = (
        server.ask("play", save=Game.from_board(board).dumps(), action="flag", cell=2, odds=True)
        for board in (rows, ["1ME"])
    )
    assert hard["counted"] is None and hard["faces"][2] == "F"
    assert easy["counted"]["wrongFlags"] == [2]


def test_a_safe_first_click_does_not_mark_every_cell_safe(server):
    untouched = position("EEE-EEE", "2", start="safe")
    assert server.ask("odds", **untouched)["odds"] is None
    assert server.ask("move", **untouched)["title"].startswith("First click")


def test_the_guess_and_its_outcome_are_the_solvers(server):
    fields = position("1EEE-EEEE-EEEE", "3")
    analysis = solver.analyse(asked(**fields).position(), strategy="strong")
    move = server.ask("move", **fields)
    assert (divmod(move["cell"], 4), move["text"]) == (analysis.move, analysis.why)
    outcome = analysis.outcome(2, 3)
    bars = server.ask("cell", **fields, cell=11)["bars"]
    assert [chance for chance, _ in bars] == [*outcome.numbers, outcome.risk]


def test_the_odds_bring_the_move_and_the_cell_that_is_pointed_at(server, monkeypatch):
    monkeypatch.setattr("sweepcore.web._work._MOMENT", 60)
    fields = position("E1E-EEE", "1") | {"cell": 0}
    found = json.loads(json.dumps(_answers.odds(asked(**fields))))
    assert found["pointed"] == server.ask("cell", **fields) != {}
    assert found["move"] == server.ask("move", **fields)
    assert _answers.odds(asked(**fields | {"cell": None}))["pointed"] is None


def test_a_proof_lights_nothing_beyond_a_cut(server):
    fields = position("B2E", cut="top")
    assert solver.analyse(asked(**fields).position()).reason(0, 2).given == ((-1, 0), (-1, 1))
    assert server.ask("cell", **fields, cell=2)["lit"] == [1]


def test_a_file_is_opened_by_its_content(server):
    assert server.ask("open", b"mines: 1\n1 ? ?\n1 ? ?") == {"position": position("1EE-1EE", "1")}
    board = server.ask("open", b"b=32&m=40")
    assert board["position"] == position("EEE-EEE", "1")
    assert Game.loads(board["save"]).board().tolist() == lists("EEM EEE")
    assert server.ask("open", b"3x2:0,1,u20")["position"] == position("B1E-B1E", "1")
    assert server.ask("open?legend=.%3DB", b".1#\n.1#") == {"position": position("B1E-B1E")}


def test_each_game_of_a_session_can_be_reviewed(server):
    session = evfs([("won", evf(WON)), ("lost", evf(LOST))])
    for number, word in enumerate(["Won", "Lost on move"]):
        found = server.ask(f"open?game={number}", session)
        assert found["games"] == ["won", "lost"] and word in found["review"]
    assert "no game '2'" in server.ask("open?game=2", session)["error"]


def test_a_game_downloads_as_a_replay_of_itself(server):
    state = played(server, "EEMEE", ("click", 0), ("click", 4))
    replay = Replay.parse(server.ask("replay", save=state["save"]))
    assert replay.won and replay.moves == Game.loads(state["save"]).moves


def test_without_its_extra_a_picture_says_how_to_get_it(monkeypatch):
    monkeypatch.delattr(sweepcore, "vision", raising=False)
    monkeypatch.delitem(sys.modules, "sweepcore.vision", raising=False)
    monkeypatch.setitem(sys.modules, "cv2", None)
    with pytest.raises(MissingError, match=r'pip install "\.\[vision\]"'):
        _uploads.read(b"\x89PNG\r\n\x1a\n" + bytes(50), {})


def test_work_stops_when_its_request_is_dropped():
    messages = [{"type": "http.disconnect"}, {"type": "http.request", "body": b""}]

    async def receive():
        return messages.pop() if len(messages) > 1 else messages[0]

    def job(_):
        for _ in range(3000):
            solver.check_stop()
            threading.Event().wait(0.01)

    work = Workers(lambda: False).run("solver", Request({"type": "http"}, receive), job)
    with pytest.raises(ClientDisconnect):
        asyncio.run(work)
