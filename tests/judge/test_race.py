import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from judge.samples import MANY, ONE_CLICK, QUEUE, preceded_by, write

from sweepcore.judge import Roster, _race
from sweepcore.judge import _cases as cases


@pytest.fixture(autouse=True)
def short_race(monkeypatch):
    monkeypatch.setattr(_race, "SIDES", (5, 60))
    monkeypatch.setattr(_race, "_SECONDS_A_BOARD", 0)


def test_each_board_of_the_race_has_mines_and_a_large_flood():
    small, large = _race.course(1)
    assert (len(small.board), len(large.board)) == (5, 60)
    assert len(cases.cells(large.expected(), "B12345678")) > 1800
    assert 120 < len(cases.cells(large.board, "M")) < 240


def test_only_passing_solutions_race_and_one_that_drops_out_still_passes(only, command):
    only([ONE_CLICK])
    Path("small.py").write_text(preceded_by("if len(board) > 50: return board"))
    Path("wrong.py").write_text(preceded_by("return board"))
    status, out, _ = command("judge", ".", "--bench", *MANY)
    assert (status, "PASS     small.py" in out) == (1, True)
    race = out.partition("Microseconds")[2]
    assert re.search(r"5x5 +60x60\nsweepcore \(\w+\)( +[\d,.]+){2}\nsmall.py +[\d,.]+ +-\n", race)
    assert "On 60x60, small.py returned a wrong board." in race
    assert "wrong.py" not in race


def test_a_row_keeps_no_helper_files_and_the_race_reads_them_again(only):
    write({"class/ada/a.py": preceded_by("import b"), "class/ada/b.py": ""})
    roster = Roster([Path("class")], timeout=20, trust=bool(MANY))
    rows = roster.judge([ONE_CLICK], None, lambda *_: None)
    _, theirs = roster.race(rows, 1, lambda *_: None)
    assert (rows[0].source.helpers, len(theirs.seconds)) == ({}, 2)


def test_the_clock_runs_during_the_call_alone(judge):
    clock = "import time\nnow = 0\ntime.perf_counter_ns = lambda: now\n"
    solution = clock + preceded_by("global now\nnow += 1000 * len(board)") + "now += 10**9"
    _, out = judge(solution, "--bench", "--json", only=[ONE_CLICK])
    laps = json.loads(out)[0]["bench"]
    assert [(lap["side"], lap["seconds"]) for lap in laps] == [(5, 5e-6), (60, 60e-6)]
    assert all(lap["sweepcore_seconds"] > 0 for lap in laps)


def test_the_plot_names_each_solution_as_text(only, command):
    pytest.importorskip("matplotlib", reason="needs the plot extra")
    only([ONE_CLICK])
    Path("_$a&b$.py").write_text(QUEUE)
    assert command("judge", "_$a&b$.py", "--bench", "-o", "race.svg")[0] == 0
    assert {"_$a&b$.py", "60x60"} <= set(ElementTree.parse("race.svg").getroot().itertext())
