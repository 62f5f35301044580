import contextlib
import json
import os
from collections import deque
from itertools import product, takewhile
from pathlib import Path

import pytest
from judge.samples import (
    ONE_CLICK,
    OPEN_FIELD,
    QUEUE,
    edited,
    preceded_by,
    reachable,
)

from sweepcore.judge import _cases as cases
from sweepcore.judge import _credit, _mistakes, _symptoms, _verdict
from sweepcore.judge import _picture as picture
from sweepcore.judge._cases import Case

FIXED = list(takewhile(lambda case: case != OPEN_FIELD, cases.generate(0)))  # no luck needed
# Here a flood that counts four neighbours gets further if it goes on to eight.
FIXED.append(Case(("EEEEEE", "EEEEME", "EMEEEE", "EEEEEE", "EEEEEE", "EEEEEE"), (3, 3)))
FLOOD = 'if board[r][c] == "E" and (r, c) not in seen:'
# Each is an edit of a right solution, and words of the diagnosis if there is to be one.
FAULTS = {
    "4-neighbour flood": (
        FLOOD,
        FLOOD[:-1] + " and (r == row or c == col):",
        "The flood goes four",
    ),
    "4 neighbours": ("if any(step)", "if abs(sum(step)) == 1", "The count and the flood go four"),
    "4-neighbour count": (
        '"M" for r, c in near',
        '"M" for r, c in near if r == row or c == col',
        "Mines are counted in four",
    ),
    "a missing direction": ("if any(step)", "if any(step) and step != (1, -1)", None),
    "negative indexes": (
        "0 <= r < rows and 0 <= c",
        "-rows <= r < rows and -cols <= c",
        "wraps round",
    ),
    "a torus": ("(row + dr, col + dc)", "((row + dr) % rows, (col + dc) % cols)", "wraps round"),
    "row 0 skipped": ("0 <= r < rows", "0 < r < rows", None),
    "rows and cols swapped": ("rows, cols = len", "cols, rows = len", "rows and cols swapped"),
    "click swapped": ("row, col = click", "col, row = click", "rows and cols swapped"),
    "flood past digits": ("if mines == 0:", "if True:", "goes on past a number"),
    "flood from a digit": ("if mines == 0:", "if mines == 0 or len(seen) == 1:", "floods from a"),
    "no flood": ("queue.append((r, c))", "pass", None),
    "mine not detonated": ('= "X"', '= "M"', 'not turned to "X"'),
    "every mine detonated": (
        'board[row][col] = "X"',
        'board = [[v.replace("M", "X") for v in line] for line in board]',
        None,
    ),
    "0 for B": ('str(mines) if mines else "B"', "str(mines)", 'It writes "0"'),
    "int digits": ("str(mines) if", "mines if", "as an integer"),
    "int digits but for 8": ("str(mines) if", "(mines if mines < 8 else '8') if", None),
    "no 8": ("str(mines) if", "str(min(mines, 7)) if", None),
    "revealed cells overwritten": (
        FLOOD,
        "if board[r][c].isdigit() and (r, c) not in seen: board[r][c] = 'B'\n" + " " * 20 + FLOOD,
        None,
    ),
    "board not returned": ("((r, c))\n        return board", "((r, c))", None),
}


@pytest.mark.parametrize(("old", "new", "words"), FAULTS.values(), ids=FAULTS)
def test_a_common_fault_is_caught_shrunk_and_named_only_if_it_is_known(judge, old, new, words):
    status, out = judge(edited(QUEUE, old, new), only=FIXED)
    assert [words in one for one in _mistakes._MISTAKES if one in " ".join(out.split())] == (
        [True] if words else []
    )
    board, click = map(json.loads, out.splitlines()[-2:])
    printed = Case(tuple(map("".join, board)), tuple(click))
    assert status == 1
    assert len(board) * len(board[0]) <= 12
    assert reachable(printed)

    names = {"List": list, "deque": deque, "product": product}
    exec(edited(QUEUE, old, new), names)
    with contextlib.suppress(IndexError):
        assert names["Solution"]().updateBoard(board, click) != printed.expected()


@pytest.mark.parametrize(
    ("solution", "named"),
    [
        (edited(QUEUE, " and (r, c) not in seen", ""), True),
        (preceded_by("while len(board) * len(board[0]) > 99: pass"), False),
    ],
    ids=["marks late", "hangs on large boards"],
)
def test_a_queue_that_marks_late_is_told_from_other_slowness(judge, monkeypatch, solution, named):
    monkeypatch.setattr(_verdict, "_SEARCH_SECONDS", -99)
    monkeypatch.setattr(_credit, "_SHORT_LIMIT", 1)
    status, out = judge(solution, "--timeout", "0.5", only=[ONE_CLICK, OPEN_FIELD])
    assert (status, "Cells join the queue many times" in out) == (1, named)


def test_a_group_is_given_up_after_too_many_runaways(judge, monkeypatch):
    monkeypatch.setattr(_credit, "_MOST_OVERRUNS", 1)
    monkeypatch.setattr(_credit, "_SHORT_LIMIT", 1)
    solution = preceded_by("if len(board) == 1: bytes(1 << 60)")
    _, out = judge(solution, only=[ONE_CLICK, ONE_CLICK, Case(("EE", "EE"), (0, 0))])
    assert "1 of 3\n  thin boards    0 of 2 (1 not tried)\n  edges          1 of 1\n" in out


@pytest.mark.parametrize(
    ("crashes", "passed", "untried"), [("True", 0, 2), ("len(board[0]) % 2", 2, 0)]
)
def test_a_solution_is_given_up_only_if_it_does_nothing_but_crash(
    judge, monkeypatch, crashes, passed, untried
):
    monkeypatch.setattr(_credit, "_SAMPLE", 2)
    solution = preceded_by(f"if {crashes}: __import__('os')._exit(1)")
    widths = [Case(("E" * cols,), (0, 0)) for cols in (1, 4, 2, 3)]
    (row,) = json.loads(judge(solution, "--json", "-o", "marks.csv", only=widths)[1])
    assert row["groups"] == {"thin boards": {"passed": passed, "total": 4, "untried": untried}}
    assert (b"(2 cases not tried)" in Path("marks.csv").read_bytes()) == bool(untried)


def test_a_wrong_board_is_shown_side_by_side_and_as_a_test_case(judge):
    few = [
        FIXED[0],
        ONE_CLICK,
        Case(("M",), (0, 0)),
        Case(("EEEM",), (0, 0)),
        Case(("EEME", "EEEE"), (0, 0)),
    ]
    assert judge(edited(QUEUE, "if mines == 0:", "if True:"), only=few) == (
        1,
        """\
FAIL solution.py: case 1 of 5 (seed 529), shrunk
The solution returned a wrong board.

The flood goes on past a number; it must stop at each cell that touches a mine.

    input      expected   actual
    0  1       0  1       0  1
0   E  E      [E][E]     [1][1]
1  (E) M       1  M       1  M

( ) the click: row 1, col 0   [ ] a wrong cell
row 0, col 0: expected 'E', got '1'
row 0, col 1: expected 'E', got '1'

Cases passed: 3 of 5
  mines          1 of 1
  thin boards    2 of 2
  edges          0 of 2

As a LeetCode test case:
[["E","E"],["E","M"]]
[1,0]
""",
    )


def test_a_large_board_is_cropped_around_the_first_wrong_cell():
    actual = [["'B'"] * 50 for _ in range(50)]
    actual[40][30] = "'E'"
    lines = picture.side_by_side(OPEN_FIELD, actual, [(40, 30)])
    assert max(map(len, lines)) <= 80
    assert [line[:2] for line in lines if "[B]" in line and "[E]" in line] == ["40"]
    assert lines[-1] == "Showing rows 34-45 and cols 26-33 of a 50x50 board."


def test_colour_adds_to_the_marks(judge, monkeypatch):
    monkeypatch.setattr("sweepcore.render._ansi.wants_colour", lambda: True)
    assert "\x1b[1;31m[E]\x1b[0m" in judge(preceded_by("return board"), only=[ONE_CLICK])[1]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("return", "returned None; every path through updateBoard must return the board."),
        ("return 7", "returned 7, not a list of rows."),
        ("return board * 2", "returned a board of length 2, not 1."),
        ("return ['B']", "returned 'B' as row 0, not a list of letters."),
        ("return [[]]", "returned row 0 with length 0, not 1."),
        ("return [[0]]", "row 0, col 0: expected 'B', got 0\n"),
        ("board[9]", "IndexError: list index out of range.\n    at line 3: board[9]\n"),
        ("input()", "raised EOFError"),
        ("sys.exit(0)", "raised SystemExit: 0."),
        ("raise KeyboardInterrupt", "raised KeyboardInterrupt."),
        ("__import__('os')._exit(0)", "ended the Python process (exit status 0)."),
        ("__import__('os')._exit(7)", "ended the Python process (exit status 7)."),
        (
            "__import__('faulthandler')._read_null()",
            "process (STATUS_ACCESS_VIOLATION, " if os.name == "nt" else "process (SIGSEGV, ",
        ),
    ],
)
def test_a_failure_says_what_the_solution_did(judge, code, words):
    status, out = judge(preceded_by(code), only=[Case(("E",), (0, 0))])
    assert status == 1
    assert words in out


def test_every_status_from_windows_has_words():
    statuses = 0, 1, 0xC00000FD, 0xE0434352, 0xFFFFFFFF
    assert list(map(_symptoms.ending, statuses)) == [
        "exit status 0",
        "exit status 1",
        "STATUS_STACK_OVERFLOW, a stack overflow",
        "exit status 0xE0434352",
        "exit status -1",
    ]


def test_what_was_printed_has_plain_line_ends(judge):
    code = "print('a'); print('b', end='\\r\\n'); return"
    (row,) = json.loads(judge(preceded_by(code), "--json", only=[ONE_CLICK])[1])
    assert row["printed"] == "a\nb\n"


def test_endless_recursion_is_traced_to_the_recursive_call(judge):
    code = "def leaf(): pass\ndef dive():\n    leaf()\n    dive()\ndive()"
    status, out = judge(preceded_by(code), only=[Case(("E",), (0, 0))])
    assert status == 1
    assert "raised RecursionError" in out
    assert "at line 6: dive()\n\n" in out


def test_an_exception_outside_the_class_is_a_failure(judge):
    assert judge(QUEUE + "1 / 0") == (
        1,
        "FAIL solution.py: the file failed to run, before any case\n"
        "The solution raised ZeroDivisionError: division by zero.\n"
        "    at line 22: 1 / 0\n",
    )


def test_state_kept_between_cases_is_named_with_the_case_that_left_it(judge):
    solution = edited(QUEUE, "click: List[int]", "click, seen=set()")
    solution = edited(
        solution, "queue, seen = deque([(row, col)]), {(row, col)}", "queue = deque([click])"
    )
    flood, mine = Case(("EE",), (0, 0)), Case(("M",), (0, 0))
    status, out = judge(solution, only=[flood, mine, Case(("EEE",), (0, 0))])
    assert status == 1
    assert "This case passes alone" in out
    assert out.endswith('[["E","E"]]\n[0,0]\n[["E","E","E"]]\n[0,0]\n')


@pytest.mark.parametrize(
    "code",
    [
        "raise ValueError('\x1b[2J\\n' * 9999)",
        "print('\x1b[2J' * 9999); return",
        "return [[type('T', (), {'__repr__': lambda self: '\x1b[2J'})(), '\x1b']]",
    ],
    ids=["exception", "print", "cell"],
)
def test_text_from_the_solution_stays_text(judge, code):
    status, out = judge(preceded_by(code), only=[ONE_CLICK])
    assert status == 1
    assert "\x1b" not in out
    assert "\\x1b[2J" in out
    assert len(out) < 1000


def test_only_what_the_shrunk_case_printed_is_shown(judge):
    code = "print(len(board[0]), 'cols')\nprint('to stderr', end='', file=sys.stderr)\nreturn board"
    _, out = judge(preceded_by(code) + "print('loading')", only=[Case(("EEEE",), (0, 0))])
    assert "\n\nOn this case it printed:\n  1 cols\n  to stderr\n\nCases passed" in out


def test_a_flood_of_prints_is_cut_short(judge):
    _, out = judge(preceded_by("print(*range(50_000), sep='\\n')\nreturn"), only=[ONE_CLICK])
    assert "printed:\n  0\n  1\n" in out
    assert "  19\n  and more\n" in out
