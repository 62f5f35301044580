import csv
import json
import os
import re
import sys
from pathlib import Path

import pytest
from judge.samples import (
    MANY,
    ONE_CLICK,
    QUEUE,
    edited,
    preceded_by,
    write,
)

from sweepcore.judge import _cases as cases
from sweepcore.judge._cases import Case

WRONG = edited(QUEUE, "if mines == 0:", "if True:")


@pytest.fixture
def homework(only):
    only([ONE_CLICK, Case(("EEM", "EEE"), (0, 1))])
    files = {
        "ada.py": QUEUE,
        "late/bob.py": WRONG,
        "cy.py": "class Solution",
        ".hidden/x.py": "",
        "__MACOSX/x.py": "",
    }
    write({f"class/{name}": text for name, text in files.items()})


def test_a_folder_gives_a_table_in_order_and_one_bad_file_stops_no_other(homework, command):
    status, out, err = command("judge", "class", "absent.py", "class/ada.py", *MANY)
    rows = [re.split(r"\s\s+", line) for line in out.replace(os.sep, "/").splitlines()]
    assert (status, err) == (2, "")
    assert rows[1][:4] == ["PASS", "class/ada.py", "Python", "2/2"]
    assert rows[2] == ["ERROR", "class/cy.py", "Python", "-", "line 1: syntax error: expected ':'"]
    assert rows[3][:4] == ["FAIL", "class/late/bob.py", "Python", "1/2"]
    assert rows[4] == ["ERROR", "absent.py", "-", "-", "No such file or directory"]
    assert rows[6][0].startswith("1 passed, 1 failed, 2 could not be judged (seed 529).")


def test_the_status_is_the_worst_and_a_terminal_sees_progress(homework, command, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setitem(sys.modules, "rich.console", None)
    status, _, err = command("judge", "class/late", "class/ada.py", *MANY)
    assert status == 1
    assert re.findall(r"Judged (.) of 2", err) == ["0", "1", "2"]


def test_files_run_side_by_side(only, command, monkeypatch):
    only([ONE_CLICK])
    monkeypatch.setattr("sweepcore._threads.count", lambda: 2)
    for name, other in "ab", "ba":
        code = f"open({os.path.abspath(name)!r}, 'w')\nimport os, time\n"
        code += f"while not os.path.exists({os.path.abspath(other)!r}): time.sleep(0.01)"
        Path(f"{name}.py").write_text(preceded_by(code))
    assert command("judge", "a.py", "b.py", "--timeout", "20", "--trust")[0] == 0


def test_json_lists_each_verdict_with_the_shrunk_case(homework, command):
    status, out, _ = command("judge", "class", "--json", *MANY)
    ada, cy, bob = json.loads(out)
    assert status == 2
    assert [(one["language"], one["verdict"]) for one in (ada, cy, bob)] == [
        ("python", verdict) for verdict in ("pass", "error", "fail")
    ]
    assert (Path(ada["file"]), ada["case"], cy["case"]) == (Path("class/ada.py"), None, None)
    assert bob["case"] == {
        "board": [["E", "E", "M"]],
        "click": [0, 1],
        "expected": [["E", "1", "M"]],
        "actual": [["B", "1", "M"]],
    }
    assert (bob["student"], cy["groups"]) == ("late", {})
    assert bob["groups"] == {
        "thin boards": {"passed": 1, "total": 1, "untried": 0},
        "edges": {"passed": 0, "total": 1, "untried": 0},
    }


def test_the_gradebook_has_a_row_of_marks_for_each_student(homework, command):
    Path("class/=1+1 é.py").write_text("(")
    for _ in range(2):  # the file of the first run is no student in the second
        command("judge", "class", "-o", "class/marks.csv", *MANY)
    with open("class/marks.csv", encoding="utf-8-sig", newline="") as file:
        assert [row[:5] for row in csv.reader(file)] == [
            ["student", "verdict", "passed (of 2)", "thin boards (of 1)", "edges (of 1)"],
            ["'=1+1 é", "error", "", "", ""],
            ["ada", "pass", "2", "1", "1"],
            ["cy", "error", "", "", ""],
            ["late", "fail", "1", "1", "0"],
        ]


def test_the_page_has_the_table_and_each_report_and_a_students_text_stays_text(
    homework, command, tab
):
    text = "</pre><u>&amp;$rows"
    Path("class/&lt;u&gt;.py").write_text(preceded_by(f"print({text!r}); raise KeyError({text!r})"))
    command("judge", "class", "-o", "marks.html", *MANY)
    tab.driver.get(Path("marks.html").absolute().as_uri())
    assert tab.texts("tbody th") == ["&lt;u&gt;", "ada", "cy", "late"]
    assert tab.texts("tbody tr:last-child td")[:4] == ["FAIL", "1", "1", "0"]
    assert (tab.texts("pre")[0].count(text), tab.texts("u")) == (4, [])
    tab.click("tbody a", 3)
    assert tab.texts(":target pre .fail") == ["FAIL", "[B]"]


def test_json_tells_a_number_from_a_digit(judge):
    _, out = judge(edited(QUEUE, "str(mines) if", "mines if"), "--json", only=[ONE_CLICK])
    assert json.loads(out)[0]["case"]["actual"] == [["<1>", "M"]]


@pytest.mark.skipif(sys.platform == "win32", reason="no file there has such a name")
def test_a_files_name_stays_text(only, command):
    Path("\x1b[2J.py").write_text("(")
    assert "ERROR    \\x1b[2J.py" in command("judge", ".", *MANY)[1]


def test_the_cases_are_written_with_their_answers(command, tmp_path):
    assert command("judge", "--cases", tmp_path / "cases.json", "--seed", 1) == (0, "", "")
    written = json.loads((tmp_path / "cases.json").read_text())
    again = [Case(tuple(map("".join, one["board"])), tuple(one["click"])) for one in written]
    assert again == list(cases.generate(1))
    assert list(map("".join, written[0]["expected"])) == ["B1E1B", "B1M1B", "B111B", "BBBBB"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "name a solution"),
        ("--cases class/ada.py", "is a solution's name"),
        ("--cases -", "- is no file here"),
        ("class --bench -o plots/race.png", "there is no folder plots"),
        ("class -o race.png", "add that option"),
        ("class --bench -o race.gif", ".png, .svg or .pdf"),
    ],
)
def test_options_that_make_no_sense_are_refused_first(homework, command, arguments, words):
    status, out, err = command("judge", *arguments.split())
    assert (status, out, words in err) == (2, "", True)
    assert Path("class/ada.py").read_text() == QUEUE
